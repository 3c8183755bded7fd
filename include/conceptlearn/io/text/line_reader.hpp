// Splits text into lines, for every line-based format. LF, CRLF and a lone CR each end a line.
#pragma once

#include <cstddef>
#include <string_view>

namespace conceptlearn::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr std::string_view remove_byte_order_mark(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  return text;
}

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// Removes the first line and its line end from `text`, and returns the line without its end.
constexpr std::string_view take_line(std::string_view& text) {
  std::size_t size = 0;
  while (size < text.size() && !is_line_end(text[size])) ++size;
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(size);
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

constexpr std::string_view get_first_line(std::string_view text) { return take_line(text); }

/// Without the leading and trailing spaces and tabs.
constexpr std::string_view trim_spaces(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
  while (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
  return text;
}

/// Numbers the lines of a text in memory, after any byte order mark. A copy serves as lookahead.
class line_reader {
 public:
  explicit line_reader(std::string_view text) : remaining_(remove_byte_order_mark(text)) {}

  [[nodiscard]] bool is_at_end() const { return remaining_.empty(); }
  /// Of the line last read, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

  /// Without its line end; empty at the end of the text.
  std::string_view read_line() {
    ++line_number_;
    return take_line(remaining_);
  }

 private:
  std::string_view remaining_;
  std::size_t line_number_ = 0;
};

}  // namespace conceptlearn::detail
