// The best tests to add to a rule body, from one histogram of its rows.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <conceptlearn/rules/compact/search/readability.hpp>
#include <conceptlearn/rules/compact/search/search_objective.hpp>
#include <conceptlearn/rules/compact/table/row_list.hpp>

namespace conceptlearn::detail {

struct search_task {
  const bitset& eligible_rows;  ///< Those that count towards support.
  const gradient_sample& sample;
  search_objective objective;
  code label;
  std::size_t beam_width = 1;
  /// Whether scores include the penalties of readability.hpp. The objective must be a
  /// `newton_gain`.
  bool is_readable = false;
};

struct search_step {
  float score = min_score;
  gradient_pair sums = 0;
  std::size_t parent = 0;
  literal test{};
  conjunction values{};  ///< In place of `test`, for a value set.

  [[nodiscard]] std::span<const literal> literals() const {
    return values.empty() ? std::span(&test, 1) : values;
  }
};

/// Scratch space for one thread.
class step_search {
 public:
  explicit step_search(const search_space& space)
      : space_(&space),
        table_(&space.table()),
        rows_(table_->rows().size(), table_->instructions()),
        root_(space.table(), space.layout()),
        node_(root_),
        slot_keys_(2 * space.layout().slot_count()),
        block_keys_(slot_keys_.size() / slot_block_size) {
    if (!space.copies().empty()) support_ = root_;
  }

  /// `task` must outlive its use.
  void start_task(const search_task& task) {
    task_ = &task;
    has_root_ = false;
  }

  /// Starts collecting the best `max_step_count` steps above `floor`, over one or more bodies.
  void clear_steps(std::size_t max_step_count, float floor = min_score) {
    floor_ = floor;
    max_step_count_ = max_step_count;
    steps_.clear();
  }

  /// The best first.
  [[nodiscard]] std::span<const search_step> steps() const { return steps_; }

  /// Of the whole sample.
  const histogram& get_root_histogram() {
    if (!std::exchange(has_root_, true)) fill_histogram(root_, table_->all_rows());
    return root_;
  }

  /// Offers every step from `body`, which matches `cover`. Returns the sums over its rows.
  gradient_pair expand_body(const conjunction& body, const bitset& cover, std::size_t parent) {
    if (!body.empty()) fill_histogram(node_, cover);
    if (support_) support_->fill(rows_.list_rows(cover, task_->eligible_rows), space_->copies());
    const expansion from{body,
                         body.empty() ? get_root_histogram() : node_,
                         parent,
                         space_->penalties().compute_penalty(body),
                         space_->count_free_conditions(body),
                         task_->is_readable && table_->rows().class_count() == 2 &&
                             table_->matches_typical_row(body)};
    if (from.free_condition_count == 0) return from.sums.total();
    offer_literals(from);
    if (from.free_condition_count > 1 && !space_->options().equality_only)
      for (std::uint32_t c = 0; c < table_->columns().size(); ++c)
        if (is_set_candidate(from, c)) offer_value_sets(from, c);
    return from.sums.total();
  }

 private:
  struct expansion {
    const conjunction& body;
    const histogram& sums;
    std::size_t parent;
    float penalty;
    std::size_t free_condition_count;
    bool is_typical;
  };

  static constexpr std::int32_t no_key = std::numeric_limits<std::int32_t>::min();
  static constexpr std::int32_t index_mask = slot_block_size - 1;

  void fill_histogram(histogram& sums, const bitset& cover) {
    sums.fill(rows_.list_rows(cover, task_->sample.rows()), task_->sample.pairs());
  }

  /// The score that a step must exceed to be kept.
  [[nodiscard]] float get_min_score() const {
    return steps_.size() < max_step_count_ ? floor_ : steps_.back().score;
  }

  /// An integer that sorts as `score` does, whose maximum compilers vectorise. Its low bits hold
  /// the slot's index in its block, such that the first of equal scores is the greatest.
  static constexpr std::int32_t make_slot_key(float score, std::size_t index) {
    const auto bits = std::bit_cast<std::int32_t>(score);
    return ((bits ^ ((bits >> 31) & 0x7FFFFFFF)) | index_mask) - static_cast<std::int32_t>(index);
  }

  static std::int32_t find_max_key(std::span<const std::int32_t> keys) {
    std::int32_t top = no_key;
    for (const std::int32_t key : keys) top = std::max(top, key);
    return top;
  }

  void score_slots(const expansion& from) {
    const auto score_with = [&](const auto& objective) {
      dispatch(table_->instructions(), [objective, sums = from.sums.get_sums(false),
                                        body_penalty = from.penalty,
                                        penalties = space_->penalties().slot_penalties(),
                                        keys = slot_keys_.data(),
                                        block_keys = block_keys_.data()](auto /*tag*/) {
        for (std::size_t first = 0; first < penalties.size(); first += slot_block_size) {
          std::int32_t top = no_key;
          CONCEPTLEARN_INDEPENDENT_ITERATIONS
#pragma GCC unroll 1
          for (std::uint32_t i = 0; i < slot_block_size; ++i) {
            keys[first + i] = make_slot_key(
                compute_score(objective, sums[first + i], body_penalty + penalties[first + i]), i);
            top = std::max(top, keys[first + i]);
          }
          block_keys[first / slot_block_size] = top;
        }
      });
    };
    std::visit(score_with, task_->objective);
  }

