// Makes a node's table from some rows of a table that is kept as lists.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/simd/rank_sort.hpp>
#include <conceptlearn/lattice/index_lists.hpp>
#include <conceptlearn/lattice/search/table.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

/// Whether the table takes no more memory as bits than as 32-bit indices.
constexpr bool is_dense_table(std::size_t cross_count, std::size_t rows, std::size_t columns) {
  return cross_count * 32 >= rows * columns;
}

/// A node's table in whichever form suits it.
struct node_table : bit_table {
  bool is_dense = true;
  std::size_t cross_count = 0;
  index_lists by_row;
  index_lists by_column;
};

enum class table_form : std::uint8_t { either, bits };

class projector {
 public:
  explicit projector(traversal& state, table_form form = table_form::either)
      : traversal_(&state), form_(form) {}

  /// From now on `project` appends to `attributes` the excluded ones that all the rows share, in
  /// place of failing. The parent's header must then have an attribute for every column.
  void collect_shared_excluded(std::vector<std::uint32_t>& attributes) {
    shared_excluded_ = &attributes;
  }

  /// Some rows of a parent, and the first of its columns that is not excluded.
  struct selection {
    const node_header& parent;
    const index_lists& lists;
    index_span rows;
    std::size_t first_candidate;
  };

  /// Adds what the rows share to the intent. Returns false, with no table, if any of it is
  /// excluded.
  bool project(const selection& source, node_table& child) {
    return source.rows.size() <= word_bits ? project_short(source, child)
                                           : project_tall(source, child);
  }

  /// Makes the child's header from the keys of the parent's columns that are frequent in
  /// `row_count` rows. Changes the intent and returns as `project` does.
  bool select_columns(const node_header& parent, std::size_t first_candidate, std::size_t row_count,
                      std::span<const word> frequent, node_table& child) {
    word* const excluded = ensure_capacity(child.column_keys, frequent.size());
    word* const candidates = ensure_capacity(candidates_, frequent.size());
    std::size_t excluded_count = 0;
    std::size_t candidate_count = 0;
    std::size_t cross_count = 0;
    for (const word column : frequent) {
      const std::size_t is_excluded = get_key_column(column) < first_candidate ? 1 : 0;
      if (get_key_support(column) == row_count) {
        auto* const shared = is_excluded != 0 ? shared_excluded_ : &traversal_->intent();
        if (shared == nullptr) return false;
        shared->push_back(parent.attribute(get_key_column(column)));
        continue;
      }
      cross_count += get_key_support(column);
      excluded[excluded_count] = candidates[candidate_count] = column;
      excluded_count += is_excluded;
      candidate_count += 1 - is_excluded;
    }
    rank_sort(traversal_->instructions(), {candidates, candidate_count}, excluded + excluded_count);
    child.row_count = row_count;
    child.excluded_count = excluded_count;
    child.width = excluded_count + candidate_count;
    child.cross_count = cross_count;
    child.is_dense = form_ == table_form::bits || child.row_count <= word_bits ||
                     candidate_count == 0 ||
                     is_dense_table(cross_count, child.row_count, child.width);
    child.inherit_attributes(parent);
    return true;
  }

 private:
  /// One pass makes each column a word.
  bool project_short(const selection& source, node_table& child) {
    word* const columns = ensure_capacity(columns_, source.parent.width);
    std::uint32_t* const first = ensure_capacity(occurring_, source.parent.width);
    std::uint32_t* last = first;
    for (std::size_t r = 0; r < source.rows.size(); ++r)
      for (const std::uint32_t c : source.lists[source.rows[r]]) {
        *last = c;
        last += columns[c] == 0 ? 1 : 0;
        columns[c] |= make_bit(r);
      }
    const index_span occurring(first, last);
    const std::span<const word> frequent = traversal_->run([&](auto tag) {
      return select_frequent_columns(occurring,
                                     [=](std::uint32_t c) { return popcount(tag, columns[c]); });
    });
    const bool is_canonical =
        select_columns(source.parent, source.first_candidate, source.rows.size(), frequent, child);
    if (is_canonical) {
      child.allocate();
      for (std::size_t c = 0; c < child.width; ++c)
        child.stripe(0)[c] = columns[get_key_column(child.column_keys[c])];
    }
    for (const std::uint32_t c : occurring) columns[c] = 0;
    return is_canonical;
  }

