// What each condition must gain to be part of a model.
//
// The selection penalty allows for chance: the more conditions there are to choose from, the better
// the best of them looks. It is a full significance test on a column that shows no sign of being
// relevant, so noise gives no rules, and lenient on one that does, so small tables are not
// underfit.
//
// The size penalty allows for the reader: going from 10 conditions to 11 costs about as much as
// going from 100 to 110, so each must remove a share of the errors that falls as the model grows.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/search/histogram.hpp>
#include <conceptlearn/rules/learn_options.hpp>

namespace conceptlearn::detail {

/// A model as it stands while it is learned.
struct model_state {
  double errors = 0;  ///< In units of gain.
  double dispersion = 1;
  std::size_t condition_count = 0;
};

/// A learned rule has its counts; one that is written by hand or fixed is only a start.
inline bool is_retraining(const learn_options& options) {
  if (!options.init_model) return false;
  const std::span<const rule> rules = options.init_model->rules();
  return std::any_of(rules.begin(), rules.end(), [](const rule& initial) {
    return initial.counts && initial.fixed == fixed_parts::none;
  });
}

class penalty_table {
 public:
  static constexpr float forbidden = 1e30F;

  penalty_table(const binned_table& table, const histogram_layout& layout,
                const learn_options& options, const compact_parameters& parameters)
      : table_(&table),
        layout_(&layout),
        parameters_(&parameters),
        scale_((is_retraining(options) ? parameters.retraining_penalty_factor : 1) /
               options.detail.value_or(1)),
        is_equality_only_(options.equality_only),
        columns_(table.columns().size()) {
    const training_rows& rows = table.rows();
    class_count_ = std::max(
        2.0, static_cast<double>(std::count_if(rows.class_weights.begin(), rows.class_weights.end(),
                                               [](double weight) { return weight > 0; })));
    expected_condition_count_ = parameters.expected_class_conditions * class_count_;
    const double column_nats = std::log(2 * std::max(static_cast<double>(columns_.size()), 2.0));
    width_nats_ = std::max(column_nats - std::log(2 * parameters.max_discounted_columns), 0.0);
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      const binned_column& column = table.columns()[c];
      columns_[c].nats = column_nats + compute_literal_nats(column);
      min_nats_ = std::min(min_nats_, columns_[c].nats);
      expected_condition_count_ += static_cast<double>(column.change_point_count);
      columns_[c].set_nats = compute_set_nats(column.values.size());
    }
    estimate_relevance();
    slot_penalties_.assign(2 * layout.slot_count(), forbidden);
  }

