// Whether a target's numbers are quantities or the codes of classes.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace conceptlearn::detail {

/// The heuristics do not apply to a smaller table, such as a textbook's.
inline constexpr std::size_t min_heuristic_rows = 24;

/// Up to this many different numbers are classes in any table.
inline constexpr std::size_t max_plain_classes = 20;
/// More different numbers than this are never taken as classes.
inline constexpr std::size_t max_inferred_classes = 1000;

/// NaN counts as an integer.
[[gnu::noinline]] inline bool are_integers(std::span<const double> numbers) {
  return std::ranges::none_of(numbers, [](double number) { return std::floor(number) < number; });
}

/// `distinct` holds the target's distinct numbers in ascending order.
inline bool is_continuous_target(std::span<const double> distinct, std::size_t row_count) {
  if (row_count < min_heuristic_rows || distinct.size() <= max_plain_classes) return false;
  if (row_count < 2 * distinct.size() || distinct.size() > max_inferred_classes) return true;
  const double range_size = distinct.back() - distinct.front() + 1;
  const bool are_consecutive =
      are_integers(distinct) && range_size <= 1.05 * static_cast<double>(distinct.size());
  return distinct.size() > 50 && !are_consecutive;
}

}  // namespace conceptlearn::detail
