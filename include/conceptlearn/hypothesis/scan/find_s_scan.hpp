// Find-S over whole columns: one pass finds the positive examples' range and tests the negatives.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn::detail {

/// The numbers, codes or bytes of a `code_vector` from `low` to `high`.
template <class T>
struct cell_range {
  T low;
  T high;

  [[nodiscard]] bool contains(T value) const { return low <= value && value <= high; }

  /// Returns false if only ? covers both the range and `value`.
  bool extend(T value) {
    low = std::min(low, value);
    high = std::max(high, value);
    if constexpr (std::same_as<T, double>) {
      return !std::isnan(value);
    } else {
      return low == high && value != (std::same_as<T, code> ? missing_code : 0);
    }
  }

  /// A bit for each of the 64 rows of word `word_index` whose cell it contains.
  [[nodiscard]] word match_rows(std::span<const T> cells, std::size_t word_index) const {
    const T* const first = cells.data() + word_index * word_bits;
    const auto scan = [&](std::size_t count) {
      word bits = 0;
      for (std::size_t i = 0; i < count; ++i)
        bits |= (word{low <= first[i]} & word{first[i] <= high}) << i;
      return bits;
    };
    const std::size_t remaining_rows = cells.size() - word_index * word_bits;
    constexpr std::size_t prefetch_distance = 8 * word_bits;
    if (remaining_rows >= prefetch_distance + word_bits)
      for (std::size_t i = 0; i < word_bits; i += 64 / sizeof(T))
        __builtin_prefetch(first + prefetch_distance + i);
    // Compilers turn the loop of fixed length into vector code.
    return remaining_rows >= word_bits ? scan(word_bits) : scan(remaining_rows);
  }
};

/// Scans the columns one at a time, and 64 rows at a time within each.
class find_s_scan {
 public:
  find_s_scan(std::span<const code> labels, code positive)
      : positives_(labels.size()), cached_matches_(positives_.words().size()) {
    for (std::size_t word_index = 0; word_index < cached_matches_.size(); ++word_index)
      positives_.words()[word_index] =
          cell_range<code>{positive, positive}.match_rows(labels, word_index);
    covered_ = bitset::full(labels.size()) - positives_;
  }

  [[nodiscard]] bool has_positives() const { return !positives_.none(); }
  [[nodiscard]] std::size_t get_first_positive() const { return *positives_.begin(); }
  /// The negative examples that every column so far covers.
  [[nodiscard]] const bitset& covered() const { return covered_; }

  /// The range of the positive examples' cells, or nothing for ?.
  template <class T>
  std::optional<cell_range<T>> scan_column(std::span<const T> cells) {
    const std::span<const word> positives = positives_.words();
    const std::span<word> covered = covered_.words();
    const T first = cells[get_first_positive()];
    cell_range<T> range{first, first};
    if (!range.extend(first)) return std::nullopt;

    for (std::size_t word_index = 0; word_index < positives.size(); ++word_index) {
      if (positives[word_index] == 0) continue;
      word inside = range.match_rows(cells, word_index);
      if ((positives[word_index] & ~inside) != 0) {
        for (word rows = positives[word_index] & ~inside; rows != 0; rows &= rows - 1)
          if (!range.extend(cells[find_first_row(word_index, rows)])) return std::nullopt;
        inside = range.match_rows(cells, word_index);
      }
      cached_matches_[word_index] = {inside};
      if constexpr (std::same_as<T, double>) cache_nearest_outliers(cells, word_index, range);
    }
    for (std::size_t word_index = 0; word_index < covered.size(); ++word_index) {
      if (covered[word_index] == 0) continue;
      covered[word_index] &=
          positives[word_index] != 0 && cached_matches_[word_index].is_valid_for(range)
              ? cached_matches_[word_index].inside
              : range.match_rows(cells, word_index);
    }
    return range;
  }

 private:
  /// A word's rows inside an earlier range. Valid until the range reaches a negative example's cell
  /// that was outside it.
  struct cached_match {
    word inside = 0;
    double nearest_below = -std::numeric_limits<double>::infinity();
    double nearest_above = std::numeric_limits<double>::infinity();

    template <class T>
    [[nodiscard]] bool is_valid_for(cell_range<T> range) const {
      return nearest_below < range.low && range.high < nearest_above;
    }
  };

  static std::size_t find_first_row(std::size_t word_index, word rows) {
    return word_index * word_bits + static_cast<std::size_t>(std::countr_zero(rows));
  }

  void cache_nearest_outliers(std::span<const double> cells, std::size_t word_index,
                              cell_range<double> range) {
    cached_match match = cached_matches_[word_index];
    for (word rows = covered_.words()[word_index] & ~match.inside; rows != 0; rows &= rows - 1) {
      const double number = cells[find_first_row(word_index, rows)];
      if (number < range.low) match.nearest_below = std::max(match.nearest_below, number);
      if (number > range.high) match.nearest_above = std::min(match.nearest_above, number);
    }
    cached_matches_[word_index] = match;
  }

  bitset positives_;
  bitset covered_;
  std::vector<cached_match> cached_matches_;
};

}  // namespace conceptlearn::detail
