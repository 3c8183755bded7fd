#include <algorithm>
#include <cstddef>
#include <limits>
#include <numeric>
#include <string>
#include <vector>

#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/rule_text.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/random_models.hpp"

namespace cl = conceptlearn;

TEST_CASE("A list predicts with its first matching rule") {
  const cl::rule_model model = support::make_plan_list();
  CHECK(fmt::format("{}", model) ==
        "#> To find churn: use the first rule that matches.\n"
        "#> A missing cell matches only \"is missing\".\n"
        "1. if plan != basic then stays  (probability 0.9)\n"
        "2. if calls > 3 then leaves  (probability 0.8)\n"
        "otherwise stays  (probability 0.7)\n");

  const auto result = model.predict({{"plan", "basic"}, {"calls", 5}});
  CHECK(result.label == "leaves");
  CHECK(result.probability() == 0.8);
  CHECK(cl::explain(model, result) == "rule 2: if calls > 3 then leaves");
  CHECK(model.predict({{"plan", "pro"}, {"calls", 5}}).fired == std::vector<std::size_t>{0});
  CHECK(cl::explain(model, model.predict({{"calls", 3}})) ==
        "no rule matches, so the default: stays");
}

TEST_CASE("A set sums points, and a tie goes to the first class") {
  const cl::rule_model model = support::make_plan_set();
  const auto tie = model.predict({{"plan", "pro"}, {"calls", 5}});
  CHECK(tie.label == "leaves");
  CHECK(tie.probability() == 0.5);
  CHECK(cl::explain(model, tie) ==
        "rule 1: if plan != basic then stays +10; rule 2: if calls > 3 then leaves +20; "
        "totals: leaves 0 + 20 = 20, stays 10 + 10 = 20");
  // A difference of 20 points is two doublings: odds of 4 to 1.
  CHECK(model.predict({{"plan", "pro"}, {"calls", 0}}).probability() == Approx(0.8));
  CHECK(model.default_class() == "stays");
}

TEST_CASE("A missing cell does not pass !=, and an unseen value does and is reported") {
  const cl::rule_model model = support::make_plan_list();
  CHECK(model.predict({{"plan", cl::missing}, {"calls", 5}}).label == "leaves");
  CHECK(model.predict({{"calls", 5}}).label == "leaves");
  const auto result = model.predict({{"plan", "trial"}, {"calls", 5}});
  CHECK(cl::explain(model, result) ==
        "rule 1: if plan != basic then stays; training never saw plan = trial");

  const cl::dataset rows({"plan", "calls", "churn"},
                         {{"trial", 5, "x"}, {"pro", 5, "x"}, {"trial", 1, "x"}});
  const auto unseen = model.predict(rows).unseen;
  REQUIRE(unseen.size() == 1);
  CHECK(to_string(unseen.front()) ==
        "column 'plan' has a value that training never saw, such as 'trial', in 2 rows");
}

TEST_CASE("New data is matched by name and read with the model's types") {
  const cl::rule_model model = support::make_plan_list();
  const cl::dataset rows({"extra", "CALLS", "Plan", "churn"},
                         {{0, "5", "basic", "x"}, {0, "3.0", "basic", "x"}});
  CHECK(support::collect_labels(model.predict(rows)) ==
        std::vector<std::string>{"leaves", "stays"});
  CHECK_THROWS_WITH(model.predict({{"plan", "basic"}, {"cals", 5}}),
                    contains_text("the nearest is 'calls'"));
  CHECK_THROWS_WITH(model.predict({{"calls", "many"}}),
                    contains_text("holds numbers, but got 'many'"));
  CHECK_THROWS_WITH(model.predict(cl::dataset({"plan", "churn"}, {{"pro", "x"}})),
                    contains_text("there is no column 'calls'"));
}

TEST_CASE("A model's size counts both ends of a range and each value of a list") {
  cl::model_parts parts = support::make_plan_parts(cl::form::set);
  parts.rules = {{{{"calls", cl::number_range::between(1, 2)},
                   {"plan", cl::text_set::one_of({"basic", "pro"})}},
                  "stays",
                  -5}};
  const cl::rule_model model(parts);
  CHECK(cl::format_rule(model.rules()[0], model.form()) ==
        "if calls >= 1 and calls <= 2 and plan in {basic, pro} then stays -5");
  CHECK(model.condition_count() == 4);
  CHECK_THAT(cl::explain(model, model.predict({{"calls", 1}, {"plan", "pro"}})),
             contains_text("stays 10 - 5 = 5"));
}

