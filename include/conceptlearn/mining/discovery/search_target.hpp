// The target as whole numbers, of which a larger mean is better. Their sums are exact in a double,
// so they do not depend on the order of the rows, and a difference of two sums is exact too.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn::detail {

/// Of some rows: the observations that they stand for, and the sum of a value over those.
struct row_totals {
  double count = 0;
  double sum = 0;

  row_totals& operator+=(const row_totals& other) {
    count += other.count;
    sum += other.sum;
    return *this;
  }
  row_totals operator-(const row_totals& other) const {
    return {count - other.count, sum - other.sum};
  }
};

class search_target {
 public:
  /// Leaves a numeric target at least 11 of a double's 53 bits.
  static constexpr double max_observation_count = 1e12;

  /// `positive` is a class, unless `data.is_regression()`. `is_negated` makes a smaller mean
  /// better.
  search_target(const dataset& data, code positive, bool is_negated)
      : rows_(data.size()), is_binary_(!data.is_regression()) {
    for (std::size_t row = 0; row < rows_.size(); ++row)
      overall_.count += rows_[row].count = data.counts().empty() ? 1 : data.counts()[row];
    if (is_binary_) {
      const std::span<const code> labels = data.labels();
      for (std::size_t row = 0; row < rows_.size(); ++row)
        rows_[row].sum = rows_[row].count * ((labels[row] == positive) != is_negated ? 1 : 0);
    } else {
      quantize_numbers(data.targets(), is_negated ? -1 : 1);
    }
    for (const row_totals& row : rows_) overall_.sum += row.sum;
  }

  [[nodiscard]] const std::vector<row_totals>& rows() const { return rows_; }
  [[nodiscard]] row_totals overall() const { return overall_; }
  [[nodiscard]] double mean() const { return overall_.sum / overall_.count; }
  /// Whether the values are 0 and 1.
  [[nodiscard]] bool is_binary() const { return is_binary_; }
  /// The least value is 0.
  [[nodiscard]] double max_value() const { return max_value_; }
  /// A difference of 1 between values, in the unit of the original target.
  [[nodiscard]] double resolution() const { return resolution_; }

  /// The sum less the sum that the overall mean would give.
  [[nodiscard]] double compute_excess(row_totals totals) const {
    return (totals.sum * overall_.count - totals.count * overall_.sum) / overall_.count;
  }

  [[nodiscard]] row_totals compute_totals(const bitset& members) const {
    row_totals totals;
    for (const std::size_t row : members) totals += rows_[row];
    return totals;
  }

 private:
  void quantize_numbers(std::span<const double> numbers, double sign) {
    const double factor = sign / 2;  // The range of the halves cannot overflow.
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (std::size_t row = 0; row < rows_.size(); ++row)
      if (rows_[row].count > 0) {
        low = std::min(low, factor * numbers[row]);
        high = std::max(high, factor * numbers[row]);
      }
    if (!(low < high)) return;
    constexpr int max_sum_exponent = std::numeric_limits<double>::digits - 3;
    const int shift = max_sum_exponent - std::ilogb(overall_.count) - std::ilogb(high - low);
    resolution_ = std::ldexp(2, -shift);
    max_value_ = std::round(std::ldexp(high - low, shift));
    for (std::size_t row = 0; row < rows_.size(); ++row)
      if (rows_[row].count > 0)
        rows_[row].sum =
            rows_[row].count * std::round(std::ldexp(factor * numbers[row] - low, shift));
  }

  std::vector<row_totals> rows_;
  row_totals overall_;
  bool is_binary_;
  double max_value_ = 1;
  double resolution_ = 1;
};

}  // namespace conceptlearn::detail
