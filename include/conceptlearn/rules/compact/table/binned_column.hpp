// A column as a small integer for each training row.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/table/numeric_cuts.hpp>

namespace conceptlearn::detail {

using bin_index = std::uint32_t;
inline constexpr bin_index missing_bin = 0;
inline constexpr std::size_t max_narrow_bin_count = 256;

struct binned_column {
  const series* cells = nullptr;
  bool is_numeric = false;
  bool has_missing = false;
  bool is_coarse = false;   ///< A bin holds numbers that a threshold should perhaps separate.
  bin_index bin_count = 1;  ///< With the missing bin.
  bin_index typical_bin = missing_bin;  ///< Of the median, or of the mode.
  std::size_t change_point_count = 0;
  std::vector<double> cuts{};  ///< Bin b holds the numbers up to `cuts[b - 1]`.
  bitset constant_bins{};      ///< Those that hold a single number.
  std::vector<code> values{};  ///< Bin b holds `values[b - 1]`; one more bin may hold all others.

  // One of these has the rows' bins, padded to whole words of rows.
  std::vector<std::uint8_t> narrow_bins{};
  std::vector<bin_index> wide_bins{};

  [[nodiscard]] bool is_wide() const { return bin_count > max_narrow_bin_count; }
  /// Bins 1 to this offer a threshold or a value.
  [[nodiscard]] bin_index literal_count() const {
    return static_cast<bin_index>(cuts.size() + values.size());
  }

  /// Calls `visit` with the vector that is in use.
  void visit_bins(std::invocable<std::vector<bin_index>&> auto visit) {
    is_wide() ? visit(wide_bins) : visit(narrow_bins);
  }
  void visit_bins(std::invocable<const std::vector<bin_index>&> auto visit) const {
    is_wide() ? visit(wide_bins) : visit(narrow_bins);
  }
};

/// If all are whole numbers, replaces the keys by consecutive ones, which sort in fewer passes.
inline void use_integer_keys(std::span<keyed_index> items) {
  constexpr double offset = 0x1.8p52;  // Doubles near it are the whole numbers.
  for (const keyed_index& item : items) {
    const double number = from_sort_key(item.key);
    if (number + offset - offset != number || std::abs(number) >= offset / 3) return;
  }
  for (keyed_index& item : items)
    item.key = std::bit_cast<std::uint64_t>(from_sort_key(item.key) + offset);
}

inline binned_column bin_numbers(const series& cells, const training_rows& rows,
                                 const compact_parameters& parameters) {
  const std::span<const double> numbers = cells.numbers();
  std::vector<keyed_index> sorted(rows.size());
  std::size_t present_count = 0;
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    const double number = numbers[rows.source_rows[i]];
    sorted[present_count] = {to_sort_key(number), i};
    present_count += static_cast<std::size_t>(!std::isnan(number));
  }
  sorted.resize(present_count);
  use_integer_keys(sorted);
  sort_by_key(sorted);

  cut_selector selector(sorted, rows);
  const std::vector<std::uint32_t> ends = selector.select_bin_ends(
      std::clamp(static_cast<std::size_t>(parameters.cut_count_factor * std::sqrt(rows.size())),
                 parameters.min_cut_count, parameters.max_cut_count));
  binned_column column{.cells = &cells,
                       .is_numeric = true,
                       .has_missing = present_count < rows.size(),
                       .is_coarse = selector.is_coarse(),
                       .bin_count = static_cast<bin_index>(ends.size() + 1),
                       .change_point_count = selector.change_point_count()};
  for (std::size_t b = 0; b + 1 < ends.size(); ++b)
    column.cuts.push_back(numbers[rows.source_rows[sorted[ends[b] - 1].index]]);
  column.constant_bins = bitset(column.bin_count);
  for (std::size_t b = 0; b < ends.size(); ++b)
    if (sorted[b == 0 ? 0 : ends[b - 1]].key == sorted[ends[b] - 1].key)
      column.constant_bins.insert(b + 1);
  column.visit_bins([&]<class Bin>(std::vector<Bin>& bins) {
    bins.resize(rows.padded_size());
    Bin* const row_bins = bins.data();
    const keyed_index* item = sorted.data();
    for (std::size_t b = 0; b < ends.size(); ++b)
      for (const keyed_index* const end = sorted.data() + ends[b]; item != end; ++item)
        row_bins[item->index] = static_cast<Bin>(b + 1);
  });
  return column;
}

inline binned_column bin_values(const series& cells, const training_rows& rows) {
  // Indexed by `code + 1`, which wraps to 0 for a missing cell.
  std::vector<float> observations(cells.attribute().values().size() + 1);
  const code_vector& codes = cells.stored_codes();
  // Among many values, one that occurs once cannot gain what it takes to name it. Among few it is
  // enough to know which occur, and a store need not wait for the previous row's sum.
  const float min_observations = observations.size() > max_narrow_bin_count ? 1.5F : 0;
  if (min_observations > 0) {
    for (std::size_t i = 0; i < rows.size(); ++i)
      observations[codes[rows.source_rows[i]] + 1] += rows.observations[i];
  } else {
    for (const std::uint32_t row : rows.source_rows) observations[codes[row] + 1] = 1;
  }

  binned_column column{.cells = &cells, .has_missing = observations[0] > 0};
  bool has_other_values = false;
  for (code value = 0; value + 1 < observations.size(); ++value) {
    if (observations[value + 1] > min_observations) {
      column.values.push_back(value);
    } else {
      has_other_values |= observations[value + 1] > 0;
    }
  }
  column.bin_count = column.literal_count() + (has_other_values ? 2 : 1);

  std::vector<bin_index> code_bins(observations.size(), column.literal_count() + 1);
  code_bins[0] = missing_bin;
  for (bin_index next = 1; const code value : column.values) code_bins[value + 1] = next++;
  column.visit_bins([&]<class Bin>(std::vector<Bin>& bins) {
    bins.resize(rows.padded_size());
    std::transform(rows.source_rows.begin(), rows.source_rows.end(), bins.begin(),
                   [&codes, table = code_bins.data()](std::uint32_t row) {
                     return static_cast<Bin>(table[codes[row] + 1]);
                   });
  });
  return column;
}

}  // namespace conceptlearn::detail
