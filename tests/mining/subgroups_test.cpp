#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/io/subgroups_csv.hpp>
#include <conceptlearn/mining/subgroups.hpp>

#include "subgroup_tables.hpp"
#include "support/catch.hpp"

namespace subgroups_test {

namespace cl = conceptlearn;
using subgroup_tables::make_noise_columns;
using subgroup_tables::table_generator;

/// 8 of 10 requests fail on one host, and 2 of 90 on the other.
cl::dataset make_two_host_table(const std::string& failing_host = "a") {
  cl::dataset data({"host", "status"},
                   {{failing_host, "failed"}, {failing_host, "ok"}, {"b", "failed"}, {"b", "ok"}});
  data.set_counts({8, 2, 2, 88});
  return data;
}

std::size_t count_significant(const cl::subgroup_result& result) {
  return static_cast<std::size_t>(
      std::count_if(result.subgroups.begin(), result.subgroups.end(),
                    [](const cl::subgroup& group) { return group.is_significant(); }));
}

TEST_CASE("a subgroup has its rate, lift, Wilson interval and corrected Fisher test") {
  const cl::subgroup_result result =
      cl::find_subgroups(make_two_host_table(), {.max_conditions = 1});
  CHECK(result.positive == "failed");
  CHECK(result.rows == 100);
  REQUIRE(result.subgroups.size() == 1);
  const cl::subgroup& group = result.subgroups[0];
  CHECK(to_string(group) == "host = a");
  CHECK(group.covers == 10);
  CHECK(group.positives == 8);
  CHECK(group.mean == 0.8);
  CHECK(group.lift.value() == Approx(8));
  CHECK(group.interval.value().low == Approx(0.490162));
  CHECK(group.interval.value().high == Approx(0.943318));
  // (C(10,8) C(90,2) + C(10,9) C(90,1) + 1) / C(100,10), for each of 2 conditions.
  CHECK(group.p_value == Approx(2 * (45.0 * 4005 + 900 + 1) / 17'310'309'456'440));
}

TEST_CASE("subgroups print as a table and as CSV") {
  const cl::subgroup_result result =
      cl::find_subgroups(make_two_host_table("a, old"), {.max_conditions = 1});
  CHECK(to_string(result) ==
        "status = failed in 10.0% of 100 rows. Subgroups with a higher rate, by binomial quality:\n"
        "\n"
        "   rows  new   rate    95% interval  lift        p  subgroup\n"
        "1    10   10  80.0%  49.0% to 94.3%  8.00  2.1e-08  host = \"a, old\"\n");
  CHECK_THAT(
      cl::to_csv(result),
      contains_text("subgroup,covers,new_covers,positives,rate,overall_rate,lift,interval_low,"
                    "interval_high,quality,p_value,significant,exact\n"
                    "\"host = \"\"a, old\"\"\",10,10,8,0.8,0.1,8,0.4901"));
}

TEST_CASE("a numeric subgroup has Student's interval, and a lift only if no value is negative") {
  const double offset = GENERATE(0, -5);
  const cl::dataset data(
      {.columns = {cl::series::nominal("host", {"a", "b"}, {0, 0, 0, 0, 1, 1})},
       .labels = cl::series::numeric("latency", {10 + offset, 12 + offset, 14 + offset, 16 + offset,
                                                 1 + offset, 1 + offset})});
  const cl::subgroup group =
      cl::find_subgroups(data, {.quality = cl::quality_measure::wracc}).subgroups.at(0);
  CHECK(group.mean == 13 + offset);
  CHECK(group.interval.value().high - group.mean == Approx(4.1085).epsilon(0.01));
  CHECK(group.lift.value_or(0) == Approx(offset == 0 ? 13.0 / 9 : 0));
}

TEST_CASE("planted causes come first, with no further condition and no variation") {
  const cl::subgroup_result result =
      cl::find_subgroups(subgroup_tables::make_request_table(100'000, 300, 1));
  REQUIRE(count_significant(result) == 2);
  const cl::dynamic_hypothesis& cause = result.subgroups[0].body;
  CHECK_THAT(to_string(result.subgroups[0]), contains_text(" and region = v2 and version = v3"));
  CHECK(cause.conditions().size() == 3);
  CHECK(cause.conditions()[0].covers(840));
  CHECK_FALSE(cause.conditions()[0].covers(820));
  CHECK(to_string(result.subgroups[1]) == "host = v17");
}

TEST_CASE("a subgroup that mostly has the rows of a better one is listed only on request") {
  cl::dataset data({"smoker", "obese", "cost"}, {{"yes", "yes", "high"},
                                                 {"yes", "no", "high"},
                                                 {"yes", "no", "low"},
                                                 {"no", "yes", "low"},
                                                 {"no", "no", "low"}});
  const auto list_subgroups = [&](double moderate_count, bool keep_variations) {
    data.set_counts({100, moderate_count, 3 * moderate_count, 1000, 1000});
    std::vector<std::string> texts;
    for (const cl::subgroup& group :
         cl::find_subgroups(data, {.top = 2, .keep_variations = keep_variations}).subgroups)
      texts.push_back(to_string(group));
    return texts;
  };
  using texts = std::vector<std::string>;
  CHECK(list_subgroups(20, true) == texts{"obese = yes and smoker = yes", "smoker = yes"});
  CHECK(list_subgroups(20, false) == texts{"obese = yes and smoker = yes"});
  CHECK(list_subgroups(30, false) == texts{"obese = yes and smoker = yes", "smoker = yes"});
}

TEST_CASE("a threshold moves from its cut to where the target changes") {
  table_generator generator(1, 5000);
  const auto load = generator.add_numeric("load", 1000);
  const cl::dataset data = generator.make_numeric_table(
      [&](std::size_t row, double noise) { return noise + (load[row] > 637 ? 5 : 0); });
  CHECK(to_string(cl::find_subgroups(data, {.max_cuts = 8}).subgroups.at(0)) == "load > 637");
  CHECK(to_string(cl::find_subgroups(data, {.lower = true, .max_cuts = 8}).subgroups.at(0)) ==
        "load <= 637");
}

TEST_CASE("a threshold on a date column is a date") {
  std::vector<double> days(400);
  std::vector<cl::code> labels(days.size());
  for (std::size_t day = 0; day < days.size(); ++day) {
    days[day] = static_cast<double>(day) * 86'400;
    labels[day] = day > 365 ? 0 : 1;
  }
  const cl::dataset data({.columns = {cl::series::numeric("day", days, cl::temporal_kind::date)},
                          .labels = cl::series::nominal("status", {"failed", "ok"}, labels)});
  const cl::subgroup group = cl::find_subgroups(data).subgroups.at(0);
  CHECK_THAT(to_string(group), contains_text("day > ") && contains_text("1971-01-01"));
  CHECK(cl::find_covered_rows(data, group).size() == 34);
}

TEST_CASE("one id among hundreds is found in a numeric column too") {
  table_generator generator = make_noise_columns(1, 10'000);
  const auto machine = generator.add_numeric("machine", 300);
  const cl::dataset data =
      generator.make_class_table([&](std::size_t row) { return machine[row] == 217 ? 0.5 : 0.03; });
  const cl::subgroup group = cl::find_subgroups(data, {.top = 1}).subgroups.at(0);
  CHECK(to_string(group) == "machine = 217");
  CHECK(cl::find_covered_rows(data, group).size() == group.covers);
}

TEST_CASE("no subgroup of noise is significant, even with a rare class or outliers") {
  const int seed = GENERATE(range(0, 5));
  table_generator generator = make_noise_columns(seed, 2000);
  for (const cl::dataset& data :
       {generator.make_class_table([](std::size_t /*row*/) { return 0.01; }),
        generator.make_class_table([](std::size_t /*row*/) { return 0.4; }),
        generator.make_numeric_table(
            [](std::size_t /*row*/, double noise) { return 1 / (1 - noise); })}) {
    cl::subgroup_options options{.top = 3, .min_support = 1, .max_cuts = 8};
    CHECK(count_significant(cl::find_subgroups(data, options)) == 0);
    options.quality = cl::quality_measure::wracc;
    CHECK(count_significant(cl::find_subgroups(data, options)) == 0);
  }
}

TEST_CASE("subgroups do not depend on the order of rows or columns, or on how rows are counted") {
  table_generator generator = make_noise_columns(1, 400);
  cl::dataset data =
      GENERATE(true, false)
          ? generator.make_class_table([](std::size_t /*row*/) { return 0.3; })
          : generator.make_numeric_table([](std::size_t, double noise) { return noise; });
  std::vector<double> counts;
  std::vector<std::size_t> repeated_rows;
  for (std::size_t row = 0; row < data.size(); ++row) {
    counts.push_back(static_cast<double>(row % 4));
    repeated_rows.insert(repeated_rows.begin(), row % 4, row);
  }
  const cl::dataset repeated = data.select(repeated_rows);
  const cl::attribute& target = data.schema().target();
  const cl::dataset reordered(
      {.columns = {repeated.columns().rbegin(), repeated.columns().rend()},
       .labels = data.is_regression()
                     ? cl::series::numeric(target.name(),
                                           {repeated.targets().begin(), repeated.targets().end()})
                     : cl::series::nominal(target.name(), {"failed", "ok"},
                                           {repeated.labels().begin(), repeated.labels().end()})});
  data.set_counts(counts);
  const cl::subgroup_options options{
      .top = 4, .quality = cl::quality_measure::wracc, .max_cuts = 8};
  CHECK(cl::find_subgroups(data, options).subgroups.size() == 4);
  CHECK(cl::to_csv(cl::find_subgroups(data, options)) ==
        cl::to_csv(cl::find_subgroups(reordered, options)));
}

TEST_CASE("a search that ends early says so, and past its budget it is greedy") {
  const cl::dataset data = subgroup_tables::make_request_table(100'000, 300, 1);
  cl::subgroup_options options;
  const bool is_stopped = GENERATE(false, true);
  if (is_stopped)
    options.run.on_progress = [](const cl::progress&) { return cl::flow::stop; };
  else
    options.budget = 1;
  const cl::subgroup_result result = cl::find_subgroups(data, options);
  CHECK_FALSE(result.exact);
  CHECK(result.notices.at(0).code ==
        (is_stopped ? cl::diagnostic_code::stopped : cl::diagnostic_code::budget_exhausted));
  CHECK(result.subgroups.at(0).body.conditions().size() == (is_stopped ? 1 : 3));
  CHECK_THAT(to_string(result), contains_text("not exact"));
}

TEST_CASE("a constant target, or too high a support, has no subgroups") {
  const cl::dataset constant({"host", "status"}, {{"a", "ok"}, {"b", "ok"}});
  CHECK_THAT(to_string(cl::find_subgroups(constant)), contains_text("No subgroup"));
  CHECK(cl::find_subgroups(make_two_host_table(), {.min_support = 0.11}).subgroups.empty());
  CHECK(cl::find_subgroups(make_two_host_table(), {.min_support = 1000}).subgroups.empty());
}

TEST_CASE("find_subgroups refuses what it cannot honor") {
  cl::dataset data = make_two_host_table();
  CHECK_THROWS_WITH(cl::find_subgroups(data, {.top = 0}), "`top` must be at least 1, got 0");
  CHECK_THROWS_WITH(cl::find_subgroups(data, {.positive = "fail"}), contains_text("'failed'"));
  CHECK_THROWS_WITH(cl::find_subgroups(data, {.quality = cl::quality_measure::mean_shift}),
                    "`quality` must be binomial or wracc for a class, got mean_shift");
  data.set_weights({1, 1, 1, 2});
  CHECK_THROWS_WITH(cl::find_subgroups(data), contains_text("no `weights`"));

  const cl::dataset three_classes({"x", "kind"}, {{1, "a"}, {2, "b"}, {3, "c"}});
  CHECK_THROWS_WITH(cl::find_subgroups(three_classes), contains_text("`positive` must name one"));
  const cl::dataset numeric({.labels = cl::series::numeric("y", {1, 2})});
  CHECK_THROWS_WITH(cl::find_subgroups(numeric, {.positive = "1"}),
                    contains_text("'y' is numeric"));
  CHECK(cl::find_subgroups(numeric).subgroups.empty());
}

}  // namespace subgroups_test
