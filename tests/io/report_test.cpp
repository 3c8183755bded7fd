// The report's content. tests/browser checks how a browser shows and prints it.
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/io/report.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"

namespace cl = conceptlearn;

namespace {

/// 2,000 customers, of whom `busy_count` call often and leave.
cl::dataset make_caller_table(double busy_count) {
  cl::dataset table({"plan", "calls", "churn"},
                    {{"basic", 9, "leaves"}, {"basic", 1, "stays"}, {"pro", 1, "stays"}});
  table.set_counts({busy_count, 1500 - busy_count, 500});
  return table;
}

}  // namespace

TEST_CASE("A report marks the rules that have drifted from training, and no others") {
  const cl::rule_model model = cl::recount(
      GENERATE(support::make_plan_set(), support::make_plan_list()), make_caller_table(400));
  CHECK_THAT(cl::to_html(model, make_caller_table(420)), contains_text("No rule has moved"));
  const std::string page = cl::to_html(model, make_caller_table(800));
  CHECK_THAT(page,
             contains_text(R"(<td class="before">20.00%</td><td class="drift">▲ 40.00%</td>)"));
  CHECK_THAT(page, contains_text(R"(<td class="before">25.00%</td><td>25.00%</td>)"));
}

TEST_CASE("A column's plot shows a scorecard's points, or a list's mean probability") {
  const cl::dataset rows = make_caller_table(400);
  CHECK_THAT(cl::to_html(support::make_plan_set(), rows),
             contains_text("pro: -10 (25.0% of rows)"));
  // Were all plans basic, 20% of the rows would leave with 0.8 and the others with 0.3.
  CHECK_THAT(cl::to_html(support::make_plan_list(), rows),
             contains_text("basic: 40.00% (75.0% of rows)"));
}

TEST_CASE("A report keeps users' text as text, and shows no value that only the data has") {
  const cl::dataset rows(
      {"plan", "calls", "churn"},
      {{"ann@example.org", 1, "stays"}, {"pro", 9, "<b>"}, {"pro", 9, "leaves"}});
  const std::string page = cl::to_html(support::make_plan_set(), rows,
                                       {.title = "<script>&\"\x01\xFF", .data_name = "<b>"});
  CHECK_THAT(page, contains_text("<h1>&#60;script&#62;&#38;&#34;\uFFFD\uFFFD</h1>"));
  CHECK_THAT(page, contains_text("<td>&#60;b&#62;</td>"));
  CHECK_THAT(page, !contains_text("<script") && !contains_text("<b></") && !contains_text("ann@"));
}

TEST_CASE("A regression's report compares each rule's mean prediction with its mean target") {
  const cl::rule_model model({
      .schema = cl::schema({cl::attribute::numeric("rooms")}, cl::attribute::numeric("price")),
      .form = cl::form::set,
      .rules = {{.body = {{"rooms", cl::number_range::above(2)}}, .value = 20}},
      .base_value = 10,
  });
  CHECK_THAT(cl::to_html(model, cl::dataset(model.schema(), {{1, 9}, {3, 34}, {4, 28}})),
             contains_text("<td>66.67%</td><td>30</td><td>31</td>"));
}

TEST_CASE("A report of one row, of missing cells or of extreme numbers has finite coordinates") {
  const cl::dataset::cell_rows rows =
      GENERATE(cl::dataset::cell_rows{{"pro", 3, "stays"}},
               cl::dataset::cell_rows{{cl::missing, cl::missing, "stays"}},
               cl::dataset::cell_rows{{"pro", -1.7e308, "stays"}, {"pro", 1.7e308, "leaves"}});
  for (const cl::rule_model& model : {support::make_plan_set(), support::make_plan_list()}) {
    const std::string page = cl::to_html(model, cl::dataset(model.schema(), rows));
    CHECK_THAT(page, !contains_text("nan\"") && !contains_text("nan<") && !contains_text("nan ") &&
                         !contains_text("inf<"));
  }
}
