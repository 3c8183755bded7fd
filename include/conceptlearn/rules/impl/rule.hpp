#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn {
namespace detail {

CONCEPTLEARN_INLINE double get_previous_double(double number) {
  return std::nextafter(number, -std::numeric_limits<double>::infinity());
}

CONCEPTLEARN_INLINE double compute_list_probability(double correct_weight, double incorrect_weight,
                                                    std::size_t class_count) {
  if (class_count == 1) return 1;
  constexpr double scale = 1000;
  const double smoothed = scale * (correct_weight + 1) / (correct_weight + incorrect_weight + 2);
  const double uniform = scale / static_cast<double>(class_count);
  return std::clamp(std::round(smoothed), std::floor(uniform) + 1, scale - 1) / scale;
}

}  // namespace detail

CONCEPTLEARN_INLINE std::size_t count_conditions(const dynamic_hypothesis& body) {
  std::size_t count = 0;
  for (const comparison& test : to_comparisons(body))
    count += std::max<std::size_t>(test.values.size(), 1);
  return count;
}

}  // namespace conceptlearn
