// Positions for a lattice that is too wide for a page. Graphviz puts each level on one row, however
// long; this wraps a level into rows, as text wraps into lines.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/io/diagram/node_label.hpp>
#include <conceptlearn/lattice/lattice.hpp>

namespace conceptlearn::detail {

/// The nodes by the length of their longest path from the top.
inline index_lists group_by_level(const lattice& nodes) {
  index_lists levels_by_node;
  std::uint32_t level_count = 0;
  for (const node_id node : nodes.nodes()) {
    std::uint32_t level = 0;
    for (const node_id parent : nodes.parents(node))
      level = std::max(level, levels_by_node.items[parent] + 1);
    levels_by_node.items.push_back(level);
    levels_by_node.end_list();
    level_count = std::max(level_count, level + 1);
  }
  return transpose_lists(levels_by_node, level_count);
}

/// Lengths are in points, and estimated for labels in 11-point Helvetica.
class page_layout {
 public:
  struct position {
    double x = 0;
    double y = 0;
  };

  /// Shrunk to a sheet of A4 or letter paper, a diagram this wide keeps 7-point text.
  static constexpr double page_width = 850;

  page_layout(const lattice& nodes, std::span<const node_label> labels)
      : nodes_(&nodes), labels_(labels), levels_(group_by_level(nodes)), positions_(nodes.size()) {}

  /// Whether each level fits on one row of a page.
  [[nodiscard]] bool fits_unwrapped() const {
    for (std::size_t level = 0; level < levels_.size(); ++level)
      if (measure_row(levels_[level]) > page_width) return false;
    return true;
  }

  /// The nodes' centres. Every node is above its children.
  [[nodiscard]] std::vector<position> compute_positions() {
    double area = 0;
    for (const node_id node : nodes_->nodes())
      area += get_width(node) * (get_height(node) + row_gap);
    const double row_width = std::max(page_width, std::sqrt(area / page_aspect_ratio));
    for (std::size_t sweep = 0; sweep < sweep_count; ++sweep) {
      double top = 0;
      for (std::size_t level = 0; level < levels_.size(); ++level)
        top = place_level(levels_[level], top, row_width) - level_gap;
    }
    return positions_;
  }

 private:
  static constexpr double character_width = 6;
  static constexpr double line_height = 12;
  static constexpr double padding = 12;
  static constexpr double node_gap = 10;
  static constexpr double row_gap = 14;
  static constexpr double level_gap = 36;
  static constexpr double page_aspect_ratio = 1.1;  // A page's, less the gaps between levels.
  static constexpr std::size_t sweep_count = 8;     // The order seldom changes after that.

  /// With the gap beside it.
  [[nodiscard]] double get_width(node_id node) const {
    return character_width * static_cast<double>(labels_[node].width()) + padding + node_gap;
  }
  [[nodiscard]] double get_height(node_id node) const {
    return line_height * static_cast<double>(labels_[node].line_count()) + padding;
  }

  [[nodiscard]] double measure_row(index_span row) const {
    double width = 0;
    for (const node_id node : row) width += get_width(node);
    return width;
  }

  /// The mean position of a node's neighbours; ordering by it shortens the edges (Sugiyama 1981).
  [[nodiscard]] double compute_barycenter(node_id node) const {
    double sum = 0;
    for (const node_id parent : nodes_->parents(node)) sum += positions_[parent].x;
    for (const node_id child : nodes_->children(node)) sum += positions_[child].x;
    const std::size_t count = nodes_->parents(node).size() + nodes_->children(node).size();
    return sum / static_cast<double>(std::max<std::size_t>(count, 1));
  }

  /// Returns the level's bottom. Nodes with the most children go to the last row, where their edges
  /// cross no other node of the level.
  double place_level(index_span level, double top, double row_width) {
    std::vector<node_id> order(level.data(), level.data() + level.size());
    detail::stable_sort(order, [this](node_id a, node_id b) {
      return nodes_->children(a).size() < nodes_->children(b).size();
    });
    for (std::span<node_id> rest = order; !rest.empty();) {
      const double rest_width = measure_row(rest);
      const double balanced_width = rest_width / std::ceil(rest_width / row_width);
      std::size_t size = 0;
      for (double width = 0;
           size < rest.size() && (size == 0 || width + get_width(rest[size]) / 2 < balanced_width);)
        width += get_width(rest[size++]);
      top = place_row(rest.first(size), top, row_width) - row_gap;
      rest = rest.subspan(size);
    }
    return top;
  }

  /// Returns the row's bottom.
  double place_row(std::span<node_id> row, double top, double row_width) {
    detail::stable_sort(row, [this](node_id a, node_id b) {
      return compute_barycenter(a) < compute_barycenter(b);
    });
    double height = 0;
    for (const node_id node : row) height = std::max(height, get_height(node));
    const double gap = (row_width - measure_row(row)) / static_cast<double>(row.size());
    double left = -row_width / 2;
    for (const node_id node : row) {
      positions_[node] = {left + (get_width(node) + gap) / 2, top - height / 2};
      left += get_width(node) + gap;
    }
    return top - height;
  }

  const lattice* nodes_;
  std::span<const node_label> labels_;
  index_lists levels_;
  std::vector<position> positions_;
};

}  // namespace conceptlearn::detail