  /// The best few slots come first, which raises the minimum score so that few others are offered.
  void offer_literals(const expansion& from) {
    score_slots(from);
    const auto is_offered = [&](std::int32_t key) {
      return key > make_slot_key(get_min_score(), 0);
    };
    for (std::size_t count = 0; count <= max_step_count_; ++count) {
      std::size_t best_block = 0;
      std::int32_t key = no_key;
      for (std::size_t block = 0; block < block_keys_.size(); ++block) {
        best_block = block_keys_[block] > key ? block : best_block;
        key = std::max(key, block_keys_[block]);
      }
      if (!is_offered(key)) return;
      offer_best_slot(from, best_block);
    }
    for (std::size_t block = 0; block < block_keys_.size(); ++block)
      while (is_offered(block_keys_[block])) offer_best_slot(from, block);
  }

  /// Removes the slot from its block, and with it the column's others if it is allowed.
  void offer_best_slot(const expansion& from, std::size_t block) {
    const histogram_layout& layout = space_->layout();
    const std::size_t first = block * slot_block_size;
    const std::size_t index = first + static_cast<std::size_t>(~block_keys_[block] & index_mask);
    const std::size_t offset = index < layout.slot_count() ? 0 : layout.slot_count();
    std::size_t begin = index;
    std::size_t end = index + 1;
    if (get_gradient(from.sums.get_sums(false)[index]) <= 0) {
      begin = first;
      end = first + slot_block_size;
    } else if (const std::uint32_t column = layout.get_column(index - offset);
               offer_literal(from, column, index - offset, offset != 0)) {
      begin = std::max(offset + layout.get_first_slot(column), first);
      end = std::min(offset + layout.get_first_slot(column + 1), first + slot_block_size);
    }
    std::fill(&slot_keys_[begin], slot_keys_.data() + end, no_key);
    block_keys_[block] = find_max_key({&slot_keys_[first], slot_block_size});
  }

  /// Returns whether the literal is allowed.
  bool offer_literal(const expansion& from, std::uint32_t column, std::size_t slot,
                     bool is_negated) {
    const histogram_layout& layout = space_->layout();
    const gradient_pair sums = from.sums.get_sums(is_negated)[slot];
    const literal test = table_->make_literal(
        column, static_cast<bin_index>(slot - layout.get_first_slot(column)), is_negated);
    if (!is_allowed(from, test, sums, support_ ? support_->get_sums(is_negated)[slot] : 0))
      return false;
    const float penalty =
        space_->penalties().slot_penalties()[slot + (is_negated ? layout.slot_count() : 0)];
    const float score = compute_score(task_->objective, sums, from.penalty + penalty);
    offer_step({adjust_score(from, {&test, 1}, sums, score), sums, from.parent, test});
    return true;
  }

  /// A step must leave out some rows, and a column has one test, or two thresholds.
  [[nodiscard]] bool is_allowed(const expansion& from, const literal& test, gradient_pair sums,
                                gradient_pair support) const {
    for (const literal& present : from.body)
      if (present.column == test.column &&
          !(table_->is_threshold(present) && table_->is_threshold(test)))
        return false;
    return sums != from.sums.total() && space_->keeps_monotone(test, task_->label) &&
           (!support_ || std::cmp_greater_equal(support, space_->options().min_support));
  }

  /// Estimates the discount of a broad rule that matches the typical row, so that such steps do not
  /// displace all others. The share of the Hessians stands in for that of the rows.
  [[nodiscard]] float adjust_score(const expansion& from, std::span<const literal> test,
                                   gradient_pair sums, float score) const {
    const double min_hessian =
        space_->parameters().min_broad_share * task_->sample.hessian_sum() * task_->sample.unit();
    if (!from.is_typical || get_hessian(sums) < min_hessian || !table_->matches_typical_row(test))
      return score;
    const float gain = score + from.penalty +
                       space_->penalties().compute_test_penalty(test.front().column, test.size());
    return score -
           std::max(gain * static_cast<float>(1 - space_->parameters().typical_rule_factor), 0.0F);
  }

