// How often the default learner recovers a known concept, and how often it finds rules in noise.
//
// usage: concepts_bench [SEED [REPETITIONS]]
//
// A concept is recovered if the model is right on 99.5% of new rows with no noise, in at most 1.25
// times the concept's conditions.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

#include <conceptlearn/rules/learn.hpp>

#include "bench/known_concepts.hpp"
#include "rules/learning_tables.hpp"

namespace cl = conceptlearn;
namespace known = known_concepts;

namespace {

constexpr std::array<std::size_t, 3> row_counts{2'000, 10'000, 60'000};
constexpr std::array noise_shares{0.0, 0.05, 0.15};

bool is_recovered(const known::concept_family& family, std::size_t row_count, double noise,
                  support::random_generator& random) {
  const known::target_concept relevant = family.draw(random);
  const known::target_concept target =
      known::add_irrelevant_columns(relevant, random.draw_between(3, 12));
  const cl::rule_model model = cl::learn_rules(
      known::generate_table(target, row_count, noise, random), {.run = {.threads = 1}});
  return learning::compute_accuracy(model, known::generate_table(target, 20'000, 0, random)) >=
             0.995 &&
         4 * model.condition_count() <= 5 * target.condition_count;
}

void measure_recovery(int seed, std::size_t repetition_count) {
  support::random_generator random(seed);
  fmt::print(
      "Recovered, of {} for each row count:\n\n| Concept | 2,000 | 10,000 | 60,000 "
      "|\n|---|--:|--:|--:|\n",
      repetition_count * noise_shares.size());
  std::size_t total = 0;
  for (const known::concept_family& family : known::families) {
    fmt::print("| {} |", family.name);
    for (const std::size_t row_count : row_counts) {
      std::size_t count = 0;
      for (std::size_t i = 0; i < repetition_count * noise_shares.size(); ++i)
        count += is_recovered(family, row_count, noise_shares.at(i % noise_shares.size()), random)
                     ? 1U
                     : 0U;
      fmt::print(" {} |", count);
      total += count;
    }
    fmt::print("\n");
  }
  fmt::print("\n{} of {}\n\n", total,
             known::families.size() * row_counts.size() * noise_shares.size() * repetition_count);
}

std::size_t count_noise_rules(std::size_t class_count, cl::form form, bool is_weighted,
                              support::random_generator& random) {
  const known::target_concept labels{
      .classify = [&](known::row_view /*row*/) { return random.draw_below(class_count); },
      .class_count = class_count};
  const std::size_t row_count = class_count > 100 ? 20'000 : 2'000;
  cl::dataset data = known::generate_table(
      known::add_irrelevant_columns(labels, random.draw_between(3, 12)), row_count, 0, random);
  std::vector<double> weights;
  for (const cl::code label : data.labels()) weights.push_back(label == 0 ? 10 : 1);
  if (is_weighted) data.set_weights(weights);
  return cl::learn_rules(data, {.form = form, .run = {.threads = 1}}).rules().size();
}

void measure_noise(int seed) {
  support::random_generator random(seed);
  fmt::print(
      "Random labels, in both forms, with and without weights:\n\n| Classes | Runs | With a rule | "
      "Most rules |\n|--:|--:|--:|--:|\n");
  for (const std::size_t class_count : {2U, 3U, 10U, 20U, 1000U}) {
    const std::size_t run_count = class_count > 100 ? 4 : 200;
    std::size_t failure_count = 0;
    std::size_t max_rule_count = 0;
    for (std::size_t run = 0; run < run_count; ++run) {
      const std::size_t rule_count = count_noise_rules(
          class_count, run % 2 == 0 ? cl::form::set : cl::form::list, run % 4 > 1, random);
      failure_count += rule_count > 0 ? 1 : 0;
      max_rule_count = std::max(max_rule_count, rule_count);
    }
    fmt::print("| {} | {} | {} | {} |\n", class_count, run_count, failure_count, max_rule_count);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const int seed = arguments.empty() ? 1000 : std::stoi(arguments[0]);
  measure_recovery(seed, arguments.size() < 2 ? 3 : std::stoul(arguments[1]));
  measure_noise(seed);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
