// A vector of 64-bit words, with one interface for all the instruction sets.
//
// A comparison returns a mask with a bit for each lane. Loads and stores move whole vectors, so
// every buffer has `lane_padding` extra words.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include <conceptlearn/core/simd/bit_operations.hpp>

#if CONCEPTLEARN_X86_KERNELS
#include <immintrin.h>
#endif

namespace conceptlearn::detail {

/// The width of the widest vector.
inline constexpr std::size_t lane_padding = 8;

template <class T>
[[gnu::noinline]] void grow_buffer(std::vector<T>& buffer, std::size_t size) {
  buffer.resize(size);
}

/// Scratch space for `size` values and the padding. It never shrinks, so it is seldom allocated.
template <class T>
T* ensure_capacity(std::vector<T>& buffer, std::size_t size) {
  if (buffer.size() < size + lane_padding) grow_buffer(buffer, size + lane_padding);
  return buffer.data();
}

template <std::size_t Width>
struct lane_masks {
  static constexpr std::size_t width = Width;

  /// The lanes that hold a value when `remaining` values, at least 1, are left.
  static constexpr unsigned make_active_mask(std::size_t remaining) {
    return Width == 1 ? 1 : (1U << std::min(remaining, Width)) - 1;
  }
  static constexpr std::size_t count_lanes(unsigned mask) {
    return Width == 1 ? mask : static_cast<std::size_t>(std::popcount(mask));
  }
};

template <class Tag>
class word_lanes;

template <>
class word_lanes<portable_tag> : public lane_masks<1> {
 public:
  static word_lanes broadcast(word value) { return word_lanes(value); }
  static word_lanes load(const word* source) { return word_lanes(*source); }
  void store(word* out) const { *out = bits_; }
  /// Stores the lanes in `mask` contiguously, and returns their end.
  word* compress_store(word* out, unsigned mask) const {
    *out = bits_;
    return out + mask;
  }

  word_lanes operator&(const word_lanes& other) const { return word_lanes(bits_ & other.bits_); }
  word_lanes operator+(const word_lanes& other) const { return word_lanes(bits_ + other.bits_); }
  word_lanes operator<<(unsigned count) const { return word_lanes(bits_ << count); }
  word_lanes operator>>(unsigned count) const { return word_lanes(bits_ >> count); }
  [[nodiscard]] word_lanes count_bits() const {
    return word_lanes(popcount(portable_tag{}, bits_));
  }
  /// The entries of a 16-entry table that the lowest four bits index.
  [[nodiscard]] word_lanes look_up(const word* table) const {
    return word_lanes(table[bits_ & 15U]);
  }
  /// Adds 1 in the lanes where `whole` includes `part`.
  [[nodiscard]] word_lanes increment_if_includes(const word_lanes& whole,
                                                 const word_lanes& part) const {
    return word_lanes(bits_ + whole.includes(part));
  }

  [[nodiscard]] unsigned includes(const word_lanes& other) const {
    return (other.bits_ & ~bits_) == 0 ? 1 : 0;
  }
  /// For values below 2^63.
  [[nodiscard]] unsigned exceeds(const word_lanes& other) const {
    return bits_ > other.bits_ ? 1 : 0;
  }
  [[nodiscard]] unsigned has_more_bits_than(word count) const {
    if (count <= 1) return (bits_ & (bits_ - count)) != 0 ? 1 : 0;
    return count_bits().exceeds(broadcast(count));
  }

 private:
  explicit word_lanes(word bits) : bits_(bits) {}

  word bits_;
};

#if CONCEPTLEARN_X86_KERNELS
// The x86 vectors have a user-provided copy constructor so that they are passed in memory. Code
// that is not inlined then agrees on how to pass them, whatever instruction set it was compiled
// for.

template <>
class word_lanes<avx2_tag> : public lane_masks<4> {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default)
  [[CONCEPTLEARN_AVX2]] word_lanes(const word_lanes& other) : bits_(other.bits_) {}
  word_lanes& operator=(const word_lanes&) = default;

