#pragma once

#include <algorithm>

#include <conceptlearn/core/detail/decimal.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/csv_writer.hpp>

namespace conceptlearn {
namespace detail {

/// Also for the semicolon and tab, at which some spreadsheets split a line.
inline bool needs_csv_quotes(std::string_view text) {
  return std::any_of(text.begin(), text.end(),
                     [](char c) {
                       return c == ',' || c == '"' || c == ';' ||
                              static_cast<unsigned char>(c) < ' ';
                     }) ||
         text.starts_with(' ') || text.ends_with(' ');
}

inline bool is_spreadsheet_formula(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
  return !text.empty() &&
         std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos && text != "+" &&
         text != "-" && !detail::parse_number(text);
}

}  // namespace detail

CONCEPTLEARN_INLINE csv_writer& csv_writer::field(std::string_view text) {
  if (field_count_++ > 0) text_ += ',';
  const bool is_quoted = detail::needs_csv_quotes(text);
  if (is_quoted) text_ += '"';
  if (detail::is_spreadsheet_formula(text)) text_ += '\'';
  for (std::size_t quote = 0; is_quoted && (quote = text.find('"')) != std::string_view::npos;) {
    text_.append(text.substr(0, quote + 1)) += '"';
    text.remove_prefix(quote + 1);
  }
  text_ += text;
  if (is_quoted) text_ += '"';
  return *this;
}

CONCEPTLEARN_INLINE csv_writer& csv_writer::field(double number) {
  if (field_count_++ > 0) text_ += ',';
  detail::append_nine_digits(text_, number);
  return *this;
}

CONCEPTLEARN_INLINE void csv_writer::end_row() {
  // A lone empty field would make a blank line, which readers skip.
  if (field_count_ == 1 && (text_.empty() || text_.back() == '\n')) text_ += "\"\"";
  text_ += '\n';
  field_count_ = 0;
}

CONCEPTLEARN_INLINE std::string csv_writer::take() {
  std::string rows = text_;  // A copy leaves the capacity for the next rows.
  text_.clear();
  return rows;
}

}  // namespace conceptlearn
