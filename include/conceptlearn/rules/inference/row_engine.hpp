// Predicts one row, with no allocation: from its buckets to the matching rules, from those to a
// score (a list's first match or a set's totals), and from the score to a class or probabilities.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/data/attribute.hpp>
#include <conceptlearn/rules/inference/compiled_model.hpp>
#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn::detail {

/// Of the rules in word `word_index`, those that match a row with `buckets`, one for each column.
inline word match_rules(const compiled_model& model, const bucket* buckets,
                        std::size_t word_index) {
  word matches = model.all_rules.words()[word_index];
  for (const bucketed_column& column : model.columns)
    matches &= column.get_passing_rules(*buckets++, word_index);
  return matches;
}

/// Whether the first of a list's `candidates` tests no column after `column`, and so matches.
inline bool is_first_match_resolved(word candidates, const bucketed_column& column) {
  return (candidates & -candidates & column.resolved_rules) != 0;
}

/// A list's first matching rule, or `rule_count` for the default. `get_matches(w)` returns the
/// matching rules of word `w`.
std::size_t find_first_match(std::invocable<std::size_t> auto get_matches) {
  for (std::size_t w = 0;; ++w)
    if (const word matches = get_matches(w); matches != 0)
      return w * word_bits + find_lowest_bit(matches);
}

/// Calls `visit(rule_index)` for each of a set's matching rules.
void for_each_match(const compiled_model& model, std::invocable<std::size_t> auto get_matches,
                    std::invocable<std::size_t> auto visit) {
  for (std::size_t w = 0; w < model.all_rules.words().size(); ++w)
    for (word matches = get_matches(w); matches != 0; matches &= matches - 1)
      visit(w * word_bits + find_lowest_bit(matches));
}

/// Writes a set's total for each class.
void sum_points(const compiled_model& model, std::invocable<std::size_t> auto get_matches,
                std::int32_t* totals) {
  for (std::size_t k = 0; k < model.class_count; ++k) totals[k] = model.base[k];
  for_each_match(model, get_matches, [&](std::size_t rule_index) {
    totals[model.outcomes[rule_index].class_index] += model.outcomes[rule_index].points;
  });
}

/// A regression's prediction.
double sum_values(const compiled_model& model, std::invocable<std::size_t> auto get_matches) {
  std::int64_t sum = model.outcomes.back().amount;
  for_each_match(model, get_matches,
                 [&](std::size_t rule_index) { sum += model.outcomes[rule_index].amount; });
  return model.scale.to_value(sum);
}

inline void compute_list_probabilities(const compiled_model& model, std::size_t rule_index,
                                       double* probabilities) {
  const sparse_probabilities sparse = model.probabilities[rule_index];
  for (std::size_t k = 0; k < model.class_count; ++k) probabilities[k] = sparse.unlisted;
  for (std::size_t i = sparse.first_listed; i < sparse.end_listed; ++i)
    probabilities[model.listed_probabilities[i].class_index] =
        model.listed_probabilities[i].probability;
}

/// 2^(-deficit / 10), from a table: faster than `exp2`, and equal on every platform.
inline double compute_odds(std::uint32_t deficit) {
  static constexpr std::array<double, points_per_doubling> fractions{1.0,
                                                                     0.9330329915368074,
                                                                     0.8705505632961241,
                                                                     0.8122523963562355,
                                                                     0.757858283255199,
                                                                     0.7071067811865476,
                                                                     0.6597539553864471,
                                                                     0.6155722066724582,
                                                                     0.5743491774985175,
                                                                     0.5358867312681466};
  constexpr std::uint32_t exponent_bias = 1023;  // The biased exponent 0 gives 0.0.
  constexpr unsigned mantissa_bits = 52;
  const std::uint64_t exponent =
      exponent_bias - std::min(deficit / points_per_doubling, exponent_bias);
  return fractions[deficit % points_per_doubling] *
         std::bit_cast<double>(exponent << mantissa_bits);
}

/// The softmax of `totals`, in base 2.
inline void compute_set_probabilities(std::span<const std::int32_t> totals, double* probabilities) {
  std::int32_t max_total = totals[0];
  for (const std::int32_t total : totals) max_total = std::max(max_total, total);
  double sum = 0;
  for (std::size_t k = 0; k < totals.size(); ++k) {
    probabilities[k] =
        compute_odds(static_cast<std::uint32_t>(max_total) - static_cast<std::uint32_t>(totals[k]));
    sum += probabilities[k];
  }
  for (std::size_t k = 0; k < totals.size(); ++k) probabilities[k] /= sum;
}

/// The predicted class. `totals` and `probabilities`, which may be null, have a value for each
/// class.
code decide_class(const compiled_model& model, std::invocable<std::size_t> auto get_matches,
                  std::int32_t* totals, double* probabilities) {
  if (model.is_list) {
    const std::size_t rule_index = find_first_match(get_matches);
    if (probabilities != nullptr) compute_list_probabilities(model, rule_index, probabilities);
    return model.outcomes[rule_index].class_index;
  }
  sum_points(model, get_matches, totals);
  if (probabilities != nullptr)
    compute_set_probabilities({totals, model.class_count}, probabilities);
  return model.decision.select_class(totals);
}

}  // namespace conceptlearn::detail
