// Extends one conjunction by one selector, in a pass over its rows for each column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <conceptlearn/mining/discovery/candidate_pool.hpp>
#include <conceptlearn/mining/discovery/contingency_table.hpp>

namespace conceptlearn::detail {

/// Offers `pool` the conjunction of `prefix`, which covers `rows`, with each selector of `columns`.
inline void offer_extensions(const selector_space& space, const search_target& target,
                             std::span<const selector_id> prefix, const bitset& rows,
                             std::span<const selector_column> columns, candidate_pool& pool) {
  for (const selector_column& column : columns) {
    std::vector<row_totals> table(count_slots(column));
    const std::span<const code> codes = column.codes();
    for (const std::size_t row : rows) table[to_slot(codes[row])] += target.rows()[row];
    accumulate_axis(table, column, 1);
    for (selector_id id = column.first_selector; id < column.end_selector; ++id)
      if (std::all_of(prefix.begin(), prefix.end(),
                      [&](selector_id other) { return space[id].is_compatible(space[other]); }))
        pool.offer(prefix, id, slot_difference(space[id], column).get_totals(table.data()));
  }
}

/// Adds the best selector to the one candidate of `pool`, for as long as that improves it.
inline void extend_greedily(const selector_space& space, const search_target& target,
                            const bitset& rows, std::size_t max_length, candidate_pool& pool) {
  for (std::vector<selector_id> prefix; !pool.candidates().empty();) {
    const std::vector<selector_id>& best = pool.candidates().front().selectors;
    if (best.size() == prefix.size() || best.size() >= max_length ||
        best.front() >= space.combinable_count())
      return;
    prefix = best;
    bitset cover = rows;
    for (const selector_id id : prefix) cover &= space.compute_cover(space[id]);
    pool.begin_length(prefix.size() + 1);
    offer_extensions(space, target, prefix, cover, space.columns(), pool);
  }
}

}  // namespace conceptlearn::detail
