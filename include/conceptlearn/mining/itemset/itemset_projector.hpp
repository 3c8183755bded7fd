// The conditional tables of lattice/search, with every frequent column and its exact support.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/search/dense_search.hpp>
#include <conceptlearn/lattice/search/projector.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

/// The cells are filled only if there is a candidate column.
struct itemset_table : node_table {
  /// The same columns with none excluded, so that it has the item of each.
  node_header all_columns;

  [[nodiscard]] index_span items() const { return {all_columns.attributes.data(), width}; }
};

class itemset_projector : public projector {
 public:
  itemset_projector(const context& source, traversal& state)
      : projector(state), source_(&source), state_(&state) {}

  /// The table of all the objects.
  void project_root(itemset_table& root) {
    node_header header;
    header.width = source_->attribute_count();
    header.attributes = list_indices(header.width);
    project({header, source_->rows(), list_indices(source_->object_count()), 0}, root);
    inherit_items(header, root);
  }

  /// As `project`, for the rows of one column of a table in either form.
  bool project_column(const itemset_table& parent, std::size_t column, std::size_t first_candidate,
                      itemset_table& child) {
    const bool has_table = parent.is_dense ? project_bits(parent, column, first_candidate, child)
                                           : project({parent.all_columns, parent.by_row,
                                                      parent.by_column[column], first_candidate},
                                                     child);
    if (has_table) inherit_items(parent.all_columns, child);
    return has_table;
  }

 private:
  bool project_bits(const itemset_table& parent, std::size_t column, std::size_t first_candidate,
                    itemset_table& child) {
    const stripe_parts parts = find_stripe_parts(parent, column, parts_);
    word* const first = ensure_capacity(frequent_keys_, parent.width);
    word* const last = state_->run([&](auto tag) {
      return append_frequent_columns(tag, parts, 0, parent.width, state_->min_support() - 1, first);
    });
    if (!select_columns(parent.all_columns, first_candidate, parent.support(column), {first, last},
                        child))
      return false;
    child.is_dense = true;
    if (child.candidate_count() > 0) fill_child_bits(*state_, parent, column, parts, child);
    return true;
  }

  static void inherit_items(const node_header& parent, itemset_table& child) {
    child.all_columns.width = child.width;
    std::uint32_t* const items = ensure_capacity(child.all_columns.attributes, child.width);
    for (std::size_t c = 0; c < child.width; ++c)
      items[c] = parent.attribute(get_key_column(child.column_keys[c]));
  }

  const context* source_;
  traversal* state_;
  std::vector<stripe_part> parts_;
  std::vector<word> frequent_keys_;
};

}  // namespace conceptlearn::detail
