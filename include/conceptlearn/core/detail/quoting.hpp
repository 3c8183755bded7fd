// How a name or a value is written in printed rules, reports and model files.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/utf8.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/text.hpp>

namespace conceptlearn::detail {

constexpr bool is_control_character(char c) {
  return static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
}

/// Whether `c` ends an unquoted token.
constexpr bool is_token_delimiter(char c) {
  return is_control_character(c) ||
         std::string_view(" \"#=!<>{}(),;:").find(c) != std::string_view::npos;
}

/// Whether `text` starts with a single quote or with a typographic one (U+2018 to U+201E).
constexpr bool starts_with_unsupported_quote(std::string_view text) {
  return text.starts_with('\'') ||
         (text.size() > 2 && text.starts_with("\xE2\x80") &&
          std::string_view("\x98\x99\x9A\x9C\x9D\x9E").find(text[2]) != std::string_view::npos);
}

/// Whether `text` reads back as one token that is not a keyword.
[[gnu::cold]] inline bool is_bare_token(std::string_view text) {
  constexpr std::string_view keywords = " if and then is in or always ";
  return !text.empty() && !starts_with_unsupported_quote(text) &&
         measure_utf8_prefix(text) == text.size() &&
         std::none_of(text.begin(), text.end(), is_token_delimiter) &&
         keywords.find(' ' + to_ascii_lower(text) + ' ') == std::string_view::npos;
}

/// `text`, in double quotes and escaped unless it is a bare token. The result is valid UTF-8.
[[gnu::cold]] inline std::string quote_if_needed(std::string_view text) {
  if (is_bare_token(text)) return std::string(text);
  std::string quoted = "\"";
  while (!text.empty()) {
    const char c = text.front();
    const std::size_t length = is_control_character(c) ? 0 : measure_utf8_character(text);
    if (c == '"' || c == '\\') quoted += '\\';
    if (length > 0) {
      quoted += text.substr(0, length);
    } else {
      quoted += c == '\n' ? "\\n" : format_text("\\x{:02x}", static_cast<unsigned char>(c));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return quoted + '"';
}

}  // namespace conceptlearn::detail
