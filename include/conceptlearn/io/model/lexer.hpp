// The tokens of one statement of a model file: keywords, symbols, names, values and numbers.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/data/cell.hpp>

namespace conceptlearn::detail {

/// Its errors have no line; the parser adds it.
class model_lexer {
 public:
  explicit model_lexer(std::string_view line) : remaining_(line) { advance(0); }

  [[nodiscard]] bool is_at_end() const { return remaining_.empty(); }

  /// Consumes the keyword or symbol `expected` if it is next. Keywords ignore case.
  [[gnu::noinline]] bool accept(std::string_view expected) {
    const std::string_view next =
        is_token_delimiter(expected.front()) ? remaining_.substr(0, expected.size()) : peek_token();
    if (!is_same_name(next, expected)) return false;
    advance(next.size());
    return true;
  }

  void expect(std::string_view expected) {
    if (!accept(expected)) throw_unexpected(format_text("'{}'", expected));
  }

  void expect_end() const {
    if (!is_at_end()) throw_unexpected("the end of the line");
  }

  /// Skips a rule's number, such as "12.". Only their order numbers the rules.
  void skip_rule_number() {
    const std::size_t end = remaining_.find_first_not_of("0123456789");
    if (end > 0 && end != std::string_view::npos && remaining_[end] == '.') advance(end + 1);
  }

  /// A name or value, bare or in double quotes. `description` is for the error message.
  std::string read_text(std::string_view description) {
    if (remaining_.starts_with('"')) return read_quoted_text();
    const std::string_view token = peek_token();
    if (token.empty() || starts_with_unsupported_quote(token)) throw_unexpected(description);
    advance(token.size());
    return std::string(token);
  }

  /// The "class =" before a figure.
  std::string read_class_key() {
    std::string label = read_text("a class");
    expect("=");
    return label;
  }

  /// `{a, b, c}`.
  std::vector<std::string> read_text_list() {
    std::vector<std::string> values;
    expect("{");
    while (!accept("}")) {
      if (!values.empty()) expect(",");
      values.push_back(read_text("a value"));
    }
    return values;
  }

  double read_number() {
    const auto value = parse_number(peek_token());
    if (!value) throw_unexpected("a number");
    advance(peek_token().size());
    return *value;
  }

  /// Whether a number is next, and nothing follows it but the statistics.
  [[nodiscard]] bool is_at_last_number() const {
    const std::string_view token = peek_token();
    const std::size_t next = remaining_.find_first_not_of(" \t", token.size());
    return parse_number(token) && (next == std::string_view::npos || remaining_[next] == '(');
  }

  /// A number, or an ISO date or time, which may be quoted.
  cell read_bound() {
    const std::size_t quote_size = remaining_.starts_with('"') ? 1 : 0;
    const std::string_view text =
        remaining_.substr(quote_size, remaining_.find_first_of(" \t\"", quote_size) - quote_size);
    const auto time = parse_iso_time(text);
    if (!time) return read_number();
    advance(text.size() + quote_size);
    if (quote_size != 0) expect("\"");
    return *time;
  }

  std::string read_remainder() { return std::string(std::exchange(remaining_, {})); }

  template <std::integral Integer>
  Integer read_integer(std::string_view description, int base = 10) {
    const std::string_view token = peek_token();
    Integer value{};
    if (!parse_integer(token.substr(token.starts_with('+') ? 1 : 0), value, base))
      throw_unexpected(description);
    advance(token.size());
    return value;
  }

  /// `hint` ends the message, unless the next token is a common mistake with its own hint.
  [[noreturn, gnu::cold]] void throw_unexpected(std::string_view expected,
                                                std::string_view hint = {}) const {
    if (is_at_end())
      throw input_error(diagnostic_code::syntax_error, "expected {} at the end of the line",
                        expected);
    const std::string_view token = peek_token();
    if (starts_with_unsupported_quote(remaining_)) {
      hint = "use straight double quotes (\"), not curly or single ones";
    } else if (is_same_name(token, "or")) {
      hint = "for 'or', write 'in {a, b}' or a second rule";
    } else if (remaining_.starts_with(',') && remaining_.find_first_of("0123456789") == 1) {
      hint = "write a number with a decimal point and no commas";
    }
    throw input_error(diagnostic_code::syntax_error, "expected {} but found '{}'{}{}", expected,
                      token.empty() ? remaining_.substr(0, 1) : token, hint.empty() ? "" : "; ",
                      hint);
  }

 private:
  static bool parse_integer(std::string_view digits, std::integral auto& value, int base) {
    const char* const last = std::to_address(digits.end());
    const auto [end, status] = std::from_chars(std::to_address(digits.begin()), last, value, base);
    return status == std::errc{} && end == last;
  }

  [[nodiscard]] std::string_view peek_token() const {
    std::size_t size = 0;
    while (size < remaining_.size() && !is_token_delimiter(remaining_[size])) ++size;
    return remaining_.substr(0, size);
  }

  /// Consumes `count` bytes and the whitespace after them.
  void advance(std::size_t count) {
    remaining_.remove_prefix(
        std::min(remaining_.find_first_not_of(" \t", count), remaining_.size()));
  }

  std::string read_quoted_text() {
    std::string value;
    for (std::size_t offset = 1; offset < remaining_.size(); ++offset) {
      const char c = remaining_[offset];
      if (c == '"') {
        advance(offset + 1);
        return value;
      }
      value += c == '\\' && offset + 1 < remaining_.size() ? decode_escape(++offset) : c;
    }
    throw input_error(diagnostic_code::syntax_error, "a quote is not closed");
  }

  /// Moves `offset` from the character after the backslash to the escape's last one.
  char decode_escape(std::size_t& offset) const {
    const char c = remaining_[offset];
    if (c == '"' || c == '\\') return c;
    if (c == 'n') return '\n';
    unsigned byte = 0;
    if (c != 'x' || !parse_integer(remaining_.substr(offset + 1, 2), byte, 16))
      throw input_error(diagnostic_code::syntax_error,
                        R"(in quotes a backslash starts \", \\, \n or \xHH)");
    offset += 2;
    return static_cast<char>(byte);
  }

  std::string_view remaining_;
};

}  // namespace conceptlearn::detail
