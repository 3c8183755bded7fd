// Candidate elimination (Mitchell, Machine Learning, 1997, section 2.5) over trees of numbered
// nodes.
//
// Guarantee: S, G and the size are those of all consistent hypotheses, in any order of examples.
// Cost: learning keeps only S and the negatives. G is built on request from the final S, which
// avoids the exponential growth that early negatives cause; it and the size can still be
// exponential, and each has a budget.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/core/big_count.hpp>
#include <conceptlearn/core/config.hpp>
#include <conceptlearn/hypothesis/elimination/constraint_tree.hpp>

namespace conceptlearn::detail {

struct encoded_query {
  node_row nodes;
  bool is_exact = true;
};

/// Functions with a `max_` parameter throw `limit_error` past it.
class candidate_elimination {
 public:
  explicit candidate_elimination(std::vector<constraint_tree> trees) : trees_(std::move(trees)) {}

  /// S. Nothing until the first positive example.
  [[nodiscard]] const std::optional<node_row>& specific() const { return specific_; }

  /// Returns whether any hypothesis is still consistent.
  bool add_example(node_row instance, bool positive);

  /// Replaces the trees with ones in which the segments of `instance` may be split.
  void split_segments(const node_row& instance, std::vector<constraint_tree> trees);

  /// What S would be after a positive `instance`.
  [[nodiscard]] node_row generalize_specific(node_row instance) const;

  [[nodiscard]] bool covers_any_negative(const node_row& h) const;

  /// G.
  [[nodiscard]] std::vector<node_row> compute_general(std::size_t max_general) const;

  /// The number of consistent hypotheses; all that hold a ϕ count as one.
  [[nodiscard]] big_count count_members(std::size_t max_states) const;
  /// The number of consistent hypotheses that are at least as general as `lower_bound`.
  [[nodiscard]] big_count count_members_above(const node_row& lower_bound,
                                              std::size_t max_states) const;

  /// The consistent hypotheses, ϕ apart.
  [[nodiscard]] std::vector<node_row> list_members(std::size_t max_members,
                                                   std::size_t max_states) const;

  /// Nothing if the members agree on every instance.
  [[nodiscard]] std::optional<encoded_query> find_best_query(std::size_t max_states) const;

 private:
  [[nodiscard]] node_row get_lower_bound() const;

  std::vector<constraint_tree> trees_;
  std::optional<node_row> specific_;
  std::vector<node_row> negatives_;
};

}  // namespace conceptlearn::detail

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/candidate_elimination.hpp>
#endif
