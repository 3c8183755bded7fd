// A rule as a model file has it, and its conversion once the columns are known.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/rules/validation/model_validation.hpp>

namespace conceptlearn::detail {

struct parsed_rule {
  std::size_t line;
  std::vector<comparison> tests{};
  rule outcome{};  ///< Its body is empty.
  /// A number with no class: a scorecard's signed points, or a regression's value.
  std::optional<double> amount{};
};

inline bool is_numeric_test(const comparison& test) {
  return !test.values.empty() && test.values.front().is_number();
}

/// The columns that `rules` test, sorted by name. One is numeric if any test orders its values.
[[gnu::cold]] inline std::vector<attribute> infer_columns(std::span<const parsed_rule> rules) {
  text_dictionary names;
  std::vector<attribute> columns;
  for (const parsed_rule& parsed : rules) {
    for (const comparison& test : parsed.tests) {
      const std::size_t index = names.insert(to_ascii_lower(test.attribute));
      if (index == columns.size()) columns.push_back(attribute::nominal(test.attribute));
      if (is_numeric_test(test) && columns[index].temporal() != temporal_kind::timestamp)
        columns[index] = attribute::numeric(test.attribute, test.values.front().temporal());
    }
  }
  std::vector<attribute> sorted;
  for (const std::uint32_t index : compute_sort_order(
           columns.size(), [&](std::uint32_t a, std::uint32_t b) { return names[a] < names[b]; }))
    sorted.push_back(columns[index]);
  return sorted;
}

[[noreturn, gnu::cold]] inline void throw_relation_error(const comparison& test,
                                                         const char* column_kind) {
  throw input_error(diagnostic_code::type_mismatch, {.column = test.attribute},
                    "column '{}' holds {}, so '{}' does not apply", test.attribute, column_kind,
                    to_string(test.op));
}

inline number_range to_number_range(const comparison& test, const attribute& column) {
  if (test.op == relation::is_missing) return number_range::only_missing();
  if (test.op == relation::in || test.op == relation::unequal)
    throw_relation_error(test, "numbers");
  const double number = to_number(test.values.front(), column);
  if (test.op == relation::at_most) return number_range::at_most(number);
  if (test.op == relation::below) return number_range::below(number);
  if (test.op == relation::at_least) return number_range::at_least(number);
  return test.op == relation::above ? number_range::above(number) : number_range::only(number);
}

inline text_set to_text_set(const comparison& test) {
  if (test.op == relation::is_missing) return text_set::only_missing();
  if (is_numeric_test(test)) throw_relation_error(test, "text");
  std::vector<std::string> values(test.values.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = test.values[i].text();
  return test.op == relation::unequal ? text_set::all_but(std::move(values))
                                      : text_set::one_of(std::move(values));
}

[[gnu::cold]] inline rule resolve_outcome(const parsed_rule& parsed, const model_parts& parts) {
  constexpr auto invalid = diagnostic_code::invalid_model;
  rule result = parsed.outcome;
  if (parts.schema.is_regression()) {
    if (!parsed.amount)
      throw input_error(invalid, "the target is a number, so expected an amount but found '{}'",
                        result.label);
    result.value = *parsed.amount;
    return result;
  }
  if (!parsed.amount) return result;
  if (!is_scorecard(parts))
    throw input_error(invalid,
                      "expected a class and its points; points alone need two classes and a "
                      "'positive:' line");
  if (std::abs(*parsed.amount) > max_points || *parsed.amount != std::round(*parsed.amount))
    throw input_error(invalid, "points must be an integer in [-{0}, {0}], got {1}", max_points,
                      *parsed.amount);
  result.label = parts.positive;
  result.points = static_cast<std::int32_t>(*parsed.amount);
  return result;
}

[[gnu::cold]] inline rule resolve_rule(const parsed_rule& parsed, const model_parts& parts) {
  const schema& columns = parts.schema;
  std::vector<condition> conditions;
  for (const comparison& test : parsed.tests) {
    for (const cell& value : test.values)
      if (value.is_missing())
        throw input_error(diagnostic_code::invalid_model, {.column = test.attribute},
                          "to test '{}' for an empty cell or ?, write 'is missing'",
                          test.attribute);
    const attribute& column = columns[columns.index_of(test.attribute)];
    conditions.push_back(column.is_numeric()
                             ? condition{test.attribute, to_number_range(test, column)}
                             : condition{test.attribute, to_text_set(test)});
  }
  rule result = resolve_outcome(parsed, parts);
  result.body = dynamic_hypothesis(std::move(conditions));
  normalize_rule(result, parts);
  return result;
}

}  // namespace conceptlearn::detail
