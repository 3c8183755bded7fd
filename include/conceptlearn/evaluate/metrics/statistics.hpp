// Ratios, means and deviations that may be undefined.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>

namespace conceptlearn::detail {

inline std::optional<double> compute_ratio(double numerator, double denominator) {
  if (denominator == 0) return std::nullopt;
  return numerator / denominator;
}

/// A weighted mean and sum of squared deviations, by West's stable update.
struct running_moments {
  double weight = 0;
  double mean = 0;
  double squared_deviations = 0;

  void add(std::optional<double> value, double value_weight = 1) {
    if (!value || value_weight == 0) return;
    weight += value_weight;
    const double deviation = *value - mean;
    mean += deviation * (value_weight / weight);
    squared_deviations += value_weight * deviation * (*value - mean);
  }

  void merge(const running_moments& other) {
    add(other.mean, other.weight);
    squared_deviations += other.squared_deviations;
  }

  [[nodiscard]] std::optional<double> get_mean() const {
    return weight > 0 ? std::optional(mean) : std::nullopt;
  }

  /// The sample standard deviation, for weights of 1.
  [[nodiscard]] std::optional<double> compute_deviation() const {
    if (weight < 2) return std::nullopt;
    return std::sqrt(squared_deviations / (weight - 1));
  }
};

}  // namespace conceptlearn::detail
