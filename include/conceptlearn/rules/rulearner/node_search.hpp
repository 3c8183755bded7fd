// Finds each covering step's node by branch and bound, reusing the previous step's incumbents.
//
// In a set, incumbents that lost no uncovered row are still optimal. In a list, only a node that
// has just lost a negative row can overtake them, so only those nodes are searched.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/core/simd/dispatch.hpp>
#include <conceptlearn/rules/rulearner/branch_and_bound.hpp>

namespace conceptlearn::detail {

/// For each class, its rows. With `skip_conflicts`, it omits each row whose features equal those of
/// a row of another class: without noise, no labelled node contains one.
[[gnu::noinline]] inline std::vector<bitset> group_rows_by_class(const feature_table& table,
                                                                 const series& target,
                                                                 bool skip_conflicts) {
  const std::span<const code> labels = target.codes();
  std::vector<bitset> class_rows(target.attribute().values().size(), bitset(labels.size()));
  for (std::size_t row = 0; row < labels.size(); ++row) class_rows[labels[row]].insert(row);
  if (!skip_conflicts) return class_rows;

  std::vector<std::uint64_t> hashes(labels.size());
  for (std::size_t feature = 0; feature < table.size(); ++feature) {
    const std::uint64_t key = combine_hash(0, feature + 1);
    for (const std::size_t row : table.get_extent(feature))
      hashes[row] = combine_hash(hashes[row], key);
  }
  hash_table distinct_rows(labels.size());
  std::vector<std::uint32_t> first_rows(labels.size());  // Of each distinct row.
  std::vector<std::uint32_t> distinct_indices(labels.size());
  const auto get_hash = [&](std::uint32_t index) { return hashes[first_rows[index]]; };
  bitset conflicts(labels.size());
  for (std::uint32_t row = 0; row < labels.size(); ++row) {
    std::uint32_t index = distinct_rows.find(
        hashes[row], [&](std::uint32_t other) { return get_hash(other) == hashes[row]; });
    if (index == hash_table::not_found) {
      index = distinct_rows.insert(hashes[row], get_hash);
      first_rows[index] = row;
    }
    if (labels[first_rows[index]] != labels[row]) conflicts.insert(index);
    distinct_indices[row] = index;
  }
  for (std::size_t row = 0; row < labels.size(); ++row)
    if (conflicts.contains(distinct_indices[row])) class_rows[labels[row]].erase(row);
  return class_rows;
}

/// A reduced effort gives each step a hundredth of its budget, which is enough to compare options.
enum class search_effort : std::uint8_t { full, reduced };

class node_search {
 public:
  [[gnu::cold]] node_search(const feature_table& table, const series& target,
                            const learn_options& options, search_effort effort)
      : table_(&table),
        run_(&options.run),
        instructions_(options.run.resolve_instruction_set()),
        criteria_(target.attribute(), options),
        pool_(options.run.threads, round_size),
        total_budget_(options.budget.value_or(default_budget)),
        remaining_budget_(total_budget_),
        effort_budget_(total_budget_ /
                       (effort == search_effort::full ? 1 : reduced_effort_divisor)),
        class_rows_(group_rows_by_class(table, target, !criteria_.allows_noise())),
        previously_uncovered_(table.get_all_rows()) {}

  /// Whether every node so far is the one that the paper selects.
  [[nodiscard]] bool is_exact() const { return is_exact_; }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  [[nodiscard]] bitset compute_extent(const labelled_node& node) const {
    return table_->compute_extent(node.intent);
  }

  [[nodiscard, gnu::noinline]] std::optional<labelled_node> find_best_node(
      const bitset& uncovered) {
    if (is_stopped_) return std::nullopt;
    const bitset newly_covered = std::exchange(previously_uncovered_, uncovered) - uncovered;
    std::vector<mask_word> mask;
    table_->fill_mask(newly_covered, mask);
    std::erase_if(incumbents_.nodes, [&](const labelled_node& node) {
      return table_->intersects_extent(mask, node.intent);
    });

    step_budget_ = compute_step_budget(uncovered);
    if (incumbents_.nodes.empty()) {
      incumbents_ = {};
      search_classes(uncovered, nullptr, branching::greedy);
      if (incumbents_.nodes.empty())
        step_budget_ = std::min(remaining_budget_, total_budget_ / exact_step_divisor);
      search_classes(uncovered, nullptr, branching::exhaustive);
    } else if (criteria_.is_list() && is_exact_) {
      search_classes(uncovered, &newly_covered, branching::exhaustive);
    }
    if (incumbents_.nodes.empty()) return std::nullopt;
    ++selected_count_;
    return *std::min_element(
        incumbents_.nodes.begin(), incumbents_.nodes.end(),
        [](const labelled_node& a, const labelled_node& b) { return a.is_better_than(b); });
  }

 private:
  static constexpr std::size_t default_budget = 40'000'000;
  /// One step gets the total budget divided by one of these. Once the result is inexact, a long
  /// search gains little over the greedy node.
  static constexpr std::size_t exact_step_divisor = 16;
  static constexpr std::size_t inexact_step_divisor = 16384;
  static constexpr std::size_t reduced_effort_divisor = 100;
  /// The branches that run in parallel. It is fixed so that the thread count changes no result.
  static constexpr std::size_t round_size = 4;
  /// Below this much work for a class, threads cost more than they save.
  static constexpr std::size_t min_parallel_work = 2000;