  [[CONCEPTLEARN_AVX2]] static word_lanes broadcast(word value) {
    return word_lanes(_mm256_set1_epi64x(static_cast<long long>(value)));
  }
  [[CONCEPTLEARN_AVX2]] static word_lanes load(const word* source) {
    return word_lanes(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(source)));
  }
  [[CONCEPTLEARN_AVX2]] void store(word* out) const {
    _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(out), bits_);
  }
  /// Truncates each lane to 32 bits.
  [[CONCEPTLEARN_AVX2]] void store(std::uint32_t* out) const {
    const __m256i low_halves =
        _mm256_permutevar8x32_epi32(bits_, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
    std::memcpy(out, &low_halves, width * sizeof *out);
  }
  [[CONCEPTLEARN_AVX2]] word* compress_store(word* out, unsigned mask) const {
    word_lanes(_mm256_permutevar8x32_epi32(bits_, load(compress_indices[mask].data()).bits_))
        .store(out);
    return out + count_lanes(mask);
  }

  [[CONCEPTLEARN_AVX2]] word_lanes operator&(const word_lanes& other) const {
    return word_lanes(bits_ & other.bits_);
  }
  [[CONCEPTLEARN_AVX2]] word_lanes operator+(const word_lanes& other) const {
    return word_lanes(bits_ + other.bits_);
  }
  [[CONCEPTLEARN_AVX2]] word_lanes operator<<(unsigned count) const {
    return word_lanes(bits_ << count);
  }
  [[CONCEPTLEARN_AVX2]] word_lanes operator>>(unsigned count) const {
    return word_lanes(_mm256_srli_epi64(bits_, static_cast<int>(count)));
  }
  /// By a lookup of each nibble (Muła, Kurz and Lemire, 2018).
  [[nodiscard, CONCEPTLEARN_AVX2]] word_lanes count_bits() const {
    const __m256i nibble_popcounts =
        _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,  //
                         0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const __m256i nibble = _mm256_set1_epi8(15);
    const __m256i low = _mm256_shuffle_epi8(nibble_popcounts, bits_ & nibble);
    const __m256i high =
        _mm256_shuffle_epi8(nibble_popcounts, _mm256_srli_epi64(bits_, 4) & nibble);
    return word_lanes(_mm256_sad_epu8(low + high, _mm256_setzero_si256()));
  }
  [[nodiscard, CONCEPTLEARN_AVX2]] word_lanes look_up(const word* table) const {
    const __m256i index = bits_ & 15;
    const auto entry = [table](long long i) { return static_cast<long long>(table[i]); };
    return word_lanes(__m256i{entry(index[0]), entry(index[1]), entry(index[2]), entry(index[3])});
  }
  [[nodiscard, CONCEPTLEARN_AVX2]] word_lanes increment_if_includes(const word_lanes& whole,
                                                                    const word_lanes& part) const {
    return word_lanes(bits_ - ((whole.bits_ & part.bits_) == part.bits_));
  }

  [[nodiscard, CONCEPTLEARN_AVX2]] unsigned includes(const word_lanes& other) const {
    return to_mask((bits_ & other.bits_) == other.bits_);
  }
  [[nodiscard, CONCEPTLEARN_AVX2]] unsigned exceeds(const word_lanes& other) const {
    return to_mask(bits_ > other.bits_);
  }
  [[nodiscard, CONCEPTLEARN_AVX2]] unsigned has_more_bits_than(word count) const {
    return count_bits().exceeds(broadcast(count));
  }

 private:
  /// For each mask, the indices of the 32-bit halves of its lanes.
  static constexpr auto compress_indices = [] {
    std::array<std::array<word, width>, 16> table{};
    for (std::size_t mask = 0; mask < table.size(); ++mask)
      for (word lane = 0, packed = 0; lane < width; ++lane)
        if ((mask & make_bit(lane)) != 0) table[mask][packed++] = (2 * lane + 1) << 32U | 2 * lane;
    return table;
  }();

  [[CONCEPTLEARN_AVX2]] explicit word_lanes(__m256i bits) : bits_(bits) {}
  [[CONCEPTLEARN_AVX2]] static unsigned to_mask(__m256i comparison) {
    return static_cast<unsigned>(_mm256_movemask_pd(_mm256_castsi256_pd(comparison)));
  }

  __m256i_u bits_;
};

