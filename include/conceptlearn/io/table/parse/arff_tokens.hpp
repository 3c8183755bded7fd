// Splits a line of ARFF as Weka does: at commas and spaces, with quotes, escapes and % comments.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <conceptlearn/io/table/parse/text_source.hpp>

namespace conceptlearn::detail {

class arff_tokens {
 public:
  /// A word with escapes is appended to `unescaped`, which must have the capacity for the line.
  arff_tokens(std::string_view text, std::size_t line, std::string& unescaped)
      : remaining_(text), line_(line), unescaped_(unescaped) {}

  [[nodiscard]] std::size_t line() const { return line_; }

  [[nodiscard]] bool is_at_end() {
    while (!remaining_.empty() && is_separator(remaining_.front())) remaining_.remove_prefix(1);
    return remaining_.empty() || remaining_.front() == '%';
  }

  /// Consumes a brace if it comes next.
  bool accept(char brace) {
    if (is_at_end() || remaining_.front() != brace) return false;
    remaining_.remove_prefix(1);
    return true;
  }

  void expect(char brace) {
    if (!accept(brace)) throw_syntax_error(format_text("'{}'", brace));
  }

  void expect_end() {
    if (!is_at_end()) throw_syntax_error("the end of the line");
  }

  /// Nothing at a brace or at the end of the line.
  std::optional<std::string_view> read_word() {
    if (is_at_end() || remaining_.front() == '{' || remaining_.front() == '}') return std::nullopt;
    if (remaining_.front() == '\'' || remaining_.front() == '"') return check_size(read_quoted());
    std::size_t size = 0;
    while (size < remaining_.size() && !ends_word(remaining_[size])) ++size;
    const std::string_view word = remaining_.substr(0, size);
    remaining_.remove_prefix(size);
    return check_size(word);
  }

  std::string_view expect_word(std::string_view description) {
    if (const auto word = read_word()) return *word;
    throw_syntax_error(description);
  }

 private:
  static constexpr bool is_separator(char c) {
    return c == ',' || static_cast<unsigned char>(c) <= ' ';
  }
  static constexpr bool ends_word(char c) {
    return is_separator(c) || c == '{' || c == '}' || c == '%';
  }

  /// Consumes what follows a backslash, as Java's StreamTokenizer does.
  void append_escape(std::string_view& text) {
    const std::size_t digit_count = std::min(
        {text.find_first_not_of("01234567"), text.size(), std::size_t{text[0] <= '3' ? 3U : 2U}});
    unsigned code_point = 0;
    for (const char digit : text.substr(0, digit_count))
      code_point = (8 * code_point) + static_cast<unsigned>(digit - '0');
    if (const std::size_t index = std::string_view("abfnrtv").find(text[0]); digit_count == 0) {
      unescaped_ += index == std::string_view::npos ? text[0] : "\a\b\f\n\r\t\v"[index];
    } else if (code_point == 0) {
      throw_at(diagnostic_code::syntax_error, {line_}, "a value has a NUL character");
    } else {
      if (code_point >= 0x80) unescaped_ += static_cast<char>(0xC0U | code_point >> 6U);
      unescaped_ += static_cast<char>(code_point >= 0x80 ? code_point & 0xBFU : code_point);
    }
    text.remove_prefix(std::max<std::size_t>(digit_count, 1));
  }

  std::string_view read_quoted() {
    std::size_t close = 1;
    while (close < remaining_.size() && remaining_[close] != remaining_.front())
      close += remaining_[close] == '\\' ? 2U : 1U;
    if (close >= remaining_.size())
      throw_at(diagnostic_code::unclosed_quote, {line_}, "the quote before '{}' is not closed",
               format_excerpt(remaining_.substr(1)));
    const std::string_view content = remaining_.substr(1, close - 1);
    remaining_.remove_prefix(close + 1);
    // To Weka these are values. They keep their quotes, which tell them from a missing cell.
    if (is_missing_text(content))
      return std::string_view("'?'\n\n\n\n\n''\n\n\n\n\n\n")
          .substr(content.empty() ? 8 : 0, content.size() + 2);
    if (content.find('\\') == std::string_view::npos) return content;
    const std::size_t first = unescaped_.size();
    for (std::string_view text = content; !text.empty();) {
      const char c = text[0];
      text.remove_prefix(1);
      c == '\\' ? append_escape(text) : unescaped_.push_back(c);
    }
    return std::string_view(unescaped_).substr(first);
  }

  [[nodiscard]] std::string_view check_size(std::string_view text) const {
    if (text.size() > table_limits::field_bytes)
      throw_limit_error(line_, "a value is longer", table_limits::field_bytes, "bytes");
    return text;
  }

  [[noreturn, gnu::cold]] void throw_syntax_error(std::string_view expected) {
    throw_at(diagnostic_code::syntax_error, {line_}, "expected {}, but found {}", expected,
             is_at_end() ? "the end of the line" : format_text("'{}'", format_excerpt(remaining_)));
  }

  std::string_view remaining_;
  std::size_t line_;
  std::string& unescaped_;
};

}  // namespace conceptlearn::detail
