#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/report.hpp>
#include <conceptlearn/io/report/column_charts.hpp>
#include <conceptlearn/io/report/confusion_table.hpp>
#include <conceptlearn/io/report/rule_table.hpp>
#include <conceptlearn/io/report/score_charts.hpp>
#include <conceptlearn/io/report/style.hpp>

namespace conceptlearn {
namespace detail {

/// The positive class, or else as many of the model's most common classes as there are colours.
[[gnu::cold]] inline std::vector<std::size_t> select_plotted_classes(const rule_model& model,
                                                                     const evaluation& scores) {
  if (scores.positive) return {*scores.positive};
  std::vector<std::size_t> classes;
  for (const std::uint32_t k : rank_classes(scores))
    if (classes.size() < series_colour_count && model.schema().target().find(scores.classes[k]))
      classes.push_back(k);
  return classes;
}

[[gnu::cold]] inline std::string describe_model(const rule_model& model, const evaluation& scores) {
  std::string_view method = "Every matching rule adds points, and the totals decide the class";
  if (model.form() == form::list) method = "The first matching rule decides the class";
  if (model.is_regression()) method = "Every matching rule adds an amount to a base value";
  return format_text(
      "{} with {} on {}, scored on {}{}. {}.", format_count(model.rules().size(), "rule"),
      format_count(model.condition_count(), "condition"),
      format_count(model.used_attributes().size(), "column"), format_count(scores.rows(), "row"),
      scores.weighted_confusion.empty() ? "" : " by their weights", method);
}

[[gnu::cold]] inline std::string format_notices(const rule_model& model, const evaluation& scores) {
  std::string html;
  const auto add_notice = [&](std::string_view message) {
    html += format_text("<p class=\"notice\">Note: {}.</p>\n", escape_html(message));
  };
  if (!model.exact()) add_notice("a budget or a stop ended learning early");
  for (const notice& warning : scores.notices) add_notice(warning.message);
  for (const unseen_values& unseen : scores.unseen)  // Not the example, which may be personal.
    add_notice(format_text("column '{}' has {} with a {} that training never saw", unseen.column,
                           format_count(unseen.rows, "row"),
                           unseen.example == "?" ? "missing cell" : "value"));
  return html;
}

[[gnu::cold]] inline std::string format_metric_cards(const evaluation& scores) {
  const metric_values figures = scores.metrics();
  std::string html = R"(<div class="cards">)";
  for (const auto& [figure, name, baseline] : metric_labels)
    if (is_metric_shown(scores, figure))
      html +=
          format_text(R"(<div><span>{}</span><b>{}</b><small title="{}">baseline {}</small></div>)",
                      name, format_metric(figure, figures[figure]), baseline,
                      format_metric(figure, scores.baselines[figure]));
  return html + "</div>\n";
}

[[gnu::cold]] inline std::string format_decision_section(const evaluation& scores) {
  constexpr std::size_t max_half_width_classes = 5;
  const std::string scored_class = describe_scored_class(scores);
  std::string html = format_text(R"(<div class="pair"><div class="{}">{}</div>)",
                                 scores.classes.size() > max_half_width_classes ? "wide" : "",
                                 format_confusion_figure(scores));
  html += format_figure("Each class", "the model's decisions",
                        format_html_table(make_class_table(scores)));
  if (!scores.cutoffs.empty())
    html += format_figure("Other cut-offs", "flagging rows by their probability of " + scored_class,
                          format_html_table(make_cutoff_table(scores)));
  html += format_figure("Calibration", "of " + scored_class,
                        format_html_table(make_calibration_table(scores)));
  return format_section("Decisions", {}, html + "</div>");
}

[[gnu::cold]] inline std::string format_provenance_section(const rule_model& model,
                                                           const evaluation& scores,
                                                           const report_options& options) {
  std::string html = R"(<table class="facts">)";
  const auto add_fact = [&](std::string_view name, std::string_view value) {
    if (!value.empty())
      html +=
          format_text("<tr>{}{}</tr>\n", format_element("td", name), format_element("td", value));
  };
  add_fact("Model", options.model_name);
  if (const auto& origin = model.parts().provenance) {
    add_fact("Learning options", origin->options.empty() ? "the defaults" : origin->options);
    add_fact("Training rows", format_text("{}", origin->row_count));
    add_fact("Training data hash", format_text("{:016x}", origin->data_hash));
  } else {
    add_fact("Training", "not recorded in the model");
  }
  add_fact("Scored data", options.data_name);
  add_fact("Scored rows", format_text("{}", scores.rows()));
  return format_section("Provenance", {}, html + "</table>");
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_html(const rule_model& model, const dataset& data,
                                                      const report_options& options) {
  return to_html(model, data, evaluate(model, data), options);
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_html(const rule_model& model, const dataset& data,
                                                      const evaluation& scores,
                                                      const report_options& options) {
  using detail::format_element;
  if (scores.per_rule.size() != model.rules().size() + 1 ||
      scores.is_regression() != model.is_regression())
    throw input_error(diagnostic_code::invalid_argument, "scores must be evaluate(model, data)");
  detail::validate_scored_rows(data);
  const std::vector<std::size_t> classes = detail::select_plotted_classes(model, scores);
  std::vector<std::string> class_names(classes.size());
  for (std::size_t i = 0; i < classes.size(); ++i) class_names[i] = scores.classes[classes[i]];
  const std::string title =
      options.title.empty() ? "Rules for " + model.schema().target().name() : options.title;

  std::string html = detail::format_text(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" "
      "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "{}\n<style>{}</style></head>\n<body>{}{}\n",
      format_element("title", title), detail::report_style, format_element("h1", title),
      format_element("p", detail::describe_model(model, scores)));
  html += detail::format_notices(model, scores);
  html += detail::format_metric_cards(scores);
  html += detail::format_legend(class_names);
  html += R"(<div class="grid">)";
  if (model.is_regression()) {
    html += detail::format_regression_charts(model, data);
  } else {
    for (const bool is_roc : {true, false})
      html += detail::format_ranking_chart(scores, classes, is_roc);
    html += detail::format_calibration_chart(scores);
  }
  html += "</div>\n";
  html += detail::format_column_section(model, data, class_names);
  if (!model.is_regression()) html += detail::format_decision_section(scores);
  html += detail::format_section("The model", "These lines define it completely.",
                                 format_element("pre", to_string(model)));
  html += detail::rule_table_writer(model, scores).format_rule_section(data);
  html += detail::format_provenance_section(model, scores, options);
  return html + "</body></html>\n";
}

}  // namespace conceptlearn
