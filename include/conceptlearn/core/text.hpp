// Names and numbers as text, independent of the locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <conceptlearn/core/config.hpp>

namespace conceptlearn::detail {

constexpr char to_ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

inline std::string to_ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = to_ascii_lower(c);
  return lowered;
}

/// Column names are equal whatever their ASCII case.
constexpr bool is_same_name(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i)
    if (to_ascii_lower(a[i]) != to_ascii_lower(b[i])) return false;
  return true;
}

constexpr bool is_name_less(std::string_view a, std::string_view b) {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), [](char x, char y) {
    return static_cast<unsigned char>(to_ascii_lower(x)) <
           static_cast<unsigned char>(to_ascii_lower(y));
  });
}

/// The finite number that is the whole of `text`.
std::optional<double> parse_number(std::string_view text);

/// "1 row", "2 rows".
std::string format_count(std::size_t count, std::string_view noun);

/// Whether one could be a typo of the other: truncated, permuted, or different in a third at most.
bool is_similar_name(std::string_view a, std::string_view b);

/// The end of a message about an unknown name: "; the nearest is 'pressure'" if one is similar, or
/// else all the names, or those that contain `name`, if they fit on a line.
std::string format_name_suggestion(std::string_view name, std::span<const std::string> known_names);

}  // namespace conceptlearn::detail

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/core/impl/text.hpp>
#endif
