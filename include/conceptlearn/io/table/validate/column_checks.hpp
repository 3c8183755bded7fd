// Checks on a column's values: near-equal texts, mixed units, and labels that look like numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/table/infer/column_statistics.hpp>
#include <conceptlearn/io/table/infer/number_spelling.hpp>

namespace conceptlearn::detail {

/// `3.1` beside `3.10`, as in version numbers, which never have a part such as `.05`.
[[gnu::noinline]] inline std::optional<std::string> find_versions(const text_dictionary& numbers) {
  std::optional<std::string> cause;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::string_view text = numbers[index];
    const std::size_t point = text.find('.');
    if (point == std::string_view::npos || text == ".") continue;
    const std::string_view part = text.substr(point + 1);
    if (!is_digits(text.substr(0, point)) || !is_digits(part) || is_digit_code(part))
      return std::nullopt;
    const std::string_view shorter = text.substr(0, point + 2);
    if (part.size() >= 2 && part.find_first_not_of('0', 1) == std::string_view::npos &&
        numbers.find(shorter) != text_dictionary::not_found)
      cause = format_text("'{}' and '{}', which are equal as numbers", shorter, text);
  }
  return cause;
}

/// `1,2` and `2,3` beside `1` and `3`: pairs of different choices, and not just halves.
[[gnu::noinline]] inline std::optional<std::string> find_choice_lists(
    const text_dictionary& numbers, bool is_comma_file) {
  constexpr double max_choice = 20;
  std::optional<std::string> cause;
  text_dictionary choices;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::string_view text = numbers[index];
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) continue;
    for (std::size_t other = choices.size() == 0 ? 0 : numbers.size(); other < numbers.size();
         ++other)
      choices.insert(numbers[other].substr(0, numbers[other].find(',')));
    const std::string_view first = text.substr(0, comma);
    const std::string_view second = text.substr(comma + 1);
    if (!is_digits(first) || !is_digits(second) || second[0] == '0' || second.size() > 2 ||
        first == second)
      return std::nullopt;
    const bool is_ascending_pair = is_comma_file && parse_number(first) < parse_number(second) &&
                                   parse_number(second) <= max_choice;
    if (choices.find(second) == text_dictionary::not_found && !is_ascending_pair)
      return std::nullopt;
    if (second != "5" && !cause) cause = format_text("'{}', which may be a list or a number", text);
  }
  return cause;
}

/// Removes case, spacing and a final full stop, and maps full-width letters to ASCII.
inline std::string normalize_value(std::string_view text) {
  std::string normalized;
  for (text = trim(text); !text.empty(); text = trim(text)) {
    const bool is_wide = text.starts_with("\xEF\xBC") || text.starts_with("\xEF\xBD");
    const int narrow = is_wide ? ' ' + (text[1] & 1) * 64 + (text[2] & 63) : 0;
    const bool is_wide_ascii = narrow > ' ' && narrow <= '~';
    normalized += to_ascii_lower(is_wide_ascii ? static_cast<char>(narrow) : text.front());
    text.remove_prefix(is_wide_ascii ? 3 : 1);
  }
  if (normalized.ends_with('.')) normalized.pop_back();
  return normalized;
}

/// `Sunny` or `sunny.` beside `sunny`.
[[gnu::noinline]] inline std::optional<notice> find_near_equal_values(const series& column) {
  constexpr std::size_t max_listed = 4;
  const auto values = column.attribute().values();
  const auto is_normal = [](std::string_view text) {
    return std::all_of(text.begin(), text.end(),
                       [](char c) { return c > '.' && c <= '~' && c == to_ascii_lower(c); });
  };
  if (std::all_of(values.begin(), values.end(), is_normal)) return std::nullopt;
  text_dictionary normalized;
  std::vector<code> group_indices(values.size());
  for (code value = 0; value < values.size(); ++value)
    group_indices[value] = normalized.insert(normalize_value(values[value]));
  if (normalized.size() == values.size()) return std::nullopt;

  std::vector<std::vector<code>> groups(normalized.size());
  for (code value = 0; value < values.size(); ++value)
    groups[group_indices[value]].push_back(value);
  std::erase_if(groups, [](const std::vector<code>& group) { return group.size() == 1; });
  const std::vector<std::size_t> counts = count_values(column);
  const auto format_group = [&](std::size_t index) {
    std::vector<code>& group = groups[index];
    detail::stable_sort(group, [&](code a, code b) { return counts[a] > counts[b]; });
    return join_truncated(group.size(), max_listed, " / ", [&](std::size_t rank) {
      return format_text("'{}' ({})", format_excerpt(values[group[rank]]),
                         format_count(counts[group[rank]], "row"));
    });
  };
  return make_notice(
      diagnostic_code::near_equal_values, {.column = column.name()},
      "column '{}' keeps apart {}; if they mean the same, spell them alike in the file",
      column.name(), join_truncated(groups.size(), max_listed, ", and ", format_group));
}

/// For text whose many values are mostly quantities, in units that differ: `3 kg` and `250 g`.
[[gnu::cold]] inline std::optional<notice> find_mixed_units(const std::string& column,
                                                            const text_dictionary& texts,
                                                            const std::vector<code>& quantities) {
  if (quantities.size() < min_quantities_for_unit || 2 * quantities.size() < texts.size())
    return std::nullopt;
  return make_notice(
      diagnostic_code::mixed_units, {.column = column},
      "column '{}' is read as text, with values such as '{}'; for numbers, give them all one unit",
      column, format_excerpt(texts[quantities[0]]));
}

}  // namespace conceptlearn::detail
