// Columns from which no rule generalizes: ids and free text. A name alone never makes an id.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/table/infer/column_statistics.hpp>
#include <conceptlearn/io/table/infer/number_spelling.hpp>

namespace conceptlearn::detail {

/// A `possible` name may also be a measurement's, as `NO` and `glycemic index` are.
enum class id_evidence : std::uint8_t { none, possible, certain };

[[gnu::cold]] inline id_evidence classify_id_name(std::string_view name) {
  std::string words;  // "Kunden-Nr." as "kunden nr", and "passengerId" as "passenger id".
  for (char previous = ' '; const char c : name) {
    if (c == '#' || (c != to_ascii_lower(c) && previous >= 'a' && previous <= 'z')) words += ' ';
    words += c == '_' || c == '-' || c == '.' ? ' ' : to_ascii_lower(c);
    previous = c;
  }
  words = std::string(trim(words));
  const std::string last = words.substr(words.rfind(' ') + 1);
  if (is_listed(last, " id nr # key code ref sku uid rowid userid rownumber account ") ||
      last.ends_with("nummer") || last.ends_with("nnr") || words.starts_with("id ") ||
      words == "index" || words == "unnamed: 0")
    return id_evidence::certain;
  const bool is_possible = is_listed(last,
                                     " no n° nº num number idx index row rownames serial sl sn sno "
                                     "slno srno example instance obs ");
  return is_possible ? id_evidence::possible : id_evidence::none;
}

/// Whether distinct integers fill 95% of their range, in steps of 1 or, if `allows_steps`, of any
/// one size.
[[gnu::noinline]] inline bool are_serial(std::span<const double> numbers, bool allows_steps) {
  if (numbers.size() < 3) return false;
  constexpr std::size_t prefix_size = 4096;  // A repeat among these spares a long column the pass.
  if (numbers.size() > 8 * prefix_size &&
      count_distinct_numbers(numbers.first(prefix_size)) < prefix_size)
    return false;
  const std::size_t slot_count = numbers.size() + (numbers.size() / 20);
  double min = numbers[0];
  double max = numbers[0];
  std::int64_t step = allows_steps ? 0 : 1;
  for (double previous_count = 0; const double number : numbers) {
    if (std::floor(number) != number || std::abs(number) > 1e15) return false;
    min = std::min(min, number);
    max = std::max(max, number);
    if (max - min < previous_count++) return false;  // Too few integers for all to differ.
    if (step != 1) step = std::gcd(step, static_cast<std::int64_t>(number - numbers[0]));
    if (step == 1 && max - min >= static_cast<double>(slot_count)) return false;
  }
  if (max - min >= static_cast<double>(slot_count) * static_cast<double>(step)) return false;
  std::vector<bool> is_seen(slot_count);
  for (const double number : numbers) {
    auto seen = is_seen[static_cast<std::size_t>((number - min) / static_cast<double>(step))];
    if (seen) return false;
    seen = true;
  }
  return true;
}

/// Whether nine cells in ten differ, in a table large enough to tell.
inline bool are_mostly_distinct(std::size_t distinct_count, const series& column) {
  return distinct_count >= min_heuristic_rows &&
         10 * distinct_count >= 9 * (column.size() - count_missing(column));
}

inline bool starts_at_first_row(std::span<const double> numbers) {
  const double min = *std::min_element(numbers.begin(), numbers.end());
  return min == 0 || min == 1;
}

/// Empty if the column is kept.
[[gnu::cold]] inline std::string_view find_text_exclusion_reason(const series& column) {
  const auto values = column.attribute().values();
  if (are_mostly_distinct(values.size(), column))
    return classify_id_name(column.name()) != id_evidence::none ? "it looks like an id"
                                                                : "its text hardly ever repeats";
  if (values.size() != column.size()) return {};
  std::vector<double> numbers;  // Of `E1`, `E2`, `E3`.
  for (const std::string_view value : values)
    numbers.push_back(
        parse_number(value.substr(value.find_last_not_of(decimal_digits) + 1)).value_or(0.5));
  // Without an id's name it takes more rows, numbered from the start as a textbook's `D1` to `D14`.
  constexpr std::size_t min_unnamed_rows = 8;
  const bool are_labels = values.size() >= min_unnamed_rows && starts_at_first_row(numbers) &&
                          values[0].find(' ') == std::string::npos;
  const bool may_be_id = are_labels || classify_id_name(column.name()) != id_evidence::none;
  return may_be_id && are_serial(numbers, false) ? "it looks like an id" : "";
}

[[gnu::cold]] inline id_evidence classify_numeric_id(const series& column) {
  constexpr double min_id_number = 10'000;  // Years, days and the steps of a sweep start lower.
  const auto numbers = column.numbers();
  const id_evidence name = classify_id_name(column.name());
  const bool is_large = numbers.size() >= min_heuristic_rows;
  if (name == id_evidence::none) {
    if (!is_large || !are_serial(numbers, false)) return id_evidence::none;
    return *std::min_element(numbers.begin(), numbers.end()) >= min_id_number
               ? id_evidence::certain
               : id_evidence::possible;
  }
  // A few measurements may be consecutive by chance.
  if (are_serial(numbers, is_large) &&
      (is_large || name == id_evidence::certain || starts_at_first_row(numbers)))
    return id_evidence::certain;
  if (!is_large || !are_integers(numbers)) return id_evidence::none;
  const std::size_t distinct_count = count_distinct_numbers(numbers);
  if (!are_mostly_distinct(distinct_count, column)) return id_evidence::none;
  // Account numbers are long, all of one length, and never repeat.
  const auto [min, max] = std::minmax_element(numbers.begin(), numbers.end());
  const bool is_code = distinct_count == numbers.size() && *min >= min_id_number &&
                       std::floor(std::log10(*min)) == std::floor(std::log10(*max));
  return name == id_evidence::certain || is_code ? id_evidence::certain : id_evidence::possible;
}

}  // namespace conceptlearn::detail