  /// Sorting a column's values is slow, so it is done only where a set could beat the best step.
  [[nodiscard]] bool is_set_candidate(const expansion& from, std::uint32_t column) const {
    constexpr std::size_t min_value_count = 4;  // With three, a pair is one `!=`.
    const std::size_t value_count = table_->columns()[column].values.size();
    if (value_count < min_value_count) return false;
    const std::span<const gradient_pair> values(
        from.sums.get_sums(false) + space_->layout().get_first_slot(column) + 1, value_count);
    const auto get_ratio = [](gradient_pair sums) {
      return static_cast<float>(get_gradient(sums)) / static_cast<float>(get_hessian(sums) + 1);
    };
    gradient_pair favourable = 0;
    gradient_pair top = 0;
    float max_ratio = 0;
    for (const gradient_pair sums : values) {
      favourable += std::max<gradient_pair>(sums, 0);
      top = std::max(top, sums);
      max_ratio = std::max(max_ratio, get_ratio(sums));
    }
    // No set has a greater gradient than all favourable values, and few a smaller Hessian than
    // this. Those are sets of rare and decisive values among common ones.
    const gradient_pair bound = make_gradient_pair(
        get_gradient(favourable), std::max(get_hessian(favourable) / 2, get_hessian(top)));
    gradient_pair decisive = 0;
    for (const gradient_pair sums : values) decisive += 2 * get_ratio(sums) > max_ratio ? sums : 0;
    const float penalty = from.penalty + space_->penalties().compute_test_penalty(column, 2);
    return std::max(compute_score(task_->objective, bound, penalty),
                    compute_score(task_->objective, decisive, penalty)) >
           (steps_.empty() ? floor_ : steps_.front().score);
  }

  /// Sorts the values by gradient over Hessian, as LightGBM does, and tries each end of that order:
  /// the best values as `in`, and the worst as `!=`.
  void offer_value_sets(const expansion& from, std::uint32_t column) {
    const std::size_t first_slot = space_->layout().get_first_slot(column);
    const gradient_pair* const sums = from.sums.get_sums(false) + first_slot;
    const double smoothing =
        std::visit([](const auto& gain) { return gain.smoothing; }, task_->objective);
    ranking_.clear();
    for (bin_index bin = 1; bin <= table_->columns()[column].literal_count(); ++bin)
      if (sums[bin] != 0)
        ranking_.push_back(
            {to_sort_key(-get_gradient(sums[bin]) / (get_hessian(sums[bin]) + smoothing)), bin});
    sort_by_key(ranking_);
    offer_prefix(from, column, false);
    std::reverse(ranking_.begin(), ranking_.end());
    offer_prefix(from, column, true);
  }

  void offer_prefix(const expansion& from, std::uint32_t column, bool is_negated) {
    const std::size_t first_slot = space_->layout().get_first_slot(column);
    const auto get_sum = [&](const histogram& sums, bin_index bin) {
      return sums.get_sums(false)[first_slot + bin] * (is_negated ? -1 : 1);
    };
    const auto get_start = [&](const histogram& sums) {
      return is_negated ? sums.total() + get_sum(sums, missing_bin) : 0;
    };
    gradient_pair sums = get_start(from.sums);
    gradient_pair support = support_ ? get_start(*support_) : 0;
    search_step best{
        .score = get_min_score(), .parent = from.parent, .test = {column, 1, is_negated}};
    std::size_t best_size = 0;
    for (std::size_t size = 1; size <= std::min(ranking_.size(), from.free_condition_count);
         ++size) {
      sums += get_sum(from.sums, ranking_[size - 1].index);
      if (support_) support += get_sum(*support_, ranking_[size - 1].index);
      const float score =
          compute_score(task_->objective, sums,
                        from.penalty + space_->penalties().compute_test_penalty(column, size));
      if (score <= best.score || get_gradient(sums) <= 0 ||
          !is_allowed(from, best.test, sums, support))
        continue;
      best.score = score;
      best.sums = sums;
      best_size = size;
    }
    if (best_size < 2) return;
    std::vector<keyed_index> bins(best_size);
    for (std::size_t i = 0; i < best_size; ++i) bins[i].key = bins[i].index = ranking_[i].index;
    sort_by_key(bins);
    for (const keyed_index& bin : bins) best.values.push_back({column, bin.index, is_negated});
    best.score = adjust_score(from, best.values, best.sums, best.score);
    offer_step(std::move(best));
  }

  /// Neighbouring thresholds, or two ways to the same rows, would fill the beam with one idea.
  void offer_step(search_step step) {
    if (step.score <= get_min_score()) return;
    auto replaced = std::find_if(steps_.begin(), steps_.end(), [&](const search_step& kept) {
      return kept.sums == step.sums ||
             (kept.parent == step.parent && kept.test.column == step.test.column &&
              kept.test.is_negated == step.test.is_negated);
    });
    if (replaced != steps_.end() && replaced->score >= step.score) return;
    if (replaced == steps_.end()) {
      if (steps_.size() < max_step_count_) steps_.emplace_back();
      replaced = steps_.end() - 1;
    }
    for (; replaced != steps_.begin() && replaced[-1].score < step.score; --replaced)
      *replaced = std::move(replaced[-1]);
    *replaced = std::move(step);
  }

  const search_space* space_;
  const binned_table* table_;
  const search_task* task_ = nullptr;
  row_list rows_;
  histogram root_;
  histogram node_;
  std::optional<histogram> support_;  // Only under `min_support`.
  bool has_root_ = false;
  std::vector<std::int32_t> slot_keys_;
  std::vector<std::int32_t> block_keys_;  // The greatest of each block.
  std::vector<keyed_index> ranking_;
  std::vector<search_step> steps_;
  std::size_t max_step_count_ = 1;
  float floor_ = min_score;
};

}  // namespace conceptlearn::detail
