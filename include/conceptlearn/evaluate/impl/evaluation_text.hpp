#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/evaluate/evaluation_text.hpp>
#include <conceptlearn/evaluate/text/evaluation_tables.hpp>

namespace conceptlearn {
namespace detail {

inline std::string format_mean_count(double mean, std::optional<double> spread,
                                     std::string_view noun) {
  return format_text("{}{} {}{}", std::round(10 * mean) / 10,
                     spread ? format_text(" ± {:.1f}", *spread) : "", noun, mean == 1 ? "" : "s");
}

/// A line for the first class with under half the majority class's weight and a recall below 0.5,
/// unless costs have been chosen.
[[gnu::cold]] inline std::string format_balance_hint(const evaluation& scores) {
  if (has_unequal_costs(scores)) return {};
  std::vector<double> weights(scores.classes.size());
  double max_weight = 0;
  for (std::size_t k = 0; k < weights.size(); ++k) {
    for (std::size_t other = 0; other < weights.size(); ++other)
      weights[k] += scores.get_weight(k, other);
    max_weight = std::max(max_weight, weights[k]);
  }
  for (std::size_t k = 0; k < weights.size(); ++k)
    if (2 * weights[k] < max_weight && scores.recall(k).value_or(1) < 0.5 &&
        scores.per_class[k].auc)  // A class that the model lacks has none.
      return format_text(
          "note: {} is rare and mostly missed; `balance` or `costs` trades accuracy for its "
          "recall\n",
          quote_if_needed(scores.classes[k]));
  return {};
}

[[gnu::cold]] inline std::string format_confusion_matrix(const evaluation& scores) {
  text_table table{{"actual \\ predicted"}};
  for (std::size_t k = 0; k < scores.classes.size(); ++k) {
    const std::string name = quote_if_needed(scores.classes[k]);
    table.front().push_back(name);
    table.push_back({name});
    for (std::size_t other = 0; other < scores.classes.size(); ++other)
      table.back().push_back(format_confusion_cell(scores, scores.get_weight(k, other)));
  }
  return format_aligned_table(table);
}

[[gnu::cold]] inline std::string format_summary(const evaluation& scores) {
  std::string text = format_count(scores.rows(), "row");
  if (!scores.weighted_confusion.empty()) text += ", weighted";
  if (scores.folds > 0) text += ", cross-validated in " + format_count(scores.folds, "fold");
  if (scores.folds > 1) text += " (± is the standard deviation over folds)";
  text += '\n';
  if (scores.positive) text += format_text("positive class: {}\n", describe_scored_class(scores));
  const metric_values figures = scores.metrics();
  for (const auto& [figure, name, baseline] : metric_labels)
    if (is_metric_shown(scores, figure) && figures[figure])
      text += format_text("{}: {} ({}: {})\n", name,
                          format_metric(figure, figures[figure], scores.spread[figure]), baseline,
                          format_metric(figure, scores.baselines[figure]));
  text += format_text(
      "size: {}, {}{}\n", format_mean_count(scores.rules, scores.spread[metric::rules], "rule"),
      format_mean_count(scores.conditions, scores.spread[metric::conditions], "condition"),
      scores.folds > 0 ? " on average" : "");
  if (!scores.exact) text += "note: a budget or a stop ended learning early\n";
  return text;
}

[[gnu::cold]] inline std::string format_class_tables(const evaluation& scores) {
  std::string text = format_text("\n{}{}\n{}", format_aligned_table(make_class_table(scores)),
                                 format_balance_hint(scores), format_confusion_matrix(scores));
  text += format_text("\ncalibration of {}:\n{}", describe_scored_class(scores),
                      format_aligned_table(make_calibration_table(scores)));
  if (!scores.cutoffs.empty())
    text += format_text("\ncut-offs on the probability of {}:\n{}", describe_scored_class(scores),
                        format_aligned_table(make_cutoff_table(scores)));
  return text;
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_string(const evaluation& scores) {
  using detail::format_text;
  std::string text = detail::format_summary(scores);
  if (!scores.is_regression()) text += detail::format_class_tables(scores);
  if (!scores.per_rule.empty()) text += "\neach rule on these rows:\n";
  for (std::size_t number = 1; const auto& scored : scores.per_rule) {
    if (number < scores.per_rule.size()) text += format_text("{}. ", number++);
    text += scored.statement + '\n';
  }
  return text;
}

}  // namespace conceptlearn
