// Counting and compacting many bitsets at once, for each instruction set.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <conceptlearn/core/simd/bit_packer.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>

namespace conceptlearn::detail {

/// Interleaved bitsets, so that one vector holds the same word of several: word w of set s is at
/// `words[w * stride + s]`. The stride is a multiple of `stride_step`.
struct bit_columns {
  static constexpr std::size_t stride_step = lane_padding;
  static constexpr std::size_t stride_for(std::size_t sets) {
    return (sets + stride_step - 1) / stride_step * stride_step;
  }

  const word* words;
  std::size_t stride;
};

/// A non-zero word of a row mask, with its offset in a `bit_columns`.
struct mask_word {
  std::size_t offset;
  word bits;
};
using sparse_mask = std::span<const mask_word>;

struct bit_kernels {
  /// For each set, how many of the mask's rows it has.
  void (*count)(bit_columns sets, sparse_mask mask, std::uint32_t* counts);
  /// Copies the mask's rows of the selected sets to `out`, packed if the processor has PEXT, and
  /// returns the number of words for each set.
  std::size_t (*compact)(bit_columns sets, sparse_mask mask,
                         std::span<const std::uint32_t> selected, word* out);
};

/// With no vector popcount, two words at a time are counted in 128-bit vectors.
inline void count_masked_rows(bit_columns sets, sparse_mask mask, std::uint32_t* counts) {
  for (std::size_t first = 0; first < sets.stride; first += bit_columns::stride_step) {
    std::array<word_pair, bit_columns::stride_step / 2> sums{};
    for (const auto [offset, bits] : mask)
      for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i] += sum_bytes(popcount_bytes(load_pair(sets.words + offset + first + 2 * i) & bits));
    for (std::size_t i = 0; i < bit_columns::stride_step; ++i)
      counts[first + i] = static_cast<std::uint32_t>(sums[i / 2][i % 2]);
  }
}

inline std::size_t copy_masked_rows(bit_columns sets, sparse_mask mask,
                                    std::span<const std::uint32_t> selected, word* out) {
  for (const auto [offset, bits] : mask) {
    for (std::size_t i = 0; i < selected.size(); ++i)
      out[i] = sets.words[offset + selected[i]] & bits;
    out += bit_columns::stride_for(selected.size());
  }
  return mask.size();
}

#if CONCEPTLEARN_X86_KERNELS
template <class Tag>
[[gnu::always_inline]] inline void count_masked_rows_in_lanes(bit_columns sets, sparse_mask mask,
                                                              std::uint32_t* counts) {
  using vector = word_lanes<Tag>;
  for (std::size_t first = 0; first < sets.stride; first += vector::width) {
    vector sums = vector::broadcast(0);
    for (const auto [offset, bits] : mask)
      sums =
          sums + (vector::load(sets.words + offset + first) & vector::broadcast(bits)).count_bits();
    sums.store(counts + first);
  }
}

[[CONCEPTLEARN_AVX2, gnu::flatten]] inline void count_masked_rows_avx2(bit_columns sets,
                                                                       sparse_mask mask,
                                                                       std::uint32_t* counts) {
  count_masked_rows_in_lanes<avx2_tag>(sets, mask, counts);
}

[[CONCEPTLEARN_AVX512, gnu::flatten]] inline void count_masked_rows_avx512(bit_columns sets,
                                                                           sparse_mask mask,
                                                                           std::uint32_t* counts) {
  count_masked_rows_in_lanes<avx512_tag>(sets, mask, counts);
}

/// The rows of one mask word never straddle two output words, which keeps the loops simple.
[[CONCEPTLEARN_AVX2]] inline std::size_t pack_masked_rows(bit_columns sets, sparse_mask mask,
                                                          std::span<const std::uint32_t> selected,
                                                          word* out) {
  const std::size_t stride = bit_columns::stride_for(selected.size());
  std::size_t word_count = 0;
  std::size_t used_bits = word_bits;
  for (const auto [offset, bits] : mask) {
    const bit_packer<avx2_tag> pack(bits);
    const auto row_count = static_cast<std::size_t>(std::popcount(bits));
    const word* const source = sets.words + offset;
    if (used_bits + row_count > word_bits) {
      word* const target = out + word_count++ * stride;
      for (std::size_t i = 0; i < selected.size(); ++i) target[i] = pack(source[selected[i]]);
      used_bits = row_count;
    } else {
      word* const target = out + (word_count - 1) * stride;
      for (std::size_t i = 0; i < selected.size(); ++i)
        target[i] |= pack(source[selected[i]]) << used_bits;
      used_bits += row_count;
    }
  }
  return word_count;
}
#endif

inline bit_kernels bit_kernels_for([[maybe_unused]] instruction_set set) {
#if CONCEPTLEARN_X86_KERNELS
  if (set == instruction_set::avx512) return {count_masked_rows_avx512, pack_masked_rows};
  if (set == instruction_set::avx2) return {count_masked_rows_avx2, pack_masked_rows};
#endif
  return {count_masked_rows, copy_masked_rows};
}

}  // namespace conceptlearn::detail
