#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/parameters.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

bool has_comparison(const cl::rule_model& model, cl::relation op) {
  return std::ranges::any_of(model.rules(), [&](const cl::rule& rule) {
    return std::ranges::count(to_comparisons(rule.body), op, &cl::comparison::op) > 0;
  });
}

/// A loan is refused if it is large and unsecured. The share `noise` of the labels is wrong.
cl::dataset generate_loans(std::size_t count, double noise, int seed = 1) {
  support::random_generator random(seed);
  return learning::generate_table(
      {"amount", "secured", "age", "decision"}, count, [&]() -> learning::row {
        const std::size_t amount = 10 * random.draw_below(20);
        const bool secured = random.draw_bernoulli(0.5);
        const bool refused = (amount > 100 && !secured) != random.draw_bernoulli(noise);
        return {amount, secured ? "yes" : "no", random.draw_between(18, 80),
                refused ? "refuse" : "grant"};
      });
}

}  // namespace

TEST_CASE("The compact learner finds the concept behind noisy labels") {
  const auto model = cl::learn_rules(generate_loans(3000, 0.1));

  CHECK(model.predict({{"amount", 150}, {"secured", "no"}, {"age", 40}}).label == "refuse");
  CHECK(model.predict({{"amount", 150}, {"secured", "yes"}, {"age", 40}}).label == "grant");
  CHECK(learning::compute_accuracy(model, generate_loans(1000, 0, 2)) == 1);
  CHECK(model.condition_count() == 2);
}

TEST_CASE("With form::list it learns a decision list") {
  const auto model = cl::learn_rules(generate_loans(3000, 0.1), {.form = cl::form::list});

  CHECK(learning::compute_accuracy(model, generate_loans(1000, 0, 2)) == 1);
  CHECK(model.condition_count() <= 3);
}

TEST_CASE("A set's probabilities are near the true ones") {
  const auto prediction = cl::learn_rules(generate_loans(5000, 0.2))
                              .predict({{"amount", 150}, {"secured", "no"}, {"age", 40}});
  CHECK(prediction.probabilities[prediction.class_index] == Approx(0.8).margin(0.04));
}

TEST_CASE("A set has no duplicate rules") {
  const auto data =
      learning::repeat_rows({"on", "class"}, {{500, {"yes", "lit"}}, {500, {"no", "dark"}}});
  const auto model = cl::learn_rules(data);
  CHECK(model.rules().size() == 1);
  CHECK(model.predict({{"on", "yes"}}).probabilities[1] > 0.98);
  CHECK(model.predict({{"on", "no"}}).probabilities[0] > 0.98);
}

TEST_CASE("Conditions that matter only together are found") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const cl::dataset robots = learning::make_monks_1();
  CHECK(learning::compute_accuracy(cl::learn_rules(robots, {.form = form}), robots) == 1);
}

TEST_CASE("A threshold is the shortest decimal that keeps the split") {
  const auto data =
      learning::repeat_rows({"x", "class"}, {{20, {0.2871, "low"}}, {20, {0.3419, "high"}}});
  const auto model = cl::learn_rules(data, {.form = cl::form::list});
  REQUIRE(model.rules().size() == 1);
  CHECK(to_comparisons(model.rules()[0].body)[0].values[0] == cl::cell(0.3));
}

TEST_CASE("A sharp threshold is found among many distinct numbers") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const auto data =
      learning::generate_table({"x", "class"}, 30'000, [x = 0]() mutable -> learning::row {
        ++x;
        return {x, x > 12'345 ? "high" : "low"};
      });
  CHECK(learning::compute_accuracy(cl::learn_rules(data, {.form = form}), data) == 1);
}

TEST_CASE("Numbers of any magnitude are separated") {
  static constexpr double max_number = std::numeric_limits<double>::max();
  const auto [low, high] =
      GENERATE(values<std::pair<double, double>>({{-max_number, max_number},
                                                  {1e-300, 2e-300},
                                                  {-1e-9, 0},
                                                  {170'000'000'000'000, 170'000'000'000'001}}));
  const cl::learner learner = GENERATE(cl::learner::compact, cl::learner::rulearner);
  const auto data =
      learning::repeat_rows({"x", "class"}, {{20, {low, "low"}}, {20, {high, "high"}}});
  CAPTURE(learner);
  CHECK(learning::compute_accuracy(cl::learn_rules(data, {.learner = learner}), data) == 1);
}

