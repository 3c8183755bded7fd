// A plot for each column that the rules test, the most influential first.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <conceptlearn/io/report/column_effects.hpp>
#include <conceptlearn/io/report/svg_chart.hpp>

namespace conceptlearn::detail {

inline std::string format_level(const chart_axis& axis, double level) {
  return axis.is_percent ? format_percent(level) : (level > 0 ? "+" : "") + format_amount(level);
}

/// Steps over the column's range, above a histogram of its rows.
[[gnu::cold]] inline std::string format_numeric_effect(const column_effect& effect,
                                                       const attribute& column,
                                                       const row_sample& sample,
                                                       const chart_axis& level_axis) {
  constexpr double height = 170;
  std::vector<chart_point> values;
  const series& cells = sample.rows.column(column.name());
  for (std::size_t row = 0; row < cells.size(); ++row)
    if (const double value = to_number(cells[row], column); std::isfinite(value))
      values.push_back({value, sample.shares[row]});
  // A step drawn at a whole number would not show which side that number is on.
  const bool is_whole = std::all_of(values.begin(), values.end(), [](const chart_point& value) {
    return value.x == std::floor(value.x);
  });
  std::vector<double> thresholds = effect.column->thresholds;
  chart_axis x = find_central_range(values);
  for (double& threshold : thresholds) {
    if (is_whole) threshold = std::floor(threshold) + 0.5;
    x.include(threshold);
  }
  x.add_margin(0.03);
  x.temporal = column.temporal();

  svg_chart chart(x, level_axis, height);
  chart.add_histogram("rows", compute_histogram(x, values), 0.25);
  if (!level_axis.is_percent) chart.add_line("guide", {x.low, 0}, {x.high, 0});
  for (std::size_t i = 0; i < effect.levels.size(); ++i) {
    std::vector<chart_point> steps;
    for (std::size_t rank = 0; rank <= thresholds.size(); ++rank) {
      const double level = effect.levels[i][rank + 1];
      steps.push_back({rank == 0 ? x.low : thresholds[rank - 1], level});
      steps.push_back({rank == thresholds.size() ? x.high : thresholds[rank], level});
    }
    chart.add_path(get_series_style(i), steps);
  }

  std::string caption = format_count(effect.rule_count, "rule");
  if (!column.unit().empty()) caption += "; in " + column.unit();
  if (const double share = effect.shares[missing_bucket]; share > 0) {
    caption += format_text("; missing in {:.1f}% of rows", 100 * share);
    if (effect.levels.size() == 1)
      caption += ": " + format_level(level_axis, effect.levels.front()[missing_bucket]);
  }
  return format_figure(column.name(), caption, chart.format_svg("The effect of " + column.name()));
}

/// By bucket, the values that the model lists or its rules mention. No value comes from the data,
/// where it may be personal.
[[gnu::cold]] inline std::vector<std::string> name_buckets(const rule_model& model,
                                                           const bucketed_column& bucketed) {
  const attribute& column = model.schema()[bucketed.attribute_index];
  std::vector<std::string> values(column.values().begin(), column.values().end());
  for (const rule& current : model.rules())
    if (const condition* const source = current.body.find(column.name()))
      for (const std::string& value : std::get<text_set>(source->allowed).listed())
        values.push_back(value);
  sort_unique(values);
  std::vector<std::string> names(bucketed.bucket_count);
  for (const std::string& value : values) {
    std::string& name = names[bucketed.find_bucket(value)];
    name += (name.empty() ? "" : ", ") + value;
  }
  names[missing_bucket] = "(missing)";
  if (names[other_bucket].empty()) names[other_bucket] = "(other)";
  return names;
}

/// A row of dots for each group of values that the rules treat alike.
[[gnu::cold]] inline std::string format_nominal_effect(const column_effect& effect,
                                                       const rule_model& model,
                                                       const chart_axis& level_axis) {
  constexpr std::size_t max_rows = 12;
  constexpr std::size_t max_label_length = 17;
  constexpr std::size_t max_tooltip_length = 300;
  constexpr double label_width = 112;
  const std::vector<std::string> names = name_buckets(model, *effect.column);
  std::vector<std::uint32_t> order = compute_sort_order(
      names.size(),
      [&](std::uint32_t a, std::uint32_t b) { return effect.shares[a] > effect.shares[b]; });
  std::erase_if(order, [&](std::uint32_t b) { return b <= other_bucket && effect.shares[b] == 0; });
  std::string caption = format_count(effect.rule_count, "rule");
  caption += order.size() > max_rows
                 ? format_text("; the {} most common of {} groups", max_rows, order.size())
                 : "; the most common values first";
  order.resize(std::min(order.size(), max_rows));

  const auto row_count = static_cast<double>(order.size());
  svg_chart chart(level_axis, {.low = 0, .high = row_count, .has_ticks = false},
                  std::clamp(28 + 30 * row_count, 90.0, std::max(170.0, 28 + 15 * row_count)),
                  label_width);
  if (!level_axis.is_percent) chart.add_line("guide", {0, 0}, {0, row_count});
  for (double y = row_count - 0.5; const std::uint32_t b : order) {
    chart.add_row_label(y, truncate_text(names[b], max_label_length));
    for (std::size_t i = 0; i < effect.levels.size(); ++i) {
      const double level = effect.levels[i][b];
      if (effect.levels.size() == 1) chart.add_line("s0", {0, y}, {level, y});
      chart.add_dot(
          get_series_style(i), {level, y}, 4,
          format_text("{}: {} ({:.1f}% of rows)", truncate_text(names[b], max_tooltip_length),
                      format_level(level_axis, level), 100 * effect.shares[b]));
    }
    y -= 1;
  }
  const std::string& name = model.schema()[effect.column->attribute_index].name();
  return format_figure(name, caption, chart.format_svg("The effect of " + name));
}

[[gnu::cold]] inline std::string describe_effects(const rule_model& model,
                                                  std::span<const std::string> class_names) {
  if (!is_additive(model))
    return format_text("The mean probability of {} if every row had that value.",
                       class_names.size() == 1 ? class_names.front() : "each class");
  return format_text(
      "{} that a column's rules add. A rule that also tests other columns counts by the share of "
      "rows that pass those tests.",
      model.is_regression() ? "The amount of " + model.schema().target().name()
                            : "The points towards " + class_names.front());
}

/// `class_names` are the plotted classes; a regression has none.
[[gnu::cold]] inline std::string format_column_section(const rule_model& model, const dataset& data,
                                                       std::span<const std::string> class_names) {
  const std::size_t column_count = get_compiled_model(model).columns.size();
  if (column_count == 0) return {};
  std::vector<code> classes(std::max<std::size_t>(class_names.size(), 1));
  for (std::size_t i = 0; i < class_names.size(); ++i)
    classes[i] = model.schema().target().code_of(class_names[i]);
  const row_sample sample =
      draw_row_sample(data, column_effect_estimator::choose_sample_size(model));
  column_effect_estimator estimator(model, sample, classes);

  std::vector<column_effect> effects;
  chart_axis level_axis{.low = 0, .high = 0, .is_percent = !is_additive(model)};
  for (std::size_t c = 0; c < column_count; ++c) {
    const column_effect& effect = effects.emplace_back(estimator.estimate_effect(c));
    for (const std::vector<double>& levels : effect.levels)
      for (std::size_t b = 0; b < levels.size(); ++b)
        if (b != missing_bucket || effect.shares[b] > 0) level_axis.include(levels[b]);
  }
  level_axis.add_margin(0.05);

  std::string html = format_legend(class_names) + R"(<div class="grid">)";
  for (const std::uint32_t c :
       compute_sort_order(column_count, [&](std::uint32_t a, std::uint32_t b) {
         return effects[a].importance > effects[b].importance;
       })) {
    const attribute& column = model.schema()[effects[c].column->attribute_index];
    html += column.is_numeric() ? format_numeric_effect(effects[c], column, sample, level_axis)
                                : format_nominal_effect(effects[c], model, level_axis);
  }
  return format_section(
      "What each column does",
      describe_effects(model, class_names) +
          " The most influential column is first, all share one scale, and grey bars show where "
          "the rows are.",
      html + "</div>");
}

}  // namespace conceptlearn::detail
