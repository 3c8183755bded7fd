// The probability that a random subset of the rows has as high a mean as a subgroup, and confidence
// intervals.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <vector>

#include <conceptlearn/mining/discovery/search_target.hpp>

namespace conceptlearn::detail {

/// The 97.5% quantile of the standard normal distribution.
inline constexpr double normal_quantile = 1.959963984540054;

/// Stirling's series; std::lgamma writes a global variable.
inline double compute_log_factorial(double n) {
  constexpr double min_series_argument = 16;
  double product = 1;
  while (n < min_series_argument) product *= ++n;
  return (n + 0.5) * std::log(n) - n + 0.5 * std::log(2 * std::numbers::pi) + 1 / (12 * n) -
         1 / (360 * n * n * n) - std::log(product);
}

inline double compute_log_binomial(double n, double k) {
  return compute_log_factorial(n) - compute_log_factorial(k) - compute_log_factorial(n - k);
}

/// Fisher's exact test, one-sided: the logarithm of the hypergeometric upper tail. The rate of
/// `sample` must be above that of `population`.
inline double compute_log_hypergeometric_tail(row_totals sample, row_totals population) {
  const double negatives = population.count - population.sum;
  double relative_tail = 1;
  double term = 1;
  for (double k = sample.sum; term > 1e-12 * relative_tail; ++k) {
    term *=
        (population.sum - k) * (sample.count - k) / ((k + 1) * (negatives - sample.count + k + 1));
    relative_tail += term;
  }
  return compute_log_binomial(population.sum, sample.sum) +
         compute_log_binomial(negatives, sample.count - sample.sum) -
         compute_log_binomial(population.count, sample.count) + std::log(relative_tail);
}

/// Chernoff's bound on the target's own distribution, which holds without replacement too
/// (Hoeffding 1963). A normal approximation would call the outliers of a skewed target significant.
class chernoff_bound {
 public:
  /// Each value is split between its two grid points so that its mean stays, which can only raise
  /// the bound.
  explicit chernoff_bound(const search_target& target)
      : max_value_(target.max_value()), overall_count_(target.overall().count) {
    std::vector<double> counts(grid_size + 2);
    for (const row_totals& row : target.rows()) {
      if (row.count == 0) continue;
      const double position = row.sum / row.count / max_value_ * grid_size;
      const auto index = static_cast<std::size_t>(position);
      // Multiples of 2^-20 have exact sums, whatever the order of the rows.
      const double upper_share = std::ceil((position - std::floor(position)) * 0x1p20) / 0x1p20;
      counts[index] += row.count * (1 - upper_share);
      counts[index + 1] += row.count * upper_share;
    }
    for (std::size_t index = 0; index < counts.size(); ++index)
      if (counts[index] > 0)
        points_.push_back({static_cast<double>(index) / grid_size, counts[index]});
  }

  [[nodiscard]] double compute_log_tail(row_totals sample) const {
    // Bisects the logarithm of the tilt under which the distribution has the sample's mean.
    constexpr int iteration_count = 16;
    const double mean = sample.sum / sample.count / max_value_;
    double low = -16;
    double high = 12;
    double best = 0;
    for (int iteration = 0; iteration < iteration_count; ++iteration) {
      const double middle = (low + high) / 2;
      const double tilt = std::exp(middle);
      row_totals tilted;
      for (const auto [value, count] : points_) {
        const double weight = count * std::exp(tilt * (value - 1));
        tilted += {weight, weight * value};
      }
      best = std::min(best, std::log(tilted.count / overall_count_) + tilt * (1 - mean));
      (tilted.sum < mean * tilted.count ? low : high) = middle;
    }
    return sample.count * best;
  }

 private:
  static constexpr std::size_t grid_size = 2048;

  struct grid_point {
    double value;  ///< From 0 to 1.
    double count;
  };

  double max_value_;
  double overall_count_;
  std::vector<grid_point> points_;
};

/// The lower end of Wilson's score interval for `sign` -1, and the upper for 1.
inline double compute_wilson_bound(double rate, double count, double sign) {
  const double ratio = normal_quantile * normal_quantile / count;
  const double radius = std::sqrt(ratio * rate * (1 - rate) + ratio * ratio / 4);
  return std::clamp((rate + ratio / 2 + sign * radius) / (1 + ratio), sign < 0 ? 0 : rate,
                    sign < 0 ? rate : 1);
}

/// The 97.5% quantile of Student's t distribution, to 3 digits or more (Abramowitz and Stegun,
/// 26.7.5).
inline double compute_student_quantile(double degrees_of_freedom) {
  if (degrees_of_freedom < 3) return degrees_of_freedom < 2 ? 12.7062 : 4.30265;
  const double x = 1 / degrees_of_freedom;
  return normal_quantile + x * (2.372272 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

}  // namespace conceptlearn::detail
