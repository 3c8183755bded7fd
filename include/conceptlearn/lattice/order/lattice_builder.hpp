// Stores the concepts that the enumeration finds, numbers them, and links them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/lattice/order/attribute_ranks.hpp>
#include <conceptlearn/lattice/order/cover_edges.hpp>
#include <conceptlearn/lattice/order/extent_index.hpp>
#include <conceptlearn/lattice/search/transposition.hpp>

namespace conceptlearn::detail {

/// Nodes are numbered by descending support, and then in the lexicographic order of their ranks.
struct lattice_parts {
  attribute_ranks ranks;
  index_lists intents{};                        ///< As ranks, in the order found.
  std::vector<std::uint32_t> intent_indices{};  ///< By node, its index in `intents`.
  std::vector<std::uint32_t> supports{};        ///< By node.
  extent_index index{};
  index_lists children{};

  [[nodiscard]] index_span get_intent(std::size_t node) const {
    return intents[intent_indices[node]];
  }
};

class lattice_builder {
 public:
  lattice_builder(const context& source, enumeration_options options)
      : source_(&source),
        options_(std::move(options)),
        parts_{.ranks =
                   attribute_ranks(source, options_.min_support.to_count(source.object_count()))},
        table_(parts_.ranks.to_ranks(source.rows()), parts_.ranks.size()),
        pool_(options_.run.threads) {
    options_.max_concepts =
        std::min<std::size_t>(options_.max_concepts, std::numeric_limits<std::int32_t>::max());
  }

  [[nodiscard]] lattice_parts build() && {
    number_nodes(collect_concepts());
    parts_.index = index_nodes(node_side::extent);
    parts_.children = find_children();
    return std::move(parts_);
  }

 private:
  /// Nodes for each task: enough for the cursor to reuse its prefixes.
  static constexpr std::size_t chunk_size = 2048;
  static constexpr std::uint32_t no_node = hash_table::not_found;

  enum class node_side : std::uint8_t { extent, intent };

  static void check_complete(bool is_complete) {
    if (!is_complete)
      throw limit_error(diagnostic_code::stopped, "the lattice was stopped before it was complete");
  }

  /// Returns the supports. Counting first rejects a lattice above the limit before it takes memory.
  std::vector<std::uint32_t> collect_concepts() {
    const auto [count, is_counted] = count_concepts_in_parallel(*source_, options_, "max_nodes");
    check_complete(is_counted);
    std::vector<std::uint32_t> supports;
    supports.reserve(count);
    parts_.intents.starts.reserve(count + 1);
    std::vector<std::uint32_t> intent;
    const auto store_batch = [&](const concept_batch& batch) {
      for (std::size_t i = 0; i < batch.extents.size(); ++i) {
        batch.compute_intent(i, intent);
        parts_.ranks.append_ranks(intent, parts_.intents);
        supports.push_back(static_cast<std::uint32_t>(batch.compute_support(i)));
      }
      return flow::proceed;
    };
    check_complete(for_each_concept_batch(*source_, options_, store_batch));
    return supports;
  }

