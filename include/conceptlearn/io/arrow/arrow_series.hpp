// Gives an Arrow column the type that the options ask for, or else the one it would have in CSV.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/utf8.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/data/series.hpp>
#include <conceptlearn/io/arrow/arrow_column.hpp>
#include <conceptlearn/io/table/infer/column_plan.hpp>

namespace conceptlearn::detail {

/// `none` unless every value is missing or an ISO time.
inline temporal_kind find_temporal_kind(const std::vector<std::string>& values) {
  temporal_kind kind = temporal_kind::none;
  for (const std::string& value : values) {
    const auto time = parse_iso_time(value);
    if (!time && !is_missing_text(value)) return temporal_kind::none;
    if (time) kind = std::max(kind, time->kind);
  }
  return kind;
}

inline series make_numeric_series(const attribute& column, std::vector<double> numbers) {
  return column.is_temporal()
             ? series::numeric(column.name(), std::move(numbers), column.temporal())
             : series::numeric(column.name(), std::move(numbers), column.unit());
}

inline series parse_coded_text(const attribute& column, const coded_text& text) {
  std::vector<double> parsed(text.values.size());
  for (std::size_t index = 0; index < parsed.size(); ++index)
    parsed[index] = to_number(text.values[index], column);
  std::vector<double> numbers(text.codes.size(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t row = 0; row < numbers.size(); ++row)
    if (text.codes[row] != missing_code) numbers[row] = parsed[text.codes[row]];
  return make_numeric_series(column, std::move(numbers));
}

/// Nothing if the column is left out.
inline std::optional<series> import_text(const arrow_column& source, const planned_column& plan,
                                         const table_options& options,
                                         std::vector<notice>& notices) {
  const std::string& name = plan.name;
  std::optional<coded_text> text = source.read_text();
  if (!text) {
    if (plan.is_kept || plan.role != column_role::attribute)
      throw limit_error(diagnostic_code::limit_exceeded, {.column = name},
                        "column '{}' has more than the limit of {} different texts", name,
                        table_limits::distinct_texts);
    notices.push_back(make_notice(diagnostic_code::excluded_column, {.column = name},
                                  "column '{}' is left out, because it has over {} different texts",
                                  name, table_limits::distinct_texts));
    return std::nullopt;
  }
  for (std::string& value : text->values) {
    if (measure_utf8_prefix(value) < value.size())
      throw input_error(diagnostic_code::invalid_encoding, {.column = name},
                        "column '{}' has a string with a NUL or with bytes that are not UTF-8",
                        name);
    if (std::count(options.missing.begin(), options.missing.end(), value) > 0) value.clear();
  }
  if (plan.declared && plan.declared->is_numeric()) return parse_coded_text(*plan.declared, *text);
  if (!plan.declared && plan.role == column_role::attribute)
    if (const temporal_kind kind = find_temporal_kind(text->values); kind != temporal_kind::none)
      return parse_coded_text(attribute::numeric(name, kind), *text);
  return series::nominal(name, text->values, std::move(text->codes));
}

/// Integers of over 15 digits are identifiers, and doubles would merge different ones.
inline bool has_long_integers(const arrow_type& type, const std::vector<double>& numbers) {
  constexpr double min_long_integer = 1e15;
  return type.is_integer() && type.byte_width == sizeof(std::int64_t) &&
         std::any_of(numbers.begin(), numbers.end(),
                     [](double number) { return std::abs(number) >= min_long_integer; });
}

/// Nothing if the column is left out.
inline std::optional<series> import_series(const arrow_column& source, const planned_column& plan,
                                           const table_options& options,
                                           std::vector<notice>& notices) {
  const arrow_type& type = source.get_type();
  if (type.is_text() || plan.is_text()) return import_text(source, plan, options, notices);

  const attribute column = plan.declared.value_or(attribute::numeric(plan.name, type.temporal));
  if (type.layout != arrow_layout::null &&
      column.is_temporal() != (type.temporal != temporal_kind::none))
    throw input_error(diagnostic_code::type_mismatch, {.column = plan.name},
                      "column '{}' must hold {}, but its Arrow type does not", plan.name,
                      column.is_temporal() ? "dates or timestamps" : "numbers");
  std::vector<double> numbers = source.read_numbers();
  if (!plan.declared && has_long_integers(type, numbers)) {
    notices.push_back(make_notice(diagnostic_code::type_mismatch, {.column = plan.name},
                                  "column '{}' is read as text, because it has integers of over 15 "
                                  "digits; {} reads it as numbers",
                                  plan.name, format_column_option("numeric", plan.name)));
    return import_text(source, plan, options, notices);
  }
  for (const std::string& marker : options.missing) {
    const auto time = parse_iso_time(marker);
    const cell value = time ? cell(*time) : cell(marker);
    if (const auto number = value.number(); number && time.has_value() == column.is_temporal())
      std::replace(numbers.begin(), numbers.end(), *number,
                   std::numeric_limits<double>::quiet_NaN());
  }
  return make_numeric_series(column, std::move(numbers));
}

}  // namespace conceptlearn::detail
