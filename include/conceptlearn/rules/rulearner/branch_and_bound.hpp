// Finds the best nodes labelled with one class, without a stored lattice.
//
// The search adds one feature at a time. A node's uncovered count bounds those of its descendants,
// and a labelled node is better than all of them. Each level copies only its rows and its remaining
// candidates, so deep nodes operate on a few words.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/rules/rulearner/feature_table.hpp>
#include <conceptlearn/rules/rulearner/search_state.hpp>

namespace conceptlearn::detail {

/// A greedy search follows only the best branch of each node.
enum class branching : std::uint8_t { greedy, exhaustive };

/// What a search looks for.
struct search_goal {
  code label = 0;
  bool has_required_rows = false;
  branching mode = branching::exhaustive;
};

/// The workspace of one thread.
class branch_and_bound {
 public:
  [[gnu::cold]] branch_and_bound(const feature_table& table, const labelling_criteria& criteria,
                                 instruction_set instructions)
      : table_(&table),
        criteria_(criteria),
        kernels_(bit_kernels_for(instructions)),
        stride_(table.get_columns().stride),
        column_counts_((row_group_count + 2) * stride_) {
    all_features_.candidates = std::vector<candidate_feature>(table.size());
    for (std::uint32_t feature = 0; feature < table.size(); ++feature)
      all_features_.candidates[feature] = {feature, feature};
    all_features_.columns = table.get_columns();
  }

  /// Starts a search that updates `incumbents` and ends when its work exceeds `budget`.
  void start_search(search_goal goal, incumbent_nodes& incumbents, std::size_t budget) {
    goal_ = goal;
    incumbents_ = &incumbents;
    budget_ = budget;
    work_ = 0;
  }

  [[nodiscard]] std::size_t get_work() const { return work_; }
  [[nodiscard]] bool is_over_budget() const { return work_ > budget_; }

  /// Expands the lattice's top node into `root`, and returns whether it has branches.
  bool expand_root(const per_row_group<bitset>& rows, const row_group_counts& counts,
                   search_level& root) {
    path_.clear();
    for (std::size_t group = 0; group < row_group_count; ++group) {
      masks_[group].clear();
      if (counts[group] > 0) table_->fill_mask(rows[group], masks_[group]);
    }
    if (!is_labelled(counts)) return expand_node(all_features_, 0, counts, root);
    update_incumbents(counts);
    return false;
  }

  /// Searches below `root.candidates[index]`. Threads may share `root`.
  void search_branch(const search_level& root, std::uint32_t index) {
    search_subtree(root, index, first_level_, 0);
  }

 private:
  /// One unit of work is a node, or this many features, or this many cells of features by rows.
  static constexpr std::size_t features_per_work_unit = 64;
  static constexpr std::size_t cells_per_work_unit = std::size_t{1} << 15U;
  /// The cost of copying a cell, relative to counting it.
  static constexpr std::size_t projection_cost = 8;

  [[gnu::noinline]] void search_subtree(const search_level& parent, std::uint32_t index,
                                        search_level& level, std::size_t depth) {
    const candidate_feature& added = parent.candidates[index];
    if (is_over_budget() || !incumbents_->is_reachable(added.upper_bound, depth + 2)) return;
    path_.resize(depth);
    path_.push_back(added.feature);
    if (criteria_.get_min_support() > 1 || added.upper_bound == incumbents_->uncovered_count) {
      if (compute_closure() < criteria_.get_min_support() ||
          !incumbents_->is_reachable(added.upper_bound, intent_.size() + 1))
        return;
    }

    select_rows(parent, index);
    if (!expand_node(parent, added.branch_index + 1, added.counts, level)) return;
    if (!level.next) level.next = std::make_unique<search_level>();
    for (const std::uint32_t branch : level.branches)
      search_subtree(level, branch, *level.next, depth + 1);
  }

  [[nodiscard]] bool is_labelled(const row_group_counts& counts) const {
    return count_negatives(counts) <= criteria_.get_max_negatives(count_positives(counts));
  }

  /// Sets `intent_` to the closure of `path_` in the full table, and returns its support.
  std::size_t compute_closure() {
    extent_ = table_->get_all_rows();
    for (const std::uint32_t feature : path_) extent_ &= table_->get_extent(feature);
    table_->fill_mask(extent_, extent_mask_);
    std::uint32_t* const counts = get_count_buffer(closure_buffer);
    kernels_.count(table_->get_columns(), extent_mask_, counts);
    const std::size_t row_count = extent_.size();
    const std::size_t support = path_.empty() ? row_count : counts[path_.back()];
    intent_.clear();
    for (std::uint32_t feature = 0; feature < table_->size(); ++feature)
      if (counts[feature] == support) intent_.push_back(feature);
    add_work(table_->size(), std::min(row_count, support * word_bits) +
                                 (path_.empty() ? 0 : path_.size() * row_count / stride_));
    return support;
  }

