// The members of a row set as indices, for loops whose cost should follow the set's size.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/core/simd/dispatch.hpp>

namespace conceptlearn::detail {

/// Not initialised, so the part that is never used takes no memory.
template <class T>
using scratch_array = std::unique_ptr<T[]>;  // NOLINT(*-avoid-c-arrays)

template <class T>
scratch_array<T> make_scratch_array(std::size_t size) {
  return std::make_unique_for_overwrite<T[]>(size);  // NOLINT(*-avoid-c-arrays)
}

class row_list {
 public:
  row_list(std::size_t row_count, instruction_set instructions)
      : instructions_(instructions),
        indices_(make_scratch_array<std::uint32_t>(row_count + byte_bits)) {}

  /// The rows that are in both sets, in ascending order. They are valid until the next call.
  std::span<const std::uint32_t> list_rows(const bitset& rows, const bitset& mask) {
    const auto list_words = [out = indices_.get(), words = rows.words(),
                             masks = mask.words().data()](auto tag) {
      std::uint32_t* end = out;
      for (std::size_t w = 0; w < words.size(); ++w) {
        const word bits = words[w] & masks[w];
        const word count = popcount(tag, bits);
        const auto first_row = static_cast<std::uint32_t>(w * word_bits);
        if (count <= max_sparse_count) {
          write_sparse_word(bits, first_row, end);
        } else {
          write_dense_word(tag, bits, first_row, end);
        }
        end += count;
      }
      return end;
    };
    return {indices_.get(), dispatch(instructions_, list_words)};
  }

 private:
  // Both ways write past a word's last index, which saves a mispredicted branch for each word.
  static constexpr std::size_t max_sparse_count = 4;
  static constexpr std::uint32_t byte_bits = 8;

  /// For each byte, the indices of its set bits.
  static constexpr auto bit_indices = [] {
    std::array<std::array<std::uint32_t, byte_bits>, 256> table{};
    for (std::uint32_t byte = 1; byte < table.size(); ++byte)
      for (std::uint32_t bits = byte, i = 0; bits != 0; bits &= bits - 1)
        table[byte][i++] = static_cast<std::uint32_t>(std::countr_zero(bits));
    return table;
  }();

  static void write_sparse_word(word bits, std::uint32_t first_row, std::uint32_t* out) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < max_sparse_count; ++i, bits &= bits - 1)
      out[i] = first_row + static_cast<std::uint32_t>(find_lowest_bit(bits | make_bit(63)));
  }

  template <instruction_set Set>
  static void write_dense_word(instruction_tag<Set> tag, word bits, std::uint32_t first_row,
                               std::uint32_t* out) {
    using index_vector [[gnu::vector_size(4 * byte_bits)]] = std::uint32_t;
    index_vector offsets = index_vector{} + first_row;
#pragma GCC unroll 8
    for (std::size_t byte = 0; byte < sizeof bits; ++byte, bits >>= byte_bits) {
      index_vector indices;
      std::memcpy(&indices, &bit_indices[bits & 0xFFU], sizeof indices);
      indices += offsets;
      std::memcpy(out, &indices, sizeof indices);
      out += popcount(tag, bits & 0xFFU);
      offsets += byte_bits;
    }
  }

  instruction_set instructions_;
  scratch_array<std::uint32_t> indices_;
};

}  // namespace conceptlearn::detail
