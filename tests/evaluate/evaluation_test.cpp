#include <cmath>
#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

#include <conceptlearn/evaluate/evaluation_text.hpp>
#include <conceptlearn/rules/costs.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"

namespace cl = conceptlearn;

TEST_CASE("A model is scored on labelled rows") {
  const cl::dataset rows(
      {"plan", "calls", "churn"},
      {{"pro", 9, "stays"}, {"basic", 9, "leaves"}, {"basic", 5, "stays"}, {"basic", 1, "stays"}});
  const cl::evaluation scores = cl::evaluate(support::make_plan_list(), rows);

  CHECK(scores.accuracy() == 0.75);
  CHECK(scores.log_loss == Approx(-std::log(0.9 * 0.8 * 0.2 * 0.7) / 4));
  CHECK(fmt::format("{}", scores) == R"(4 rows
positive class: leaves
accuracy: 75.00% (always the most common class: 75.00%)
AUC: 0.8333 (chance: 0.5000)
average precision: 0.5000 (chance: 0.2500)
Brier score: 0.1950 (class frequencies: 0.1875)
log-loss: 0.5737 (class frequencies: 0.5623)
size: 2 rules, 2 conditions

class   rows  precision   recall
leaves     1     50.00%  100.00%
stays      3    100.00%   66.67%

actual \ predicted  leaves  stays
leaves                   1      0
stays                    1      2

calibration of leaves:
probability  rows  predicted  observed
0.0 to 0.1      1     10.00%     0.00%
0.2 to 0.3      1     30.00%     0.00%
0.7 to 0.8      2     80.00%    50.00%

cut-offs on the probability of leaves:
at least  flagged  precision   recall    cost
0.1       100.00%     25.00%  100.00%  0.7500
0.3        75.00%     33.33%  100.00%  0.5000
0.8        50.00%     50.00%  100.00%  0.2500

each rule on these rows:
1. if plan != basic then stays  (covers 1 row, 1 correct)
2. if calls > 3 then leaves  (covers 2 rows, 1 correct)
otherwise stays  (covers 1 row, 1 correct)
)");
}

TEST_CASE("Classes are matched by name, and one that the model lacks is always wrong") {
  const cl::dataset rows({"calls", "plan", "churn"},
                         {{0, "trial", "stays"}, {0, "pro", "unknown"}});
  const cl::evaluation scores = cl::evaluate(support::make_plan_set(), rows);
  CHECK(scores.classes == std::vector<std::string>{"leaves", "stays", "unknown"});
  CHECK(scores.confusion == std::vector<std::vector<std::size_t>>{{0, 0, 0}, {0, 1, 0}, {0, 1, 0}});
  CHECK(!scores.precision(0));
  CHECK(!scores.recall(0));
  CHECK(std::isfinite(scores.log_loss));
  CHECK(scores.per_rule.front().counts == cl::rule_counts{2, 1});
  CHECK(scores.unseen.size() == 1);
  REQUIRE(scores.notices.size() == 1);
  CHECK_THAT(scores.notices[0].message, contains_text("1 row of a class that the model lacks"));
}

TEST_CASE("If no class is one of the model's, the error names the nearest") {
  const cl::dataset rows({"calls", "plan", "churn"}, {{0, "pro", "stays."}, {9, "pro", "leaves."}});
  CHECK_THROWS_WITH(cl::evaluate(support::make_plan_set(), rows),
                    contains_text("no class 'leaves.'; the nearest is 'leaves'"));
}

TEST_CASE("A regression is scored beside the mean") {
  const cl::rule_model model({
      .schema = cl::schema({cl::attribute::numeric("rooms")}, cl::attribute::numeric("price")),
      .form = cl::form::set,
      .rules = {{.body = {{"rooms", cl::number_range::above(2)}}, .value = 20}},
      .base_value = 10,
  });
  cl::dataset rows(model.schema(), {{1, 9}, {3, 34}, {4, 28}});
  rows.set_counts({2, 1, 1});
  const cl::evaluation scores = cl::evaluate(model, rows);
  CHECK(scores.rows() == 4);
  CHECK(scores.r2.value() == Approx(1 - 22.0 / 502));
  CHECK(scores.rmse.value() == Approx(std::sqrt(22.0 / 4)));
  CHECK(scores.mae.value() == Approx(2));
  CHECK(scores.baselines[cl::metric::mae].value() == Approx(11));
  CHECK_THAT(to_string(scores), contains_text("\nRMSE: 2.345 (always the mean: 11.2)\n"));
  CHECK_THAT(to_string(scores), contains_text("no rule matches get 10  (covers 2 rows)"));

  CHECK(!cl::evaluate(model, cl::dataset(model.schema(), {{1, 9}, {3, 9}})).r2);
  CHECK_THROWS_WITH(cl::evaluate(model, {{"rooms", "price"}, {{1, "low"}}}),
                    contains_text("`task = task::regression`"));
}

TEST_CASE("A set's report has no otherwise, and suggests balance if a rare class is missed") {
  const cl::dataset rows({"plan", "calls", "churn"}, {{"basic", 1, "stays"},
                                                      {"basic", 1, "stays"},
                                                      {"basic", 1, "stays"},
                                                      {"basic", 1, "leaves"}});
  const std::string report = to_string(cl::evaluate(support::make_plan_set(), rows));
  CHECK_THAT(report,
             contains_text("\nrows that no rule matches get stays  (covers 4 rows, 3 correct)"));
  CHECK_THAT(report, contains_text("\nnote: leaves is rare and mostly missed; `balance`"));
}

TEST_CASE("A scorecard's rules are listed as the scorecard prints them") {
  const cl::dataset rows({"plan", "calls", "churn"}, {{"pro", 1, "stays"}, {"pro", 1, "stays"}});
  const cl::rule_model scorecard =
      cl::apply_costs(support::make_plan_set(), {.positive = "leaves"});
  CHECK_THAT(to_string(cl::evaluate(scorecard, rows)),
             contains_text("if plan != basic then -10  (covers 2 rows, 0 positive)\n"));
}

TEST_CASE("What prints with fmt goes to a stream too") {
  const cl::rule_model model = support::make_plan_set();
  const cl::evaluation scores =
      cl::evaluate(model, {{"plan", "calls", "churn"}, {{"pro", 1, "stays"}}});
  std::ostringstream out;
  out << model << model.form() << scores;
  CHECK(out.str() == fmt::format("{}set{}", model, scores));
}

TEST_CASE("An evaluation needs labelled rows") {
  const cl::rule_model model = support::make_plan_set();
  CHECK_THROWS_WITH(cl::evaluate(model, cl::dataset(model.schema(), {})), contains_text("no rows"));
  CHECK_THROWS_WITH(
      cl::evaluate(model, cl::dataset({.columns = {cl::series::numeric("calls", {1})}})),
      contains_text("no target column"));
  cl::dataset rows({"plan", "calls", "churn"}, {{"pro", 1, "stays"}});
  rows.set_weights({0});
  CHECK_THROWS_WITH(cl::evaluate(model, rows), contains_text("the sum of `weights`"));
}
