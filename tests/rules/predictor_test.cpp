#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include <conceptlearn/rules/predictor.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/random_models.hpp"

namespace cl = conceptlearn;

namespace {

enum class plan_kind : std::uint8_t { basic, pro };
enum class unnamed_plan_kind : std::uint8_t { basic, pro };

struct customer {
  std::optional<plan_kind> plan;
  int calls;
};

auto make_customer_columns() {
  return cl::columns(cl::column("plan", &customer::plan), cl::column("calls", &customer::calls));
}

}  // namespace

template <>
struct fmt::formatter<plan_kind> : fmt::formatter<fmt::string_view> {
  auto format(plan_kind plan, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(plan == plan_kind::pro ? "pro" : "basic",
                                                    context);
  }
};

TEST_CASE("A predictor is bound to a struct's members once, and then predicts each struct") {
  const cl::predictor predict_churn(support::make_plan_list(), make_customer_columns());

  CHECK(predict_churn(customer{plan_kind::basic, 5}) == "leaves");
  CHECK(predict_churn(customer{plan_kind::pro, 5}) == "stays");
  CHECK(predict_churn(customer{std::nullopt, 5}) == "leaves");
  CHECK(predict_churn.predict(customer{plan_kind::basic, 5}).probability() == 0.8);
}

TEST_CASE("A braced row takes a struct's members as they are") {
  const customer row{plan_kind::pro, 5};
  CHECK(support::make_plan_list().predict({{"plan", row.plan}, {"calls", row.calls}}).label ==
        "stays");
  CHECK(support::make_plan_list().predict({{"plan", plan_kind::basic}, {"calls", 3.5F}}).label ==
        "leaves");
}

TEST_CASE("A predictor can return the class's own type") {
  const cl::predictor recommender(
      cl::rule_model({.schema = cl::schema({cl::attribute::numeric("calls")},
                                           cl::attribute::nominal("recommender", {"basic", "pro"})),
                      .rules = {{{{"calls", cl::number_range::above(3)}}, "pro"}},
                      .otherwise = {.label = "basic"}}),
      make_customer_columns());
  const auto predict_plan = recommender.as({plan_kind::pro, plan_kind::basic});
  CHECK((predict_plan(customer{{}, 5}) == plan_kind::pro));
  CHECK((predict_plan(customer{{}, 1}) == plan_kind::basic));
  CHECK_THROWS_WITH(recommender.as({plan_kind::pro}),
                    "the class 'basic' is not among the values given");
}

TEST_CASE("A predictor needs every column that the rules test") {
  CHECK_THROWS_WITH(
      cl::predictor(support::make_plan_list(), cl::columns(cl::column("plans", &customer::plan))),
      "the rules test 'plan', which is not among the columns; the nearest is 'plans'");
}

TEST_CASE("A member that could never match its column is rejected") {
  const auto predict_with_plan = [](auto plan) {
    const cl::predictor predict_churn(
        support::make_plan_list(),
        cl::columns(cl::column("plan", [=](const customer&) { return plan; }),
                    cl::column("calls", &customer::calls)));
    return std::string(predict_churn(customer{}));
  };
  CHECK_THROWS_WITH(predict_with_plan(unnamed_plan_kind::basic),
                    contains_text("give it a format_as function"));
  CHECK_THROWS_WITH(predict_with_plan(true), contains_text("a bool is 'true' or 'false'"));
}

TEST_CASE("A member is read as its column's kind") {
  cl::model_parts parts = support::make_plan_parts(cl::form::list);
  parts.rules.front().body = {{"plan", cl::text_set::one_of({"7", "-700"})}};
  const cl::predictor predict_churn(cl::rule_model(parts),
                                    cl::columns(cl::column("plan", [](int plan) { return plan; }),
                                                cl::column("calls", [](int) { return "4.5"; })));
  CHECK(predict_churn(7) == "stays");
  CHECK(predict_churn(-700) == "stays");
  CHECK(predict_churn(8) == "leaves");
}

TEST_CASE("A bound struct equals a brute-force prediction") {
  support::random_generator random(GENERATE(range(0, 4)));
  const auto form = GENERATE(cl::form::set, cl::form::list);
  const auto rules = GENERATE(0U, 1U, 12U, 13U, 64U, 130U);
  const auto model = support::make_random_model(
      random, support::make_specimen_dataset(support::make_random_specimens(random, 200, 18)), form,
      rules);
  const auto rows = support::make_random_specimens(random, 150, 20);

  const cl::predictor predict_label(model, support::make_specimen_columns());
  std::vector<std::string> labels(rows.size());
  std::ranges::transform(rows, labels.begin(), predict_label);
  CHECK(labels == support::predict_by_brute_force(model, support::make_specimen_dataset(rows)));
}

TEST_CASE("A text is found among thousands with a common prefix and suffix") {
  std::vector<std::string> names;
  const auto format_name = [](int n) {
    return fmt::format("one long prefix {:05} and a much longer suffix, all alike", n);
  };
  for (int n = 0; n < 2000; n += 2) names.insert(names.end(), {format_name(n), std::to_string(n)});
  cl::model_parts parts = support::make_plan_parts(cl::form::list);
  parts.rules = {{{{"plan", cl::text_set::one_of(names)}}, "leaves"}};
  const cl::predictor predict_churn(cl::rule_model(parts),
                                    cl::columns(cl::column("plan", std::identity())));
  bool all_correct = true;
  for (int n = 0; n < 2000; ++n)
    for (const std::string& text : {format_name(n), std::to_string(n)})
      all_correct &= predict_churn(text) == (n % 2 == 0 ? "leaves" : "stays");
  CHECK(all_correct);
}

TEST_CASE("Several threads can share a model and a predictor") {
  const cl::predictor predict_churn(support::make_plan_set(), make_customer_columns());
  std::vector<std::string> labels(4);
  std::vector<std::jthread> threads;
  threads.reserve(labels.size());
  for (std::string& label : labels)
    threads.emplace_back([&] {
      const customer row{plan_kind::pro, 1};
      label = predict_churn(row) + ' ' + predict_churn.predict(row).label;
    });
  threads.clear();
  CHECK(labels == std::vector<std::string>(4, "stays stays"));
}
