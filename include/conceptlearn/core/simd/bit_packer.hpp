// Parallel bit extraction (PEXT), with a portable form.
#pragma once

#include <array>
#include <cstddef>

#include <conceptlearn/core/simd/bit_operations.hpp>

#if CONCEPTLEARN_X86_KERNELS
#include <immintrin.h>
#endif

namespace conceptlearn::detail {

/// Moves the bits that a mask selects to the low end of a word, for two words at once.
template <class Tag>
class bit_packer;

/// In step k, the bits move that have a count of gaps below them with bit k set (Warren, Hacker's
/// Delight, "compress").
template <>
class bit_packer<portable_tag> {
 public:
  explicit bit_packer(word mask) : mask_(mask) {
    word gaps = ~mask << 1U;
    for (std::size_t step = 0; step < step_count; ++step) {
      word odd = gaps;
#pragma GCC unroll 6
      for (std::size_t k = 0; k < step_count; ++k) odd ^= odd << make_bit(k);
      moves_[step] = odd & mask;
      mask = (mask ^ moves_[step]) | moves_[step] >> make_bit(step);
      gaps &= ~odd;
    }
  }

  word_pair operator()(word a, word b) const {
    word_pair bits = word_pair{a, b} & mask_;
#pragma GCC unroll 6
    for (std::size_t step = 0; step < step_count; ++step) {
      const word_pair moving = bits & moves_[step];
      bits = (bits ^ moving) | moving >> make_bit(step);
    }
    return bits;
  }

 private:
  static constexpr std::size_t step_count = 6;

  word mask_;
  std::array<word, step_count> moves_{};
};

#if CONCEPTLEARN_X86_KERNELS
template <class Tag>
class bit_packer {
 public:
  explicit bit_packer(word mask) : mask_(mask) {}

  [[CONCEPTLEARN_AVX2]] word operator()(word bits) const { return _pext_u64(bits, mask_); }
  [[CONCEPTLEARN_AVX2]] word_pair operator()(word a, word b) const {
    return word_pair{(*this)(a), (*this)(b)};
  }

 private:
  word mask_;
};
#endif

}  // namespace conceptlearn::detail
