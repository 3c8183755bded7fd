// The default learner finds the true concept where there is one, and nothing where there is none.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/rules/compact/parameters.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "bench/known_concepts.hpp"
#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;
namespace known = known_concepts;

namespace {

struct recovery {
  cl::rule_model model;
  double accuracy;  ///< On new rows with no noise.
};

recovery learn_concept(const known::target_concept& relevant, std::size_t row_count, double noise,
                       const cl::learn_options& options = {}) {
  support::random_generator random(1);
  const known::target_concept target = known::add_irrelevant_columns(relevant, 4);
  const auto model =
      cl::learn_rules(known::generate_table(target, row_count, noise, random), options);
  return {model, learning::compute_accuracy(model, known::generate_table(target, 3000, 0, random))};
}

/// A class that is a fixed but irregular function of a value's index.
std::size_t scramble_value(double value, std::size_t value_count) {
  return static_cast<std::size_t>(value) * 7919 % value_count;
}

cl::dataset generate_random_labels(std::size_t class_count, int seed) {
  support::random_generator random(seed);
  const known::target_concept target{
      .classify = [&](known::row_view /*row*/) { return random.draw_below(class_count); },
      .class_count = class_count};
  return known::generate_table(known::add_irrelevant_columns(target, 6), 1000, 0, random);
}

}  // namespace

TEST_CASE("A union of boxes is learned as just those boxes") {
  const auto [model, accuracy] =
      learn_concept({{known::numeric, known::numeric, known::numeric},
                     [](known::row_view x) -> std::size_t {
                       return (x[0] > 500 && x[1] > 300) || x[2] > 800 ? 1 : 0;
                     }},
                    5000, GENERATE(0.0, 0.1));
  CHECK(model.form() == cl::form::list);
  CHECK(model.condition_count() == 3);
  CHECK(accuracy > 0.995);
}

TEST_CASE("A concept of every family is recovered through label noise") {
  const known::concept_family family = GENERATE(from_range(known::families));
  support::random_generator random(1);
  const known::target_concept target = family.draw(random);
  const auto [model, accuracy] = learn_concept(target, 6000, 0.05);
  CAPTURE(family.name, model);
  CHECK(accuracy >= 0.995);
  CHECK(4 * model.condition_count() <= 5 * target.condition_count);
}

TEST_CASE("Effects that add up are learned as a set") {
  support::random_generator random(1);
  const known::target_concept target{
      {2, 2, 2, 2}, [&](known::row_view x) -> std::size_t {
        return random.draw_bernoulli(1 /
                                     (1 + std::exp(3 - x[0] - 1.5 * x[1] - 2 * x[2] - 2.5 * x[3])))
                   ? 1
                   : 0;
      }};
  const cl::rule_model model = learn_concept(target, 6000, 0).model;
  CHECK(model.form() == cl::form::set);
  CHECK(model.used_attributes().size() == 4);
}

TEST_CASE("Random labels give no rules, for any class count, form and weights") {
  const std::size_t class_count = GENERATE(2U, 20U, 300U);
  const cl::form form = GENERATE(cl::form::set, cl::form::list);
  cl::dataset data = generate_random_labels(class_count, GENERATE(1, 2));
  CHECK(cl::learn_rules(data, {.form = form}).rules().empty());

  std::vector<double> weights;
  for (const cl::code label : data.labels()) weights.push_back(label == 0 ? 10 : 1);
  data.set_weights(weights);
  CHECK(cl::learn_rules(data, {.form = form}).rules().empty());
}

TEST_CASE("Copying rows does not turn noise into rules") {
  const cl::dataset data = generate_random_labels(2, 2);
  std::vector<std::size_t> rows(6 * data.size());
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = row % data.size();
  CHECK(cl::learn_rules(data.select(rows)).rules().empty());
}

