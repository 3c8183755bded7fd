// Monotone columns, and learning from an initial model.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/rules/learn.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

/// The risk rises with debt, apart from a dip in the middle, and falls with income.
cl::dataset generate_applicants(std::size_t count, double region_effect = 0) {
  support::random_generator random(1);
  return learning::generate_table(
      {"debt", "income", "region", "outcome"}, count, [&]() -> learning::row {
        const auto debt = static_cast<double>(random.draw_below(100));
        const auto income = static_cast<double>(random.draw_below(100));
        const std::size_t region = random.draw_below(4);
        const double score = (debt - income) / 30 - (debt > 50 && debt < 70 ? 3 : 1) +
                             (region == 0 ? region_effect : 0);
        return {debt, income, fmt::format("r{}", region),
                random.draw_bernoulli(1 / (1 + std::exp(-score))) ? "bad" : "good"};
      });
}

double get_risk(const cl::rule_model& model, double debt, double income) {
  return model.predict({{"debt", debt}, {"income", income}, {"region", "r1"}}).probabilities[0];
}

bool is_monotone(const cl::rule_model& model) {
  for (int debt = 0; debt < 100; debt += 4)
    for (int income = 0; income < 100; income += 4)
      if (get_risk(model, debt + 4, income) < get_risk(model, debt, income) ||
          get_risk(model, debt, income + 4) > get_risk(model, debt, income))
        return false;
  return true;
}

cl::rule_model make_policy(const cl::dataset& data, cl::fixed_parts fixed, int points = 99) {
  return cl::rule_model(
      {.schema = data.schema(),
       .form = cl::form::set,
       .rules = {{.body = cl::dynamic_hypothesis({{"income", cl::number_range::below(12.5)}}),
                  .label = "bad",
                  .points = points,
                  .fixed = fixed,
                  .comment = "Policy 7"}}});
}

const cl::rule* find_body(const cl::rule_model& model, const cl::rule& expected) {
  for (const cl::rule& rule : model.rules())
    if (rule.body == expected.body) return &rule;
  return nullptr;
}

}  // namespace

TEST_CASE("A monotone column moves the probability one way only, for every row") {
  const cl::dataset data = generate_applicants(4000);
  CHECK_FALSE(is_monotone(cl::learn_rules(data)));

  const auto model = cl::learn_rules(data, {.increasing = {"debt"}, .decreasing = {"Income"}});
  CHECK(is_monotone(model));
  CHECK(get_risk(model, 95, 5) > 0.7);
  CHECK(get_risk(model, 5, 95) < 0.1);
  CHECK(is_monotone(cl::learn_rules(
      data, {.positive = "good", .increasing = {"income"}, .decreasing = {"debt"}})));
}

TEST_CASE("A monotone constraint that cannot be kept is refused by name") {
  const cl::dataset data = generate_applicants(50);
  CHECK_THROWS_WITH(cl::learn_rules(data, {.increasing = {"region"}}),
                    contains_text("'region' holds text"));
  CHECK_THROWS_WITH(cl::learn_rules(data, {.decreasing = {"incom"}}),
                    contains_text("nearest is 'income'"));
  CHECK_THROWS_WITH(cl::learn_rules(data, {.form = cl::form::list, .increasing = {"debt"}}),
                    contains_text("a list cannot"));
  CHECK_THROWS_WITH(
      cl::learn_rules(data, {.increasing = {"income"},
                             .init_model = make_policy(data, cl::fixed_parts::conditions)}),
      contains_text("not monotone in 'income'"));
}

TEST_CASE("A fixed rule keeps its conditions, its comment and, on request, its points") {
  const cl::dataset data = generate_applicants(3000);
  const cl::fixed_parts fixed =
      GENERATE(cl::fixed_parts::conditions, cl::fixed_parts::conditions_and_points);
  const cl::rule_model policy = make_policy(data, fixed);
  const auto model = cl::learn_rules(data, {.init_model = policy});

  const cl::rule* const kept = find_body(model, policy.rules()[0]);
  REQUIRE(kept != nullptr);
  CHECK(kept->comment == "Policy 7");
  CHECK((kept->points == 99) == (fixed == cl::fixed_parts::conditions_and_points));
  CHECK(model.rules().size() > 3);
}

TEST_CASE("A fixed rule of any number of points leaves the other rules as they would be") {
  const cl::dataset data = generate_applicants(3000);
  const auto predict_classes = [&](int points) {
    const cl::rule_model policy = make_policy(data, cl::fixed_parts::conditions_and_points, points);
    return cl::learn_rules(data, {.init_model = policy}).predict(data).classes;
  };
  CHECK(predict_classes(100'000) == predict_classes(500));
}

TEST_CASE("Retraining on nearly the same rows keeps the model, and learns a real change") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const cl::dataset data = generate_applicants(3000);
  const auto first = cl::learn_rules(data, {.form = form});
  const auto second = cl::learn_rules(generate_applicants(2970), {.init_model = first});

  const auto kept_count =
      std::count_if(first.rules().begin(), first.rules().end(),
                    [&](const cl::rule& rule) { return find_body(second, rule) != nullptr; });
  CHECK(10 * static_cast<std::size_t>(kept_count) >= 9 * first.rules().size());
  CHECK(learning::compute_accuracy(second, data) ==
        Approx(learning::compute_accuracy(first, data)).margin(0.005));

  const auto changed = cl::learn_rules(generate_applicants(3000, 4), {.init_model = first});
  CHECK(changed.predict({{"debt", 30}, {"income", 50}, {"region", "r0"}}).label == "bad");
  CHECK(changed.predict({{"debt", 30}, {"income", 50}, {"region", "r1"}}).label == "good");
}

TEST_CASE("An initial model that does not fit the table is refused by name") {
  const cl::learn_options options{.init_model =
                                      make_policy(generate_applicants(50), cl::fixed_parts::none)};
  CHECK_THROWS_WITH(cl::learn_rules({{"debt", "outcome"}, {{1, "bad"}}}, options),
                    contains_text("'income'"));
  CHECK_THROWS_WITH(cl::learn_rules({{"income", "outcome"}, {{"low", "bad"}}}, options),
                    contains_text("the table has text"));
  CHECK_THROWS_WITH(cl::learn_rules({{"income", "outcome"}, {{1, "fine"}}}, options),
                    contains_text("class 'bad'"));
  CHECK_THROWS_WITH(cl::learn_rules({{"income", "result"}, {{1, "bad"}}}, options),
                    contains_text("'result'"));
}