  void update(const penalty_coefficients& coefficients, const model_state& model) {
    const double nat = model.dispersion * scale_;
    const double class_discount = std::clamp(
        model.errors / model.dispersion / class_count_ / parameters_->full_penalty_class_errors,
        std::sqrt(2 / std::min(class_count_, parameters_->max_discounted_classes)), 1.0);
    const double selection = coefficients.selection * class_discount;
    size_scale_ = static_cast<double>(model.condition_count) + expected_condition_count_;
    size_penalty_ = coefficients.size * model.errors / size_scale_ * scale_;
    value_penalty_ = std::clamp(selection, parameters_->value_selection, 1.0) * nat;
    rule_offset_ = selection * nat * std::min(parameters_->rule_penalty_offset, 0.75 * min_nats_);

    initial_condition_penalty_ = static_cast<float>((selection * min_nats_ * nat + size_penalty_) *
                                                    parameters_->initial_rule_penalty_factor);

    const double strict_offset = coefficients.strict_offset + std::log(class_count_ - 1);
    double max_relevance = 0;
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      column_penalty& column = columns_[c];
      const double lenient = selection * column.nats;
      const double strict = coefficients.strict_selection * (column.nats + strict_offset) +
                            std::max(1 - coefficients.strict_selection, 0.0) * width_nats_;
      column.penalty =
          static_cast<float>((lenient + (1 - column.relevance) * std::max(strict - lenient, 0.0) +
                              column.presumption_nats) *
                                 nat +
                             size_penalty_);
      fill_slots(c);
      max_relevance = std::max(max_relevance, column.relevance);
    }
    if (model.condition_count == 0)
      rule_offset_ -= (1 - max_relevance) * parameters_->first_rule_offset * nat;
  }

  /// For a rule that gains far more than its penalty; it applies from the next `update`.
  void mark_relevant(std::span<const literal> body) {
    for (const literal& test : body) columns_[test.column].relevance = 1;
  }

  /// Those that have any weight, but at least two.
  [[nodiscard]] double class_count() const { return class_count_; }

  /// Whether the size penalty could have kept out a rule that is significant many times over.
  [[nodiscard]] bool may_hide_exceptions(const model_state& model) const {
    return size_penalty_ > parameters_->min_exception_size_penalty * model.dispersion * scale_;
  }

  /// What `compute_penalty` refunds for each rule.
  [[nodiscard]] double get_rule_offset() const { return rule_offset_; }

  /// What each condition of an initial model's rule must gain to stay.
  [[nodiscard]] float get_initial_condition_penalty() const { return initial_condition_penalty_; }

  /// For each slot, and then for each negated one; `forbidden` where there is no such condition.
  [[nodiscard]] std::span<const float> slot_penalties() const { return slot_penalties_; }

  /// Of one test on `column` that lists `value_count` values.
  [[nodiscard]] float compute_test_penalty(std::size_t column, std::size_t value_count) const {
    if (value_count == 1) return columns_[column].penalty;
    const auto extra = static_cast<double>(value_count - 1);
    return columns_[column].penalty +
           static_cast<float>(value_penalty_ * columns_[column].set_nats[value_count] +
                              size_penalty_ * extra / std::sqrt(1 + extra / size_scale_));
  }

  /// The penalty of `body` for chance alone.
  [[nodiscard]] double compute_selection_penalty(std::span<const literal> body) const {
    double total = 0;
    for (std::size_t first = 0; first < body.size(); first += table_->get_test(body, first).size())
      total += columns_[body[first].column].penalty - size_penalty_;
    return total;
  }

  [[nodiscard]] float compute_penalty(std::span<const literal> body) const {
    auto total = static_cast<float>(-rule_offset_);
    for (std::size_t first = 0, size = 0; first < body.size(); first += size) {
      size = table_->get_test(body, first).size();
      total += compute_test_penalty(body[first].column, size);
    }
    return total;
  }

 private:
  static constexpr double max_nats = 100;

  struct column_penalty {
    double nats = 0;                ///< To name the column and one of its conditions.
    double relevance = 0;           ///< A posterior probability.
    double presumption_nats = 0;    ///< Paid where relevance is only presumed.
    std::vector<float> set_nats{};  ///< By size: to name a value set, beyond naming one value.
    float penalty = forbidden;
  };

  static std::vector<float> compute_set_nats(std::size_t value_count) {
    constexpr double min_value_nats = 0.5;  // Each value is also a weight of its own.
    std::vector<float> nats(value_count + 1);
    for (std::size_t size = 2; size <= value_count; ++size) {
      const double ratio = static_cast<double>(value_count - size + 1) / static_cast<double>(size);
      nats[size] =
          nats[size - 1] + static_cast<float>(std::log(std::max(ratio, 1.0)) + min_value_nats);
    }
    return nats;
  }

  /// Empirical Bayes: the more of the other columns are relevant, the likelier this one is.
  void estimate_relevance() {
    constexpr int iteration_count = 4;
    constexpr double max_evidence = 30;
    const training_rows& rows = table_->rows();
    const double max_class_weight =
        rows.is_regression()
            ? rows.total_weight / 2
            : *std::max_element(rows.class_weights.begin(), rows.class_weights.end());
    const double min_relevance =
        1 - (rows.total_weight - max_class_weight) / parameters_->small_table_errors;
    const double occam_factor =
        std::sqrt(std::max(rows.total_weight / parameters_->relevance_observations, 1.0));
    std::vector<double> bayes_factors;
    for (const double evidence : table_->column_evidence())
      bayes_factors.push_back(std::exp(std::min(evidence, max_evidence)) / occam_factor);

    // A false positive costs a rule for every class, so more classes need more evidence.
    const double prior_count =
        parameters_->prior_relevant_columns * 4 / (class_count_ * class_count_);
    double relevant_count = 0;
    for (int iteration = 0; iteration < iteration_count; ++iteration) {
      const double previous_count = std::exchange(relevant_count, 0);
      for (std::size_t c = 0; c < columns_.size(); ++c) {
        const double prior = (previous_count - columns_[c].relevance + prior_count) /
                             static_cast<double>(columns_.size());
        columns_[c].relevance = prior * bayes_factors[c] / (prior * bayes_factors[c] + 1 - prior);
        relevant_count += columns_[c].relevance;
      }
    }
    // A short table cannot show a weak effect, so if many columns have one, all are taken to.
    const double shared_relevance = std::min(relevant_count / static_cast<double>(columns_.size()) /
                                                 parameters_->dense_relevance_share,
                                             1.0) *
                                    (1 - rows.total_weight / parameters_->short_table_observations);
    const double presumed_relevance = std::min(2 * std::max(min_relevance, shared_relevance), 1.0);
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      column_penalty& column = columns_[c];
      column.presumption_nats = std::max(presumed_relevance - column.relevance, 0.0) *
                                parameters_->presumed_literal_selection *
                                compute_literal_nats(table_->columns()[c]);
      column.relevance = std::max(column.relevance, presumed_relevance);
    }
  }

  void fill_slots(std::size_t c) {
    const binned_column& column = table_->columns()[c];
    const float penalty = columns_[c].penalty;
    const std::size_t first = layout_->get_first_slot(c);
    if (column.has_missing && !is_equality_only_) slot_penalties_[first] = penalty;
    std::fill_n(&slot_penalties_[first + 1], column.literal_count(), penalty);
    // Of two conditions that split the rows alike, `=` reads better than `!=`.
    if (column.is_numeric || (column.bin_count > 3 && !is_equality_only_))
      std::fill_n(&slot_penalties_[layout_->slot_count() + first + 1], column.literal_count(),
                  column.is_numeric ? penalty : penalty * 1.001F);
  }

  const binned_table* table_;
  const histogram_layout* layout_;
  const compact_parameters* parameters_;
  double scale_;
  bool is_equality_only_;
  std::vector<column_penalty> columns_;
  std::vector<float> slot_penalties_;
  double class_count_ = 2;
  double expected_condition_count_ = 0;
  double min_nats_ = max_nats;
  double width_nats_ = 0;  // Of naming a column, beyond what `strict_selection` may discount.
  double size_scale_ = 1;
  double size_penalty_ = 0;
  double value_penalty_ = 0;
  double rule_offset_ = 0;
  float initial_condition_penalty_ = 0;
};

}  // namespace conceptlearn::detail
