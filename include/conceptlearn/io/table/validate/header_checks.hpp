// Whether a table's first row is a header or data, judged by the rows below it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/table/infer/missing_markers.hpp>
#include <conceptlearn/io/table/infer/token_parser.hpp>
#include <conceptlearn/io/table/parse/csv_sample.hpp>

namespace conceptlearn::detail {

enum class row_kind : std::uint8_t { header, unknown, data };

/// Whether the numbers among the names count the columns, as in `0,1,2` or `1,2,3,class`.
[[gnu::cold]] inline bool are_column_numbers(std::span<const std::string_view> names) {
  std::vector<double> numbers;
  for (const std::string_view name : names)
    if (const auto number = parse_number(name)) numbers.push_back(*number);
  for (std::size_t index = 1; index < numbers.size(); ++index)
    if (numbers[index] != numbers[index - 1] + 1) return false;
  return numbers.size() >= 3 && (numbers[0] == 0 || numbers.size() < names.size());
}

/// How much more likely the cell of `rows[0]` in `column` is in a row of data than in a header.
[[gnu::cold]] inline double estimate_data_ratio(sample_rows rows, std::size_t column,
                                                bool is_numbered) {
  constexpr double repeated_text_ratio = 20;  // Few columns are named after one of their values.
  constexpr double typical_number_ratio = 2;
  const std::string_view name = rows[0].fields[column];
  const token_value value = parse_token(name);
  if (is_missing_text(name) || is_number_marker(name)) return 1;
  text_dictionary texts;
  std::vector<std::size_t> counts;
  double filled_count = 0;
  double ordered_count = 0;
  double min = HUGE_VAL;
  double max = -HUGE_VAL;
  for (const sample_row& row : rows.subspan(1)) {
    const std::string_view text = column < row.fields.size() ? row.fields[column] : "";
    if (is_missing_text(text) || is_number_marker(text)) continue;
    const std::size_t index = texts.insert(text);
    counts.resize(texts.size());
    ++counts[index];
    ++filled_count;
    const double number = parse_token(text).get_any_reading();
    ordered_count += std::isnan(number) ? 0 : 1;
    min = std::min(min, number);
    max = std::max(max, number);
  }
  const bool is_repeated = texts.find(name) != text_dictionary::not_found;
  if (filled_count > 0 && ordered_count >= 0.9 * filled_count &&
      !(is_repeated && value.is_word())) {
    if (value.is_word()) return 0.01 / (filled_count + 1);
    const double distance = std::max(min - value.get_any_reading(), value.get_any_reading() - max);
    if (is_numbered) return 1;
    return filled_count >= 10 && distance > max - min && distance > 1 ? 0.1 : typical_number_ratio;
  }
  // The Good-Turing estimate of the probability that a row has a new value.
  return is_repeated ? repeated_text_ratio
                     : static_cast<double>(std::count(counts.begin(), counts.end(), 1U) + 1) /
                           (filled_count + 1);
}

/// Whether two rows are equal, but for the byte order mark of a file that was appended.
[[gnu::always_inline]] inline bool is_copy(std::span<const std::string_view> fields,
                                           std::span<const std::string_view> original) {
  return fields.size() >= original.size() &&
         std::equal(original.begin() + 1, original.end(), fields.begin() + 1) &&
         (fields[0] == original[0] || fields[0].starts_with(byte_order_mark));
}

/// A few copies of the first row are no evidence, as files that were joined repeat their header.
[[gnu::cold]] inline std::vector<sample_row> remove_rare_copies(sample_rows rows) {
  std::vector<sample_row> kept{rows[0]};
  for (const sample_row& row : rows.subspan(1))
    if (!is_copy(row.fields, rows[0].fields)) kept.push_back(row);
  const std::size_t copy_count = rows.size() - kept.size();
  if (rows[0].used_width == 1 || (copy_count > 1 && 4 * copy_count > rows.size()))
    kept.assign(rows.begin(), rows.end());
  return kept;
}

/// `sample[0]` is data if the odds and most of the columns that tell say so.
[[gnu::cold]] inline row_kind classify_first_row(sample_rows sample) {
  const std::vector<sample_row> rows = remove_rare_copies(sample);
  constexpr double number_odds = 10;  // Of data, if any name is a number.
  constexpr double max_header_odds = 0.1;
  const bool is_numbered = are_column_numbers(rows[0].fields);
  double log_odds = 0;
  int votes = 0;
  bool has_number = false;
  for (std::size_t column = 0; column < rows[0].used_width; ++column) {
    const double ratio = estimate_data_ratio(rows, column, is_numbered);
    has_number = has_number || (ratio > 1 && !parse_token(rows[0].fields[column]).is_word());
    log_odds += std::log2(ratio);
    votes += (ratio > 1 ? 1 : 0) - (3 * ratio <= 1 ? 1 : 0);
  }
  if (has_number) log_odds += std::log2(number_odds);
  if (log_odds > 0 && votes > 0) return row_kind::data;
  return log_odds < std::log2(max_header_odds) ? row_kind::header : row_kind::unknown;
}

/// False for most headers, which spares them `classify_first_row`.
[[gnu::noinline]] inline bool has_data_like_cell(sample_rows rows) {
  const auto names = rows[0].fields.first(rows[0].used_width);
  for (const std::string_view name : names)
    if (!parse_token(name).is_word()) return true;
  for (const sample_row& row : rows.subspan(1))
    for (std::size_t j = 0; j < std::min(names.size(), row.used_width); ++j)
      if (row.fields[j].size() == names[j].size() && !names[j].empty() &&
          row.fields[j][0] == names[j][0] && row.fields[j] == names[j])
        return true;
  return false;
}

}  // namespace conceptlearn::detail
