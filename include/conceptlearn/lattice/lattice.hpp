// The stored concept (Galois) lattice, in the terms of Sahami's Rulearner paper (ECML 1995).
//
// Cost: the enumeration and order/cover_edges.hpp. A node takes about 50 bytes, and 4 more for each
// of its attributes and edges.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ranges>
#include <span>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/core/support_threshold.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/formal_concept.hpp>

namespace conceptlearn {

/// Nodes are numbered from 0, the top, by descending support: each comes after all those above it.
using node_id = std::uint32_t;

struct lattice_options {
  /// Leaves out the nodes of fewer objects, which makes an iceberg.
  support_threshold min_support = 0;
  /// More nodes than this are a `limit_error`.
  std::size_t max_nodes = 10'000'000;
  /// A stop is a `limit_error` too: a partial lattice has no valid edges.
  run_options run{};
};

/// "Above" is more general: fewer attributes, more objects. A node that an iceberg lacks is
/// nullopt. A lattice is immutable, so copies share their memory.
class lattice {
 public:
  explicit lattice(conceptlearn::context source, const lattice_options& options = {});

  [[nodiscard]] const conceptlearn::context& context() const { return context_; }
  [[nodiscard]] std::size_t min_support() const { return min_support_; }
  [[nodiscard]] std::size_t size() const { return supports_.size(); }
  [[nodiscard]] std::size_t edge_count() const;
  [[nodiscard]] std::ranges::iota_view<node_id, node_id> nodes() const {
    return {0, static_cast<node_id>(size())};
  }

  [[nodiscard]] formal_concept operator[](node_id node) const;
  [[nodiscard]] bitset intent(node_id node) const;
  [[nodiscard]] bitset extent(node_id node) const;
  /// The number of instances at or below a node: its support.
  [[nodiscard]] std::size_t cover(node_id node) const { return supports_[node]; }

  /// The nodes directly above, and directly below, in ascending order.
  [[nodiscard]] std::span<const node_id> parents(node_id node) const;
  [[nodiscard]] std::span<const node_id> children(node_id node) const;

  /// The most general node that has all these attributes.
  [[nodiscard]] std::optional<node_id> find(const bitset& attributes) const;

  [[nodiscard]] static constexpr node_id top() { return 0; }
  [[nodiscard]] std::optional<node_id> bottom() const;
  /// The lowest node that has the object.
  [[nodiscard]] std::optional<node_id> instance_node(std::size_t object) const;
  /// The highest node that has the attribute.
  [[nodiscard]] std::optional<node_id> feature_node(std::size_t attribute) const;

  /// The lowest node above both.
  [[nodiscard]] node_id join(node_id a, node_id b) const;
  /// The highest node below both.
  [[nodiscard]] std::optional<node_id> meet(node_id a, node_id b) const;

  /// The node and all above it, or all below it, in ascending order.
  [[nodiscard]] std::vector<node_id> upward_closure(node_id node) const;
  [[nodiscard]] std::vector<node_id> downward_closure(node_id node) const;

  /// The minimal sets of attributes whose closure is the node's intent, shortest first.
  [[nodiscard]] std::vector<bitset> minimal_generators(node_id node) const;

 private:
  struct storage;

  conceptlearn::context context_;
  std::size_t min_support_;
  std::shared_ptr<storage> storage_;
  index_span supports_;  ///< By node; a view of `storage_`.
};

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/lattice.hpp>
#endif
