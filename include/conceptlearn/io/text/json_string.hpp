// JSON strings, for output that is written without a JSON library.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/utf8.hpp>
#include <conceptlearn/core/format.hpp>

namespace conceptlearn::detail {

/// `text` in quotes and escaped. A byte that is not UTF-8 becomes U+FFFD, as JSON has no other way.
[[gnu::cold]] inline std::string quote_json_string(std::string_view text) {
  std::string quoted = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const std::size_t length = measure_utf8_character(text);
    if (byte == '"' || byte == '\\') quoted += '\\';
    if (byte < ' ')
      quoted += format_text("\\u{:04x}", byte);
    else
      quoted += length == 0 ? "\\ufffd" : text.substr(0, length);
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return quoted + '"';
}

}  // namespace conceptlearn::detail
