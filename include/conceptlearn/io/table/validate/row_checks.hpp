// Checks for rows that are not data: a second header, units or totals.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string_view>

#include <conceptlearn/io/table/infer/column_statistics.hpp>
#include <conceptlearn/io/table/infer/number_spelling.hpp>

namespace conceptlearn::detail {

/// What spreadsheets call a row of totals, in several languages.
[[gnu::cold]] inline bool is_totals_label(std::string_view text) {
  if (text.ends_with(':')) text.remove_suffix(1);
  return is_same_name(text, "grand total") || is_same_name(text, "total général") ||
         is_listed(to_ascii_lower(text),
                   " total totals sum summe gesamt gesamtergebnis somme totale totaal suma Итого "
                   "合計 合计 总计 ");
}

/// Whether no other row of a nominal column has this row's value.
[[gnu::noinline]] inline bool is_unique_cell(const series& column, std::size_t row) {
  const code_vector& codes = column.stored_codes();
  for (std::size_t other = 0; other < codes.size(); ++other)
    if (codes[other] == codes[row] && other != row) return false;
  return true;
}

/// Whether a row has no number and shares no value with any other, although their values repeat a
/// lot: a second header or a row of units, in a table where no numeric column reveals it.
[[gnu::cold]] inline bool is_isolated_row(std::span<const series> columns, std::size_t row) {
  std::size_t unique_value_count = 0;
  for (const series& column : columns) {
    if (column[row].is_missing()) continue;
    if (column.attribute().is_numeric() || !is_unique_cell(column, row)) return false;
    if (5 * column.attribute().values().size() <= column.size()) ++unique_value_count;
  }
  return columns[0].size() >= min_heuristic_rows && unique_value_count >= 2;
}

/// Whether the last number is the sum of three or more others, but for rounding. Unless
/// `is_signed`, it stops at a sum that is too large.
[[gnu::noinline]] inline bool ends_with_sum(std::span<const double> numbers, bool is_signed) {
  const double tolerance = 1e-3 * std::abs(numbers.back());
  double sum = 0;
  std::size_t term_count = 0;
  for (const double number : numbers.first(numbers.size() - 1)) {
    if (std::isnan(number) || number == 0) continue;
    sum += number;
    ++term_count;
    if (!is_signed && std::abs(sum) > std::abs(numbers.back()) + tolerance) return false;
  }
  return term_count >= 3 && std::abs(sum - numbers.back()) < tolerance;
}

/// A label is no proof, as `total` may be a category. It takes sums as well, or only sums.
[[gnu::cold]] inline bool ends_with_totals(std::span<const series> columns) {
  const std::size_t last = columns[0].size() - 1;
  const bool has_label = std::any_of(columns.begin(), columns.end(), [&](const series& column) {
    return column.attribute().is_nominal() && is_unique_cell(column, last) &&
           is_totals_label(column[last].text());
  });
  std::size_t sum_count = 0;
  for (const series& column : columns) {
    if (column.attribute().is_nominal() || std::isnan(column.numbers()[last])) continue;
    const bool is_sum = ends_with_sum(column.numbers(), has_label);
    if (!is_sum && !has_label) return false;
    sum_count += is_sum ? 1 : 0;
  }
  if (has_label) return sum_count > 0 || is_isolated_row(columns, last);
  return sum_count >= 2 && last >= min_heuristic_rows / 2;
}

}  // namespace conceptlearn::detail