TEST_CASE("A rule that could not be printed or applied is rejected") {
  const auto make_model_with_rule = [](cl::form form, const cl::rule& source) {
    cl::model_parts parts = support::make_plan_parts(form);
    parts.rules = {source};
    return cl::rule_model(parts);
  };
  const auto make_model_with_condition = [&](const cl::condition& source) {
    return make_model_with_rule(cl::form::set, {{source}, "stays"});
  };
  CHECK_THROWS_WITH(make_model_with_rule(cl::form::set, {{}, "stay"}),
                    contains_text("the nearest is 'stays'"));
  CHECK_THROWS_WITH(make_model_with_rule(cl::form::set, {{}, "stays", cl::max_points + 1}),
                    contains_text("points must be"));
  CHECK_THROWS_WITH(make_model_with_rule(cl::form::list, {{}, "stays", 0, 0.4}),
                    contains_text("must name the most probable class"));
  CHECK_THROWS_WITH(make_model_with_condition({"plan", cl::number_range::above(1)}),
                    contains_text("holds text"));
  CHECK_THROWS_WITH(make_model_with_condition({"plan", cl::text_set::only("?")}),
                    contains_text("cannot be written"));
  CHECK_THROWS_WITH(
      make_model_with_condition(
          {"calls", cl::number_range::above(std::numeric_limits<double>::infinity())}),
      contains_text("cannot be written"));
}

TEST_CASE("An incomplete model reports it") {
  cl::model_parts parts = support::make_plan_parts(cl::form::list);
  parts.completion = cl::completion::stopped;
  const cl::rule_model model(parts);
  CHECK(!model.exact());
  CHECK_THAT(to_string(model), contains_text("learning was stopped early"));
  CHECK(cl::notices(model).at(0).code == cl::diagnostic_code::stopped);
  CHECK(cl::notices(support::make_plan_list()).empty());
}

TEST_CASE("One row and a batch, on every instruction set, equal a brute-force prediction") {
  support::random_generator random(GENERATE(range(0, 3)));
  const auto form = GENERATE(cl::form::set, cl::form::list);
  const auto rules = GENERATE(0U, 2U, 30U, 200U);
  const auto model = support::make_random_model(
      random, support::make_specimen_dataset(support::make_random_specimens(random, 300, 16)), form,
      rules);
  const auto data = support::make_specimen_dataset(
      support::make_random_specimens(random, random.draw_between(250, 400), 20));
  const auto expected = support::predict_by_brute_force(model, data);

  for (const cl::instruction_set set : cl::supported_instruction_sets())
    CHECK(support::collect_labels(model.predict(data, set)) == expected);

  std::vector<cl::rule_counts> counts(rules + 1);
  bool all_equal = true;
  model.predict_each(data, [&](std::size_t row, const cl::prediction& result) {
    const cl::prediction single_row = model.predict(data[row]);
    const auto& probabilities = result.probabilities;
    all_equal &= result.label == expected[row] && single_row.label == result.label &&
                 single_row.fired == result.fired && single_row.probabilities == probabilities &&
                 single_row.unseen.size() == result.unseen.size() &&
                 std::reduce(probabilities.begin(), probabilities.end()) == Approx(1) &&
                 std::ranges::max(probabilities) == result.probability();
    for (const std::size_t r :
         result.fired.empty() ? std::vector<std::size_t>{rules} : result.fired) {
      ++counts[r].covers;
      counts[r].correct +=
          data.label(row) == (r < rules ? model.rules()[r].label : model.default_class()) ? 1U : 0U;
    }
  });
  CHECK(all_equal);
  CHECK(cl::count_rules(model, data) == counts);
}

TEST_CASE("A long list whose first rule matches most rows also predicts the deferred rows") {
  support::random_generator random(1);
  const auto data =
      support::make_specimen_dataset(support::make_random_specimens(random, 1500, 16));
  cl::model_parts parts = support::make_random_model(random, data, cl::form::list, 150).parts();
  parts.rules.front().body = {{data.column(0).name(), cl::number_range::above(2)}};
  const cl::rule_model model(parts);
  CHECK(support::collect_labels(model.predict(data)) ==
        support::predict_by_brute_force(model, data));
}
