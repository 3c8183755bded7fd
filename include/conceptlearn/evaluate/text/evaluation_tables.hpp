// An evaluation's tables as cells of text, for the plain-text and the HTML report.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/evaluate/evaluation.hpp>

namespace conceptlearn::detail {

/// The first row is the header.
using text_table = std::vector<std::vector<std::string>>;

struct metric_label {
  metric figure;
  std::string_view name;
  std::string_view baseline;  ///< What its baseline is the figure of.
};

inline constexpr std::array<metric_label, 9> metric_labels{{
    {metric::accuracy, "accuracy", "always the most common class"},
    {metric::auc, "AUC", "chance"},
    {metric::average_precision, "average precision", "chance"},
    {metric::brier, "Brier score", "class frequencies"},
    {metric::log_loss, "log-loss", "class frequencies"},
    {metric::cost, "expected cost", "always the cheapest class"},
    {metric::r2, "R²", "always the mean"},
    {metric::rmse, "RMSE", "always the mean"},
    {metric::mae, "MAE", "always the mean"},
}};

/// With 4 significant digits, or all the digits of a whole part below 1e15.
inline std::string format_amount(double amount) {
  const double size = std::abs(amount);
  return size >= 1000 && size < 1e15 ? format_text("{:.0f}", amount)
                                     : format_text("{:.4g}", amount);
}

[[gnu::cold]] inline std::string format_metric(metric figure, std::optional<double> value,
                                               std::optional<double> spread = {}) {
  if (!value) return "-";
  const auto format_value = [&](double number) {
    if (figure == metric::accuracy) return format_percent(number);
    if (figure == metric::rmse || figure == metric::mae) return format_amount(number);
    return format_text("{:.4f}", number);
  };
  return format_value(*value) + (spread ? " ± " + format_value(*spread) : "");
}

inline std::string format_share(std::optional<double> share, std::optional<double> spread) {
  return format_percent(share) + (share && spread ? format_text(" ± {:4.1f}", 100 * *spread) : "");
}

inline bool has_unequal_costs(const evaluation& scores) {
  return std::any_of(scores.per_class.begin(), scores.per_class.end(),
                     [](const evaluation::class_scores& entry) { return entry.cost != 1; });
}

/// Whether a report shows the figure. Without costs, the expected cost repeats the accuracy.
inline bool is_metric_shown(const evaluation& scores, metric figure) {
  if (figure == metric::cost) return has_unequal_costs(scores);
  return scores.is_regression() == is_regression_metric(figure);
}

/// What `calibration` and `cutoffs` are about.
inline std::string describe_scored_class(const evaluation& scores) {
  return scores.positive ? quote_if_needed(scores.classes[*scores.positive])
                         : "the most probable class";
}

[[gnu::cold]] inline text_table make_class_table(const evaluation& scores) {
  const bool has_costs = has_unequal_costs(scores);
  text_table table{{"class", "rows", "precision", "recall"}};
  if (!scores.positive) table.back().emplace_back("AUC");
  if (has_costs) table.back().emplace_back("cost of a miss");
  for (std::size_t k = 0; k < scores.classes.size(); ++k) {
    const evaluation::class_scores& entry = scores.per_class[k];
    table.push_back({quote_if_needed(scores.classes[k]), format_text("{}", scores.rows_of(k)),
                     format_share(scores.precision(k), entry.precision_spread),
                     format_share(scores.recall(k), entry.recall_spread)});
    if (!scores.positive) table.back().push_back(format_metric(metric::auc, entry.auc));
    if (has_costs) table.back().push_back(format_amount(entry.cost));
  }
  return table;
}

[[gnu::cold]] inline text_table make_calibration_table(const evaluation& scores) {
  text_table table{{"probability", "rows", "predicted", "observed"}};
  for (const calibration_bin& bin : scores.calibration)
    table.push_back({format_text("{:.1f} to {:.1f}", bin.low, bin.high),
                     format_text("{}", bin.rows), format_percent(bin.predicted),
                     format_share(bin.observed, bin.observed_spread)});
  return table;
}

[[gnu::cold]] inline text_table make_cutoff_table(const evaluation& scores) {
  text_table table{{"at least", "flagged", "precision", "recall"}};
  for (const operating_point& point : scores.cutoffs) {
    table.push_back({format_text("{}", point.cutoff), format_percent(point.flagged),
                     format_share(point.precision, point.precision_spread),
                     format_share(point.recall, point.recall_spread)});
    if (point.cost) table.back().push_back(format_metric(metric::cost, point.cost));
  }
  if (table.back().size() > table.front().size()) table.front().emplace_back("cost");
  return table;
}

/// A count in full, or a sum of weights rounded.
inline std::string format_confusion_cell(const evaluation& scores, double weight) {
  return scores.weighted_confusion.empty() ? format_text("{:.0f}", weight) : format_amount(weight);
}

}  // namespace conceptlearn::detail
