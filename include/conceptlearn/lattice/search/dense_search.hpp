// The search of a table of any size that is dense enough to keep as bits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/simd/rank_sort.hpp>
#include <conceptlearn/lattice/search/dense_kernels.hpp>
#include <conceptlearn/lattice/search/narrow_search.hpp>
#include <conceptlearn/lattice/search/short_search.hpp>
#include <conceptlearn/lattice/search/table.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

/// The stripes in which the column has rows, stored in `buffer`.
inline stripe_parts find_stripe_parts(const bit_table& table, std::size_t column,
                                      std::vector<stripe_part>& buffer) {
  const std::size_t stripe_count = table.stripe_count();
  const std::size_t stride = table.stride;
  stripe_part* const first = ensure_capacity(buffer, stripe_count);
  stripe_part* end = first;
  const word* stripe = table.stripe(0);
  for (std::size_t s = 0; s < stripe_count; ++s, stripe += stride) {
    const word rows = stripe[column];
    *end = {stripe, rows};
    end += rows != 0 ? 1 : 0;
  }
  return {first, end};
}

/// Copies the rows of `column`, which are `parts`, to the columns in the child's header.
inline void fill_child_bits(const traversal& state, const bit_table& table, std::size_t column,
                            stripe_parts parts, bit_table& child) {
  // Packing pays if it removes a quarter of the stripes.
  const bool should_pack =
      table.is_weighted() || 4 * count_words(table.support(column)) <= 3 * parts.size();
  child.row_count = should_pack ? table.support(column) : parts.size() * word_bits;
  child.allocate();
  if (should_pack)
    state.run([&](auto tag) { pack_rows(tag, parts, child); });
  else
    copy_rows(parts, child);
}

class dense_search {
 public:
  explicit dense_search(traversal& state) : traversal_(&state), short_(state), narrow_(state) {}

  /// Reports the concepts below the table's concept.
  void explore(const bit_table& table) { explore(table, scratch_); }

  /// Drops the candidate columns that an excluded one includes: no descendant has them. A table of
  /// one stripe is left to `short_search`, which does the same.
  void prune(bit_table& table) {
    if (table.stripe_count() == 1 || table.excluded_count == 0) return;
    std::uint32_t* const kept = ensure_capacity(kept_, table.width);
    const std::size_t first = table.excluded_count;
    const std::size_t width = traversal_->run([&](auto tag) {
      std::size_t count = first;
      for (std::size_t c = first; c < table.width; ++c) {
        kept[count] = static_cast<std::uint32_t>(c);
        count += has_superset_column(tag, table, c, 0, first) ? 0U : 1U;
      }
      return count;
    });
    if (width == table.width) return;
    table.width = width;
    const auto compact_columns = [=](word* by_column) {
      for (std::size_t c = first; c < width; ++c) by_column[c] = by_column[kept[c]];
    };
    compact_columns(table.column_keys.data());
    for (std::size_t s = 0; s < table.stripe_count(); ++s) compact_columns(table.stripe(s));
    for (std::size_t c = first; c < width; ++c)
      table.attributes[c - first] = table.attribute(kept[c]);
  }

 private:
  void explore(const bit_table& table, per_depth<bit_table>& child) {
    if (table.candidate_count() == 0) return;
    if (table.stripe_count() == 1) {
      short_.explore({.columns = {table.stripe(0), table.width},
                      .attributes = {table.attributes.data(), table.candidate_count()},
                      .weights = table.is_weighted()
                                     ? std::span(table.weights).first(table.row_count)
                                     : std::span<const word>()});
    } else if (!should_merge_rows(table) || !narrow_.try_explore(table)) {
      traversal_->branch(table.candidate_count(), [&](std::size_t i) {
        if (!descend(table, table.excluded_count + i, child)) return;
        prune(child);
        explore(child, child.get_next_level());
      });
    }
  }

  /// Merging costs far more for each row than a step here does, so it needs many steps ahead. Those
  /// are estimated from the most frequent columns, assuming independence.
  [[nodiscard]] bool should_merge_rows(const bit_table& table) const {
    constexpr std::size_t step_count = 4;
    if (table.candidate_count() > word_bits || table.candidate_count() <= step_count + 1)
      return false;
    std::size_t estimated_rows = table.row_count;
    for (std::size_t c = table.width - step_count; c < table.width; ++c)
      estimated_rows = estimated_rows * table.support(c) / table.row_count;
    return estimated_rows >= std::max(get_min_row_count(table), word_bits / 2);
  }

  /// The minimum number of rows of a frequent column; 1 if rows have weights.
  [[nodiscard]] std::size_t get_min_row_count(const bit_table& table) const {
    return table.is_weighted() ? 1 : traversal_->min_support();
  }

