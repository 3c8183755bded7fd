#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

template <class Lists>
index_lists transpose_by_counting(const Lists& lists, std::size_t item_count) {
  index_lists result{.starts = std::vector<std::size_t>(item_count + 2)};
  for (std::size_t i = 0; i < lists.size(); ++i)
    for (const std::size_t item : lists[i]) ++result.starts[item + 2];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  result.items.resize(result.starts.back());
  for (std::size_t i = 0; i < lists.size(); ++i)
    for (const std::size_t item : lists[i])
      result.items[result.starts[item + 1]++] = static_cast<std::uint32_t>(i);
  result.starts.pop_back();
  return result;
}

CONCEPTLEARN_INLINE index_lists transpose_lists(const index_lists& lists, std::size_t item_count) {
  return transpose_by_counting(lists, item_count);
}

CONCEPTLEARN_INLINE index_lists transpose_lists(std::span<const bitset> lists,
                                                std::size_t item_count) {
  return transpose_by_counting(lists, item_count);
}

CONCEPTLEARN_INLINE std::vector<std::uint32_t> list_indices(std::size_t count) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0U);
  return indices;
}

CONCEPTLEARN_INLINE void sort_indices(std::span<std::uint32_t> indices, std::size_t limit) {
  std::array<word, 8> members{};  // Indices that fit in one cache line of bits need no comparison.
  if (limit > members.size() * word_bits) {
    sort_integers(indices);
    return;
  }
  for (const std::uint32_t index : indices)
    members[index / word_bits] |= make_bit(index % word_bits);
  auto out = indices.begin();
  for (std::size_t w = 0; out != indices.end(); ++w)
    for (word rest = members[w]; rest != 0; rest &= rest - 1)
      *out++ = static_cast<std::uint32_t>(w * word_bits + find_lowest_bit(rest));
}

CONCEPTLEARN_INLINE bool is_sublist(index_span part, index_span whole) {
  return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

CONCEPTLEARN_INLINE bool is_shortlex_less(index_span a, index_span b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());
}

CONCEPTLEARN_INLINE void append_indices(std::vector<std::uint32_t>& list, index_span indices) {
  list.insert(list.end(), indices.data(), indices.data() + indices.size());
}

CONCEPTLEARN_INLINE bitset to_bitset(index_span members, std::size_t size) {
  bitset result(size);
  for (const std::uint32_t member : members) result.insert(member);
  return result;
}

CONCEPTLEARN_INLINE std::vector<std::uint32_t> to_list(const bitset& members) {
  std::vector<std::uint32_t> result;
  for (const std::size_t member : members) result.push_back(static_cast<std::uint32_t>(member));
  return result;
}

}  // namespace conceptlearn::detail