  /// For the labelled node at `path_`.
  void update_incumbents(const row_group_counts& counts) {
    const std::size_t uncovered_count = counts[uncovered_positive] + counts[uncovered_negative];
    if (!incumbents_->is_reachable(uncovered_count, path_.size())) return;
    const std::size_t support = compute_closure();
    if (support >= criteria_.get_min_support() &&
        incumbents_->is_reachable(uncovered_count, intent_.size()))
      incumbents_->update({intent_, goal_.label, uncovered_count, support});
  }

  /// Work is counted in rows, not in words, so that it is the same for every instruction set.
  void add_work(std::size_t feature_count, std::size_t row_count) {
    work_ += 1 + feature_count / features_per_work_unit +
             feature_count * row_count / cells_per_work_unit;
  }

  /// Sets `masks_` to the rows of one of the parent's candidates.
  void select_rows(const search_level& parent, std::uint32_t index) {
    const auto [words, stride] = parent.columns;
    for (std::size_t group = 0; group < row_group_count; ++group) {
      std::vector<mask_word>& mask = masks_[group];
      mask.clear();
      for (std::size_t w = parent.first_words[group]; w < parent.first_words[group + 1]; ++w)
        if (const word bits = words[w * stride + index]; bits != 0)
          mask.push_back({w * stride, bits});
    }
  }

  /// Fills `level` for the node whose rows are in `masks_`, and returns whether it has branches.
  bool expand_node(const search_level& parent, std::uint32_t first_branch,
                   const row_group_counts& counts, search_level& level) {
    if (!filter_by_positives(parent, first_branch, counts, level)) return false;
    filter_by_negatives(parent, counts, level);
    if (level.candidates.size() < 2) return false;
    goal_.mode == branching::greedy ? choose_best_branch(counts, level)
                                    : choose_branches(parent, counts, level);
    if (level.branches.empty()) return false;
    project_columns(parent, level);
    add_work(level.candidates.size(),
             projection_cost * (count_positives(counts) + count_negatives(counts)));
    return true;
  }

  void project_columns(const search_level& parent, search_level& level) {
    selected_columns_.clear();
    for (const candidate_feature& candidate : level.candidates)
      selected_columns_.push_back(candidate.parent_column);
    const std::size_t stride = bit_columns::stride_for(selected_columns_.size());
    for (std::size_t group = 0; group < row_group_count; ++group) {
      const std::size_t first = level.first_words[group];
      level.first_words[group + 1] = first;
      if (masks_[group].empty()) continue;
      const std::size_t required_size = (first + masks_[group].size()) * stride;
      if (level.storage.size() < required_size) level.storage.resize(required_size);
      level.first_words[group + 1] += kernels_.compact(
          parent.columns, masks_[group], selected_columns_, level.storage.data() + first * stride);
    }
    level.columns = {level.storage.data(), stride};
  }

  /// `column_counts_` holds a buffer for each row group, and then these two.
  static constexpr std::size_t zero_buffer = row_group_count;
  static constexpr std::size_t closure_buffer = row_group_count + 1;

  std::uint32_t* get_count_buffer(std::size_t index) {
    return column_counts_.data() + index * stride_;
  }

  /// The node's rows in `group` that each of the parent's candidates has.
  const std::uint32_t* count_rows(const search_level& parent, row_group group) {
    if (masks_[group].empty()) return get_count_buffer(zero_buffer);
    kernels_.count(parent.columns, masks_[group], get_count_buffer(group));
    return get_count_buffer(group);
  }

  /// Keeps the candidates with enough positives. Most nodes end here, before negatives are counted.
  bool filter_by_positives(const search_level& parent, std::uint32_t first_branch,
                           const row_group_counts& counts, search_level& level) {
    const std::uint32_t* const uncovered = count_rows(parent, uncovered_positive);
    const std::uint32_t* const covered = count_rows(parent, covered_positive);
    const std::uint32_t* const required =
        goal_.has_required_rows ? count_rows(parent, required_negative) : nullptr;
    const std::size_t slack = compute_upper_bound(counts, criteria_) - counts[uncovered_positive];
    const std::size_t min_positives =
        incumbents_->uncovered_count - std::min(slack, incumbents_->uncovered_count);
    level.candidates.clear();
    for (std::uint32_t i = 0; i < parent.candidates.size(); ++i) {
      if (uncovered[i] < min_positives || parent.candidates[i].branch_index < first_branch ||
          (required != nullptr && required[i] == 0))
        continue;
      level.candidates.push_back({parent.candidates[i].feature, i, {uncovered[i], covered[i]}});
    }
    add_work(parent.candidates.size(),
             count_positives(counts) + (level.candidates.empty() ? 0 : count_negatives(counts)));
    return !level.candidates.empty();
  }