  /// The indices of the intents, in lexicographic order. Most pairs differ in the first few ranks,
  /// which make a key for the radix sort.
  [[nodiscard]] std::vector<std::uint32_t> sort_intents() const {
    const index_lists& intents = parts_.intents;
    const auto rank_bits = static_cast<std::size_t>(std::bit_width(parts_.ranks.size() | 1U));
    std::vector<keyed_index> prefixes(intents.size());
    for (std::uint32_t index = 0; index < prefixes.size(); ++index) {
      const index_span intent = intents[index];
      prefixes[index].index = index;
      for (std::size_t i = 0; i < std::min(intent.size(), word_bits / rank_bits); ++i)
        prefixes[index].key |= word{intent[i] + 1} << (word_bits - (i + 1) * rank_bits);
    }
    sort_by_key(prefixes);
    const auto is_less = [&](std::uint32_t a, std::uint32_t b) {
      const index_span left = intents[a];
      const index_span right = intents[b];
      return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end());
    };
    std::vector<std::uint32_t> order(prefixes.size());
    for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
      for (; last < order.size() && prefixes[last].key == prefixes[first].key; ++last)
        order[last] = prefixes[last].index;
      if (last - first > 1)
        detail::stable_sort(std::span(order).subspan(first, last - first), is_less);
    }
    return order;
  }

  void number_nodes(const std::vector<std::uint32_t>& supports) {
    const std::size_t object_count = source_->object_count();
    // By the number of objects that a node lacks.
    std::vector<std::uint32_t> next_node(object_count + 2);
    for (const std::uint32_t support : supports) ++next_node[object_count - support + 1];
    std::partial_sum(next_node.begin(), next_node.end(), next_node.begin());
    node_order_ = sort_intents();
    parts_.intent_indices.resize(supports.size());
    parts_.supports.resize(supports.size());
    for (std::uint32_t& node : node_order_) {
      const std::uint32_t intent_index = node;
      node = next_node[object_count - supports[intent_index]]++;
      parts_.intent_indices[node] = intent_index;
      parts_.supports[node] = supports[intent_index];
    }
  }

  [[nodiscard]] std::size_t chunk_count() const {
    return (node_order_.size() + chunk_size - 1) / chunk_size;
  }
  [[nodiscard]] index_span get_chunk_nodes(std::size_t chunk) const {
    return index_span(node_order_)
        .subspan(chunk * chunk_size, std::min(chunk_size, node_order_.size() - chunk * chunk_size));
  }

  /// Calls `visit(node, members, chunk, worker)` for all the nodes, a chunk of `node_order_` at a
  /// time. `members` is the node's extent or intent.
  void for_each_node(
      node_side side,
      function_ref<void(std::uint32_t, index_span, std::size_t, std::size_t)> visit) {
    std::vector<extent_cursor> cursors(std::min(pool_.size(), chunk_count()),
                                       extent_cursor(table_));
    std::mutex progress_mutex;
    pool_.run_parallel(chunk_count(), [&](std::size_t chunk, std::size_t worker) {
      for (const std::uint32_t node : get_chunk_nodes(chunk)) {
        index_span members = parts_.get_intent(node);
        if (side == node_side::extent)
          members = cursors[worker].compute_extent(members, parts_.supports[node]);
        visit(node, members, chunk, worker);
      }
      const std::scoped_lock lock(progress_mutex);
      check_complete(options_.run.report_progress({"concepts", node_order_.size()}) ==
                     flow::proceed);
    });
  }

  extent_index index_nodes(node_side side) {
    extent_index index;
    for (bool is_indexed = false; !is_indexed;) {
      index.draw_factors(side == node_side::extent ? source_->object_count() : parts_.ranks.size());
      std::vector<word> keys(node_order_.size());
      for_each_node(side, [&](std::uint32_t node, index_span members, std::size_t /*chunk*/,
                              std::size_t /*worker*/) { keys[node] = index.compute_key(members); });
      is_indexed = index.assign(std::move(keys));
    }
    return index;
  }

  index_lists find_children() {
    const instruction_set instructions = options_.run.resolve_instruction_set();
    const auto size = static_cast<std::uint32_t>(node_order_.size());
    if (size > 0 && is_transpose_cheaper(table_.rows(), parts_.ranks.size())) {
      // An iceberg has all the nodes above each of its nodes, so it needs no support test here.
      const ranked_table transpose(table_.columns(), source_->object_count());
      const extent_index index = index_nodes(node_side::intent);
      const index_lists parents =
          link_nodes(node_side::intent, {transpose, index, parts_.supports, 0, instructions},
                     parts_.get_intent(0).empty() ? 0 : no_node);
      return transpose_lists(parents, size);
    }
    std::vector<std::uint32_t> intent_sizes(size);
    for (std::size_t node = 0; node < size; ++node)
      intent_sizes[node] = static_cast<std::uint32_t>(parts_.get_intent(node).size());
    const std::size_t min_support = options_.min_support.to_count(source_->object_count());
    return link_nodes(node_side::extent,
                      {table_, parts_.index, intent_sizes, min_support, instructions},
                      size > 0 && parts_.supports.back() == 0 ? size - 1 : no_node);
  }

  /// The nodes that can have a child: each of their attributes is in some longer intent. In an
  /// iceberg this rules out the deepest level, which is often the largest.
  [[nodiscard]] bitset find_possible_parents() const {
    std::vector<std::size_t> max_sizes(parts_.ranks.size());
    for (std::size_t i = 0; i < parts_.intents.size(); ++i)
      for (const std::uint32_t rank : parts_.intents[i])
        max_sizes[rank] = std::max(max_sizes[rank], parts_.intents[i].size());
    bitset parents = bitset::full(node_order_.size());
    for (std::size_t node = 0; node < node_order_.size(); ++node)
      for (const index_span intent = parts_.get_intent(node); const std::uint32_t rank : intent)
        if (max_sizes[rank] == intent.size()) parents.erase(node);
    return parents;
  }

  /// By node, the adjacent nodes with fewer members on `side`. `empty_node` has none, and `finder`
  /// does not find it.
  index_lists link_nodes(node_side side, const cover_finder& finder, std::uint32_t empty_node) {
    std::vector<cover_finder> finders(std::min(pool_.size(), chunk_count()), finder);
    std::vector<std::vector<std::uint32_t>> chunk_edges(chunk_count());
    const bool is_iceberg = side == node_side::extent && empty_node == no_node;
    const bitset parents = is_iceberg ? find_possible_parents() : bitset::full(node_order_.size());
    index_lists edges;
    edges.starts.resize(node_order_.size() + 1);
    for_each_node(
        side, [&](std::uint32_t node, index_span members, std::size_t chunk, std::size_t worker) {
          if (!parents.contains(node)) return;
          const std::size_t old_size = chunk_edges[chunk].size();
          finders[worker].append_children(node, members, chunk_edges[chunk]);
          if (chunk_edges[chunk].size() == old_size && !members.empty() && empty_node != no_node)
            chunk_edges[chunk].push_back(empty_node);
          edges.starts[node + 1] = chunk_edges[chunk].size() - old_size;
        });

    std::partial_sum(edges.starts.begin(), edges.starts.end(), edges.starts.begin());
    edges.items.resize(edges.starts.back());
    for (std::size_t chunk = 0; chunk < chunk_edges.size(); ++chunk) {
      const std::uint32_t* next = chunk_edges[chunk].data();
      for (const std::uint32_t node : get_chunk_nodes(chunk)) {
        std::copy_n(next, edges[node].size(), edges.items.data() + edges.starts[node]);
        next += edges[node].size();
      }
    }
    return edges;
  }

  const context* source_;
  enumeration_options options_;
  lattice_parts parts_;
  ranked_table table_;
  thread_pool pool_;
  std::vector<std::uint32_t> node_order_;  ///< The nodes, in the order of their intents.
};

}  // namespace conceptlearn::detail
