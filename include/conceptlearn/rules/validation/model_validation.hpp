// Validates a model's parts and normalizes them, so that printing and every export can express
// them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/model_parts.hpp>
#include <conceptlearn/rules/validation/decision_arithmetic.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline void validate_points(std::int32_t points) {
  if (points < -max_points || points > max_points)
    throw input_error(diagnostic_code::invalid_model, "points must be in [-{0}, {0}], got {1}",
                      max_points, points);
}

inline bool is_printable(const text_set& set) {
  for (const std::string& value : set.listed())
    if (is_missing_text(value)) return false;
  if (set.admits_missing()) return !set.has_values();
  return !set.excludes() || !set.listed().empty();
}

inline bool is_printable(const number_range& range) {
  const auto is_finite = [](const auto& bound) {
    return !bound || std::abs(bound->value) < std::numeric_limits<double>::max();
  };
  if (range.admits_missing()) return !range.has_values();
  return is_finite(range.low()) && is_finite(range.high()) &&
         (!range.has_values() || range.low() || range.high());
}

/// `source` as a set or a range, with the column's name as the schema has it.
[[gnu::cold]] inline condition normalize_condition(const condition& source, const schema& columns) {
  const attribute& column = columns[columns.index_of(source.attribute)];
  condition result{column.name(), source.allowed, column.temporal()};
  if (const auto* const single = std::get_if<exact<cell>>(&source.allowed)) {
    if (column.is_numeric()) {
      result.allowed.emplace<number_range>();
    } else {
      result.allowed.emplace<text_set>();
    }
    if (single->value()) result.generalize(*single->value());
  }
  const auto* const range = std::get_if<number_range>(&result.allowed);
  if (column.is_numeric() != (range != nullptr))
    throw input_error(diagnostic_code::type_mismatch, {.column = column.name()},
                      "column '{}' holds {}, but the condition on it is for {}", column.name(),
                      column.is_numeric() ? "numbers" : "text",
                      column.is_numeric() ? "text" : "numbers");
  if (range != nullptr ? !is_printable(*range) : !is_printable(std::get<text_set>(result.allowed)))
    throw input_error(
        diagnostic_code::invalid_model, {.column = column.name()},
        "the condition on '{}' cannot be written with =, !=, in, <=, > and 'is missing'",
        column.name());
  return result;
}

/// `text` with each line trimmed and no empty line, which is what a model file can hold.
[[gnu::cold]] inline std::string normalize_comment(std::string_view text) {
  if (measure_utf8_prefix(text) != text.size())
    throw input_error(diagnostic_code::invalid_encoding, "a comment must be UTF-8 text");
  std::string result;
  for (const char c : text) {
    const bool is_space = c == ' ' || is_control_character(c);
    if (c == '\n') result.erase(result.find_last_not_of(' ') + 1);
    if (is_space && (result.empty() || result.back() == '\n')) continue;
    result += is_space && c != '\n' ? ' ' : c;
  }
  return result.erase(result.find_last_not_of(" \n") + 1);
}

inline void validate_value(double value) {
  constexpr double max_value = 1e300;  // So that no sum overflows.
  if (!(std::abs(value) <= max_value))
    throw input_error(diagnostic_code::invalid_model, "a value must be in [-{0}, {0}], got {1}",
                      max_value, value);
}

inline bool is_scorecard(const model_parts& parts) {
  return parts.form == form::set && !parts.positive.empty() && parts.schema.classes().size() == 2;
}

/// A scorecard prints one signed number for each rule, so the points of its rules are not negative.
inline void normalize_scorecard_rule(rule& target, const model_parts& parts) {
  if (target.points > 0 || (target.points == 0 && target.label == parts.positive)) return;
  const auto classes = parts.schema.classes();
  target.label = classes[target.label == classes[0] ? 1 : 0];
  target.points = -target.points;
  if (target.counts) target.counts->correct = target.counts->covers - target.counts->correct;
}

/// Sorts `other_probabilities` by class, and drops the last if it is the remainder.
[[gnu::cold]] inline void normalize_probabilities(rule& target, const model_parts& parts) {
  constexpr double tolerance = 1e-9;
  const attribute& classes = parts.schema.target();
  const std::size_t class_count = classes.values().size();
  const std::size_t named_count = target.other_probabilities.size() + 1;
  std::vector<double> probabilities = expand_probabilities(target, classes);
  double sum = 0;
  for (const double probability : probabilities) sum += probability >= 0 ? probability : 2;
  if (!(std::abs(sum - 1) <= tolerance))
    throw input_error(diagnostic_code::invalid_model,
                      "probability must be in [0, 1], and a rule's must sum to 1; got {}{}",
                      target.probability, named_count > 1 ? " and others" : "");

  std::vector<char> is_named(class_count);
  for (const class_probability& other : target.other_probabilities)
    is_named[classes.code_of(other.label)] = 1;
  target.other_probabilities.clear();
  const code label = classes.code_of(target.label);
  for (code k = 0; k < class_count; ++k)
    if (is_named[k] != 0 && k != label)
      target.other_probabilities.push_back({classes.values()[k], probabilities[k]});
  if (target.other_probabilities.size() + 1 != named_count)
    throw input_error(diagnostic_code::invalid_model, "a class's probability is given twice");
  if (named_count == class_count && named_count > 1) target.other_probabilities.pop_back();

  const code best = find_least_cost_class(probabilities, parts.costs, label);
  if (best != label)
    throw input_error(
        diagnostic_code::invalid_model,
        "a list's rule must name the {}, which is '{}' with probability {}, not "
        "'{}' with probability {}",
        parts.costs.empty() ? "most probable class" : "class with the least expected cost",
        classes.values()[best], probabilities[best], target.label, target.probability);
}