  struct branch_result {
    incumbent_nodes incumbents;
    std::size_t work = 0;
    bool is_over_budget = false;
  };

  /// Three quarters of the budget are reserved for later steps, in proportion to uncovered rows.
  [[nodiscard]] std::size_t compute_step_budget(const bitset& uncovered) const {
    if (!is_exact_) return std::min(remaining_budget_, effort_budget_ / inexact_step_divisor);
    const std::size_t reserve = total_budget_ / 4 * 3 / uncovered.size() * uncovered.count();
    return std::min(remaining_budget_ - std::min(remaining_budget_, reserve),
                    effort_budget_ / exact_step_divisor);
  }

  void consume_budget(std::size_t work) {
    remaining_budget_ -= std::min(remaining_budget_, work);
    step_budget_ -= std::min(step_budget_, work);
  }

  branch_and_bound& get_workspace(std::size_t worker) {
    if (!workspaces_[worker])
      workspaces_[worker] = std::make_unique<branch_and_bound>(*table_, criteria_, instructions_);
    return *workspaces_[worker];
  }

  /// Fills `rows_` and returns its counts.
  row_group_counts assign_row_groups(code label, const bitset& uncovered,
                                     const bitset* newly_covered) {
    const bitset& positives = class_rows_[label];
    (rows_[uncovered_positive] = uncovered) &= positives;
    (rows_[uncovered_negative] = uncovered) -= positives;
    rows_[required_negative] = newly_covered != nullptr ? *newly_covered - positives : bitset();
    if (!criteria_.is_list()) {
      ((rows_[covered_negative] = table_->get_all_rows()) -= uncovered) -= positives;
      if (criteria_.allows_noise()) (rows_[covered_positive] = positives) -= uncovered;
    }
    row_group_counts counts{};
    dispatch(instructions_, [&](auto /*tag*/) {
      for (std::size_t group = 0; group < row_group_count; ++group)
        counts[group] = static_cast<std::uint32_t>(rows_[group].count());
    });
    return counts;
  }

  /// With `newly_covered`, searches only the nodes that have one of those rows as a negative.
  void search_classes(const bitset& uncovered, const bitset* newly_covered, branching mode) {
    const bool is_greedy = mode == branching::greedy;
    for (code label = 0; label < class_rows_.size() && !is_stopped_; ++label) {
      if (!criteria_.allows_label(label)) continue;
      const search_goal goal{label, newly_covered != nullptr, mode};
      const row_group_counts counts = assign_row_groups(label, uncovered, newly_covered);
      if (!incumbents_.is_reachable(compute_upper_bound(counts, criteria_), 0) ||
          (goal.has_required_rows && counts[required_negative] == 0))
        continue;
      if ((is_greedy ? remaining_budget_ : step_budget_) == 0) {
        is_exact_ = false;
        return;
      }
      branch_and_bound& search = get_workspace(0);
      search.start_search(goal, incumbents_, remaining_budget_);
      const bool has_branches = search.expand_root(rows_, counts, root_);
      if (has_branches && is_greedy) search.search_branch(root_, root_.branches.front());
      consume_budget(search.get_work());
      if (has_branches && !is_greedy) search_branches(goal);
    }
  }

  /// Branches run one at a time until `min_parallel_work`, and then in rounds. Each has separate
  /// incumbents and a separate budget, so the result does not depend on scheduling.
  void search_branches(search_goal goal) {
    const std::size_t initial_budget = remaining_budget_;
    for (std::size_t first = 0, count = 0; first < root_.branches.size() && !is_stopped_;
         first += count) {
      if (step_budget_ == 0) {
        is_exact_ = false;
        return;
      }
      const bool is_parallel = initial_budget - remaining_budget_ > min_parallel_work;
      count = is_parallel ? std::min(round_size, root_.branches.size() - first) : 1;
      pool_.run_parallel(count, [&](std::size_t i, std::size_t worker) {
        branch_result& result = results_[i];
        result.incumbents = {incumbents_.uncovered_count, incumbents_.feature_count};
        branch_and_bound& search = get_workspace(worker);
        search.start_search(goal, result.incumbents, step_budget_ / count);
        search.search_branch(root_, root_.branches[first + i]);
        result.work = search.get_work();
        result.is_over_budget = search.is_over_budget();
      });
      for (std::size_t i = 0; i < count; ++i) {
        for (labelled_node& node : results_[i].incumbents.nodes)
          incumbents_.update(std::move(node));
        consume_budget(results_[i].work);
        is_exact_ &= !results_[i].is_over_budget;
      }
      if (is_parallel)
        is_stopped_ = run_->report_progress({"rules", selected_count_}) == flow::stop;
    }
  }

  const feature_table* table_;
  const run_options* run_;
  instruction_set instructions_;
  labelling_criteria criteria_;
  thread_pool pool_;
  std::size_t total_budget_;
  std::size_t remaining_budget_;
  std::size_t effort_budget_;  ///< What the budgets of single steps are fractions of.
  std::size_t step_budget_ = 0;
  std::size_t selected_count_ = 0;
  bool is_exact_ = true;
  bool is_stopped_ = false;
  std::vector<bitset> class_rows_;
  bitset previously_uncovered_;
  incumbent_nodes incumbents_;
  per_row_group<bitset> rows_;
  search_level root_;
  std::array<branch_result, round_size> results_;
  std::array<std::unique_ptr<branch_and_bound>, round_size> workspaces_;
};

}  // namespace conceptlearn::detail
