// The report's plots of how good the answers are.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/io/report/row_sample.hpp>
#include <conceptlearn/io/report/svg_chart.hpp>

namespace conceptlearn::detail {

inline chart_axis make_share_axis(std::string_view title, double high = 1) {
  return {0, high, title, true};
}

/// Marks where the model's own decisions put the class `k`.
[[gnu::cold]] inline void add_decision_dot(svg_chart& chart, const evaluation& scores,
                                           std::size_t k, bool is_roc) {
  double false_weight = 0;
  double other_weight = 0;
  for (std::size_t actual = 0; actual < scores.classes.size(); ++actual) {
    if (actual == k) continue;
    false_weight += scores.get_weight(actual, k);
    for (std::size_t predicted = 0; predicted < scores.classes.size(); ++predicted)
      other_weight += scores.get_weight(actual, predicted);
  }
  const auto precision = scores.precision(k);
  const auto recall = scores.recall(k);
  if (!precision || !recall || other_weight == 0) return;
  chart.add_dot(
      "s1",
      is_roc ? chart_point{false_weight / other_weight, *recall} : chart_point{*recall, *precision},
      4.5,
      format_text("The model's decisions: precision {}, recall {}", format_percent(precision),
                  format_percent(recall)));
}

/// A precision-recall curve is drawn as steps, whose area is the average precision.
[[gnu::cold]] inline std::vector<chart_point> trace_curve(std::span<const operating_point> curve,
                                                          bool is_roc) {
  std::vector<chart_point> points;
  if (is_roc && !curve.empty()) points.push_back({0, 0});
  for (double previous_recall = 0; const operating_point& point : curve) {
    if (is_roc) {
      points.push_back({point.false_positive_rate, point.recall});
    } else if (point.recall > previous_recall) {
      points.push_back({previous_recall, point.precision});
      points.push_back({point.recall, point.precision});
    }
    previous_recall = point.recall;
  }
  return points;
}

/// `classes` are indices into `scores.classes`.
[[gnu::cold]] inline std::string format_ranking_chart(const evaluation& scores,
                                                      std::span<const std::size_t> classes,
                                                      bool is_roc) {
  svg_chart chart(make_share_axis(is_roc ? "false positive rate" : "recall"),
                  make_share_axis(is_roc ? "recall" : "precision"));
  const double chance = scores.baselines[metric::average_precision].value_or(0);
  if (is_roc || scores.positive)
    chart.add_line("guide", {0, is_roc ? 0 : chance}, {1, is_roc ? 1 : chance});
  for (std::size_t i = 0; i < classes.size(); ++i) {
    std::vector<chart_point> points = trace_curve(scores.per_class[classes[i]].curve, is_roc);
    if (points.empty()) continue;
    chart.add_path(get_series_style(i), points);
    if (!scores.positive) continue;
    points.push_back({1, 0});
    points.push_back({0, 0});
    chart.add_path("area s0", points);
    add_decision_dot(chart, scores, classes[i], is_roc);
  }
  const char* const title = is_roc ? "ROC curve" : "Precision and recall";
  std::string caption = scores.positive ? format_text("of {}; the dot is the model's decision",
                                                      describe_scored_class(scores))
                                        : "each class against the rest";
  if (!scores.auc) caption = "undefined: it needs rows inside and outside a class";
  return format_figure(title, caption, chart.format_svg(title));
}

[[gnu::cold]] inline std::string format_calibration_chart(const evaluation& scores) {
  svg_chart chart(make_share_axis("predicted probability"), make_share_axis("observed frequency"));
  chart.add_line("guide", {0, 0}, {1, 1});
  std::vector<chart_point> points;
  points.reserve(scores.calibration.size());
  for (const calibration_bin& bin : scores.calibration)
    points.push_back({bin.predicted, bin.observed});
  const char* const style = scores.positive ? "s0" : "ink";  // Otherwise colours stand for classes.
  chart.add_path(style, points);
  for (const calibration_bin& bin : scores.calibration) {
    const double share = static_cast<double>(bin.rows) / static_cast<double>(scores.rows());
    chart.add_dot(style, {bin.predicted, bin.observed}, 2.5 + 5 * std::sqrt(share),
                  format_text("{}: predicted {}, observed {}", format_count(bin.rows, "row"),
                              format_percent(bin.predicted), format_percent(bin.observed)));
  }
  return format_figure(
      "Calibration",
      format_text("of {}; larger dots have more rows", describe_scored_class(scores)),
      chart.format_svg("Calibration curve"));
}

/// The mean target against the mean prediction, in ten groups of rows by ascending prediction.
[[gnu::cold]] inline std::vector<chart_point> compute_group_means(std::span<const chart_point> rows,
                                                                  std::span<const double> shares) {
  constexpr double group_share = 0.1 - 1e-9;
  const std::vector<std::uint32_t> order = compute_sort_order(
      rows.size(), [&](std::uint32_t a, std::uint32_t b) { return rows[a].x < rows[b].x; });
  std::vector<chart_point> means;
  chart_point sum{};
  double share = 0;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const chart_point& row = rows[order[i]];
    sum = {sum.x + shares[order[i]] * row.x, sum.y + shares[order[i]] * row.y};
    share += shares[order[i]];
    if (i + 1 < order.size() && (share < group_share || rows[order[i + 1]].x == row.x)) continue;
    means.push_back({sum.x / share, sum.y / share});
    sum = {};
    share = 0;
  }
  return means;
}

