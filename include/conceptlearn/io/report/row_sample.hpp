// The rows that the report's plots of columns and residuals are drawn from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/evaluate/metrics/row_sizes.hpp>
#include <conceptlearn/io/report/svg_chart.hpp>

namespace conceptlearn::detail {

struct row_sample {
  dataset rows;
  std::vector<double> shares;  ///< Of the total weight; they sum to 1.
};

/// All the rows if there are at most `max_size`. Otherwise one row from each of `max_size` slices
/// of equal weight, at an offset that varies so that a period in the rows does not bias the sample.
[[gnu::cold]] inline row_sample draw_row_sample(const dataset& data, std::size_t max_size) {
  const double total = sum_row_sizes(data).weight;
  const auto slice_count = static_cast<double>(max_size);
  std::vector<std::size_t> rows;
  std::vector<double> shares;
  std::uint64_t slice = 0;
  double position = 0.5;  // In slices.
  double cumulative = 0;
  for (std::size_t row = 0; row < data.size(); ++row) {
    const double weight = get_row_size(data, row).weight;
    double share = 0;
    if (data.size() <= max_size) {
      share = weight / total;
    } else {
      cumulative += weight;
      for (; position < cumulative / total * slice_count; share += 1 / slice_count) {
        ++slice;
        position =
            static_cast<double>(slice) + static_cast<double>(slice * hash_multiplier) * 0x1p-64;
      }
    }
    if (share == 0) continue;
    rows.push_back(row);
    shares.push_back(share);
  }
  return {data.select(rows), std::move(shares)};
}

/// Sorts values `x` that have weights `y`.
[[gnu::cold]] inline void sort_points(std::vector<chart_point>& points) {
  apply_order(points.data(),
              compute_sort_order(points.size(), [&](std::uint32_t a, std::uint32_t b) {
                return points[a].x < points[b].x;
              }));
}

/// The range of the values `x`, less the outer 0.5% of the shares `y` at each end.
[[gnu::cold]] inline chart_axis find_central_range(std::vector<chart_point> points) {
  constexpr double tail = 0.005;
  sort_points(points);
  double total = 0;
  for (const chart_point& point : points) total += point.y;
  chart_axis axis;
  for (double below = 0; const auto& [value, share] : points) {
    if (below + share > tail * total && below < (1 - tail) * total) axis.include(value);
    below += share;
  }
  return axis;
}

}  // namespace conceptlearn::detail