  /// One pass counts, and another copies the frequent columns.
  bool project_tall(const selection& source, node_table& child) {
    std::uint32_t* const counts = ensure_capacity(counts_, source.parent.width);
    const index_span occurring = count_columns(source);
    const bool is_canonical = select_columns(
        source.parent, source.first_candidate, source.rows.size(),
        select_frequent_columns(occurring, [=](std::uint32_t c) { return word{counts[c]}; }),
        child);
    if (is_canonical && child.candidate_count() > 0) {
      // The counts become the child's column indices; dropped columns map to the padding.
      for (const std::uint32_t c : occurring)
        counts[c] = static_cast<std::uint32_t>(child.width + c % lane_padding);
      for (std::uint32_t c = 0; c < child.width; ++c)
        counts[get_key_column(child.column_keys[c])] = c;
      child.is_dense ? fill_bits(source, counts, child) : fill_lists(source, counts, child);
    }
    for (const std::uint32_t c : occurring) counts[c] = 0;
    return is_canonical;
  }

  /// Returns the columns that occur.
  index_span count_columns(const selection& source) {
    std::uint32_t* const counts = counts_.data();
    std::uint32_t* const first = ensure_capacity(occurring_, source.parent.width);
    std::uint32_t* last = first;
    for (std::size_t r = 0; r < source.rows.size(); ++r) {
      if (constexpr std::size_t prefetch_distance = 8; r + prefetch_distance < source.rows.size())
        __builtin_prefetch(source.lists[source.rows[r + prefetch_distance]].data());
      for (const std::uint32_t c : source.lists[source.rows[r]]) {
        *last = c;
        last += counts[c]++ == 0 ? 1 : 0;
      }
    }
    return {first, last};
  }

  /// Returns the keys of the frequent ones among `columns`.
  std::span<const word> select_frequent_columns(index_span columns,
                                                std::invocable<std::uint32_t> auto get_support) {
    word* const first = ensure_capacity(frequent_, columns.size());
    word* last = first;
    const std::size_t min_support = traversal_->min_support();
    for (const std::uint32_t c : columns) {
      const word support = get_support(c);
      *last = make_column_key(support, c);
      last += support >= min_support ? 1 : 0;
    }
    return {first, last};
  }

  static void fill_bits(const selection& source, const std::uint32_t* child_columns,
                        node_table& child) {
    child.allocate();
    for (std::size_t r = 0; r < source.rows.size(); ++r) {
      word* const stripe = child.stripe(r / word_bits);
      if (r % word_bits == 0) std::fill_n(stripe, child.width, 0);
      for (const std::uint32_t c : source.lists[source.rows[r]])
        stripe[child_columns[c]] |= make_bit(r % word_bits);
    }
  }

  static void fill_lists(const selection& source, const std::uint32_t* child_columns,
                         node_table& child) {
    const std::size_t width = child.width;
    // `next[c]` moves from the start of column c to its end, which is the start of the next.
    child.by_column.starts.assign(width + 2, 0);
    std::size_t* const next = &child.by_column.starts[1];
    for (std::size_t c = 0; c < width; ++c) next[c + 1] = next[c] + child.support(c);
    std::uint32_t* const column_items = ensure_capacity(child.by_column.items, child.cross_count);
    std::uint32_t* const items = ensure_capacity(child.by_row.items, child.cross_count);
    child.by_row.starts.resize(child.row_count + 1);
    std::size_t size = 0;
    for (std::uint32_t r = 0; r < source.rows.size(); ++r) {
      const std::size_t start = size;
      for (const std::uint32_t c : source.lists[source.rows[r]]) {
        items[size] = child_columns[c];
        size += items[size] < width ? 1U : 0U;
      }
      for (std::size_t i = start; i < size; ++i) column_items[next[items[i]]++] = r;
      child.by_row.starts[r + 1] = size;
    }
  }

  traversal* traversal_;
  table_form form_;
  std::vector<std::uint32_t>* shared_excluded_ = nullptr;
  std::vector<word> columns_;          ///< By the parent's column; all zero between calls.
  std::vector<std::uint32_t> counts_;  ///< Likewise.
  std::vector<std::uint32_t> occurring_;
  std::vector<word> frequent_;
  std::vector<word> candidates_;
};

}  // namespace conceptlearn::detail
