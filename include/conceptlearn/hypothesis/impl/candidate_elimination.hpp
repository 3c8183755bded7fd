#pragma once

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/hypothesis/elimination/candidate_elimination.hpp>
#include <conceptlearn/hypothesis/elimination/consistent_hypotheses.hpp>
#include <conceptlearn/hypothesis/elimination/query_search.hpp>

namespace conceptlearn::detail {

CONCEPTLEARN_INLINE bool candidate_elimination::add_example(node_row instance, bool positive) {
  const bool is_covered = specific_ && covers_row(trees_, *specific_, instance);
  if (!positive) {
    negatives_.push_back(std::move(instance));
    return !is_covered;
  }
  if (is_covered) return true;
  specific_ = generalize_specific(std::move(instance));
  return !covers_any_negative(*specific_);
}

CONCEPTLEARN_INLINE void candidate_elimination::split_segments(const node_row& instance,
                                                               std::vector<constraint_tree> trees) {
  const auto renumber = [&](node_row& row) {
    for (std::size_t i = 0; i < trees.size(); ++i)
      if (row[i] > instance[i]) row[i] += trees[i].size() - trees_[i].size();
  };
  if (specific_) renumber(*specific_);
  for (node_row& negative : negatives_) renumber(negative);
  trees_ = std::move(trees);
}

CONCEPTLEARN_INLINE node_row candidate_elimination::generalize_specific(node_row instance) const {
  return join_rows(trees_, std::move(instance), get_lower_bound());
}

CONCEPTLEARN_INLINE bool candidate_elimination::covers_any_negative(const node_row& h) const {
  return covers_any_row(trees_, h, negatives_);
}

CONCEPTLEARN_INLINE std::vector<node_row> candidate_elimination::compute_general(
    std::size_t max_general) const {
  return consistent_hypotheses(trees_, get_lower_bound(), negatives_).compute_general(max_general);
}

CONCEPTLEARN_INLINE big_count candidate_elimination::count_members(std::size_t max_states) const {
  big_count count = count_members_above(get_lower_bound(), max_states);
  if (!specific_) count += 1;
  return count;
}

CONCEPTLEARN_INLINE big_count candidate_elimination::count_members_above(
    const node_row& lower_bound, std::size_t max_states) const {
  return consistent_hypotheses(trees_, lower_bound, negatives_).count(max_states);
}

CONCEPTLEARN_INLINE std::vector<node_row> candidate_elimination::list_members(
    std::size_t max_members, std::size_t max_states) const {
  std::vector<node_row> members =
      consistent_hypotheses(trees_, get_lower_bound(), negatives_).list(max_members, max_states);
  if (members.size() + (specific_ ? 0 : 1) > max_members)
    throw limit_error(diagnostic_code::budget_exhausted,
                      "the version space has more than {} members; add examples, leave out columns "
                      "or raise `max_members`",
                      max_members);
  return members;
}

CONCEPTLEARN_INLINE std::optional<encoded_query> candidate_elimination::find_best_query(
    std::size_t max_states) const {
  const query_search search(trees_, get_lower_bound(), negatives_, count_members(max_states),
                            max_states);
  if (const auto& best = search.get_best()) return encoded_query{*best, search.is_exact()};
  if (search.is_exact()) return std::nullopt;
  throw limit_error(diagnostic_code::budget_exhausted,
                    "no query was found in the steps of {} states; leave out columns or raise "
                    "`max_states`",
                    max_states);
}

CONCEPTLEARN_INLINE node_row candidate_elimination::get_lower_bound() const {
  return specific_.value_or(node_row(trees_.size(), constraint_tree::bottom));
}

}  // namespace conceptlearn::detail
