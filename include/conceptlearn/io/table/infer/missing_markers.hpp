// The texts that stand for a missing cell.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>

#include <conceptlearn/io/table/infer/number_spelling.hpp>

namespace conceptlearn::detail {

/// Missing in every column, and also under `verbatim`.
inline bool is_missing_cell(std::string_view text, const table_options& options) {
  return is_missing_text(text) ||
         std::count(options.missing.begin(), options.missing.end(), text) > 0;
}

/// What R, pandas, databases, KEEL and spreadsheets write in a column of any type.
inline constexpr std::array<std::string_view, 17> program_markers{
    "NA",   "<NA>",    "nan",   "NaN",    "NaT",   "\\N",    "NULL",    "null",   "<null>",
    "#N/A", "#DIV/0!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#VALUE!", "#SPILL!"};

/// Spares most words the comparisons.
constexpr bool may_start_marker(char c) { return !is_letter(c) || c == 'n' || c == 'N'; }

inline bool is_text_marker(std::string_view text) {
  if (text.size() < 2 || !may_start_marker(text[0])) return false;
  return std::find(program_markers.begin(), program_markers.end(), text) != program_markers.end();
}

/// Further markers, which could be values of a text column.
inline constexpr std::array<std::string_view, 7> number_markers{
    "N/A", "-NaN", ".", "(null)", "[null]", "0000-00-00", "0000-00-00 00:00:00"};

/// Among numbers or dates no marker is a value, whatever its case. Nor is a spreadsheet's error in
/// any language, such as `#NV`, `#¡VALOR!` and `Err:502`; `#3` and `#A1` are labels.
[[gnu::noinline]] inline bool is_number_marker(std::string_view text) {
  if (text.empty() || !may_start_marker(text[0])) return text.starts_with("Err:5");
  if (text[0] == '#' && text.size() > 2 && !is_digit(text[1]))
    return text.ends_with('!') || text.ends_with('?') || text.find('/') < 5 || text == "#NV";
  const auto is_match = [&](std::string_view marker) { return is_same_name(marker, text); };
  return std::any_of(program_markers.begin(), program_markers.end(), is_match) ||
         std::any_of(number_markers.begin(), number_markers.end(), is_match);
}

/// Whether `NA` would be one more of these values: Namibia among countries, or North America.
[[gnu::cold]] inline bool are_region_codes(std::span<const std::string> values) {
  bool has_code = false;
  for (const std::string_view value : values) {
    if (value.empty() || is_text_marker(value)) continue;
    if (value.size() < 2 || value.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") < value.size())
      return false;
    has_code = has_code || value == "EMEA" || value == "APAC" ||
               (value.size() == 2 && value != "NO" && value != "OK" && value != "ON");
  }
  return has_code;
}

}  // namespace conceptlearn::detail