TEST_CASE("A value set is found in one rule, as its complement if that is shorter") {
  const std::size_t positive_count = GENERATE(60U, 340U);
  const auto [model, accuracy] =
      learn_concept({{400},
                     [=](known::row_view x) -> std::size_t {
                       return scramble_value(x[0], 400) < positive_count ? 1 : 0;
                     }},
                    12'000, 0.05);
  CHECK(model.rules().size() == 1);
  CHECK(model.condition_count() == 60);
  CHECK(accuracy == 1);
}

TEST_CASE("Many alternating bands along one number are found") {
  CHECK(learn_concept(known::make_bands(150, [] { return 0.0; }), 10'000, 0).accuracy > 0.98);
}

TEST_CASE("A rare value of a number decides its rows") {
  support::random_generator random(1);
  const auto data =
      learning::generate_table({"x", "amount", "class"}, 10'000, [&]() -> learning::row {
        const std::size_t x = random.draw_below(1000);
        const std::size_t amount = random.draw_bernoulli(0.004) ? 4999 : random.draw_below(10'000);
        return {x, amount, x > 500 || amount == 4999 ? "flag" : "pass"};
      });
  const auto model =
      cl::learn_rules(data, {.form = GENERATE(std::optional<cl::form>(), cl::form::set)});
  CHECK(model.predict({{"x", 100}, {"amount", 4999}}).label == "flag");
  CHECK(model.predict({{"x", 100}, {"amount", 4900}}).label == "pass");
}

TEST_CASE("Under max_conditions a list uses the class whose rules are short") {
  const auto [model, accuracy] = learn_concept(
      {{2, 2, 2, 2},
       [](known::row_view x) -> std::size_t { return known::count_ones(x.first(4)) == 4 ? 1 : 0; }},
      2000, 0, {.form = cl::form::list, .max_conditions = 2});
  CHECK(model.condition_count() == 4);
  CHECK(accuracy == 1);
}

TEST_CASE("Rare kinds that a sample of a long table would miss are found") {
  constexpr std::size_t row_count = 12'000;
  constexpr std::size_t kind_count = 10;
  std::vector<double> numbers(row_count);
  std::vector<cl::code> kinds(row_count);
  std::vector<cl::code> labels(row_count);
  for (std::size_t row = 0; row < row_count; ++row) {
    numbers[row] = static_cast<double>(row);
    kinds[row] = row < 6 * kind_count ? static_cast<cl::code>(1 + row % kind_count) : 0;
    labels[row] = kinds[row] > 0 || row > row_count / 2 ? 1 : 0;
  }
  const cl::dataset data(cl::dataset::parts{
      .columns = {cl::series::numeric("x", numbers),
                  cl::series::nominal("kind", known::make_names("k", kind_count + 1), kinds)},
      .labels = cl::series::nominal("class", {"no", "yes"}, labels)});
  const cl::detail::compact_parameters parameters{.max_training_rows = 2000,
                                                  .min_sampled_training_rows = 1};
  CHECK(learn_compact_model(data, {}, parameters).predict(data).classes == labels);
}

TEST_CASE("Rare kinds are found beside label noise that dwarfs their gain") {
  constexpr std::size_t row_count = 60'000;
  support::random_generator random(1);
  std::vector<double> numbers(row_count);
  std::vector<cl::code> kinds(row_count);
  std::vector<cl::code> labels(row_count);
  for (std::size_t row = 0; row < row_count; ++row) {
    const bool is_rare = row < 60;
    numbers[row] = static_cast<double>(random.draw_below(is_rare ? 7 : 10));
    kinds[row] = static_cast<cl::code>(is_rare ? row % 4 : 4 + random.draw_below(2000));
    labels[row] = is_rare || (numbers[row] >= 7) != random.draw_bernoulli(0.1) ? 1 : 0;
  }
  const cl::dataset data(cl::dataset::parts{
      .columns = {cl::series::numeric("x", numbers),
                  cl::series::nominal("kind", known::make_names("k", 2004), kinds)},
      .labels = cl::series::nominal("class", {"no", "yes"}, labels)});
  const auto model =
      cl::learn_rules(data, {.form = GENERATE(std::optional<cl::form>(), cl::form::set)});
  const std::vector<cl::code> predicted = model.predict(data).classes;
  CHECK(std::count(predicted.begin(), predicted.begin() + 60, 1) == 60);
  CHECK(model.rules().size() == 2);
}

TEST_CASE("Each rule of a set names a class that is more frequent in its rows than overall") {
  support::random_generator random(GENERATE(range(0, 10)));
  const cl::dataset data =
      learning::generate_noisy_table(random, {800, 3, 3, random.draw_between(2, 4)});
  const auto model = cl::learn_rules(data, {.form = cl::form::set, .detail = 3});
  REQUIRE_FALSE(model.rules().empty());
  for (const cl::rule& rule : model.rules()) {
    const auto class_rows = std::count(data.labels().begin(), data.labels().end(),
                                       data.schema().target().code_of(rule.label));
    CHECK(rule.counts->correct * data.size() >
          rule.counts->covers * static_cast<std::size_t>(class_rows));
  }
}