[[gnu::cold]] inline std::string format_regression_charts(const rule_model& model,
                                                          const dataset& data) {
  constexpr std::size_t sample_size = 20'000;
  constexpr std::size_t max_dots = 1000;
  const row_sample sample = draw_row_sample(data, sample_size);
  const std::vector<double> predicted = model.predict(sample.rows).values;
  std::vector<chart_point> rows;
  std::vector<chart_point> targets;
  std::vector<chart_point> residuals;
  for (std::size_t row = 0; row < predicted.size(); ++row) {
    rows.push_back({predicted[row], sample.rows.targets()[row]});
    targets.push_back({rows.back().y, sample.shares[row]});
    residuals.push_back({rows.back().y - predicted[row], sample.shares[row]});
  }
  chart_axis x = find_central_range(targets);
  for (const double value : predicted) x.include(value);
  x.add_margin(0.03);
  chart_axis y = x;
  x.title = "predicted";
  y.title = "actual";

  svg_chart scatter(x, y, 240, 54);
  svg_chart calibration = scatter;
  std::vector<chart_point> dots;
  for (std::size_t row = 0; row < rows.size(); row += (rows.size() + max_dots - 1) / max_dots)
    if (rows[row].y >= y.low && rows[row].y <= y.high) dots.push_back(rows[row]);
  scatter.add_scatter(dots);
  scatter.add_line("guide", {x.low, y.low}, {x.high, y.high});

  const std::vector<chart_point> means = compute_group_means(rows, sample.shares);
  calibration.add_line("guide", {x.low, y.low}, {x.high, y.high});
  calibration.add_path("s0", means);
  for (const chart_point& mean : means)
    calibration.add_dot(
        "s0", mean, 3.5,
        format_text("predicted {}, actual {}", format_amount(mean.x), format_amount(mean.y)));

  chart_axis error_axis = find_central_range(residuals);
  error_axis.include(0);
  error_axis.add_margin(0.03);
  error_axis.title = "actual less predicted";
  svg_chart errors(error_axis, {.low = 0, .high = 1, .has_ticks = false}, 240, 16);
  errors.add_histogram("s0", compute_histogram(error_axis, residuals), 0.95);
  errors.add_line("guide", {0, 0}, {0, 1});

  return format_figure("Actual and predicted", format_count(dots.size(), "row"),
                       scatter.format_svg("Actual against predicted values")) +
         format_figure("Calibration", "means in tenths of the rows, by prediction",
                       calibration.format_svg("Calibration curve")) +
         format_figure("Residuals", "the central 99% of the rows",
                       errors.format_svg("Histogram of residuals"));
}

}  // namespace conceptlearn::detail