TEST_CASE("Rules can use != and is missing, unless equality_only is set") {
  const auto data = learning::repeat_rows({"plan", "class"}, {{30, {"basic", "stay"}},
                                                              {10, {"a", "leave"}},
                                                              {10, {"b", "leave"}},
                                                              {10, {"c", "leave"}},
                                                              {10, {"d", "leave"}},
                                                              {10, {cl::missing, "lost"}},
                                                              {40, {"basic", "stay"}}});
  const auto model = cl::learn_rules(data);
  CHECK(learning::compute_accuracy(model, data) == 1);
  CHECK(has_comparison(model, cl::relation::unequal));
  CHECK(has_comparison(model, cl::relation::is_missing));

  const auto restricted = cl::learn_rules(data, {.equality_only = true});
  CHECK(has_comparison(restricted, cl::relation::equal));
  CHECK_FALSE(has_comparison(restricted, cl::relation::unequal));
  CHECK_FALSE(has_comparison(restricted, cl::relation::is_missing));
}

TEST_CASE("A table above the row limit is learned from a sample, and counted in full") {
  constexpr std::size_t row_count = 6'000;
  constexpr std::size_t fault_count = 30;
  std::vector<double> times(row_count);
  std::iota(times.begin(), times.begin() + fault_count, 0);
  std::iota(times.begin() + fault_count, times.end(), 1000);
  std::vector<cl::code> labels(row_count);
  std::fill_n(labels.begin(), fault_count, 1);
  const cl::dataset data(cl::dataset::parts{
      .columns = {cl::series::numeric("time", std::move(times))},
      .labels = cl::series::nominal("state", {"ok", "fault"}, std::move(labels))});

  const cl::detail::compact_parameters parameters{.max_training_rows = 1000,
                                                  .min_sampled_training_rows = 1};
  const auto model = learn_compact_model(data, {.form = cl::form::list}, parameters);
  REQUIRE(model.rules().size() == 1);
  const std::size_t expected =
      model.rules()[0].label == "fault" ? fault_count : row_count - fault_count;
  CHECK(model.rules()[0].counts == cl::rule_counts{.covers = expected, .correct = expected});
}

TEST_CASE("An informative category is found among thousands") {
  support::random_generator random(1);
  const auto data = learning::generate_table({"shop", "class"}, 6000, [&]() -> learning::row {
    if (random.draw_bernoulli(0.01)) return {"shop 1234", "fraud"};
    return {fmt::format("shop {}", 2000 + random.draw_below(2000)), "fine"};
  });
  CHECK(learning::compute_accuracy(cl::learn_rules(data), data) == 1);
}

TEST_CASE("max_rules, max_conditions and min_support are never violated") {
  support::random_generator random(GENERATE(range(0, 20)));
  const cl::dataset data =
      learning::generate_noisy_table(random, {300, 3, 3, random.draw_between(2, 5)});
  const cl::learn_options options{
      .form = random.draw_bernoulli(0.5) ? cl::form::set : cl::form::list,
      .max_rules = random.draw_below(8),
      .min_support = random.draw_between(1, 40),
      .max_conditions = random.draw_between(1, 3),
      .detail = 4};
  const auto model = cl::learn_rules(data, options);

  CHECK(model.rules().size() <= options.max_rules);
  for (const cl::rule& rule : model.rules()) {
    CHECK(count_conditions(rule.body) <= options.max_conditions);
    CHECK(rule.counts->covers >= options.min_support);
  }
}

TEST_CASE("With max_rules = 1 the best rule is kept") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const auto model =
      cl::learn_rules(generate_loans(2000, 0.1), {.form = form, .max_rules = 1, .detail = 10});
  CHECK(learning::compute_accuracy(model, generate_loans(1000, 0, 2)) == 1);
}

TEST_CASE("A higher detail gives a closer fit with more conditions") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  support::random_generator random(1);
  const cl::dataset data = learning::generate_noisy_table(random, {600, 3, 3, 4});
  const auto small = cl::learn_rules(data, {.form = form, .detail = 0.25});
  const auto large = cl::learn_rules(data, {.form = form, .detail = 4});
  CHECK(small.condition_count() < large.condition_count());
  CHECK(learning::compute_accuracy(small, data) < learning::compute_accuracy(large, data));
}

TEST_CASE("With balance a rare class is predicted where it is over-represented") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const auto data = learning::repeat_rows(
      {"vib", "state"}, {{85, {"low", "ok"}}, {10, {"high", "ok"}}, {5, {"high", "fault"}}});
  CHECK(cl::learn_rules(data, {.form = form}).predict({{"vib", "high"}}).label == "ok");

  const auto balanced = cl::learn_rules(data, {.form = form, .balance = true});
  CHECK(balanced.predict({{"vib", "high"}}).label == "fault");
  CHECK(balanced.predict({{"vib", "low"}}).label == "ok");
}

