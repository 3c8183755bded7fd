// The hypotheses that are at least as general as a lower bound and cover no negative example:
// their number, their list, and the most general of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/hypothesis/elimination/constraint_tree.hpp>
#include <conceptlearn/hypothesis/elimination/state_counts.hpp>

namespace conceptlearn::detail {

class consistent_hypotheses {
 public:
  using node = constraint_tree::node;

  /// The steps allowed for each of `max_states`: about a second for the default.
  static constexpr std::size_t steps_per_state = 100;

  /// `lower_bound` may hold `bottom`. `trees` must outlive this object.
  consistent_hypotheses(tree_span trees, const node_row& lower_bound,
                        std::span<const node_row> negatives)
      : trees_(trees), choices_(trees.size()), inseparable_(trees.size()) {
    select_nearest_negatives(lower_bound, negatives);
    bitset inseparable = bitset::full(negatives_.size());
    for (std::size_t i = trees.size(); i-- > 0;) {
      for (node choice = trees[i].size(); choice-- > 0;)
        if (trees[i].covers(choice, lower_bound[i])) choices_[i].push_back(choice);
      step_count_ += 1 + (trees[i].size() / comparisons_per_step);
      inseparable_[i] = inseparable;
      for (std::size_t k = 0; k < negatives_.size(); ++k)
        if (negatives_[k][i] != lower_bound[i]) inseparable.erase(k);
    }
  }

  /// Fewer negatives that exclude the same hypotheses.
  [[nodiscard]] const std::vector<node_row>& get_negatives() const { return negatives_; }
  /// The work so far, in units of about one operation on a small set.
  [[nodiscard]] std::size_t get_step_count() const { return step_count_; }

  /// Dynamic programming over the trees: partial hypotheses that still cover the same negatives are
  /// counted together.
  big_count count(std::size_t max_states) {
    // A state counts once more for each 16 words, so that `max_states` bounds the memory too.
    const std::size_t state_cost = 1 + (count_words(negatives_.size()) / comparisons_per_step);
    state_counts counts;
    counts.add_count(bitset::full(negatives_.size()), 1);
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      const state_counts groups =
          can_be_empty_range(i) ? group_ranges(i++, max_states) : group_choices(i, max_states);
      state_counts next_counts;
      for (const auto& [covered, choice_count] : groups.states()) {
        for (const auto& [previous, partial_count] : counts.states())
          if (bitset remaining = previous & covered; (remaining & inseparable_[i]).none())
            next_counts.add_count(std::move(remaining), partial_count * choice_count);
        add_steps(counts.states().size() * state_cost, max_states);
        if (next_counts.states().size() * state_cost > max_states) throw_state_limit(max_states);
      }
      counts = std::move(next_counts);
    }
    for (const auto& [covered, total] : counts.states())
      if (covered.none()) return total;
    return 0;
  }

  /// The most specific comes first. It stops once it has more than `max_count`.
  std::vector<node_row> list(std::size_t max_count, std::size_t max_states) {
    std::vector<node_row> members;
    node_row prefix;
    append_members(prefix, bitset::full(negatives_.size()), max_count, max_states, members);
    return members;
  }

  [[nodiscard]] std::vector<node_row> compute_general(std::size_t max_general) const {
    std::vector<node_row> boundary{node_row(trees_.size(), constraint_tree::root)};
    std::vector<node_row> effective_negatives;  // Those that have changed G.
    for (const node_row& negative : negatives_) {
      const auto first_inconsistent =
          std::partition(boundary.begin(), boundary.end(),
                         [&](const node_row& g) { return !covers_row(trees_, g, negative); });
      if (first_inconsistent == boundary.end()) continue;
      effective_negatives.push_back(negative);
      const std::vector<node_row> inconsistent(first_inconsistent, boundary.end());
      boundary.erase(first_inconsistent, boundary.end());
      for (const node_row& g : inconsistent) {
        add_specializations(g, effective_negatives, boundary);
        if (boundary.size() > max_general)
          throw limit_error(diagnostic_code::budget_exhausted,
                            "G has more than {} members; add positive examples, leave out columns "
                            "or raise `max_general`",
                            max_general);
      }
    }
    detail::stable_sort(boundary, std::greater{});
    return boundary;
  }

 private:
  static constexpr std::size_t comparisons_per_step = 16;

  /// Above the lower bound, covering a negative is covering its join with that bound. A join that
  /// is more general than another is then redundant.
  void select_nearest_negatives(const node_row& lower_bound, std::span<const node_row> negatives) {
    constexpr std::size_t max_compared = 256;  // Keeps the time linear in the negatives.
    std::vector<keyed_index> order(negatives.size());
    for (std::uint32_t k = 0; k < negatives.size(); ++k) {
      const node_row joined = join_rows(trees_, negatives[k], lower_bound);
      order[k] = {~std::accumulate(joined.begin(), joined.end(), std::uint64_t{0}), k};
    }
    sort_by_key(order);
    for (const keyed_index& item : order) {
      node_row joined = join_rows(trees_, negatives[item.index], lower_bound);
      const auto nearest = std::span(negatives_).first(std::min(negatives_.size(), max_compared));
      step_count_ += 2 + (nearest.size() / comparisons_per_step);
      if (!covers_any_row(trees_, joined, nearest)) negatives_.push_back(std::move(joined));
    }
  }

