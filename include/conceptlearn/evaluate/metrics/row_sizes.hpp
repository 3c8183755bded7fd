// How much each row counts in a metric.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn::detail {

/// A row's count, and its count times its weight.
struct row_size {
  double count = 0;
  double weight = 0;

  row_size& operator+=(const row_size& other) {
    count += other.count;
    weight += other.weight;
    return *this;
  }
};

inline row_size get_row_size(const dataset& data, std::size_t row) {
  const double count = data.counts().empty() ? 1 : data.counts()[row];
  return {count, data.weights().empty() ? count : count * data.weights()[row]};
}

inline row_size sum_row_sizes(const dataset& data) {
  row_size total;
  for (std::size_t row = 0; row < data.size(); ++row) total += get_row_size(data, row);
  return total;
}

/// `count` is whole, and at most the total that `validate_scored_rows` allows.
inline std::size_t to_row_count(double count) { return static_cast<std::size_t>(count); }

/// Throws `input_error` unless `data` has a target and its rows have a usable total weight.
[[gnu::cold]] inline void validate_scored_rows(const dataset& data) {
  constexpr double max_count = 0x1p53;  // Sums of whole numbers are exact up to here.
  constexpr double max_weight = 1e300;  // Leaves a margin for sums of weighted losses.
  static_cast<void>(data.schema().target());
  const row_size total = sum_row_sizes(data);
  if (total.count == 0)
    throw input_error(diagnostic_code::empty_table, "there are no rows to evaluate on");
  if (total.count > max_count)
    throw limit_error(diagnostic_code::limit_exceeded, "`counts` must add up to at most {}, got {}",
                      max_count, total.count);
  if (total.weight == 0 || total.weight > max_weight)
    throw input_error(diagnostic_code::invalid_weight,
                      "the sum of `weights` must be in (0, {}], got {}", max_weight, total.weight);
}

}  // namespace conceptlearn::detail
