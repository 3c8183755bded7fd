#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/evaluate/metrics/class_summary.hpp>
#include <conceptlearn/evaluate/metrics/class_sums.hpp>
#include <conceptlearn/evaluate/metrics/regression_sums.hpp>
#include <conceptlearn/rules/printing/rule_printer.hpp>

namespace conceptlearn {
namespace detail {

/// The model's classes and those of the data that match none of them, which get a notice.
[[gnu::cold]] inline attribute merge_classes(const rule_model& model, const dataset& data,
                                             std::span<const double> row_counts,
                                             std::vector<notice>& notices) {
  const std::vector<code> class_map = map_classes(data.schema(), model.schema().target());
  std::vector<std::string> classes(model.classes().begin(), model.classes().end());
  double known_count = 0;
  double unknown_count = 0;
  for (std::size_t k = 0; k < class_map.size(); ++k) {
    (class_map[k] == missing_code ? unknown_count : known_count) += row_counts[k];
    if (class_map[k] == missing_code && row_counts[k] > 0)
      classes.push_back(data.schema().classes()[k]);
  }
  if (unknown_count > 0) {
    const std::string& target = data.schema().target().name();
    const std::string& example = classes[model.classes().size()];
    const std::string suggestion = format_name_suggestion(example, model.classes());
    if (known_count == 0)
      throw input_error(diagnostic_code::unknown_value, {.column = target},
                        "no class in column '{}' is one of the model's: it has no class '{}'{}",
                        target, example, suggestion);
    notices.push_back(make_notice(
        diagnostic_code::unknown_value, {.column = target},
        "column '{}' has {} of a class that the model lacks and always gets wrong, such as '{}'{}",
        target, format_count(to_row_count(unknown_count), "row"), example, suggestion));
  }
  return attribute::nominal({}, std::move(classes));
}

/// The model's positive class, or else the rarer of its two in `data` (the later name on a tie).
[[gnu::cold]] inline code find_scored_class(const rule_model& model, const dataset& data,
                                            std::span<const double> row_counts,
                                            const attribute& classes) {
  if (!model.parts().positive.empty()) return classes.code_of(model.parts().positive);
  if (model.classes().size() != 2) return missing_code;
  const std::vector<code> class_map = map_classes(data.schema(), model.schema().target());
  double first_class_lead = 0;
  for (std::size_t k = 0; k < class_map.size(); ++k)
    if (class_map[k] != missing_code)
      first_class_lead += (class_map[k] == 0 ? 1 : -1) * row_counts[k];
  return classes.code_of(model.classes()[first_class_lead < 0 ? 0 : 1]);
}

[[gnu::cold]] inline void add_rule_counts(evaluation& scores, const rule_model& model,
                                          std::span<const rule_counts> counts) {
  // With no `row_count`, the counts print without the rates of the training data.
  const model_parts syntax{.schema = schema({}, model.schema().target()),
                           .form = model.form(),
                           .positive = model.parts().positive};
  for (std::size_t r = 0; r < model.rules().size(); ++r) {
    const rule& source = model.rules()[r];
    scores.per_rule.push_back(
        {format_rule(source, model.form()), counts[r],
         format_text("{}  ({})", format_model_rule(source, syntax, set_layout::one_line),
                     format_rule_counts({.label = source.label, .counts = counts[r]}, syntax))});
  }
  const char* const default_prefix =
      model.form() == form::list ? "otherwise " : "rows that no rule matches get ";
  const std::string label = model.is_regression() ? "" : model.default_class();
  const std::string text =
      default_prefix + (model.is_regression() ? format_text("{}", model.parts().base_value)
                                              : quote_if_needed(label));
  scores.per_rule.push_back(
      {text, counts.back(),
       format_text("{}  ({})", text,
                   format_rule_counts({.label = label, .counts = counts.back()}, syntax))});
}

inline evaluation evaluate_classifier(const rule_model& model, const dataset& data) {
  std::vector<double> row_counts(data.schema().classes().size());
  const std::span<const code> labels = data.labels();
  for (std::size_t row = 0; row < labels.size(); ++row)
    row_counts[labels[row]] += get_row_size(data, row).count;
  std::vector<notice> notices;
  const attribute classes = merge_classes(model, data, row_counts, notices);
  class_sums sums(classes, find_scored_class(model, data, row_counts, classes));
  auto [counts, unseen] = class_scorer(model, data, sums).score_rows();

  evaluation scores = class_summarizer(sums).summarize(!data.weights().empty());
  add_rule_counts(scores, model, data.counts().empty() ? counts : count_rules(model, data));
  scores.unseen = std::move(unseen);
  scores.notices = std::move(notices);
  return scores;
}

inline evaluation evaluate_regression(const rule_model& model, const dataset& data) {
  predictions results = model.predict(data);
  regression_sums sums;
  sums.add_rows(data, results.values, compute_target_moments(data).mean);
  evaluation scores = sums.summarize();
  if (scores.r2) scores.baselines[metric::r2] = 0;  // By definition; the sums round differently.
  add_rule_counts(scores, model, count_rules(model, data));
  scores.unseen = std::move(results.unseen);
  return scores;
}

}  // namespace detail

CONCEPTLEARN_INLINE metric_values evaluation::metrics() const {
  metric_values figures;
  if (!is_regression()) {
    figures[metric::accuracy] = accuracy();
    figures[metric::log_loss] = log_loss;
  }
  figures[metric::auc] = auc;
  figures[metric::average_precision] = average_precision;
  figures[metric::brier] = brier;
  figures[metric::cost] = cost;
  figures[metric::r2] = r2;
  figures[metric::rmse] = rmse;
  figures[metric::mae] = mae;
  figures[metric::rules] = rules;
  figures[metric::conditions] = conditions;
  return figures;
}

CONCEPTLEARN_INLINE std::size_t evaluation::rows_of(std::size_t class_index) const {
  std::size_t sum = 0;
  for (const std::size_t count : confusion[class_index]) sum += count;
  return sum;
}

CONCEPTLEARN_INLINE double evaluation::get_weight(std::size_t actual, std::size_t predicted) const {
  return weighted_confusion.empty() ? static_cast<double>(confusion[actual][predicted])
                                    : weighted_confusion[actual][predicted];
}

CONCEPTLEARN_INLINE double evaluation::accuracy() const {
  double correct_weight = 0;
  double total_weight = 0;
  for (std::size_t k = 0; k < classes.size(); ++k) {
    correct_weight += get_weight(k, k);
    for (std::size_t other = 0; other < classes.size(); ++other)
      total_weight += get_weight(k, other);
  }
  return detail::compute_ratio(correct_weight, total_weight).value_or(0);
}

CONCEPTLEARN_INLINE std::optional<double> evaluation::precision(std::size_t class_index) const {
  double predicted_weight = 0;
  for (std::size_t k = 0; k < classes.size(); ++k) predicted_weight += get_weight(k, class_index);
  return detail::compute_ratio(get_weight(class_index, class_index), predicted_weight);
}

CONCEPTLEARN_INLINE std::optional<double> evaluation::recall(std::size_t class_index) const {
  double actual_weight = 0;
  for (std::size_t k = 0; k < classes.size(); ++k) actual_weight += get_weight(class_index, k);
  return detail::compute_ratio(get_weight(class_index, class_index), actual_weight);
}

CONCEPTLEARN_INLINE evaluation evaluate(const rule_model& model, const dataset& data) {
  detail::validate_scored_rows(data);
  if (model.is_regression() != data.is_regression())
    throw input_error(diagnostic_code::invalid_target, {.column = data.schema().target().name()},
                      "the model predicts a {}, but the target '{}' holds {}; read it with "
                      "`task = task::{}`",
                      model.is_regression() ? "number" : "class", data.schema().target().name(),
                      model.is_regression() ? "classes" : "numbers",
                      model.is_regression() ? "regression" : "classification");
  evaluation scores = model.is_regression() ? detail::evaluate_regression(model, data)
                                            : detail::evaluate_classifier(model, data);
  scores.rules = static_cast<double>(model.rules().size());
  scores.conditions = static_cast<double>(model.condition_count());
  scores.exact = model.exact();
  return scores;
}

}  // namespace conceptlearn
