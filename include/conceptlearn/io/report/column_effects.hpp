// What each column does to a model's answer: its partial dependence. The model tells a column's
// values apart only by their bucket, so the curve is exactly a step for each bucket.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <conceptlearn/io/report/row_sample.hpp>
#include <conceptlearn/rules/inference/row_predictions.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn::detail {

/// Whether the rules add up to one number: a regression's value, or a total for one of two classes.
inline bool is_additive(const rule_model& model) {
  return model.is_regression() || (model.form() == form::set && model.classes().size() == 2);
}

/// What a rule of an additive model adds; points count towards the class `positive`.
inline double get_signed_amount(const rule_model& model, const rule& source, code positive) {
  if (model.is_regression()) return source.value;
  return source.label == model.classes()[positive] ? source.points : -source.points;
}

struct column_effect {
  const bucketed_column* column;
  std::vector<double> shares{};  ///< Of the rows, by bucket.
  /// For each plotted class and bucket, the mean over the rows if all had that bucket: of what the
  /// column's rules add in an additive model, and otherwise of the class's probability.
  std::vector<std::vector<double>> levels{};
  std::size_t rule_count = 0;  ///< Of those that test the column.
  double importance = 0;       ///< The mean absolute deviation of the levels over the rows.
};

class column_effect_estimator {
 public:
  /// `classes` are the model's indices of the plotted classes; a regression has one, which is
  /// unused. The arguments must outlive the estimator.
  [[gnu::cold]] column_effect_estimator(const rule_model& model, const row_sample& sample,
                                        std::span<const code> classes)
      : model_(&model),
        compiled_(&get_compiled_model(model)),
        shares_(sample.shares),
        classes_(classes),
        totals_(compiled_->class_count),
        probabilities_(compiled_->class_count) {
    visit_row_predictions(
        *compiled_, model.schema(), sample.rows, prediction_fields::answer,
        [&](std::size_t /*row*/, const bucket* row, const prediction& /*result*/) {
          buckets_.insert(buckets_.end(), row, row + compiled_->columns.size());
        });
  }

  /// The sample size at which all of a model's columns take a few hundredths of a second.
  [[gnu::cold]] static std::size_t choose_sample_size(const rule_model& model) {
    constexpr std::size_t step_budget = 40'000'000;
    const compiled_model& compiled = get_compiled_model(model);
    std::size_t bucket_count = 1;
    for (const bucketed_column& column : compiled.columns) bucket_count += column.bucket_count;
    const std::size_t row_steps = compiled.columns.size() * compiled.all_rules.words().size() +
                                  compiled.rule_count + 4 * compiled.class_count + 1;
    return std::clamp<std::size_t>(step_budget / bucket_count / row_steps, 32, 4096);
  }

  /// `index` is into the compiled model's columns.
  [[gnu::cold]] column_effect estimate_effect(std::size_t index) {
    const bucketed_column& column = compiled_->columns[index];
    column_effect effect{&column, std::vector<double>(column.bucket_count)};
    effect.levels.assign(classes_.size(), effect.shares);
    // By rule, and 0 for those that do not test the column; empty unless the model is additive.
    std::vector<double> amounts(is_additive(*model_) ? compiled_->rule_count : 0);
    for (std::size_t r = 0; r < compiled_->rule_count; ++r) {
      const rule& current = model_->rules()[r];
      if (current.body.find(model_->schema()[column.attribute_index].name()) == nullptr) continue;
      ++effect.rule_count;
      if (!amounts.empty()) amounts[r] = get_signed_amount(*model_, current, classes_.front());
    }
    for (std::size_t row = 0; row < shares_.size(); ++row) {
      bucket* const buckets = &buckets_[row * compiled_->columns.size()];
      const bucket original = buckets[index];
      effect.shares[original] += shares_[row];
      for (std::size_t b = 0; b < column.bucket_count; ++b) {
        buckets[index] = static_cast<bucket>(b);
        add_row(buckets, amounts, shares_[row], effect.levels, b);
      }
      buckets[index] = original;
    }
    for (const std::vector<double>& levels : effect.levels) {
      double mean = 0;
      for (std::size_t b = 0; b < levels.size(); ++b) mean += effect.shares[b] * levels[b];
      for (std::size_t b = 0; b < levels.size(); ++b)
        effect.importance += effect.shares[b] * std::abs(levels[b] - mean);
    }
    return effect;
  }

 private:
  [[gnu::hot]] void add_row(const bucket* buckets, std::span<const double> amounts, double share,
                            std::vector<std::vector<double>>& levels, std::size_t level_index) {
    const auto get_matches = [&](std::size_t w) { return match_rules(*compiled_, buckets, w); };
    if (!amounts.empty()) {
      for_each_match(*compiled_, get_matches,
                     [&](std::size_t r) { levels.front()[level_index] += share * amounts[r]; });
      return;
    }
    decide_class(*compiled_, get_matches, totals_.data(), probabilities_.data());
    for (std::size_t i = 0; i < classes_.size(); ++i)
      levels[i][level_index] += share * probabilities_[classes_[i]];
  }

  const rule_model* model_;
  const compiled_model* compiled_;
  std::span<const double> shares_;
  std::span<const code> classes_;
  std::vector<bucket> buckets_;  ///< Row-major.
  std::vector<std::int32_t> totals_;
  std::vector<double> probabilities_;
};

}  // namespace conceptlearn::detail