  /// Records the labelled children, and keeps the other candidates that exclude some negative.
  void filter_by_negatives(const search_level& parent, const row_group_counts& counts,
                           search_level& level) {
    const std::uint32_t* const uncovered = count_rows(parent, uncovered_negative);
    const std::uint32_t* const covered = count_rows(parent, covered_negative);
    for (candidate_feature& candidate : level.candidates) {
      candidate.counts[uncovered_negative] = uncovered[candidate.parent_column];
      candidate.counts[covered_negative] = covered[candidate.parent_column];
      if (is_labelled(candidate.counts)) {
        path_.push_back(candidate.feature);
        update_incumbents(candidate.counts);
        path_.pop_back();
      } else if (count_negatives(candidate.counts) < count_negatives(counts)) {
        candidate.upper_bound = compute_upper_bound(candidate.counts, criteria_);
      }
    }
    std::erase_if(level.candidates, [&](const candidate_feature& candidate) {
      return !incumbents_->is_reachable(candidate.upper_bound, path_.size() + 2);
    });
  }

  /// Features that together still keep too many negatives need no branches: a labelled node must
  /// have one of the other features. Those are searched in ascending order of negatives.
  void choose_branches(const search_level& parent, const row_group_counts& counts,
                       search_level& level) {
    const std::size_t size = level.candidates.size();
    if (order_.size() < 2 * size) order_.resize(2 * size);  // The second half is the sort's buffer.
    for (std::uint32_t i = 0; i < size; ++i)
      order_[i] = {count_negatives(level.candidates[i].counts), i};
    radix_sort({order_.data(), size}, order_.data() + size);
    negatives_ = masks_[uncovered_negative];
    for (const mask_word part : masks_[covered_negative])
      negatives_.push_back({part.offset, part.bits});
    const std::uint32_t max_negatives = criteria_.get_max_negatives(count_positives(counts));

    level.branches.clear();
    for (std::size_t rank = size; rank-- > 0;) {
      const std::uint32_t index = order_[rank].index;
      const word* const column = parent.columns.words + level.candidates[index].parent_column;
      if (exceeds_negatives(column, max_negatives)) {
        intersect_negatives(column);
      } else {
        level.branches.push_back(index);
      }
    }
    std::reverse(level.branches.begin(), level.branches.end());
    for (std::uint32_t branch_index = 0; const std::uint32_t index : level.branches)
      level.candidates[index].branch_index = branch_index++;
  }

  /// Whether `column` has more than `max_negatives` of `negatives_`.
  [[nodiscard]] bool exceeds_negatives(const word* column, std::uint32_t max_negatives) const {
    word count = 0;
    for (const mask_word part : negatives_) {
      const word bits = column[part.offset] & part.bits;
      count += max_negatives == 0 ? bits : popcount(portable_tag{}, bits);
      if (count > max_negatives) return true;
    }
    return false;
  }

  void intersect_negatives(const word* column) {
    auto end = negatives_.begin();
    for (const mask_word part : negatives_) {
      *end = {part.offset, part.bits & column[part.offset]};
      end += end->bits != 0 ? 1 : 0;
    }
    negatives_.erase(end, negatives_.end());
  }

  /// By gain in precision times rows, which finds a good incumbent for the exhaustive search.
  static void choose_best_branch(const row_group_counts& counts, search_level& level) {
    const auto compute_precision = [](const row_group_counts& node) {
      return static_cast<float>(count_positives(node)) /
             static_cast<float>(count_positives(node) + count_negatives(node));
    };
    std::uint32_t best_index = 0;
    float best_gain = 0;
    for (std::uint32_t i = 0; i < level.candidates.size(); ++i) {
      const candidate_feature& candidate = level.candidates[i];
      const float gain =
          static_cast<float>(candidate.upper_bound) *
          (1 - std::sqrt(compute_precision(counts) / compute_precision(candidate.counts)));
      if (i == 0 || gain > best_gain) {
        best_index = i;
        best_gain = gain;
      }
    }
    level.candidates[best_index].branch_index = 0;
    level.branches.assign(1, best_index);
  }

  const feature_table* table_;
  labelling_criteria criteria_;
  bit_kernels kernels_;
  std::size_t stride_;
  search_level all_features_;

  search_goal goal_;
  incumbent_nodes* incumbents_ = nullptr;
  std::size_t budget_ = 0;
  std::size_t work_ = 0;
  std::vector<std::uint32_t> path_;  ///< The features added so far.
  search_level first_level_;

  // Buffers that are reused from node to node.
  per_row_group<std::vector<mask_word>> masks_;
  std::vector<std::uint32_t> column_counts_;
  std::vector<std::uint32_t> selected_columns_;
  std::vector<keyed_index> order_;
  std::vector<mask_word> negatives_;
  std::vector<mask_word> extent_mask_;
  bitset extent_;
  feature_list intent_;
};

}  // namespace conceptlearn::detail
