// Loops over rows in fixed groups of lanes, so that compilers vectorise them and every instruction
// set adds in the same order. No product may feed only a sum, which some targets would fuse
// into an FMA and so round differently.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <conceptlearn/core/bitset.hpp>

/// Before a loop whose arrays do not overlap.
#ifdef __clang__
#define CONCEPTLEARN_INDEPENDENT_ITERATIONS  // Clang checks that at run time, even at -O2.
#else
#define CONCEPTLEARN_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif

namespace conceptlearn::detail {

inline constexpr std::size_t lane_count = 16;
using float_lanes = std::array<float, lane_count>;

/// As a loop's bound, it shows the compiler that no scalar remainder is needed.
constexpr std::size_t pad_to_lanes(std::size_t size) {
  return (size + lane_count - 1) / lane_count * lane_count;
}

inline double lane_sum(float_lanes values) {
  for (std::size_t i = 0; i < 8; ++i) values[i] += values[i + 8];
  for (std::size_t i = 0; i < 4; ++i) values[i] += values[i + 4];
  return (values[0] + values[2]) + (values[1] + values[3]);
}

/// For floats that are not negative, whose bits sort as they do; std::clamp would not vectorise.
inline float lane_clamp(float value, float low, float high) {
  const auto bits = [](float number) { return std::bit_cast<std::int32_t>(number); };
  return std::bit_cast<float>(std::min(std::max(bits(value), bits(low)), bits(high)));
}

/// The lanes of one group of rows that are in a set.
class lane_members {
 public:
  lane_members(const word* words, std::size_t first_row)
      : bits_(static_cast<std::uint32_t>(words[first_row / word_bits] >> (first_row % word_bits))) {
  }

  /// As bit operations, since a compiler may not turn a choice between floats into vector code.
  [[nodiscard]] float choose(std::size_t lane, float inside, float outside) const {
    const std::uint32_t mask = (bits_ & lane_bits[lane]) != 0 ? ~0U : 0U;
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(inside) & mask) |
                                (std::bit_cast<std::uint32_t>(outside) & ~mask));
  }

 private:
  static constexpr std::array<std::uint32_t, lane_count> lane_bits{
      1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
  std::uint32_t bits_;
};

}  // namespace conceptlearn::detail
