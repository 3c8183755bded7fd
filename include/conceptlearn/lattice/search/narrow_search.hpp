// The search of a table of at most 64 columns whose rows repeat. A row is one word and a weight,
// and a set of columns is one word too.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <conceptlearn/core/simd/rank_sort.hpp>
#include <conceptlearn/core/simd/transpose.hpp>
#include <conceptlearn/lattice/search/short_search.hpp>
#include <conceptlearn/lattice/search/table.hpp>
#include <conceptlearn/lattice/search/table_merger.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>
#include <conceptlearn/lattice/search/weighted_rows.hpp>

namespace conceptlearn::detail {

class narrow_search {
 public:
  explicit narrow_search(traversal& state)
      : traversal_(&state), short_(state), table_merger_(state) {}

  /// Reports the concepts below the table's concept; or returns false, if its rows do not merge.
  bool try_explore(const bit_table& table) {
    const std::optional<weighted_rows> rows = table_merger_.merge_table(table, row_merger_);
    if (!rows) return false;
    attributes_ = table.attributes;
    const word candidates = make_low_mask(table.candidate_count());
    explore(*rows, candidates, ~candidates, scratch_);
    return true;
  }

 private:
  /// This many columns allow only 64 distinct rows.
  static constexpr std::size_t max_short_width = 6;

  using column_words = std::array<word, word_bits + lane_padding>;

  struct node : row_buffers {
    column_totals totals;
    column_words order{};  ///< The children's column keys, by ascending support.
  };

  void explore(weighted_rows rows, word candidates, word excluded, per_depth<node>& level) {
    if (rows.size > word_bits && popcount(portable_tag{}, candidates) <= max_short_width)
      rows = row_merger_.merge_rows(rows, candidates);
    if (rows.size <= word_bits) {
      explore_short(rows, candidates, excluded);
    } else {
      compute_column_totals(rows, candidates, level.totals);
      merge_and_explore(rows, find_viable_columns(candidates, excluded, level.totals), excluded,
                        level.totals, level);
    }
  }

  void merge_and_explore(weighted_rows rows, word candidates, word excluded,
                         const column_totals& totals, per_depth<node>& level) {
    if (candidates == 0) return;
    if (popcount(portable_tag{}, candidates) > 2) rows = row_merger_.merge_rows(rows, candidates);
    rows.size <= word_bits ? explore_short(rows, candidates, excluded)
                           : branch(rows, candidates, excluded, totals, level);
  }

  /// The candidates that are frequent, and that no excluded column includes.
  [[nodiscard]] word find_viable_columns(word candidates, word excluded,
                                         const column_totals& totals) const {
    word viable = 0;
    for (word rest = candidates; rest != 0; rest &= rest - 1) {
      const auto [shared, support] = totals[find_lowest_bit(rest)];
      viable |= (static_cast<word>(support >= traversal_->min_support()) &
                 static_cast<word>((shared & excluded) == 0))
                << find_lowest_bit(rest);
    }
    return viable;
  }

  /// The rarest third of the columns become children. The others form one more child, which adds no
  /// column, because the rows merge further without the rarest.
  void branch(weighted_rows rows, word candidates, word excluded, const column_totals& totals,
              per_depth<node>& level) {
    std::size_t width = 0;
    for (word rest = candidates; rest != 0; rest &= rest - 1)
      words_[width++] =
          make_column_key(totals[find_lowest_bit(rest)].support, find_lowest_bit(rest));
    rank_sort(traversal_->instructions(), std::span(words_).first(width), level.order.data());

    const std::size_t separate_count =
        width <= max_short_width ? width : std::min(width / 3, width - max_short_width);
    const weighted_rows child_rows = level.allocate_rows(rows.size);
    const auto select_child_rows = [&](word bits) {
      return traversal_->run(
          [&](auto tag) { return select_rows_with_bits(tag, bits, rows, child_rows); });
    };
    traversal_->branch(std::min(separate_count + 1, width), [&](std::size_t i) {
      word earlier = 0;
      for (std::size_t k = 0; k < i; ++k) earlier |= make_bit(get_key_column(level.order[k]));
      if (i == separate_count) {
        merge_and_explore(select_child_rows(0),
                          find_viable_columns(candidates & ~earlier, earlier, totals),
                          excluded | earlier, totals, level.get_next_level());
        return;
      }
      const std::size_t column = get_key_column(level.order[i]);
      const row_total total = totals[column];
      if ((total.shared & earlier) != 0) return;
      for (word rest = total.shared & candidates; rest != 0; rest &= rest - 1)
        traversal_->intent().push_back(attributes_[find_lowest_bit(rest)]);
      traversal_->report_intent(total.support);
      if (const word later = candidates & ~earlier & ~total.shared; later != 0)
        explore(select_child_rows(make_bit(column)), later, excluded | earlier,
                level.get_next_level());
    });
  }

  void explore_short(weighted_rows rows, word candidates, word excluded) {
    transpose_bits(traversal_->instructions(), {rows.bits, rows.size}, block_.data());
    const word used_columns = find_used_columns(rows);
    word* end = words_.data();
    std::size_t candidate_count = 0;
    for (word rest = excluded & used_columns; rest != 0; rest &= rest - 1)
      *end++ = block_[find_lowest_bit(rest)];
    for (word rest = candidates & used_columns; rest != 0; rest &= rest - 1) {
      *end++ = block_[find_lowest_bit(rest)];
      short_attributes_[candidate_count++] = attributes_[find_lowest_bit(rest)];
    }
    short_.explore({.columns = {words_.data(), end},
                    .attributes = {short_attributes_.data(), candidate_count},
                    .weights = {rows.weights, rows.size}});
  }

  traversal* traversal_;
  short_search short_;
  row_merger row_merger_;
  table_merger table_merger_;
  index_span attributes_;  ///< By bit, for the columns that were candidates at the start.
  per_depth<node> scratch_{};
  column_words words_{};
  column_words block_{};
  std::array<std::uint32_t, word_bits> short_attributes_{};
};

}  // namespace conceptlearn::detail
