// Sorts the few words of a search node.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>

namespace conceptlearn::detail {

/// Sorts distinct values below 2^63 into `out`. A short input is sorted by counting each value's
/// rank, which mispredicts no branch. `values` must be followed by `lane_padding` readable words.
template <class Tag>
[[gnu::always_inline]] inline void rank_sort(Tag /*tag*/, std::span<const word> values, word* out) {
  using vector = word_lanes<Tag>;
  constexpr std::size_t max_vector_count = 32;  // Counting is quadratic.
  if (values.size() > max_vector_count * vector::width) {
    std::copy_n(values.data(), values.size(), out);
    sort_integers(std::span(out, values.size()));
    return;
  }
  for (const word value : values) {
    std::size_t rank = 0;
    for (std::size_t i = 0; i < values.size(); i += vector::width)
      rank += vector::count_lanes(vector::broadcast(value).exceeds(vector::load(&values[i])) &
                                  vector::make_active_mask(values.size() - i));
    out[rank] = value;
  }
}

/// One dispatch for all callers, so that the kernel is compiled once for each instruction set.
inline void rank_sort(instruction_set instructions, std::span<const word> values, word* out) {
  dispatch(instructions, [=](auto tag) { rank_sort(tag, values, out); });
}

}  // namespace conceptlearn::detail