TEST_CASE("Weights change the prediction, and only their ratios matter") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  auto data = learning::repeat_rows({"x", "class"},
                                    {{10, {"a", "yes"}}, {30, {"a", "no"}}, {40, {"b", "no"}}});
  const auto learn_with = [&](double positive_weight, double negative_weight) {
    std::vector weights(data.size(), negative_weight);
    std::fill_n(weights.begin(), 10, positive_weight);
    data.set_weights(weights);
    return cl::learn_rules(data, {.form = form});
  };
  CHECK(learn_with(1, 1).predict({{"x", "a"}}).label == "no");
  CHECK(learn_with(8, 1).predict({{"x", "a"}}).label == "yes");
  CHECK(learn_with(8e6, 1e6) == learn_with(8, 1));
  CHECK_THROWS_WITH(learn_with(0, 0), contains_text("weight 0"));
}

TEST_CASE("A table of frequencies gives the rules of the rows that it counts") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const std::vector<std::string> names{"deck", "sex", "fate"};
  std::vector<learning::repeated_row> patterns{
      {140, {"upper", "f", "saved"}}, {4, {"upper", "f", "lost"}},   {62, {"upper", "m", "saved"}},
      {118, {"upper", "m", "lost"}},  {90, {"lower", "f", "saved"}}, {107, {"lower", "f", "lost"}},
      {88, {"lower", "m", "saved"}},  {422, {"lower", "m", "lost"}}};
  const cl::dataset passengers = learning::repeat_rows(names, patterns);
  std::vector<double> counts;
  counts.reserve(patterns.size());
  for (auto& pattern : patterns)
    counts.push_back(static_cast<double>(std::exchange(pattern.count, 1)));
  cl::dataset frequencies = learning::repeat_rows(names, patterns);
  frequencies.set_counts(counts);

  const auto expected = cl::learn_rules(passengers, {.form = form});
  CHECK_FALSE(expected.rules().empty());
  CHECK(to_string(cl::recount(cl::learn_rules(frequencies, {.form = form}), passengers)) ==
        to_string(expected));
}

TEST_CASE("A table with nothing to learn gives the most common class, and a notice") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const auto model = cl::learn_rules(
      learning::repeat_rows({"x", "class"}, {{3, {"a", "yes"}}, {7, {"a", "no"}}}), {.form = form});
  const auto prediction = model.predict({{"x", "a"}});

  CHECK(prediction.label == "no");
  CHECK(prediction.probabilities[1] < 0.5);
  CHECK(prediction.probabilities[0] + prediction.probabilities[1] == Approx(1));
  CHECK_THAT(notices(model).at(0).message, contains_text("no rule beat the default"));
}

TEST_CASE("Three classes give three probabilities") {
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  const auto data = learning::repeat_rows(
      {"light", "action"}, {{10, {"red", "stop"}}, {10, {"amber", "wait"}}, {10, {"green", "go"}}});
  const auto model = cl::learn_rules(data, {.form = form});
  CHECK(learning::compute_accuracy(model, data) == 1);
  CHECK(model.predict({{"light", "red"}}).probabilities.size() == 3);
}

TEST_CASE("Extreme weights and settings still give a valid model") {
  support::random_generator random(GENERATE(range(0, 20)));
  cl::dataset data = learning::generate_noisy_table(
      random, {random.draw_between(1, 200), random.draw_below(3), random.draw_between(1, 3),
               random.draw_between(1, 30)});
  const cl::learn_options options{
      .form = random.draw_bernoulli(0.5) ? cl::form::set : cl::form::list,
      .detail = std::pow(10, 4 * random.draw_uniform() - 2)};
  const double majority = learning::compute_accuracy(cl::learn_rules(data, {.max_rules = 0}), data);
  CHECK(learning::compute_accuracy(cl::learn_rules(data, options), data) >= majority - 0.05);

  std::vector<double> weights(data.size());
  for (double& weight : weights)
    weight = random.draw_bernoulli(0.1)
                 ? 0
                 : std::pow(10, 200 * std::pow(random.draw_uniform() - 0.5, 5));
  weights[0] = random.draw_bernoulli(0.3) ? 1e300 : 1;
  data.set_weights(weights);
  const auto weighted = cl::learn_rules(
      data,
      {.form = options.form, .detail = options.detail, .balance = random.draw_bernoulli(0.5)});
  const auto prediction = weighted.predict(data[0]);
  CHECK(std::reduce(prediction.probabilities.begin(), prediction.probabilities.end()) == Approx(1));
}
