// The parts of the readers' messages: quoted cells, and options as C++ spells them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/detail/utf8.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/io/table_options.hpp>
#include <conceptlearn/io/text/line_reader.hpp>

namespace conceptlearn::detail {

/// The start of a cell, short enough for a one-line message.
[[gnu::cold]] inline std::string format_excerpt(std::string_view text) {
  constexpr std::size_t max_size = 40;
  std::string excerpt;
  for (const char c : text) {
    if (is_line_end(c) || (excerpt.size() >= max_size && !is_utf8_continuation(c)))
      return excerpt + "...";
    if (static_cast<unsigned char>(c) < ' ') {
      excerpt += format_text("\\x{:02x}", +c);
    } else {
      excerpt += c;
    }
  }
  return excerpt;
}

/// "a, b, 3 more".
[[gnu::cold]] inline std::string join_truncated(std::size_t count, std::size_t max_count,
                                                std::string_view separator,
                                                function_ref<std::string(std::size_t)> format) {
  std::string text;
  for (std::size_t index = 0; index < std::min(count, max_count + 1); ++index)
    text += format_text("{}{}", index > 0 ? separator : "",
                        index < max_count ? format(index) : format_text("{} more", count - index));
  return text;
}

[[gnu::cold]] inline std::string format_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') literal += '\\';
    literal += c == '\n' ? 'n' : c;
  }
  return literal + '"';
}

/// `keep = {"name"}`, with the backticks.
[[gnu::cold]] inline std::string format_column_option(std::string_view option,
                                                      std::string_view column) {
  return format_text("`{} = {{{}}}`", option, format_string_literal(column));
}

/// `skip_rows = {3}`, or with a `last` line `skip_rows = {3, ..., 6}`, with the backticks.
[[gnu::cold]] inline std::string format_skip_rows(std::size_t first, std::size_t last = 0) {
  if (last <= first) return format_text("`skip_rows = {{{}}}`", first);
  return format_text("`skip_rows = {{{}, {}{}}}`", first, last > first + 1 ? "..., " : "", last);
}

/// "line 3, column 'mass': ", or the part of it that is known.
[[gnu::cold]] inline std::string format_location(const input_location& location) {
  if (location.line == 0) return {};
  if (location.column.empty()) return format_text("line {}: ", location.line);
  return format_text("line {}, column '{}': ", location.line, location.column);
}

/// Throws an error whose message starts with its location.
template <class Error = input_error, class... Args>
[[noreturn, gnu::cold]] void throw_at(diagnostic_code code, const input_location& location,
                                      message_format<Args...> message, const Args&... args) {
  throw Error(code, location, "{}{}", format_location(location),
              fmt::vformat(get_format_view(message), fmt::make_format_args(args...)));
}

/// `subject` is such as "a row is longer", and `unit` such as "bytes".
[[noreturn, gnu::cold]] inline void throw_limit_error(std::size_t line, std::string_view subject,
                                                      std::size_t limit, std::string_view unit) {
  throw_at<limit_error>(diagnostic_code::limit_exceeded, {line}, "{} than the limit of {} {}",
                        subject, limit, unit);
}

[[gnu::cold]] inline notice make_exclusion_notice(const std::string& column,
                                                  std::string_view reason) {
  return make_notice(diagnostic_code::excluded_column, {.column = column},
                     "column '{}' is left out, because {}; {} keeps it", column, reason,
                     format_column_option("keep", column));
}

}  // namespace conceptlearn::detail
