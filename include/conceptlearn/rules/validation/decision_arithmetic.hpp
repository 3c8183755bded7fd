// Derives a model's decision rule, value scale and list probabilities from its parts.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/rules/decision.hpp>
#include <conceptlearn/rules/model_parts.hpp>

namespace conceptlearn::detail {

/// Multiplying a class's probability by its cost adds a real number to its total. The integer part
/// is its offset, and the fraction only decides ties. `costs` may be empty.
[[gnu::cold]] inline decision_rule make_decision_rule(std::span<const double> costs,
                                                      std::size_t class_count) {
  constexpr double resolution = 1e6;  // Hides the rounding of log2, so that exact ties stay ties.
  decision_rule decision{std::vector<std::int32_t>(class_count)};
  std::vector<double> fractions(class_count);
  for (std::size_t k = 0; k < costs.size(); ++k) {
    const double doublings = std::log2(costs[k]) - std::log2(costs.back());
    const double points = std::round(points_per_doubling * doublings * resolution);
    decision.offsets[k] = static_cast<std::int32_t>(std::floor(points / resolution));
    fractions[k] = points - decision.offsets[k] * resolution;
  }
  decision.tie_order = compute_sort_order(
      class_count, [&](std::uint32_t a, std::uint32_t b) { return fractions[a] > fractions[b]; });
  const std::int32_t lowest =
      class_count == 0 ? 0 : *std::min_element(decision.offsets.begin(), decision.offsets.end());
  for (std::int32_t& offset : decision.offsets) offset -= lowest;
  return decision;
}

/// The scale with the fewest decimals that holds every value exactly, or else the finest whose sums
/// are exact. The values must be finite.
[[gnu::cold]] inline value_scale make_value_scale(const model_parts& parts) {
  constexpr double max_exact_sum = 4e15;    // Below 2^52, so that rounding recovers each integer.
  constexpr double max_rounded_sum = 1e15;  // Lower, so that rounded values then count as exact.
  constexpr double max_divisor = 1e300;
  double magnitude = std::abs(parts.base_value);
  for (const rule& current : parts.rules) magnitude += std::abs(current.value);

  value_scale scale;
  while (magnitude / scale.multiplier > max_exact_sum) scale.multiplier *= 10;
  const auto is_exact = [&](double value) {
    return scale.to_value(scale.to_integer(value)) == value;
  };
  const auto get_sum = [&] { return magnitude * scale.divisor / scale.multiplier; };
  for (; get_sum() <= max_exact_sum && scale.divisor < max_divisor; scale.divisor *= 10) {
    bool are_all_exact = is_exact(parts.base_value);
    for (const rule& current : parts.rules) are_all_exact &= is_exact(current.value);
    if (are_all_exact) return scale;
  }
  for (scale = {}; get_sum() > max_rounded_sum;) scale.multiplier *= 10;
  while (get_sum() * 10 <= max_rounded_sum && scale.divisor < max_divisor) scale.divisor *= 10;
  return scale;
}

/// The probability of each class that a list's rule does not name. Rounding removes the error of
/// the subtraction, so that 1 - 0.975 is 0.025.
inline double compute_unlisted_probability(const rule& source, std::size_t class_count) {
  constexpr double resolution = 1e15;
  double remainder = 1 - source.probability;
  for (const class_probability& other : source.other_probabilities) remainder -= other.probability;
  const std::size_t unlisted_count = class_count - 1 - source.other_probabilities.size();
  return std::round(remainder * resolution) / resolution /
         static_cast<double>(std::max<std::size_t>(unlisted_count, 1));
}

/// A list rule's probabilities, by class.
[[gnu::cold]] inline std::vector<double> expand_probabilities(const rule& source,
                                                              const attribute& target) {
  const std::size_t class_count = target.values().size();
  std::vector<double> probabilities(class_count, compute_unlisted_probability(source, class_count));
  probabilities[target.code_of(source.label)] = source.probability;
  for (const class_probability& other : source.other_probabilities)
    probabilities[target.code_of(other.label)] = other.probability;
  return probabilities;
}

/// The class with the least expected cost; `preferred` if it ties for that. `costs` may be empty.
[[gnu::cold]] inline code find_least_cost_class(std::span<const double> probabilities,
                                                std::span<const double> costs, code preferred) {
  constexpr double tolerance = 1 + 1e-12;
  const auto get_risk = [&](code k) { return probabilities[k] * (costs.empty() ? 1 : costs[k]); };
  code best_class = preferred;
  double min_better_risk = get_risk(preferred) * tolerance;
  for (code k = 0; k < probabilities.size(); ++k)
    if (get_risk(k) > min_better_risk) min_better_risk = get_risk(best_class = k) * tolerance;
  return best_class;
}

}  // namespace conceptlearn::detail
