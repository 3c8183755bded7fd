// Splits a model file into statements and comments. A statement is one line, or several while a
// brace is open.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <conceptlearn/core/detail/utf8.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/io/text/line_reader.hpp>
#include <conceptlearn/rules/printing/rule_printer.hpp>

namespace conceptlearn::detail {

class statement_reader {
 public:
  explicit statement_reader(std::string_view text) : lines_(text) {}

  /// The next statement without its comments, or an empty text at the end of the file.
  [[gnu::cold]] std::string read_statement() {
    std::string statement;
    is_brace_open_ = false;
    while (!lines_.is_at_end() && (statement.empty() || is_brace_open_)) {
      const std::string_view line = lines_.read_line();
      if (statement.empty()) line_number_ = lines_.line_number();
      if (const std::size_t valid_size = measure_utf8_prefix(line); valid_size < line.size())
        throw input_error(diagnostic_code::invalid_encoding,
                          "the byte 0x{:02X} is not UTF-8 text; save the model as UTF-8",
                          static_cast<unsigned char>(line[valid_size]));
      const std::string_view tokens = line.substr(0, find_comment(line));
      if (tokens.find_first_not_of(" \t") != std::string_view::npos)
        statement.append(statement.empty() ? "" : " ").append(tokens);
      if (const std::string_view comment = line.substr(tokens.size());
          !comment.empty() && !is_generated(comment))
        comments_.append(comment.substr(1)) += '\n';
    }
    return statement;
  }

  /// The line on which the last statement starts.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

  /// The comments read since the last call, a line each.
  std::string take_comments() { return std::exchange(comments_, {}); }

  /// Format 1 wrote its instructions as ordinary comments.
  void skip_format_1_notes() { is_format_1_ = true; }

 private:
  /// The offset of the `#` that starts a comment, or the line's size.
  std::size_t find_comment(std::string_view line) {
    bool is_quoted = false;
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
      const char c = line[offset];
      if (c == '"') is_quoted = !is_quoted;
      if (is_quoted && c == '\\') ++offset;
      if (is_quoted) continue;
      if (c == '#') return offset;
      if (c == '{' || c == '}') is_brace_open_ = c == '{';
    }
    if (is_quoted) is_brace_open_ = false;  // The lexer then reports the unclosed quote.
    return line.size();
  }

  [[nodiscard]] bool is_generated(std::string_view comment) const {
    if (!is_format_1_) return comment.starts_with(note_prefix);
    return comment.starts_with("# To find ") || comment.starts_with("# The top total wins;") ||
           comment.starts_with("# A missing cell matches only") ||
           comment.starts_with("# Note: learning was stopped") ||
           comment.starts_with("# Note: the search ran out");
  }

  line_reader lines_;
  std::size_t line_number_ = 0;
  std::string comments_;
  bool is_brace_open_ = false;
  bool is_format_1_ = false;
};

}  // namespace conceptlearn::detail
