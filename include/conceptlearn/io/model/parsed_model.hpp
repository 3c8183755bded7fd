// A model file's statements, and their conversion once the classes and columns are known.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/io/model/parsed_rule.hpp>
#include <conceptlearn/rules/costs.hpp>
#include <conceptlearn/rules/printing/rule_printer.hpp>

namespace conceptlearn::detail {

/// A class that a setting names, and the figure given with it.
struct class_entry {
  std::size_t line;
  std::string label;
  double number = 0;
  std::size_t count = 0;
};

struct parsed_model {
  model_parts parts;  ///< The fields that need no schema.
  std::optional<attribute> target;
  std::vector<attribute> columns;
  std::vector<parsed_rule> rules;
  std::vector<parsed_rule> starts;  ///< One for each entry of a `start:` line.
  std::optional<parsed_rule> default_rule;
  std::optional<class_entry> positive;
  std::optional<class_entry> cutoff;
  std::string below_cutoff;
  std::vector<class_entry> costs;
  std::vector<class_entry> class_counts;
};

/// A hand-written model may omit its columns and its classes; its rules then determine them.
[[gnu::cold]] inline schema build_schema(const parsed_model& model, const attribute& target) {
  std::vector<attribute> columns =
      model.columns.empty() ? infer_columns(model.rules) : model.columns;
  if (target.is_numeric() || !target.values().empty()) return schema(std::move(columns), target);
  std::vector<std::string> classes{model.below_cutoff};
  for (const parsed_rule& parsed : model.rules) classes.push_back(parsed.outcome.label);
  for (const parsed_rule& parsed : model.starts) classes.push_back(parsed.outcome.label);
  if (model.default_rule) classes.push_back(model.default_rule->outcome.label);
  if (model.cutoff) classes.push_back(model.cutoff->label);
  return schema(std::move(columns), attribute::nominal(target.name(), std::move(classes)));
}

/// The index of `label`, which is added to `given` and must not be there yet.
[[gnu::cold]] inline code claim_class(const std::string& label, std::string_view setting,
                                      const model_parts& parts, bitset& given) {
  const code class_index = parts.schema.target().code_of(label);
  if (given.contains(class_index))
    throw input_error(diagnostic_code::invalid_model, "the {} of '{}' is given twice", setting,
                      label);
  given.insert(class_index);
  return class_index;
}

[[gnu::cold]] inline void resolve_class_settings(const parsed_model& model, model_parts& parts,
                                                 std::size_t& line) {
  const std::size_t class_count = parts.schema.classes().size();
  if (const auto& positive = model.positive ? model.positive : model.cutoff) {
    line = positive->line;
    parts.positive = parts.schema.classes()[parts.schema.target().code_of(positive->label)];
  }
  if (!model.class_counts.empty()) parts.class_counts.resize(class_count);
  for (bitset given(class_count); const class_entry& entry : model.class_counts) {
    line = entry.line;
    parts.class_counts[claim_class(entry.label, "row count", parts, given)] = entry.count;
  }
  parts.costs.assign(class_count, 1);
  for (bitset given(class_count); const class_entry& entry : model.costs) {
    line = entry.line;
    parts.costs[claim_class(entry.label, "cost", parts, given)] = entry.number;
  }
  normalize_header(parts);
}

[[gnu::cold]] inline void resolve_starts(const parsed_model& model, model_parts& parts,
                                         std::size_t& line) {
  parts.base.resize(parts.schema.classes().size());
  for (bitset given(parts.base.size()); const parsed_rule& parsed : model.starts) {
    line = parsed.line;
    const rule start = resolve_outcome(parsed, parts);
    validate_points(start.points);
    validate_value(start.value);
    if (!parts.schema.is_regression()) {
      parts.base[claim_class(start.label, "start", parts, given)] = start.points;
    } else if (&parsed == model.starts.data()) {
      parts.base_value = start.value;
    } else {
      throw input_error(diagnostic_code::invalid_model, "'start' is given twice");
    }
  }
}

/// A cut-off with no `costs:` line sets the positive class's cost.
[[gnu::cold]] inline void resolve_cutoff(const parsed_model& model, const class_entry& cutoff,
                                         model_parts& parts) {
  constexpr double max_cutoff = 9000;  // Its cost, 2^900, is a finite double.
  constexpr int cost_digits = 3;       // Finer than the half point on either side.
  if (!is_scorecard(parts) || cutoff.label != parts.positive)
    throw input_error(diagnostic_code::invalid_model,
                      "a cut-off must name the positive class of a set of two classes");
  const scorecard_summary summary = summarize_scorecard(parts);
  if (const std::string& other = parts.schema.classes()[1 - summary.positive];
      !model.below_cutoff.empty() && model.below_cutoff != other)
    throw input_error(diagnostic_code::invalid_model, "'else' must name '{}', got '{}'", other,
                      model.below_cutoff);
  if (summary.cutoff == cutoff.number) return;
  if (!model.costs.empty())
    throw input_error(diagnostic_code::invalid_model,
                      "the costs give the cut-off {}, not {}; of 'costs:' and 'cut-off:', delete "
                      "the line that you did not edit",
                      summary.cutoff, cutoff.number);
  if (std::abs(cutoff.number) > max_cutoff)
    throw input_error(diagnostic_code::invalid_model, "the cut-off must be in [-{0}, {0}], got {1}",
                      max_cutoff, cutoff.number);
  parts.costs.assign(2, 1);
  parts.costs[summary.positive] =
      round_to_digits(std::exp2((0.5 - cutoff.number) / points_per_doubling), cost_digits);
}

/// `model` must have a target. `line` is kept at the statement that is being resolved.
[[gnu::cold]] inline model_parts resolve_model(parsed_model model, std::size_t& line) {
  model_parts parts = std::move(model.parts);
  if (parts.form == form::list && !model.default_rule)
    throw input_error(diagnostic_code::invalid_model, "a list needs an 'otherwise' line");
  parts.schema = build_schema(model, model.target.value());
  resolve_class_settings(model, parts, line);
  for (const parsed_rule& parsed : model.rules) {
    line = parsed.line;
    parts.rules.push_back(resolve_rule(parsed, parts));
    if (model.default_rule && model.default_rule->line < parsed.line)
      throw input_error(diagnostic_code::unreachable_rule,
                        "this rule comes after 'otherwise', so it is unreachable");
  }
  if (model.default_rule) {
    line = model.default_rule->line;
    parts.otherwise = resolve_rule(*model.default_rule, parts);
  }
  resolve_starts(model, parts, line);
  if (model.cutoff) {
    line = model.cutoff->line;
    resolve_cutoff(model, *model.cutoff, parts);
  }
  return parts;
}

}  // namespace conceptlearn::detail