  [[noreturn, gnu::cold]] static void throw_state_limit(std::size_t max_states) {
    throw limit_error(diagnostic_code::budget_exhausted,
                      "the version space needs more than {} states, or {} steps for each; add "
                      "positive examples, leave out columns or raise `max_states`",
                      max_states, steps_per_state);
  }

  void add_steps(std::size_t count, std::size_t max_states) {
    step_count_ += count;
    if (step_count_ / steps_per_state > max_states) throw_state_limit(max_states);
  }

  /// Whether tree `index` holds the upper bound of a range in `h` that covers nothing.
  [[nodiscard]] bool is_empty_range(const node_row& h, std::size_t index) const {
    return trees_[index].kind() == tree_kind::upper_bounds &&
           h[index - 1] + h[index] >= trees_[index].size();
  }

  /// Whether some choices of tree `index` and the next one make an empty range.
  [[nodiscard]] bool can_be_empty_range(std::size_t index) const {
    return trees_[index].kind() == tree_kind::lower_bounds &&
           choices_[index].front() + choices_[index + 1].front() >= trees_[index].size();
  }

  bitset find_covered_negatives(std::size_t index, node choice, std::size_t max_states) {
    add_steps(1 + (negatives_.size() / comparisons_per_step), max_states);
    bitset covered(negatives_.size());
    for (std::size_t k = 0; k < negatives_.size(); ++k)
      if (trees_[index].covers(choice, negatives_[k][index])) covered.insert(k);
    return covered;
  }

  state_counts group_choices(std::size_t index, std::size_t max_states) {
    state_counts groups;
    for (const node choice : choices_[index])
      groups.add_count(find_covered_negatives(index, choice, max_states), 1);
    return groups;
  }

  /// As `group_choices`, for the non-empty ranges of tree `index` and the next one.
  state_counts group_ranges(std::size_t index, std::size_t max_states) {
    state_counts groups;
    for (const node low : choices_[index]) {
      const bitset above = find_covered_negatives(index, low, max_states);
      for (node high = 0; low + high < trees_[index].size(); ++high)
        groups.add_count(above & find_covered_negatives(index + 1, high, max_states), 1);
    }
    return groups;
  }

  void append_members(node_row& prefix, const bitset& covered, std::size_t max_count,
                      std::size_t max_states, std::vector<node_row>& members) {
    const std::size_t index = prefix.size();
    if (index == trees_.size()) {
      if (covered.none()) members.push_back(prefix);
      return;
    }
    for (const node choice : choices_[index]) {
      if (members.size() > max_count) return;
      prefix.push_back(choice);
      const bitset remaining = covered & find_covered_negatives(index, choice, max_states);
      if ((remaining & inseparable_[index]).none() && !is_empty_range(prefix, index))
        append_members(prefix, remaining, max_count, max_states, members);
      prefix.pop_back();
    }
  }

  /// Adds the minimal specialisations of `g` that exclude `negatives.back()` and belong in G.
  void add_specializations(const node_row& g, std::span<const node_row> negatives,
                           std::vector<node_row>& boundary) const {
    node_row h = g;
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      const constraint_tree& tree = trees_[i];
      const node value = negatives.back()[i];
      const std::size_t last_tree = tree.kind() == tree_kind::lower_bounds ? i + 1 : i;
      for (const node choice : choices_[i]) {
        if (!tree.covers(g[i], choice) || tree.covers(choice, value) ||
            !tree.covers(tree.parent(choice), value))
          continue;
        h[i] = choice;
        if (!is_empty_range(h, last_tree) && is_maximal(h, negatives)) boundary.push_back(h);
      }
      h[i] = g[i];
    }
  }

  /// Whether every one-step generalisation of `h` covers a negative.
  [[nodiscard]] bool is_maximal(node_row h, std::span<const node_row> negatives) const {
    for (std::size_t i = 0; i < trees_.size(); ++i) {
      if (h[i] == constraint_tree::root) continue;
      const node original = std::exchange(h[i], trees_[i].parent(h[i]));
      if (!covers_any_row(trees_, h, negatives)) return false;
      h[i] = original;
    }
    return true;
  }

  tree_span trees_;
  std::vector<node_row> negatives_;
  /// For each tree, the nodes that cover the lower bound's, in descending order.
  std::vector<node_row> choices_;
  /// For each tree, the negatives that no later tree can exclude.
  std::vector<bitset> inseparable_;
  std::size_t step_count_ = 0;
};

}  // namespace conceptlearn::detail
