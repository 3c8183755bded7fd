// What every learner promises.
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/rules/learn.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

/// Runs the calling test once for each learner and form.
cl::learn_options generate_learner_options() {
  const cl::learner learner = GENERATE(cl::learner::compact, cl::learner::rulearner);
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  return {.learner = learner, .form = form};
}

}  // namespace

TEST_CASE("learn_rules gives rules with their counts on the training rows") {
  const cl::dataset robots = learning::make_monks_1();
  const auto model = cl::learn_rules(robots, {.form = cl::form::list});

  CHECK(learning::compute_accuracy(model, robots) == 1);
  CHECK(format_rule(model.rules()[0], model.form()) == "if jacket = v0 then yes");
  CHECK(model.rules()[0].counts == cl::rule_counts{.covers = 108, .correct = 108});
}

TEST_CASE("The order of the rows and the columns does not change the model") {
  const cl::learn_options options = generate_learner_options();
  support::random_generator random(GENERATE(range(0, 5)));
  const cl::dataset data = learning::generate_noisy_table(random, {150, 4, 3, 3});
  CHECK(to_string(cl::learn_rules(learning::shuffle_table(data, random), options)) ==
        to_string(cl::learn_rules(data, options)));
}

TEST_CASE("Neither threads nor instruction sets change the model") {
  cl::learn_options options = generate_learner_options();
  support::random_generator random(1);
  const bool is_compact = options.learner == cl::learner::compact;
  const cl::dataset data =
      learning::generate_noisy_table(random, {is_compact ? 20'000U : 300U, 6, 2, 3});
  if (!is_compact) options.budget = 60'000;
  options.run = {.threads = 1, .instructions = cl::instruction_set::portable};
  const std::string expected = to_string(cl::learn_rules(data, options));

  for (const cl::instruction_set instructions : cl::supported_instruction_sets()) {
    options.run = {.threads = options.run.threads + 1, .instructions = instructions};
    CHECK(to_string(cl::learn_rules(data, options)) == expected);
  }
}

TEST_CASE("A stopped run gives the rules so far, and is marked as stopped") {
  cl::learn_options options = generate_learner_options();
  options.run.on_progress = [](const cl::progress& state) {
    return state.done >= 1 ? cl::flow::stop : cl::flow::proceed;
  };
  const cl::dataset robots = learning::make_monks_1();
  const auto model = cl::learn_rules(robots, options);

  CHECK_FALSE(model.exact());
  CHECK_FALSE(model.rules().empty());
  CHECK(learning::compute_accuracy(model, robots) > 0.5);
  CHECK_THAT(to_string(model), contains_text("stopped"));
}

TEST_CASE("Every learner takes the smallest tables") {
  const cl::learn_options options = generate_learner_options();
  const auto predict_first_row = [&](const cl::dataset& data) {
    return cl::learn_rules(data, options).predict(data[0]).label;
  };
  CHECK(predict_first_row({{"x", "class"}, {{"a", "only"}}}) == "only");
  CHECK(predict_first_row({{"class"}, {{"only"}}}) == "only");
  CHECK(predict_first_row({{"class"}, {{"no"}, {"yes"}, {"yes"}}}) == "yes");
  CHECK(predict_first_row(
            {{"x", "class"}, {{cl::missing, "no"}, {cl::missing, "yes"}, {cl::missing, "yes"}}}) ==
        "yes");
  CHECK(predict_first_row(learning::repeat_rows(
            {"x", "class"}, {{9, {"a", "pass"}}, {1, {"a", "fail"}}})) == "pass");
  CHECK_THROWS_AS(cl::learn_rules({std::vector<std::string>{"x", "class"}, {}}, options),
                  cl::input_error);
}

TEST_CASE("A learner refuses the options that it cannot honour") {
  const cl::dataset robots = learning::make_monks_1();
  CHECK_THROWS_WITH(cl::learn_rules(robots, {.noise = 0.1}),
                    "only the learner 'rulearner' takes `noise`");
  CHECK_THROWS_WITH(cl::learn_rules(robots, {.learner = cl::learner::rulearner, .detail = 2}),
                    "only the learner 'compact' takes `detail`");
  CHECK_THROWS_WITH(cl::rulearner(robots, {.noise = 0.5}), "`noise` must be in [0, 0.5), got 0.5");
  CHECK_THROWS_AS(cl::learn_rules(robots, {.max_conditions = 0}), cl::option_error);
}

TEST_CASE("An error's code distinguishes an invalid option from an unsupported one") {
  const cl::dataset data({"x", "class"}, {{"a", "yes"}});
  const auto get_error_code =
      [&](const cl::learn_options& options) -> std::optional<cl::diagnostic_code> {
    try {
      cl::learn_rules(data, options);
    } catch (const cl::option_error& error) {
      return error.code();
    }
    return std::nullopt;
  };
  CHECK(get_error_code({.detail = 0}) == cl::diagnostic_code::invalid_option);
  CHECK(get_error_code({.shorten = true}) == cl::diagnostic_code::unsupported_option);
}
