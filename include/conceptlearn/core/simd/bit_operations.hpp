// Operations on one word or a pair of words, with no intrinsics.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstring>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/simd/dispatch.hpp>

namespace conceptlearn::detail {

constexpr word make_bit(std::size_t index) { return word{1} << index; }

/// `bit_count` must be in [1, 64].
constexpr word make_low_mask(std::size_t bit_count) { return ~word{0} >> (word_bits - bit_count); }

constexpr std::size_t find_lowest_bit(word bits) {
  return static_cast<std::size_t>(std::countr_zero(bits));
}

/// A 128-bit vector, which every supported processor has.
using word_pair [[gnu::vector_size(16)]] = word;

inline word_pair load_pair(const word* source) {
  word_pair pair;
  std::memcpy(&pair, source, sizeof pair);
  return pair;
}
inline void store_pair(word_pair pair, word* out) { std::memcpy(out, &pair, sizeof pair); }

/// Replaces each byte with its number of set bits.
template <class Words>
  requires std::same_as<Words, word> || std::same_as<Words, word_pair>
Words popcount_bytes(Words bits) {
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  return (bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0FU;
}

/// So many results of `popcount_bytes` can be added before a byte overflows: 255 / 8.
inline constexpr std::size_t max_byte_popcount_terms = 31;

/// Replaces each word with the sum of its bytes.
inline word_pair sum_bytes(word_pair bytes) {
  bytes = (bytes & 0x00FF00FF00FF00FFU) + ((bytes >> 8U) & 0x00FF00FF00FF00FFU);
  bytes += bytes >> 16U;
  return (bytes + (bytes >> 32U)) & 0xFFFFU;
}

template <instruction_set Set>
word popcount(instruction_tag<Set> /*tag*/, word bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)  // There std::popcount is a library call.
  if (Set == instruction_set::portable) return (popcount_bytes(bits) * 0x0101010101010101U) >> 56U;
#endif
  return static_cast<word>(std::popcount(bits));
}

}  // namespace conceptlearn::detail
