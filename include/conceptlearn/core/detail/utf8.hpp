// UTF-8 validation, for tables and model files.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace conceptlearn::detail {

constexpr bool is_utf8_continuation(char c) {
  return (static_cast<unsigned char>(c) & 0xC0U) == 0x80;
}

/// The length of the UTF-8 character that starts `text`; 0 for NUL or a malformed one.
constexpr std::size_t measure_utf8_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead == 0 ? 0 : 1;
  const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  for (std::size_t i = 1; i < length; ++i)
    if (!is_utf8_continuation(text[i])) return 0;
  const auto second = static_cast<unsigned char>(text[1]);
  const bool is_overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool is_invalid_code_point =
      (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
  return is_overlong || is_invalid_code_point ? 0 : length;
}

/// How many bytes at the start of `text` are whole UTF-8 characters other than NUL.
inline std::size_t measure_utf8_prefix(std::string_view text) {
  constexpr std::size_t stride = 64;
  std::size_t offset = 0;
  while (offset < text.size()) {
    const std::size_t end = std::min(text.size(), offset + stride);
    if (end - offset == stride) {
      unsigned char has_non_ascii = 0;
      for (std::size_t i = 0; i < stride; ++i)
        has_non_ascii |=
            static_cast<unsigned char>(static_cast<signed char>(text[offset + i]) <= 0);
      if (has_non_ascii == 0) offset = end;
    }
    while (offset < end) {
      const std::size_t length = measure_utf8_character(text.substr(offset));
      if (length == 0) return offset;
      offset += length;
    }
  }
  return offset;
}

}  // namespace conceptlearn::detail
