// Rows of at most 64 columns, each a word with a weight, and the loops over them.
//
// Rows that agree on the candidate columns stay together in every descendant. They merge into their
// intersection, which keeps an excluded bit only if they all have it, and their weights add up.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>

namespace conceptlearn::detail {

struct weighted_rows {
  word* bits;
  word* weights;
  std::size_t size;
};

/// The columns that some row has.
inline word find_used_columns(weighted_rows rows) {
  word columns = 0;
  for (std::size_t r = 0; r < rows.size; ++r) columns |= rows.bits[r];
  return columns;
}

/// Storage for `weighted_rows`.
struct row_buffers {
  std::vector<word> bits;
  std::vector<word> weights;

  weighted_rows allocate_rows(std::size_t capacity) {
    return {ensure_capacity(bits, capacity), ensure_capacity(weights, capacity), 0};
  }
};

/// A direct-mapped cache of rows: a collision loses a merge, which costs time but changes no
/// result. It is never cleared; with `hash_table` here, counting the adult context takes a tenth
/// longer.
class row_merger {
 public:
  /// Merges in place the rows that agree on the `candidates` bits, and calls `on_row(old_index,
  /// new_index)`.
  weighted_rows merge_rows(weighted_rows rows, word candidates,
                           std::invocable<std::size_t, std::uint32_t> auto on_row) {
    const std::size_t slot_count = std::bit_ceil(4 * std::min(rows.size, max_cached_rows));
    std::uint32_t* const slots = ensure_capacity(slots_, slot_count);
    const int shift = std::countl_zero(slot_count) + 1;
    std::uint32_t size = 0;
    for (std::size_t r = 0; r < rows.size; ++r) {
      const word row = rows.bits[r];
      const word weight = rows.weights[r];
      std::uint32_t& slot = slots[((row & candidates) * hash_multiplier) >> shift];
      // A slot left from an earlier table is tested like any other, so none is ever cleared.
      if (slot < size && ((rows.bits[slot] ^ row) & candidates) == 0) {
        rows.bits[slot] &= row;
        rows.weights[slot] += weight;
      } else {
        rows.bits[size] = row;
        rows.weights[size] = weight;
        slot = size++;
      }
      on_row(r, slot);
    }
    return {rows.bits, rows.weights, size};
  }

  weighted_rows merge_rows(weighted_rows rows, word candidates) {
    return merge_rows(rows, candidates, [](std::size_t /*row*/, std::uint32_t /*index*/) {});
  }

 private:
  static constexpr std::size_t max_cached_rows = std::size_t{1} << 20U;  // 16 MiB of slots.

  std::vector<std::uint32_t> slots_;
};

/// The intersection and the weight of some rows.
struct row_total {
  word shared = ~word{0};
  word support = 0;

  friend row_total operator+(row_total a, row_total b) {
    return {a.shared & b.shared, a.support + b.support};
  }
};

using column_totals = std::array<row_total, word_bits>;

/// Returns the total of the patterns with the top bit, and merges them into those without.
template <std::size_t Half>
row_total fold_upper_half(std::array<row_total, 16>& by_pattern) {
  row_total upper;
#pragma GCC unroll 8
  for (std::size_t pattern = 0; pattern < Half; ++pattern) {
    upper = upper + by_pattern[Half + pattern];
    by_pattern[pattern] = by_pattern[pattern] + by_pattern[Half + pattern];
  }
  return upper;
}

/// Totals the rows of each candidate column, four columns at a time: first by the pattern of those
/// four.
inline void compute_column_totals(weighted_rows rows, word candidates, column_totals& totals) {
  while (candidates != 0) {
    const std::size_t first = std::min(find_lowest_bit(candidates), word_bits - 4);
    candidates &= ~(word{15} << first);
    std::array<row_total, 16> by_pattern{};
    for (std::size_t r = 0; r < rows.size; ++r) {
      row_total& total = by_pattern[rows.bits[r] >> first & 15U];
      total = total + row_total{rows.bits[r], rows.weights[r]};
    }
    totals[first + 3] = fold_upper_half<8>(by_pattern);
    totals[first + 2] = fold_upper_half<4>(by_pattern);
    totals[first + 1] = fold_upper_half<2>(by_pattern);
    totals[first] = by_pattern[1];
  }
}

/// Copies to `out`, which is empty, the rows that have all these bits.
template <class Tag>
[[gnu::always_inline]] inline weighted_rows select_rows_with_bits(Tag /*tag*/, word bits,
                                                                  weighted_rows rows,
                                                                  weighted_rows out) {
  using vector = word_lanes<Tag>;
  for (std::size_t r = 0; r < rows.size; r += vector::width) {
    const vector chunk = vector::load(rows.bits + r);
    const unsigned matches =
        chunk.includes(vector::broadcast(bits)) & vector::make_active_mask(rows.size - r);
    vector::load(rows.weights + r).compress_store(out.weights + out.size, matches);
    chunk.compress_store(out.bits + out.size, matches);
    out.size += vector::count_lanes(matches);
  }
  return out;
}

}  // namespace conceptlearn::detail
