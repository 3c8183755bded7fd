#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/lattice/lattice.hpp>
#include <conceptlearn/lattice/order/lattice_builder.hpp>

namespace conceptlearn {

namespace detail {

inline std::vector<node_id> find_reachable_nodes(node_id start, const index_lists& edges) {
  bitset visited(edges.size(), {start});
  for (std::vector<node_id> stack{start}; !stack.empty();) {
    const node_id node = stack.back();
    stack.pop_back();
    for (const node_id next : edges[node])
      if (!visited.contains(next)) {
        visited.insert(next);
        stack.push_back(next);
      }
  }
  return to_list(visited);
}

}  // namespace detail

struct lattice::storage : detail::lattice_parts {
  explicit storage(lattice_parts parts) : lattice_parts(std::move(parts)) {}

  [[nodiscard]] std::vector<std::uint32_t> list_attributes(node_id node) const {
    return ranks.to_attributes(get_intent(node));
  }

  /// Built on first use, which saves the memory when only children are needed.
  const index_lists& get_parents() {
    std::call_once(parents_flag_,
                   [this] { parents_ = detail::transpose_lists(children, children.size()); });
    return parents_;
  }

 private:
  std::once_flag parents_flag_;
  index_lists parents_;
};

CONCEPTLEARN_INLINE lattice::lattice(conceptlearn::context source, const lattice_options& options)
    : context_(std::move(source)),
      min_support_(options.min_support.to_count(context_.object_count())),
      storage_(std::make_shared<storage>(
          detail::lattice_builder(context_, {min_support_, options.max_nodes, options.run})
              .build())),
      supports_(storage_->supports) {}

CONCEPTLEARN_INLINE std::size_t lattice::edge_count() const {
  return storage_->children.items.size();
}

CONCEPTLEARN_INLINE formal_concept lattice::operator[](node_id node) const {
  return {context_, storage_->list_attributes(node), cover(node)};
}

CONCEPTLEARN_INLINE bitset lattice::intent(node_id node) const {
  return detail::to_bitset(storage_->list_attributes(node), context_.attribute_count());
}

CONCEPTLEARN_INLINE bitset lattice::extent(node_id node) const {
  return context_.extent_of(storage_->list_attributes(node));
}

CONCEPTLEARN_INLINE std::span<const node_id> lattice::parents(node_id node) const {
  return storage_->get_parents()[node];
}

CONCEPTLEARN_INLINE std::span<const node_id> lattice::children(node_id node) const {
  return storage_->children[node];
}

CONCEPTLEARN_INLINE std::optional<node_id> lattice::find(const bitset& attributes) const {
  const bitset objects = context_.extent_of(attributes);
  if (objects.count() < min_support_) return std::nullopt;
  return storage_->index.find_node(storage_->index.compute_key(objects));
}

CONCEPTLEARN_INLINE std::optional<node_id> lattice::bottom() const {
  return find(bitset::full(context_.attribute_count()));
}

CONCEPTLEARN_INLINE std::optional<node_id> lattice::instance_node(std::size_t object) const {
  return find(detail::to_bitset(context_.rows()[object], context_.attribute_count()));
}

CONCEPTLEARN_INLINE std::optional<node_id> lattice::feature_node(std::size_t attribute) const {
  return find(bitset(context_.attribute_count(), {attribute}));
}

CONCEPTLEARN_INLINE node_id lattice::join(node_id a, node_id b) const {
  return *find(intent(a) & intent(b));
}

CONCEPTLEARN_INLINE std::optional<node_id> lattice::meet(node_id a, node_id b) const {
  return find(intent(a) | intent(b));
}

CONCEPTLEARN_INLINE std::vector<node_id> lattice::upward_closure(node_id node) const {
  return detail::find_reachable_nodes(node, storage_->get_parents());
}

CONCEPTLEARN_INLINE std::vector<node_id> lattice::downward_closure(node_id node) const {
  return detail::find_reachable_nodes(node, storage_->children);
}

// They are the minimal hitting sets of the faces, the attributes that each parent lacks (Berge's
// algorithm).
CONCEPTLEARN_INLINE std::vector<bitset> lattice::minimal_generators(node_id node) const {
  const bitset node_intent = intent(node);
  std::vector<bitset> generators{bitset(node_intent.size())};
  for (const node_id parent : parents(node)) {
    const bitset face = node_intent - intent(parent);
    std::vector<bitset> hitting;
    std::vector<bitset> disjoint;
    for (bitset& generator : generators)
      ((generator & face).none() ? disjoint : hitting).push_back(std::move(generator));
    generators = hitting;
    for (bitset& candidate : disjoint)
      for (const std::size_t attribute : face) {
        candidate.insert(attribute);
        if (std::none_of(hitting.begin(), hitting.end(),
                         [&](const bitset& set) { return set.is_subset_of(candidate); }))
          generators.push_back(candidate);
        candidate.erase(attribute);
      }
  }
  detail::stable_sort(generators, {}, &bitset::count);
  return generators;
}

}  // namespace conceptlearn