  /// Reports the concept that adds this column, and makes its table if it may have children.
  bool descend(const bit_table& table, std::size_t column, bit_table& child) {
    const word support =
        table.is_weighted() ? sum_weights(table, column, column) : table.support(column);
    if (support < traversal_->min_support() || equals_earlier_column(table, column)) return false;
    const stripe_parts parts = find_stripe_parts(table, column, parts_);
    const std::span<const word> candidates = extend_intent(table, column, parts);
    traversal_->report_intent(support);
    if (candidates.empty()) return false;

    word* const column_keys = ensure_capacity(child.column_keys, table.width);
    child.excluded_count = static_cast<std::size_t>(
        append_excluded_columns(parts, column, get_min_row_count(table), candidates, column_keys) -
        column_keys);
    child.width = child.excluded_count + candidates.size();
    rank_sort(traversal_->instructions(), candidates, column_keys + child.excluded_count);
    child.inherit_attributes(table);
    fill_child(table, column, parts, child);
    return true;
  }

  /// Adds the column and what it implies to the intent. Returns the later columns that stay
  /// candidates.
  std::span<const word> extend_intent(const bit_table& table, std::size_t column,
                                      stripe_parts parts) {
    word* const first = ensure_capacity(frequent_, table.width);
    word* last = first;
    traversal_->intent().push_back(table.attribute(column));
    for (const word key :
         std::span(first, append_columns_with_rows(parts, column + 1, table.width,
                                                   get_min_row_count(table), first))) {
      if (get_key_support(key) == table.support(column))
        traversal_->intent().push_back(table.attribute(get_key_column(key)));
      else if (get_key_support(key) >= traversal_->min_support() ||
               sum_weights(table, column, get_key_column(key)) >= traversal_->min_support())
        *last++ = key;
    }
    return {first, last};
  }

  void fill_child(const bit_table& table, std::size_t column, stripe_parts parts,
                  bit_table& child) const {
    fill_child_bits(*traversal_, table, column, parts, child);
    if (!table.is_weighted()) return;
    word* weights = ensure_capacity(child.weights, child.row_count);
    for_each_weight(table, column, column, [&](word weight) { *weights++ = weight; });
  }

  /// No excluded column includes it, after `prune`, and the candidates before it have no higher
  /// support.
  [[nodiscard]] bool equals_earlier_column(const bit_table& table, std::size_t column) const {
    std::size_t first_tie = column;
    while (first_tie > table.excluded_count &&
           table.support(first_tie - 1) == table.support(column))
      --first_tie;
    return first_tie != column && traversal_->run([&](auto tag) {
      return has_superset_column(tag, table, column, first_tie, column);
    });
  }

  /// Appends the columns before this one that could include an extent below its concept. All those
  /// extents are frequent, and all include the common rows: those that have every candidate. If
  /// there are any, a few of them reject far more columns, and faster, than counting does.
  word* append_excluded_columns(stripe_parts parts, std::size_t column, std::size_t min_row_count,
                                std::span<const word> candidates, word* out) const {
    constexpr std::size_t max_sample_count = 8;
    std::array<stripe_part, max_sample_count> common_rows{};
    std::size_t stripe_count = 0;
    word size = 0;
    for (std::size_t p = 0; p < parts.size() && stripe_count < max_sample_count; ++p) {
      word rows = parts[p].rows;
      for (std::size_t f = 0; f < candidates.size() && rows != 0; ++f)
        rows &= parts[p].columns[get_key_column(candidates[f])];
      common_rows[stripe_count] = {parts[p].columns, rows};
      stripe_count += rows != 0 ? 1 : 0;
      size += popcount(portable_tag{}, rows);
    }
    if (size < std::min(min_row_count, max_sample_count))
      return append_columns_with_rows(parts, 0, column, min_row_count, out);
    return append_columns_with_rows(std::span(common_rows).first(stripe_count), 0, column, size,
                                    out);
  }

  /// Appends the keys of the columns from `first` to `last` that have `min_row_count` of these
  /// rows.
  word* append_columns_with_rows(stripe_parts parts, std::size_t first, std::size_t last,
                                 std::size_t min_row_count, word* out) const {
    return traversal_->run([&](auto tag) {
      return append_frequent_columns(tag, parts, first, last, min_row_count - 1, out);
    });
  }

  traversal* traversal_;
  short_search short_;
  narrow_search narrow_;
  per_depth<bit_table> scratch_;
  std::vector<stripe_part> parts_;
  std::vector<word> frequent_;
  std::vector<std::uint32_t> kept_;
};

}  // namespace conceptlearn::detail
