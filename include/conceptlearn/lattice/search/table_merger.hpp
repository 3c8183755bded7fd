// Turns a `bit_table` of at most 64 candidate columns into merged rows.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <conceptlearn/core/simd/transpose.hpp>
#include <conceptlearn/lattice/search/table.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>
#include <conceptlearn/lattice/search/weighted_rows.hpp>

namespace conceptlearn::detail {

class table_merger {
 public:
  explicit table_merger(const traversal& state) : traversal_(&state) {}

  /// The candidate columns are the low bits, in order. Returns nullopt if few rows merge, or if the
  /// excluded columns that are then still frequent do not fit in the rest of a word.
  std::optional<weighted_rows> merge_table(const bit_table& table, row_merger& merger) {
    weighted_rows rows = storage_.allocate_rows(table.stripe_count() * word_bits);
    rows.size = table.row_count;
    if (table.is_weighted())
      std::copy_n(table.weights.data(), rows.size, rows.weights);
    else
      std::fill_n(rows.weights, rows.size, 1);
    const word candidates = make_low_mask(table.candidate_count());
    // Merging must remove a third of the rows to repay its cost.
    const auto has_shrunk = [&](weighted_rows merged) {
      return merged.size <= std::max(word_bits, table.row_count * 2 / 3);
    };
    if (table.width <= word_bits) {
      read_rows(table, 0, table.width, rows.bits);
      for (std::size_t r = 0; r < rows.size; ++r)
        rows.bits[r] = std::rotr(rows.bits[r], static_cast<int>(table.excluded_count));
      rows = merger.merge_rows(rows, candidates);
      return has_shrunk(rows) ? std::optional(rows) : std::nullopt;
    }
    read_rows(table, table.excluded_count, table.candidate_count(), rows.bits);
    std::uint32_t* const merged_indices = ensure_capacity(merged_indices_, table.row_count);
    rows = merger.merge_rows(rows, candidates, [=](std::size_t row, std::uint32_t index) {
      merged_indices[row] = index;
    });
    return has_shrunk(rows) && add_excluded_columns(table, rows) ? std::optional(rows)
                                                                 : std::nullopt;
  }

 private:
  void read_rows(const bit_table& table, std::size_t first, std::size_t count, word* rows) const {
    for (std::size_t s = 0; s < table.stripe_count(); ++s)
      transpose_bits(traversal_->instructions(), {table.stripe(s) + first, count},
                     rows + s * word_bits);
  }

  bool add_excluded_columns(const bit_table& table, weighted_rows rows) {
    word* const unmerged = ensure_capacity(unmerged_, table.stripe_count() * word_bits);
    word* const excluded = ensure_capacity(excluded_, rows.size);
    std::size_t used_bits = table.candidate_count();
    // The most frequent columns come last, and starting with them fails early.
    for (std::size_t first = table.excluded_count; first > 0;) {
      const std::size_t count = std::min(word_bits, first);
      read_rows(table, first -= count, count, unmerged);
      std::fill_n(excluded, rows.size, ~word{0});
      for (std::size_t r = 0; r < table.row_count; ++r) excluded[merged_indices_[r]] &= unmerged[r];
      const word kept = find_frequent_columns({excluded, rows.weights, rows.size});
      if (used_bits + popcount(portable_tag{}, kept) > word_bits) return false;
      for (word rest = kept; rest != 0; rest &= rest - 1, ++used_bits)
        for (std::size_t r = 0; r < rows.size; ++r)
          rows.bits[r] |= (excluded[r] >> find_lowest_bit(rest) & 1U) << used_bits;
    }
    return true;
  }

  word find_frequent_columns(weighted_rows rows) {
    word frequent = find_used_columns(rows);
    if (traversal_->min_support() == 1) return frequent;
    compute_column_totals(rows, frequent, totals_);
    for (word rest = frequent; rest != 0; rest &= rest - 1)
      if (totals_[find_lowest_bit(rest)].support < traversal_->min_support())
        frequent ^= make_bit(find_lowest_bit(rest));
    return frequent;
  }

  const traversal* traversal_;
  row_buffers storage_;
  std::vector<std::uint32_t> merged_indices_;  ///< By the table's row, its merged row.
  std::vector<word> unmerged_;
  std::vector<word> excluded_;
  column_totals totals_;
};

}  // namespace conceptlearn::detail
