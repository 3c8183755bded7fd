// What every search of one learning run shares: the table, the penalties and the user's limits.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/rules/compact/search/penalties.hpp>

namespace conceptlearn::detail {

/// Below the score of any acceptable rule.
inline constexpr float min_score = -1e15F;

class search_space {
 public:
  search_space(const binned_table& table, const learn_options& options,
               const compact_parameters& parameters, thread_pool& pool)
      : table_(&table),
        options_(&options),
        parameters_(&parameters),
        pool_(&pool),
        layout_(table, pool),
        penalties_(table, layout_, options, parameters),
        directions_(table.columns().size()),
        sample_row_count_(parameters.search_sample_rows) {
    for (std::size_t c = 0; c < directions_.size(); ++c) {
      const binned_column& column = table.columns()[c];
      directions_[c] = get_monotone_direction(options, column.cells->name());
      sample_row_count_ =
          std::max(sample_row_count_,
                   column.bin_count * (column.is_wide() ? parameters.sample_rows_per_bin : 0));
    }
    if (is_monotone() && !table.rows().is_regression())
      positive_label_ = find_positive_class(table.data(), options);
    if (options.min_support > 1)
      copies_.assign(table.rows().copies.begin(), table.rows().copies.end());
  }

  search_space(const search_space&) = delete;
  search_space& operator=(const search_space&) = delete;
  ~search_space() = default;

  [[nodiscard]] const binned_table& table() const { return *table_; }
  [[nodiscard]] const learn_options& options() const { return *options_; }
  [[nodiscard]] const compact_parameters& parameters() const { return *parameters_; }
  [[nodiscard]] thread_pool& pool() const { return *pool_; }
  [[nodiscard]] const histogram_layout& layout() const { return layout_; }
  [[nodiscard]] const penalty_table& penalties() const { return penalties_; }
  [[nodiscard]] penalty_table& penalties() { return penalties_; }
  [[nodiscard]] std::size_t sample_row_count() const { return sample_row_count_; }
  /// From now on, searches see every row that has a gradient.
  void stop_sampling() { sample_row_count_ = std::numeric_limits<std::size_t>::max(); }
  [[nodiscard]] std::size_t max_rules() const {
    return options_->max_rules.value_or(max_model_rules);
  }
  /// Each row's copies, as the pairs of a histogram of support. Empty if any support will do.
  [[nodiscard]] std::span<const gradient_pair> copies() const { return copies_; }

  /// The conditions that may still be added to `body`.
  [[nodiscard]] std::size_t count_free_conditions(const conjunction& body) const {
    if (options_->max_conditions) return *options_->max_conditions - body.size();
    std::size_t depth = 0;
    for (std::size_t first = 0; first < body.size(); first += table_->get_test(body, first).size())
      ++depth;
    return depth < parameters_->max_rule_depth ? std::numeric_limits<std::size_t>::max() : 0;
  }

  [[nodiscard]] bool has_support(const bitset& rows) const {
    return copies_.empty() ? !rows.none() : table_->count_support(rows) >= options_->min_support;
  }

  [[nodiscard]] bool is_monotone() const {
    return !options_->increasing.empty() || !options_->decreasing.empty();
  }

  /// 1 if the rules of `label` raise what the monotone constraints are about, else -1.
  [[nodiscard]] int get_sign(code label) const { return label == positive_label_ ? 1 : -1; }

  /// A sum of monotone rules is monotone, so each rule may point one way only on such a column.
  [[nodiscard]] bool keeps_monotone(const literal& test, code label) const {
    const int direction = directions_[test.column] * get_sign(label);
    return direction == 0 || test.bin == missing_bin || test.is_negated == (direction > 0);
  }

  /// Reports progress. Once the callback has requested a stop, it is not called again.
  bool should_stop(std::size_t rule_count) {
    is_stopped_ = is_stopped_ || options_->run.report_progress({"rules", rule_count}) == flow::stop;
    return is_stopped_;
  }
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }
  void inherit_stop(const search_space& other) { is_stopped_ = is_stopped_ || other.is_stopped_; }

 private:
  const binned_table* table_;
  const learn_options* options_;
  const compact_parameters* parameters_;
  thread_pool* pool_;
  histogram_layout layout_;
  penalty_table penalties_;
  std::vector<int> directions_;
  std::vector<gradient_pair> copies_;
  std::size_t sample_row_count_;
  code positive_label_ = increase_label;
  bool is_stopped_ = false;
};

/// Scratch space for each thread, made when the thread first needs it.
template <std::constructible_from<const search_space&> State>
class worker_states {
 public:
  explicit worker_states(const search_space& space)
      : space_(&space), states_(space.pool().size()) {}

  State& get_state(std::size_t worker) {
    if (!states_[worker]) states_[worker] = std::make_unique<State>(*space_);
    return *states_[worker];
  }

  /// Runs `task(index, state)` for each index below `count`.
  void run_parallel(std::size_t count, function_ref<void(std::size_t, State&)> task) {
    space_->pool().run_parallel(
        count, [&](std::size_t index, std::size_t worker) { task(index, get_state(worker)); });
  }

 private:
  const search_space* space_;
  std::vector<std::unique_ptr<State>> states_;
};

/// A prime, so that the searches of one run draw different rows.
inline constexpr std::uint32_t sample_seed_step = 7919;

}  // namespace conceptlearn::detail
