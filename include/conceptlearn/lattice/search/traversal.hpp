// One thread's depth-first traversal: its path in the search tree, its output, and work splitting.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>
#include <conceptlearn/lattice/index_lists.hpp>
#include <conceptlearn/lattice/search/concept_batch.hpp>

namespace conceptlearn::detail {

/// The children of one node that are still to be explored.
struct child_range {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// Part of the tree: a range of one node's children, then the one child taken at each level above
/// it. Empty for the whole tree.
using traversal_task = std::vector<child_range>;

/// Threads share no tables. To start a task, a traversal replays the path to it without reporting,
/// so the search must branch deterministically, and report nothing after branching.
class traversal {
 public:
  using receiver = function_ref<void(const concept_batch&)>;

  traversal(std::size_t min_support, instruction_set instructions, receiver receive)
      : min_support_(min_support), instructions_(instructions), receive_(receive) {}

  /// At least 1.
  [[nodiscard]] std::size_t min_support() const { return min_support_; }
  /// Only between searches.
  void set_min_support(std::size_t min_support) { min_support_ = min_support; }
  [[nodiscard]] instruction_set instructions() const { return instructions_; }
  /// The attributes that all the rows of the current table have.
  [[nodiscard]] std::vector<std::uint32_t>& intent() { return intent_; }

  /// Calls `kernel(tag)`, compiled for this traversal's instruction set.
  // NOLINTNEXTLINE(modernize-use-nodiscard): some kernels return nothing.
  decltype(auto) run(auto kernel) const { return dispatch(instructions_, kernel); }

  void start(traversal_task task) { replay_path_ = std::move(task); }

  /// Calls `explore(child)` for the children in this task, and restores the intent after each. The
  /// last child comes first: it has the fewest candidates, so the recursion becomes deep only after
  /// many concepts.
  template <std::invocable<std::size_t> Explore>
  void branch(std::size_t child_count, Explore explore) {
    child_range range{0, child_count};
    if (!replay_path_.empty()) {
      range = replay_path_.back();
      replay_path_.pop_back();
    }
    const std::size_t depth = pending_children_.size();
    const std::size_t intent_size = intent_.size();
    pending_children_.push_back(range);
    while (pending_children_[depth].first < pending_children_[depth].last) {
      explore(--pending_children_[depth].last);
      intent_.resize(intent_size);
    }
    pending_children_.pop_back();
  }

  /// Removes half of the pending children nearest to the root, and returns them as a task.
  [[nodiscard]] std::optional<traversal_task> split() {
    traversal_task task;
    for (child_range& level : pending_children_) {
      if (level.first < level.last) {
        const std::size_t middle = (level.first + level.last + 1) / 2;
        task.push_back({std::exchange(level.first, middle), middle});
        std::reverse(task.begin(), task.end());
        return task;
      }
      task.push_back({level.last, level.last + 1});
    }
    return std::nullopt;
  }

  void report(concept_batch batch) {
    batch.common_attributes = intent_;
    if (replay_path_.empty()) receive_(batch);
  }

  /// Reports the concept whose intent is `intent()`.
  void report_intent(word support) {
    const word one_row = 1;
    report({.weights = &support, .extents = {&one_row, 1}});
  }

 private:
  std::size_t min_support_;
  instruction_set instructions_;
  receiver receive_;
  std::vector<std::uint32_t> intent_;
  traversal_task replay_path_;                 ///< The steps still to replay, the next step last.
  std::vector<child_range> pending_children_;  ///< By level; `last` is the child being explored.
};

/// Scratch space for each depth of a recursion, reused between visits.
template <class Scratch>
struct per_depth : Scratch {
  per_depth& get_next_level() {
    if (!next) next = std::make_unique<per_depth>();
    return *next;
  }

  std::unique_ptr<per_depth> next;
};

}  // namespace conceptlearn::detail
