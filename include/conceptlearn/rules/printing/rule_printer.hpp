// One rule as text: its conditions, its outcome and its statistics.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <conceptlearn/hypothesis/printing/condition_printer.hpp>
#include <conceptlearn/rules/rule_model.hpp>
#include <conceptlearn/rules/validation/model_validation.hpp>

namespace conceptlearn::detail {

/// Starts a comment that is derived from the model: saving writes it anew, and loading drops it.
inline constexpr std::string_view note_prefix = "#>";

/// How a long set of values is written.
enum class set_layout : std::uint8_t { one_line, wrapped, abbreviated };

/// Joins `items`. After `separator`, `line_break` keeps the lines short.
[[gnu::cold]] inline std::string join_wrapped(std::span<const std::string> items,
                                              std::string_view separator,
                                              std::string_view line_break) {
  constexpr std::size_t max_line_size = 80;  // Leaves room for what comes before and after.
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    if (!text.empty()) {
      const bool is_full = text.size() - line_start + item.size() > max_line_size;
      text.append(separator).append(is_full ? line_break : " ");
      if (is_full) line_start = text.size();
    }
    text += item;
  }
  return text;
}

/// "{a, b}".
[[gnu::cold]] inline std::string format_value_set(std::span<const std::string> values,
                                                  set_layout layout) {
  constexpr std::size_t max_abbreviated_size = 6;
  const bool is_cut = layout == set_layout::abbreviated && values.size() > max_abbreviated_size;
  std::vector<std::string> items(is_cut ? max_abbreviated_size : values.size());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = quote_if_needed(values[i]);
  if (is_cut) items.back() = format_text("and {} more", values.size() + 1 - items.size());
  return format_text("{{{}}}",
                     join_wrapped(items, ",", layout == set_layout::wrapped ? "\n      " : " "));
}

/// "if a = 1 and b not in {x, y, z} then", or "always".
[[gnu::cold]] inline std::string format_premise(const dynamic_hypothesis& body, set_layout layout) {
  constexpr std::size_t max_chained_exclusions = 2;
  std::vector<std::string> terms;
  for (const condition& source : body.conditions()) {
    const std::string name = quote_if_needed(source.attribute);
    const auto* const set = std::get_if<text_set>(&source.allowed);
    if (set != nullptr && set->listed().size() > (set->excludes() ? max_chained_exclusions : 1)) {
      terms.push_back(format_text("{} {} {}", name, set->excludes() ? "not in" : "in",
                                  format_value_set(set->listed(), layout)));
      continue;
    }
    for (const comparison& test : to_comparisons({source}))
      terms.push_back(format_comparison(test, name, {}));
  }
  return terms.empty() ? "always" : format_text("if {} then", join_text(terms, " and "));
}

/// A scorecard's rule, as signed points towards the positive class.
inline std::int32_t get_signed_points(const rule& source, const model_parts& parts) {
  return source.label == parts.positive ? source.points : -source.points;
}

/// In a scorecard: the positive class's index, the start, and the least total that predicts it.
struct scorecard_summary {
  code positive;
  std::int32_t start;
  std::int32_t cutoff;
};

[[gnu::cold]] inline scorecard_summary summarize_scorecard(const model_parts& parts) {
  const code positive = parts.schema.target().code_of(parts.positive);
  const std::vector<std::int32_t> offsets = make_decision_rule(parts.costs, 2).offsets;
  // A tie goes to class 0, so class 1 needs one point more.
  return {positive, parts.base[positive] - parts.base[1 - positive],
          offsets[1 - positive] - offsets[positive] + static_cast<std::int32_t>(positive)};
}

/// What follows "then": "yes", "yes +12" or a regression's "+3.5".
[[gnu::cold]] inline std::string format_outcome(const rule& source, form model_form) {
  if (source.label.empty()) return format_text("{:+}", source.value);
  const std::string label = quote_if_needed(source.label);
  return model_form == form::set ? format_text("{} {:+}", label, source.points) : label;
}

/// A rule as its model prints it: in a scorecard, with signed points and no class.
[[gnu::cold]] inline std::string format_model_rule(const rule& source, const model_parts& parts,
                                                   set_layout layout) {
  return format_text("{} {}", format_premise(source.body, layout),
                     is_scorecard(parts) ? format_text("{:+}", get_signed_points(source, parts))
                                         : format_outcome(source, parts.form));
}

/// "covers 40 rows, 30 correct: 75% against 20% overall". A scorecard counts the positive class.
[[gnu::cold]] inline std::string format_rule_counts(const rule& source, const model_parts& parts) {
  const auto [covers, correct] = *source.counts;
  std::string text = format_text("covers {}", format_count(covers, "row"));
  if (parts.schema.is_regression()) return text;
  const std::string& label = is_scorecard(parts) ? parts.positive : source.label;
  const std::size_t count = label == source.label ? correct : covers - correct;
  text += format_text(", {} {}", count, is_scorecard(parts) ? "positive" : "correct");
  if (covers == 0 || parts.row_count == 0 || parts.class_counts.empty()) return text;
  const auto compute_percent = [](std::size_t part, std::size_t whole) {
    return 100 * static_cast<double>(part) / static_cast<double>(whole);
  };
  const std::size_t overall = parts.class_counts[parts.schema.target().code_of(label)];
  return format_text("{}: {:.3g}% against {:.3g}% overall", text, compute_percent(count, covers),
                     compute_percent(overall, parts.row_count));
}

/// "  (covers 5 rows, 4 correct; probability 0.7)", or as much of it as the rule has.
[[gnu::cold]] inline std::string format_rule_statistics(const rule& source,
                                                        const model_parts& parts) {
  std::vector<std::string> items;
  if (source.counts) items.push_back(format_rule_counts(source, parts));
  if (parts.form == form::list) items.push_back(format_text("probability {}", source.probability));
  for (const auto& [label, probability] : source.other_probabilities)
    items.back() += format_text(", {} = {}", quote_if_needed(label), probability);
  return items.empty() ? "" : format_text("  ({})", join_text(items, "; "));
}

/// Each line of `comment` as a "# " line.
[[gnu::cold]] inline std::string format_comment_lines(std::string_view comment) {
  if (comment.empty()) return {};
  std::string text = "# ";
  for (const char c : comment) c == '\n' ? text += "\n# " : text += c;
  return text + '\n';
}

/// The whole statement. A comment of one line follows it, and a longer one precedes it.
[[gnu::cold]] inline std::string format_rule_statement(std::string_view number,
                                                       std::string_view text, const rule& source,
                                                       const model_parts& parts) {
  const bool is_trailing =
      !source.comment.empty() && source.comment.find('\n') == std::string::npos;
  const char* const fixed =
      source.fixed == fixed_parts::conditions ? "fixed: " : "fixed with points: ";
  return format_text("{}{}{}{}{}{}\n", is_trailing ? "" : format_comment_lines(source.comment),
                     number, source.fixed == fixed_parts::none ? "" : fixed, text,
                     format_rule_statistics(source, parts),
                     is_trailing ? "  # " + source.comment : "");
}

}  // namespace conceptlearn::detail
