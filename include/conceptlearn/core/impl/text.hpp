#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/text.hpp>

namespace conceptlearn::detail {

CONCEPTLEARN_INLINE std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const char* const last = text.data() + text.size();
  const auto [end, status] = std::from_chars(std::to_address(text.begin()), last, number);
  if (status != std::errc{} || end != last || !std::isfinite(number)) return std::nullopt;
  return number;
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string format_count(std::size_t count,
                                                           std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return format_text("{} {}{}", count, noun, count == 1 ? "" : plural);
}

[[gnu::cold]] inline std::size_t compute_edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char from : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace =
          diagonal + (to_ascii_lower(from) == to_ascii_lower(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

[[gnu::cold]] CONCEPTLEARN_INLINE bool is_similar_name(std::string_view a, std::string_view b) {
  const std::size_t shorter = std::min(a.size(), b.size());
  return (shorter >= 3 && is_same_name(a.substr(0, shorter), b.substr(0, shorter))) ||
         std::is_permutation(a.begin(), a.end(), b.begin(), b.end()) ||
         3 * compute_edit_distance(a, b) <= std::max(a.size(), b.size());
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string format_name_suggestion(
    std::string_view name, std::span<const std::string> known_names) {
  constexpr std::size_t max_compared_size = 64;  // Bounds the quadratic comparisons.
  constexpr std::size_t max_line_length = 120;
  name = name.substr(0, max_compared_size);
  const std::string* nearest = nullptr;
  std::size_t min_distance = 0;
  for (const std::string& known_name : known_names) {
    const std::string_view prefix = std::string_view(known_name).substr(0, max_compared_size);
    if (!is_similar_name(name, prefix)) continue;
    const std::size_t distance = compute_edit_distance(name, prefix);
    if (nearest != nullptr && distance >= min_distance) continue;
    nearest = &known_name;
    min_distance = distance;
  }
  if (nearest != nullptr) return format_text("; the nearest is '{}'", *nearest);

  // An empty `part` lists them all.
  const auto list_names_with = [&](const std::string& part) -> std::string {
    std::string list;
    for (const std::string& known_name : known_names) {
      if (to_ascii_lower(known_name).find(part) == std::string::npos) continue;
      list += format_text("{}'{}'", list.empty() ? "" : ", ", known_name);
      if (list.size() > max_line_length) return {};
    }
    return list;
  };
  if (const std::string all = list_names_with({}); !all.empty())
    return "; the known ones are " + all;
  const std::string containing = list_names_with(to_ascii_lower(name));
  return containing.empty() ? containing : "; it is a part of " + containing;
}

}  // namespace conceptlearn::detail
