// The search of a sparse table, kept as a list of columns for each row.
#pragma once

#include <cstddef>

#include <conceptlearn/lattice/search/dense_search.hpp>
#include <conceptlearn/lattice/search/projector.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

class sparse_search {
 public:
  explicit sparse_search(traversal& state) : traversal_(&state), dense_(state), projector_(state) {}

  /// Reports the concepts below the table's concept.
  void explore(const node_table& table) { explore(table, scratch_); }

 private:
  void explore(const node_table& table, per_depth<node_table>& child) {
    if (table.is_dense) {
      dense_.explore(table);
      return;
    }
    traversal_->branch(table.candidate_count(), [&](std::size_t i) {
      const std::size_t column = table.excluded_count + i;
      if (!projector_.project({table, table.by_row, table.by_column[column], column}, child))
        return;
      traversal_->report_intent(child.row_count);
      if (child.is_dense) dense_.prune(child);
      explore(child, child.get_next_level());
    });
  }

  traversal* traversal_;
  dense_search dense_;
  projector projector_;
  per_depth<node_table> scratch_;
};

}  // namespace conceptlearn::detail
