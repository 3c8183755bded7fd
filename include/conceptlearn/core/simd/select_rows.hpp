// A test on a column's cells, as a set of rows.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/simd/byte_flags.hpp>

namespace conceptlearn::detail {

/// The rows whose cell passes `is_member`.
template <class Cell>
bitset select_rows(std::span<const Cell> cells, std::predicate<Cell> auto is_member) {
  bitset rows(cells.size());
  const std::size_t full_word_count = cells.size() / word_bits;
  for (std::size_t w = 0; w < full_word_count; ++w) {
    byte_flags flags;
    for (std::size_t i = 0; i < word_bits; ++i)
      flags[i] = flag(is_member(cells[w * word_bits + i]));
    rows.words()[w] = pack_flags(flags);
  }
  for (std::size_t row = full_word_count * word_bits; row < cells.size(); ++row)
    if (is_member(cells[row])) rows.insert(row);
  return rows;
}

}  // namespace conceptlearn::detail
