#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/core/simd/bit_kernels.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

TEST_CASE("Every instruction set counts and compacts the masked rows of bitsets") {
  constexpr std::size_t stride = 16;
  constexpr std::size_t word_count = 5;
  support::random_generator random(GENERATE(range(0, 10)));
  const auto draw_word = [&](double density) {
    cl::word bits = 0;
    for (std::size_t bit = 0; bit < cl::word_bits; ++bit)
      if (random.draw_bernoulli(density)) bits |= cl::detail::make_bit(bit);
    return bits;
  };
  std::vector<cl::word> words(word_count * stride);
  for (cl::word& bits : words) bits = draw_word(0.7);
  std::vector<cl::detail::mask_word> mask(word_count);
  std::vector<std::uint32_t> expected(stride);
  for (std::size_t w = 0; w < word_count; ++w) {
    mask[w] = {w * stride, draw_word(random.draw_uniform()) | 1U};
    for (std::size_t set = 0; set < stride; ++set)
      expected[set] +=
          static_cast<std::uint32_t>(std::popcount(words[w * stride + set] & mask[w].bits));
  }

  for (const cl::instruction_set instructions : cl::supported_instruction_sets()) {
    const cl::detail::bit_kernels kernels = cl::detail::bit_kernels_for(instructions);
    std::vector<std::uint32_t> counts(stride);
    kernels.count({words.data(), stride}, mask, counts.data());
    CHECK(counts == expected);

    const std::vector<std::uint32_t> selected{11};
    std::vector<cl::word> compacted(word_count * cl::detail::bit_columns::stride_step);
    kernels.compact({words.data(), stride}, mask, selected, compacted.data());
    int row_count = 0;
    for (const cl::word bits : compacted) row_count += std::popcount(bits);
    CHECK(row_count == static_cast<int>(expected[11]));
  }
}
