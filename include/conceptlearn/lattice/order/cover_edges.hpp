// The edges of a lattice whose nodes are known, by Lindig's test (Fast Concept Analysis, 2000): a
// node is directly below another if every attribute that it adds leads there.
//
// Cost: for each node, one pass over its extent, by rows or by columns of bits, and a lookup for
// each attribute. Given the transposed table and intents for extents, it finds the nodes above.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/simd/rank_sort.hpp>
#include <conceptlearn/lattice/index_lists.hpp>
#include <conceptlearn/lattice/order/extent_index.hpp>
#include <conceptlearn/lattice/order/ranked_table.hpp>

namespace conceptlearn::detail {

class cover_finder {
 public:
  /// `intent_sizes` is by node.
  cover_finder(const ranked_table& table, const extent_index& index, index_span intent_sizes,
               std::size_t min_support, instruction_set instructions)
      : table_(&table),
        index_(&index),
        intent_sizes_(intent_sizes),
        min_support_(std::max<word>(min_support, 1)),
        instructions_(instructions),
        totals_(table.columns().size()) {}

  /// Appends the nodes directly below this one, in ascending order, but never one with an empty
  /// extent.
  void append_children(std::uint32_t node, index_span extent,
                       std::vector<std::uint32_t>& children) {
    const std::span<word> keys = compute_intersection_keys(extent);
    // Each key becomes its node, in the high half of a word that the index makes distinct.
    for (std::size_t i = 0; i < keys.size(); ++i)
      keys[i] = word{index_->find_node(keys[i])} << 32U | i;
    word* const sorted = ensure_capacity(sorted_, keys.size());
    rank_sort(instructions_, keys, sorted);

    // Only attributes that a node adds lead to it, so all of them do if its run is that long.
    std::size_t count = children.size();
    children.resize(count + keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const auto child = static_cast<std::uint32_t>(sorted[i] >> 32U);
      const std::size_t run_end = i + intent_sizes_[child] - intent_sizes_[node] - 1;
      children[count] = child;
      count += run_end < keys.size() && sorted[run_end] >> 32U == child ? 1U : 0U;
    }
    children.resize(count);
  }

 private:
  struct extent_word {
    std::size_t word_index;
    word objects;
  };

  /// For each attribute, the key of its intersection with `extent`, if that is frequent and a
  /// proper subset.
  std::span<word> compute_intersection_keys(index_span extent) {
    const index_lists& rows = table_->rows();
    const std::size_t cross_count =
        extent.size() * rows.items.size() / std::max<std::size_t>(rows.size(), 1);
    const std::span<const extent_word> words = to_extent_words(extent);
    if (!table_->shares_bits() && 2 * words.size() * totals_.size() < cross_count) {
      dispatch(instructions_, [&](auto tag) { accumulate_by_columns(tag, words); });
    } else {
      accumulate_by_rows(extent);
    }

    word* const first = ensure_capacity(keys_, totals_.size());
    word* end = first;
    const auto append_key = [&, totals = totals_.data(),
                             min_support = min_support_](std::size_t rank) {
      const word_pair total = std::exchange(totals[rank], word_pair{});
      *end = total[0];
      end += static_cast<int>(total[1] >= min_support) & static_cast<int>(total[1] < extent.size());
    };
    if (cross_count >= totals_.size())
      for (std::size_t rank = 0; rank < totals_.size(); ++rank) append_key(rank);
    else
      for (const std::uint32_t object : extent)
        for (const std::uint32_t rank : rows[object]) append_key(rank);
    return {first, end};
  }

  std::span<const extent_word> to_extent_words(index_span extent) {
    extent_word* const first = ensure_capacity(words_, count_words(table_->rows().size()));
    extent_word* last = first;
    extent_word current{extent.empty() ? 0 : extent[0] / word_bits, 0};
    for (const std::size_t object : extent) {
      const word is_same = object / word_bits == current.word_index ? 1 : 0;
      last += 1 - is_same;
      *last = current = {object / word_bits,
                         (current.objects & (0 - is_same)) | make_bit(object % word_bits)};
    }
    return {first, extent.empty() ? first : last + 1};
  }

  void accumulate_by_rows(index_span extent) {
    word_pair* const totals = totals_.data();
    for (const std::uint32_t object : extent) {
      const word_pair key_and_count{index_->get_object_key(object), 1};
      for (const std::uint32_t rank : table_->rows()[object]) totals[rank] += key_and_count;
    }
  }

  template <class Tag>
  [[gnu::always_inline]] void accumulate_by_columns(Tag tag, std::span<const extent_word> words) {
    for (std::size_t rank = 0; rank < totals_.size(); ++rank) {
      const word* const column = table_->bits(rank);
      word key = 0;
      word count = 0;
      for (const auto [word_index, objects] : words) {
        key += index_->compute_word_key(word_index, column[word_index] & objects);
        count += popcount(tag, column[word_index] & objects);
      }
      totals_[rank] = word_pair{key, count};
    }
  }

  const ranked_table* table_;
  const extent_index* index_;
  index_span intent_sizes_;
  word min_support_;
  instruction_set instructions_;
  std::vector<word_pair> totals_;  ///< A key and a count by attribute; zero between calls.
  std::vector<extent_word> words_;
  std::vector<word> keys_;
  std::vector<word> sorted_;
};

}  // namespace conceptlearn::detail
