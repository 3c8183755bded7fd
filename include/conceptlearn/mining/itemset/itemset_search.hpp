// Depth-first search of the frequent itemsets, with LCM's hypercube decomposition (Uno, Kiyomi and
// Arimura 2004): a node stands for its prefix together with any subset of its perfect extensions.
//
// Guarantee: each frequent itemset belongs to one node. Memory is a table for each level.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/mining/itemset/itemset_projector.hpp>

namespace conceptlearn::detail {

/// The three lists are disjoint and unsorted, and their union is the closure of `prefix`.
struct itemset_node {
  index_span prefix;
  index_span perfect_extensions;
  index_span implied_items;  ///< The itemsets that add one of these belong to other nodes.
  std::size_t support;
  const itemset_table* table;   ///< Its columns are the other frequent extensions.
  const itemset_table* parent;  ///< Null at the root.
  std::size_t parent_column;
};

struct itemset_search_options {
  std::size_t min_support = 1;
  std::size_t max_prefix_size = SIZE_MAX;
  /// Skips the nodes with implied items, which leaves one node for each closed itemset.
  bool closed_only = false;
  instruction_set instructions = instruction_set::portable;
};

class itemset_search {
 public:
  /// Returns whether to search below the node.
  using node_visitor = function_ref<bool(const itemset_node&)>;

  itemset_search(const context& source, const itemset_search_options& options, node_visitor visit)
      : object_count_(source.object_count()),
        max_prefix_size_(options.max_prefix_size),
        visit_(visit),
        state_(options.min_support, options.instructions, ignore_batch),
        projector_(source, state_) {
    if (!options.closed_only) projector_.collect_shared_excluded(implied_items_);
  }

  void run() {
    if (object_count_ < state_.min_support()) return;
    per_depth<itemset_table> root;
    projector_.project_root(root);
    if (visit_({{}, state_.intent(), {}, object_count_, &root, nullptr, 0})) explore(root);
  }

 private:
  static constexpr auto ignore_batch = [](const concept_batch& /*batch*/) {};

  void explore(per_depth<itemset_table>& table) {
    if (prefix_.size() >= max_prefix_size_) return;
    per_depth<itemset_table>& child = table.get_next_level();
    const bool is_last_level = prefix_.size() + 1 == max_prefix_size_;
    const std::size_t implied_count = implied_items_.size();
    state_.branch(table.candidate_count(), [&](std::size_t i) {
      const std::size_t column = table.excluded_count + i;
      implied_items_.resize(implied_count);
      // With every column excluded, the projector only counts.
      if (!projector_.project_column(table, column, is_last_level ? table.width : column, child))
        return;
      const std::uint32_t item = table.attribute(column);
      std::vector<std::uint32_t>& shared = is_last_level ? implied_items_ : state_.intent();
      shared.erase(std::find(shared.begin(), shared.end(), item));
      prefix_.push_back(item);
      if (visit_({prefix_, state_.intent(), implied_items_, table.support(column), &child, &table,
                  column}))
        explore(child);
      prefix_.pop_back();
    });
  }

  std::size_t object_count_;
  std::size_t max_prefix_size_;
  node_visitor visit_;
  traversal state_;  ///< Its intent holds the perfect extensions.
  itemset_projector projector_;
  std::vector<std::uint32_t> prefix_;
  std::vector<std::uint32_t> implied_items_;
};

/// Lists the itemsets of a node that have from `min_size` to `max_size` items.
class hypercube_expander {
 public:
  /// `items` holds each itemset, in ascending order, during its visit.
  hypercube_expander(std::vector<std::uint32_t>& items, std::size_t min_size, std::size_t max_size)
      : items_(&items), min_size_(min_size), max_size_(max_size) {}

  void expand(const itemset_node& node, function_ref<void()> visit) {
    items_->clear();
    for (const std::uint32_t item : node.prefix) insert_item(item);
    add_subsets(node.perfect_extensions, visit);
  }

 private:
  std::ptrdiff_t insert_item(std::uint32_t item) {
    std::vector<std::uint32_t>& items = *items_;
    std::size_t index = items.size();
    for (items.push_back(item); index > 0 && items[index - 1] > item; --index)
      items[index] = items[index - 1];
    items[index] = item;
    return static_cast<std::ptrdiff_t>(index);
  }

  void add_subsets(index_span extensions, function_ref<void()> visit) {
    if (items_->size() + extensions.size() < min_size_) return;
    if (items_->size() >= min_size_) visit();
    if (items_->size() >= max_size_) return;
    for (std::size_t i = 0; i < extensions.size(); ++i) {
      const std::ptrdiff_t index = insert_item(extensions[i]);
      add_subsets(extensions.first(i), visit);
      items_->erase(items_->begin() + index);
    }
  }

  std::vector<std::uint32_t>* items_;
  std::size_t min_size_;
  std::size_t max_size_;
};

}  // namespace conceptlearn::detail