template <>
class word_lanes<avx512_tag> : public lane_masks<8> {
 public:
  // NOLINTNEXTLINE(modernize-use-equals-default)
  [[CONCEPTLEARN_AVX512]] word_lanes(const word_lanes& other) : bits_(other.bits_) {}
  word_lanes& operator=(const word_lanes&) = default;

  [[CONCEPTLEARN_AVX512]] static word_lanes broadcast(word value) {
    return word_lanes(_mm512_set1_epi64(static_cast<long long>(value)));
  }
  [[CONCEPTLEARN_AVX512]] static word_lanes load(const word* source) {
    return word_lanes(_mm512_loadu_si512(source));
  }
  [[CONCEPTLEARN_AVX512]] void store(word* out) const { _mm512_storeu_si512(out, bits_); }
  [[CONCEPTLEARN_AVX512]] void store(std::uint32_t* out) const {
    _mm256_storeu_epi32(out, _mm512_maskz_cvtepi64_epi32(0xFF, bits_));
  }
  [[CONCEPTLEARN_AVX512]] word* compress_store(word* out, unsigned mask) const {
    word_lanes(_mm512_mask_compress_epi64(bits_, static_cast<__mmask8>(mask), bits_)).store(out);
    return out + count_lanes(mask);
  }

  [[CONCEPTLEARN_AVX512]] word_lanes operator&(const word_lanes& other) const {
    return word_lanes(bits_ & other.bits_);
  }
  [[CONCEPTLEARN_AVX512]] word_lanes operator+(const word_lanes& other) const {
    return word_lanes(bits_ + other.bits_);
  }
  [[CONCEPTLEARN_AVX512]] word_lanes operator<<(unsigned count) const {
    return word_lanes(bits_ << count);
  }
  [[CONCEPTLEARN_AVX512]] word_lanes operator>>(unsigned count) const {
    return word_lanes(_mm512_maskz_srli_epi64(0xFF, bits_, count));
  }
  [[nodiscard, CONCEPTLEARN_AVX512]] word_lanes count_bits() const {
    return word_lanes(_mm512_popcnt_epi64(bits_));
  }
  [[nodiscard, CONCEPTLEARN_AVX512]] word_lanes look_up(const word* table) const {
    return word_lanes(
        _mm512_permutex2var_epi64(load(table).bits_, bits_, load(table + width).bits_));
  }
  [[nodiscard, CONCEPTLEARN_AVX512]] word_lanes increment_if_includes(
      const word_lanes& whole, const word_lanes& part) const {
    const __mmask8 is_included = _mm512_cmpeq_epi64_mask(whole.bits_ & part.bits_, part.bits_);
    return word_lanes(_mm512_mask_add_epi64(bits_, is_included, bits_, _mm512_set1_epi64(1)));
  }

  [[nodiscard, CONCEPTLEARN_AVX512]] unsigned includes(const word_lanes& other) const {
    return _mm512_testn_epi64_mask(~bits_, other.bits_);
  }
  [[nodiscard, CONCEPTLEARN_AVX512]] unsigned exceeds(const word_lanes& other) const {
    return _mm512_cmpgt_epi64_mask(bits_, other.bits_);
  }
  [[nodiscard, CONCEPTLEARN_AVX512]] unsigned has_more_bits_than(word count) const {
    return count_bits().exceeds(broadcast(count));
  }

 private:
  [[CONCEPTLEARN_AVX512]] explicit word_lanes(__m512i bits) : bits_(bits) {}

  __m512i_u bits_;
};
#endif

}  // namespace conceptlearn::detail
