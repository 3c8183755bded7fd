// Readable cuts of a numeric column that do not depend on the target. They are quantiles that are
// denser in the tails, where a small segment is most likely to end.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/data/attribute.hpp>
#include <conceptlearn/rules/binning/threshold.hpp>

namespace conceptlearn::detail {

/// A column's distinct numbers in ascending order, and the observations of each.
struct number_frequencies {
  std::vector<double> numbers;
  std::vector<double> counts;

  /// `row_counts` has a count for each cell, or is empty. Missing cells are omitted.
  number_frequencies(std::span<const double> cells, std::span<const double> row_counts) {
    std::vector<keyed_index> items;
    items.reserve(cells.size());
    for (std::uint32_t row = 0; row < cells.size(); ++row)
      if (!std::isnan(cells[row]) && (row_counts.empty() || row_counts[row] > 0))
        items.push_back({to_sort_key(cells[row]), row});
    sort_by_key(items);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i == 0 || items[i].key != items[i - 1].key) {
        numbers.push_back(from_sort_key(items[i].key));
        counts.push_back(0);
      }
      counts.back() += row_counts.empty() ? 1 : row_counts[items[i].index];
    }
  }
};

/// The running sums of `counts`, each capped at one bin's share: a frequent number fills one bin
/// only, so the other bins can be smaller.
inline std::vector<double> accumulate_capped_counts(std::span<const double> counts,
                                                    std::size_t bin_count) {
  constexpr int fixed_point_iterations = 6;
  std::vector<double> sums(counts.size());
  double max_count = HUGE_VAL;
  for (int iteration = 0; iteration < fixed_point_iterations; ++iteration) {
    double sum = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) sums[i] = sum += std::min(counts[i], max_count);
    max_count = sum / static_cast<double>(bin_count);
  }
  return sums;
}

/// At most `max_count` cuts in ascending order: one in every gap, if there are no more gaps.
inline std::vector<double> find_tail_cuts(const attribute& column,
                                          const number_frequencies& frequencies,
                                          std::size_t max_count) {
  const std::vector<double>& numbers = frequencies.numbers;
  std::vector<double> cuts;
  if (numbers.empty() || numbers.size() - 1 <= max_count) {
    for (std::size_t i = 1; i < numbers.size(); ++i)
      cuts.push_back(choose_threshold(column, numbers[i - 1], numbers[i]));
    return cuts;
  }
  const std::vector<double> sums = accumulate_capped_counts(frequencies.counts, max_count + 1);
  // The gap after the number at this position, from 0 to `max_count + 1`, of the arcsine scale.
  const auto find_gap = [&](double position) {
    const double sine =
        std::sin(std::numbers::pi / 2 * position / static_cast<double>(max_count + 1));
    const auto found = std::lower_bound(sums.begin(), sums.end() - 2, sine * sine * sums.back());
    return static_cast<std::size_t>(found - sums.begin());
  };
  constexpr double max_shift = 0.25;  // Of a bin, for a shorter decimal.
  for (std::size_t k = 1, next_gap = 0; k <= max_count; ++k) {
    const std::size_t first = std::max(find_gap(static_cast<double>(k) - max_shift), next_gap);
    const std::size_t last = find_gap(static_cast<double>(k) + max_shift);
    if (first > last) continue;
    cuts.push_back(choose_threshold(column, numbers[first], numbers[last + 1]));
    next_gap = last + 1;
  }
  return cuts;
}

}  // namespace conceptlearn::detail
