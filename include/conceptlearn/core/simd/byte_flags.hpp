// Packs the results of 64 comparisons into the bits of a word.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/simd/dispatch.hpp>

#if CONCEPTLEARN_X86_KERNELS
#include <emmintrin.h>
#endif

namespace conceptlearn::detail {

/// Each is 0 or 255.
using byte_flags = std::array<std::uint8_t, word_bits>;

constexpr std::uint8_t flag(bool set) { return set ? 255 : 0; }

inline word pack_flags(const byte_flags& flags) {
  word bits = 0;
#if CONCEPTLEARN_X86_KERNELS
  for (std::size_t first = 0; first < word_bits; first += sizeof(__m128i)) {
    __m128i chunk;
    std::memcpy(&chunk, &flags[first], sizeof chunk);
    bits |= static_cast<word>(static_cast<std::uint16_t>(_mm_movemask_epi8(chunk))) << first;
  }
#else
  for (std::size_t first = 0; first < word_bits; first += 8) {
    word chunk = 0;
    for (std::size_t i = 0; i < 8; ++i) chunk |= word{flags[first + i]} << (8 * i);
    // The product gathers one bit of each byte into the top byte.
    bits |= ((chunk & 0x0101010101010101U) * 0x0102040810204080U >> 56U) << first;
  }
#endif
  return bits;
}

inline word pack_flags(portable_tag /*tag*/, const byte_flags& flags) { return pack_flags(flags); }

#if CONCEPTLEARN_X86_KERNELS
template <instruction_set Set>
[[CONCEPTLEARN_AVX2]] word pack_flags(instruction_tag<Set> /*tag*/, const byte_flags& flags) {
  using byte_vector [[gnu::vector_size(32)]] = char;
  word bits = 0;
#pragma GCC unroll 2
  for (std::size_t first = 0; first < word_bits; first += sizeof(byte_vector)) {
    byte_vector chunk;
    std::memcpy(&chunk, &flags[first], sizeof chunk);
    // The builtin spares every user the time that <immintrin.h> takes to parse.
    bits |= word{static_cast<std::uint32_t>(__builtin_ia32_pmovmskb256(chunk))} << first;
  }
  return bits;
}
#endif

}  // namespace conceptlearn::detail
