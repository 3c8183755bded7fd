// The state of a branch-and-bound search for one class: row groups, levels and incumbents.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

#include <conceptlearn/core/simd/bit_kernels.hpp>
#include <conceptlearn/rules/rulearner/covering.hpp>

namespace conceptlearn::detail {

/// Only a set has covered rows, which count for a node's label but not for its score. If there are
/// `required_negative` rows, a node must contain one.
enum row_group : std::uint8_t {
  uncovered_positive,
  covered_positive,
  required_negative,
  uncovered_negative,
  covered_negative,
  row_group_count
};

template <class T>
using per_row_group = std::array<T, row_group_count>;
using row_group_counts = per_row_group<std::uint32_t>;

constexpr std::uint32_t count_positives(const row_group_counts& counts) {
  return counts[uncovered_positive] + counts[covered_positive];
}

constexpr std::uint32_t count_negatives(const row_group_counts& counts) {
  return counts[uncovered_negative] + counts[covered_negative];
}

/// An upper bound on the uncovered rows of any labelled node below a node with these counts.
inline std::uint32_t compute_upper_bound(const row_group_counts& counts,
                                         const labelling_criteria& criteria) {
  return counts[uncovered_positive] +
         std::min(counts[uncovered_negative], criteria.get_max_negatives(count_positives(counts)));
}

/// The best nodes so far, which tie for the most uncovered rows and the fewest features.
struct incumbent_nodes {
  std::size_t uncovered_count = 1;
  std::size_t feature_count = std::numeric_limits<std::size_t>::max();
  std::vector<labelled_node> nodes{};

  /// Whether a node within these bounds could tie with the incumbents or replace them.
  [[nodiscard]] bool is_reachable(std::size_t max_uncovered, std::size_t min_features) const {
    return max_uncovered > uncovered_count ||
           (max_uncovered == uncovered_count && min_features <= feature_count);
  }

  [[gnu::noinline]] void update(labelled_node node) {
    if (!is_reachable(node.uncovered_count, node.intent.size())) return;
    if (node.uncovered_count != uncovered_count || node.intent.size() != feature_count)
      nodes.clear();
    uncovered_count = node.uncovered_count;
    feature_count = node.intent.size();
    nodes.push_back(std::move(node));
  }
};

/// A feature that may be added to a node, and the child that results.
struct candidate_feature {
  static constexpr std::uint32_t no_branch = std::numeric_limits<std::uint32_t>::max() - 1;

  std::uint32_t feature = 0;
  std::uint32_t parent_column = 0;
  row_group_counts counts{};
  std::uint32_t upper_bound = 0;
  /// Its index in `search_level::branches`. A branch excludes the features of earlier branches.
  std::uint32_t branch_index = no_branch;
};

/// An expanded node: the table projected onto its rows and its candidates.
struct search_level {
  std::vector<candidate_feature> candidates;
  std::vector<std::uint32_t> branches;  ///< Indices into `candidates`, in search order.
  bit_columns columns{};                ///< One for each candidate.
  std::array<std::size_t, row_group_count + 1> first_words{};  ///< Of each group in a column.
  std::vector<word> storage;
  std::unique_ptr<search_level> next;  ///< Reused for each child in turn.
};

}  // namespace conceptlearn::detail