/// Removes the ? conditions, and resets the fields that the model's kind does not use.
[[gnu::cold]] inline void normalize_rule(rule& target, const model_parts& parts) {
  const schema& columns = parts.schema;
  std::vector<condition> conditions;
  for (const condition& source : target.body.conditions())
    if (!source.is_any()) conditions.push_back(normalize_condition(source, columns));
  target.body = dynamic_hypothesis(std::move(conditions));
  target.comment = normalize_comment(target.comment);
  if (target.counts)
    target.counts->correct = std::min(target.counts->correct, target.counts->covers);
  if (parts.form == form::set) {
    target.probability = 1;
    target.other_probabilities.clear();
  }
  if (columns.is_regression()) {
    validate_value(target.value);
    target.label.clear();
    target.points = 0;
    if (target.counts) target.counts->correct = 0;
    return;
  }
  target.value = 0;
  target.label = columns.classes()[columns.target().code_of(target.label)];
  if (parts.form == form::list) {
    target.points = 0;
    normalize_probabilities(target, parts);
    return;
  }
  validate_points(target.points);
  if (is_scorecard(parts)) normalize_scorecard_rule(target, parts);
}

inline void validate_class_vector(std::size_t size, const char* name, const model_parts& parts) {
  if (size != 0 && size != parts.schema.classes().size())
    throw input_error(diagnostic_code::size_mismatch,
                      "{} size {} does not match the class count {}", name, size,
                      parts.schema.classes().size());
}

/// Checks what the rules depend on: the classes, the costs and the limits.
[[gnu::cold]] inline void normalize_header(model_parts& parts) {
  const auto classes = parts.schema.classes();
  if (parts.schema.is_regression() && parts.form != form::set)
    throw input_error(diagnostic_code::invalid_model, "a regression's form must be set, got list");
  if (classes.empty() && !parts.schema.is_regression())
    throw input_error(diagnostic_code::invalid_model, "a model needs at least one class");
  if (classes.size() > max_model_classes || parts.rules.size() > max_model_rules)
    throw limit_error(diagnostic_code::limit_exceeded,
                      "a model has at most {} classes and {} rules, got {} and {}",
                      max_model_classes, max_model_rules, classes.size(), parts.rules.size());
  if (!parts.positive.empty()) static_cast<void>(parts.schema.target().code_of(parts.positive));
  validate_class_vector(parts.costs.size(), "costs", parts);
  validate_class_vector(parts.class_counts.size(), "class_counts", parts);
  bool has_costs = false;
  for (std::size_t k = 0; k < parts.costs.size(); ++k) {
    if (!(parts.costs[k] > 0) || !std::isfinite(parts.costs[k]))
      throw input_error(diagnostic_code::invalid_model,
                        "the cost of '{}' must be positive and finite, got {}", classes[k],
                        parts.costs[k]);
    has_costs |= parts.costs[k] != 1;
  }
  if (!has_costs) parts.costs.clear();
  parts.comment = normalize_comment(parts.comment);
  if (parts.provenance)
    for (char& c : parts.provenance->options = normalize_comment(parts.provenance->options))
      if (c == '\n') c = ' ';
}

[[gnu::cold]] inline void normalize_values(model_parts& parts) {
  validate_value(parts.base_value);
  const value_scale scale = make_value_scale(parts);
  parts.base_value = scale.to_value(scale.to_integer(parts.base_value));
  for (rule& current : parts.rules) current.value = scale.to_value(scale.to_integer(current.value));
  parts.base.clear();
  parts.otherwise = {};
}

[[gnu::cold]] inline void normalize_base(model_parts& parts) {
  const auto classes = parts.schema.classes();
  validate_class_vector(parts.base.size(), "base", parts);
  parts.base.resize(classes.size());
  for (const std::int32_t points : parts.base) validate_points(points);
  if (is_scorecard(parts)) {
    const std::int32_t lowest = std::min(parts.base[0], parts.base[1]);
    for (std::int32_t& points : parts.base) validate_points(points -= lowest);
  }
  const decision_rule decision = make_decision_rule(parts.costs, classes.size());
  parts.otherwise = {.label = classes[decision.select_class(parts.base.data())]};
}

[[gnu::cold]] inline void normalize_model(model_parts& parts) {
  normalize_header(parts);
  for (rule& current : parts.rules) normalize_rule(current, parts);
  if (parts.schema.is_regression()) {
    normalize_values(parts);
    return;
  }
  parts.base_value = 0;
  if (parts.form == form::set) {
    normalize_base(parts);
    return;
  }
  parts.base.clear();
  parts.otherwise.body = {};
  normalize_rule(parts.otherwise, parts);
}

}  // namespace conceptlearn::detail
