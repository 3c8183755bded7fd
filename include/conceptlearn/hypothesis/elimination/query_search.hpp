// Finds the instance that the members of a version space disagree about most (Mitchell, Machine
// Learning, 1997, section 2.6.2), by branch and bound over the attributes.
//
// The members that cover an instance are those above its join with S, so their number falls as that
// join grows. Leaving the remaining attributes at S, and setting them to ?, bound it on both sides.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/hypothesis/elimination/consistent_hypotheses.hpp>

namespace conceptlearn::detail {

class query_search {
 public:
  /// `specific` is S, or all `bottom`. `trees` must outlive this object.
  query_search(tree_span trees, const node_row& specific, std::span<const node_row> negatives,
               big_count member_count, std::size_t max_states)
      : trees_(trees),
        specific_(specific),
        negatives_(consistent_hypotheses(trees, specific, negatives).get_negatives()),
        member_count_(std::move(member_count)),
        max_states_(max_states),
        instance_(specific) {
    search(0);
  }

  /// Nothing if no instance that was tried divides the members.
  [[nodiscard]] const std::optional<node_row>& get_best() const { return best_; }
  [[nodiscard]] bool is_exact() const { return !is_truncated_ || is_even_split(); }

 private:
  using node = constraint_tree::node;
  static constexpr double half = 0.5;
  static constexpr double tolerance = 1e-12;

  struct branch {
    node value;
    double max_share;  ///< Of the members that cover the instance.
    double max_score;  ///< A score is the smaller side's share of the members.
  };

  [[nodiscard]] std::size_t get_next_attribute(std::size_t index) const {
    return index + (trees_[index].kind() == tree_kind::lower_bounds ? 2 : 1);
  }

  [[nodiscard]] bool is_over_budget() const {
    return step_count_ / consistent_hypotheses::steps_per_state > max_states_;
  }

  /// Whether the sides differ by at most one member.
  [[nodiscard]] bool is_even_split() const {
    return 1 - (2 * best_score_) <= big_count(1).share_of(member_count_) + tolerance;
  }

  /// Sets the attribute that starts at tree `index`, and returns the instance's join with S.
  node_row assign_value(std::size_t index, node value) {
    instance_[index] = value;
    const std::size_t end = get_next_attribute(index);
    if (end > index + 1) instance_[index + 1] = trees_[index].size() - 1 - value;
    node_row joined = specific_;
    for (std::size_t i = 0; i < end; ++i) joined[i] = trees_[i].join(instance_[i], specific_[i]);
    return joined;
  }

  /// One value for each different join with S, the most specific joins first. A missing cell stands
  /// in for another nominal value where the domain has none.
  std::vector<node> list_values(std::size_t index) {
    const constraint_tree& tree = trees_[index];
    std::vector<node> values(tree.query_nodes().begin(), tree.query_nodes().end());
    if (tree.kind() == tree_kind::values) values.push_back(constraint_tree::root);
    std::vector<keyed_index> order;
    for (const node value : values) {
      const node_row joined = assign_value(index, value);
      const node depth = joined[index] + (tree.kind() == tree_kind::values ? 0 : joined[index + 1]);
      order.push_back({(std::uint64_t{~depth} << 32U) | joined[index], value});
    }
    step_count_ += values.size();
    sort_by_key(order);
    values.clear();
    for (std::size_t i = 0; i < order.size(); ++i)
      if (i == 0 || order[i].key != order[i - 1].key) values.push_back(order[i].index);
    return values;
  }

  double compute_share(const node_row& lower_bound) {
    consistent_hypotheses covering(trees_, lower_bound, negatives_);
    const big_count count = covering.count(max_states_);
    step_count_ += covering.get_step_count();
    return count.share_of(member_count_);
  }

  /// The most promising first.
  std::vector<branch> make_branches(std::size_t index) {
    const std::size_t end = get_next_attribute(index);
    std::vector<branch> branches;
    std::vector<node_row> minority_joins;  // A more general join is even further from a half.
    for (const node value : list_values(index)) {
      node_row joined = assign_value(index, value);
      if (covers_any_row(trees_, joined, minority_joins)) continue;
      if (is_over_budget() && !branches.empty()) {
        is_truncated_ = true;
        break;
      }
      const double max_share = compute_share(joined);
      if (max_share <= half) {
        minority_joins.push_back(std::move(joined));
        branches.push_back({value, max_share, max_share});
        continue;
      }
      std::fill(joined.begin() + static_cast<std::ptrdiff_t>(end), joined.end(),
                constraint_tree::root);
      const double min_share = end == trees_.size() ? max_share : compute_share(joined);
      branches.push_back({value, max_share, std::min(half, 1 - min_share)});
    }
    detail::stable_sort(branches, [](const branch& a, const branch& b) {
      return a.max_score != b.max_score ? a.max_score > b.max_score : a.max_share < b.max_share;
    });
    return branches;
  }

  void search(std::size_t index) {
    if (index == trees_.size()) return;
    const std::size_t end = get_next_attribute(index);
    const std::vector<branch> branches = make_branches(index);
    for (const branch& next : branches) {
      if (next.max_score <= best_score_ * (1 + tolerance) || is_even_split()) return;
      if (is_over_budget() && &next != branches.data()) {
        is_truncated_ = true;
        return;
      }
      assign_value(index, next.value);
      if (end < trees_.size()) {
        search(end);
      } else {
        best_ = instance_;
        best_score_ = next.max_score;
      }
    }
  }

  tree_span trees_;
  node_row specific_;
  std::vector<node_row> negatives_;
  big_count member_count_;
  std::size_t max_states_;
  node_row instance_;
  std::optional<node_row> best_;
  double best_score_ = 0;
  std::size_t step_count_ = 0;
  bool is_truncated_ = false;
};

}  // namespace conceptlearn::detail
