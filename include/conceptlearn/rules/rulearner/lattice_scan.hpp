// Finds each covering step's node as the paper does: by testing every node of a stored lattice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/lattice/lattice.hpp>
#include <conceptlearn/rules/rulearner/covering.hpp>

namespace conceptlearn::detail {

class lattice_scan {
 public:
  lattice_scan(const lattice& nodes, const dataset& data, const learn_options& options)
      : lattice_(&nodes), data_(&data), criteria_(data.schema().target(), options) {}

  /// Nothing for a node that is mixed, is too small, or has no uncovered row.
  [[nodiscard]] std::optional<code> label_node(node_id id, const bitset& uncovered) const {
    const bitset extent = lattice_->extent(id);
    const bitset uncovered_extent = extent & uncovered;
    if (lattice_->cover(id) < criteria_.get_min_support() || uncovered_extent.none())
      return std::nullopt;
    return find_label(criteria_.is_list() ? uncovered_extent : extent);
  }

  [[nodiscard]] std::size_t count_uncovered(node_id id, const bitset& uncovered) const {
    return (lattice_->extent(id) & uncovered).count();
  }

  [[nodiscard]] std::optional<labelled_node> find_best_node(const bitset& uncovered) const {
    std::optional<labelled_node> best;
    for (const node_id id : lattice_->nodes()) {
      const std::size_t support = lattice_->cover(id);
      if (best && support < best->uncovered_count) continue;
      const std::optional<code> label = label_node(id, uncovered);
      if (!label) continue;
      labelled_node node{{}, *label, count_uncovered(id, uncovered), support};
      for (const std::size_t feature : lattice_->intent(id))
        node.intent.push_back(static_cast<std::uint32_t>(feature));
      if (!best || node.is_better_than(*best)) best = std::move(node);
    }
    return best;
  }

  [[nodiscard]] node_id find_node_id(const labelled_node& node) const {
    bitset intent(lattice_->context().attribute_count());
    for (const std::uint32_t feature : node.intent) intent.insert(feature);
    return *lattice_->find(intent);  // NOLINT(bugprone-unchecked-optional-access)
  }

  [[nodiscard]] bitset compute_extent(const labelled_node& node) const {
    return lattice_->extent(find_node_id(node));
  }

 private:
  /// The majority class of `rows`, if it meets the criteria.
  [[nodiscard]] std::optional<code> find_label(const bitset& rows) const {
    std::vector<std::uint32_t> counts(data_->schema().classes().size());
    for (const std::size_t row : rows) ++counts[data_->labels()[row]];
    const auto label =
        static_cast<code>(std::max_element(counts.begin(), counts.end()) - counts.begin());
    if (!criteria_.allows_label(label) ||
        rows.count() - counts[label] > criteria_.get_max_negatives(counts[label]))
      return std::nullopt;
    return label;
  }

  const lattice* lattice_;
  const dataset* data_;
  labelling_criteria criteria_;
};

}  // namespace conceptlearn::detail
