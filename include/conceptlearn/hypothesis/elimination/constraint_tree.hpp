// Constraints as numbered nodes, so that candidate elimination need not be a template.
//
// A range is two constraints, its lower and its upper bound, and the bounds of each side form a
// chain. With n segments on the axis, node k of the lower bounds admits the segments from k on, and
// node k of the upper bounds admits all but the last k. Two roots are ?.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace conceptlearn::detail {

/// A tree of `upper_bounds` directly follows the `lower_bounds` of its attribute.
enum class tree_kind : std::uint8_t { values, lower_bounds, upper_bounds };

/// Node 0 is ?, and a parent comes before its children.
class constraint_tree {
 public:
  using node = std::uint32_t;
  static constexpr node root = 0;
  /// ϕ, which is below every node and is not one itself.
  static constexpr node bottom = std::numeric_limits<node>::max();

  explicit constraint_tree(tree_kind kind = tree_kind::values) : kind_(kind) {}

  node add_child(node parent) {
    parents_.push_back(parent);
    return size() - 1;
  }

  /// Declares that a query may have this node as its value.
  void add_query_node(node value) { query_nodes_.push_back(value); }

  [[nodiscard]] tree_kind kind() const { return kind_; }
  [[nodiscard]] node size() const { return static_cast<node>(parents_.size()); }
  [[nodiscard]] node parent(node child) const { return parents_[child]; }
  [[nodiscard]] std::span<const node> query_nodes() const { return query_nodes_; }

  [[nodiscard]] bool covers(node general, node specific) const {
    if (kind_ != tree_kind::values || specific == bottom) return general <= specific;
    while (specific > general) specific = parents_[specific];
    return specific == general;
  }

  /// Only `b` may be `bottom`.
  [[nodiscard]] node join(node a, node b) const {
    if (kind_ != tree_kind::values) return std::min(a, b);
    while (!covers(a, b)) a = parents_[a];
    return a;
  }

 private:
  tree_kind kind_;
  std::vector<node> parents_{root};
  std::vector<node> query_nodes_;
};

using tree_span = std::span<const constraint_tree>;

/// A hypothesis or an instance: a node of each tree. A missing cell is the root.
using node_row = std::vector<constraint_tree::node>;

inline bool covers_row(tree_span trees, const node_row& general, const node_row& specific) {
  for (std::size_t i = 0; i < trees.size(); ++i)
    if (!trees[i].covers(general[i], specific[i])) return false;
  return true;
}

inline bool covers_any_row(tree_span trees, const node_row& h, std::span<const node_row> rows) {
  return std::any_of(rows.begin(), rows.end(),
                     [&](const node_row& row) { return covers_row(trees, h, row); });
}

inline node_row join_rows(tree_span trees, node_row a, const node_row& b) {
  for (std::size_t i = 0; i < trees.size(); ++i) a[i] = trees[i].join(a[i], b[i]);
  return a;
}

/// A value outside its domain can be classified, but not learned from.
struct encoded_instance {
  node_row nodes;
  bool in_domain = true;
};

}  // namespace conceptlearn::detail
