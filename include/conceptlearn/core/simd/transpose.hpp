// Transposes a 64 by 64 matrix of bits.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <conceptlearn/core/simd/bit_operations.hpp>

namespace conceptlearn::detail {

/// Writes up to 64 rows as 64 columns, or the reverse, by exchanging blocks of halving size.
[[gnu::always_inline]] inline void transpose_bits(std::span<const word> lines, word* block) {
  std::fill(std::copy_n(lines.data(), lines.size(), block), block + word_bits, 0);
  const auto exchange = [](auto& upper, auto& lower, std::size_t half, word low_halves) {
    const auto difference = ((upper >> half) ^ lower) & low_halves;
    upper ^= difference << half;
    lower ^= difference;
  };
  word low_halves = 0x00000000FFFFFFFFU;
#pragma GCC unroll 5
  for (std::size_t half = word_bits / 2; half > 1; half /= 2) {
#pragma GCC unroll 16
    for (std::size_t n = 0; n < word_bits / 2; n += 2) {
      const std::size_t i = n + n / half * half;
      word_pair upper = load_pair(&block[i]);
      word_pair lower = load_pair(&block[i + half]);
      exchange(upper, lower, half, low_halves);
      store_pair(upper, &block[i]);
      store_pair(lower, &block[i + half]);
    }
    low_halves ^= low_halves << (half / 2);
  }
  for (std::size_t i = 0; i < word_bits; i += 2) exchange(block[i], block[i + 1], 1, low_halves);
}

inline void transpose_bits(instruction_set instructions, std::span<const word> lines, word* block) {
  dispatch(instructions, [=](auto /*tag*/) { transpose_bits(lines, block); });
}

}  // namespace conceptlearn::detail
