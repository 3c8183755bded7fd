// Numbers as spreadsheets write them: with either decimal mark, grouped thousands or a unit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <conceptlearn/io/table/parse/text_source.hpp>

namespace conceptlearn::detail {

inline constexpr std::string_view decimal_digits = "0123456789";

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return to_ascii_lower(c) >= 'a' && to_ascii_lower(c) <= 'z'; }
constexpr bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

/// Whether `word` is one of those in `list`, which has a space on both sides of each.
[[gnu::cold]] inline bool is_listed(std::string_view word, std::string_view list) {
  return word.find(' ') == std::string_view::npos &&
         list.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

/// Digits that a number would not keep: a leading zero, or more than a double always holds.
constexpr bool is_digit_code(std::string_view text) {
  return (text.size() > 15 || (text.size() > 1 && text[0] == '0')) && is_digits(text);
}

/// For a number with one mark: whether that may separate thousands, as in `1.234` and `1,234`.
constexpr bool could_be_grouped(std::string_view number) {
  if (number[0] == '-') number.remove_prefix(1);
  return number.size() >= 5 && number.size() <= 7 && number[0] != '0' &&
         !is_digit(number[number.size() - 4]);
}

/// The value of `text` with the mark `decimal`. The other mark, or any kind of space or apostrophe,
/// may separate the thousands, or India's lakhs, which sets `is_grouped`.
[[gnu::noinline]] inline std::optional<double> parse_with_decimal(std::string_view text,
                                                                  char decimal, bool& is_grouped) {
  static constexpr std::array<std::string_view, 8> groups{".",      ",",      " ",      "'",
                                                          "\u00A0", "\u202F", "\u2009", "\u2019"};
  std::string plain;
  if (constexpr std::string_view minus = "\u2212"; text.starts_with(minus)) {
    plain = '-';
    text.remove_prefix(minus.size());
  }
  const auto take_digits = [&](std::size_t max_count) {
    std::size_t count = 0;
    while (count < std::min(max_count, text.size()) && is_digit(text[count])) ++count;
    plain += text.substr(0, count);
    text.remove_prefix(count);
    return count;
  };
  if (text.starts_with('-') || text.starts_with('+')) {
    plain += text[0];
    text.remove_prefix(1);
  }
  const bool has_leading_zero = text.starts_with('0');
  const std::size_t leading_count = take_digits(text.size());
  const auto* const group = std::find_if(groups.begin(), groups.end(), [&](auto separator) {
    return separator[0] != decimal && text.starts_with(separator);
  });
  while (group != groups.end() && text.starts_with(*group)) {
    text.remove_prefix(group->size());
    const std::size_t count = take_digits(4);
    const bool is_lakh = count == 2 && leading_count <= 2 && text.starts_with(',') && *group == ",";
    if (has_leading_zero || leading_count == 0 || leading_count > 3 || (count != 3 && !is_lakh))
      return std::nullopt;
  }
  if (text.starts_with('.') && decimal != '.') return std::nullopt;
  plain += text;
  if (text.starts_with(decimal)) plain[plain.size() - text.size()] = '.';
  const std::optional<double> number = parse_number(plain);
  is_grouped = is_grouped || (number && group != groups.end());
  return number;
}

/// With fewer distinct numbers than this, a suffix may be part of a label, as in `3 doors`.
inline constexpr std::size_t min_quantities_for_unit = 12;

/// `€`, `US$`, `CHF` and `%`: signs that are never part of a label.
inline bool is_money_or_percent(std::string_view unit) {
  return (unit.size() <= 3 && unit.ends_with('$')) ||
         is_listed(unit, " % € £ ¥ ₹ ₩ ₽ ₺ ₪ ₴ ￥ kr kr. zł Kč USD EUR GBP CHF ");
}

struct quantity {
  std::string number{};
  std::string_view unit{};
};

/// Splits `93,54 €`, `-$1,200` or `3 kg`. Only money and percent may come first: `A12` is a code.
/// An amount in parentheses, as `($5)`, `$(5)` and `(5.00)`, is negative, and needs no unit.
[[gnu::noinline]] inline std::optional<quantity> split_unit(std::string_view text) {
  const std::size_t open = text.substr(0, text.ends_with(')') ? 5 : 0).find('(');
  const bool is_enclosed = open != std::string_view::npos;
  const bool is_negative = is_enclosed || text.starts_with('-');
  if (is_enclosed) text.remove_suffix(1);
  if (is_enclosed ? open == 0 : is_negative) text.remove_prefix(1);
  const std::size_t first = text.substr(0, 6).find_first_of("0123456789+-.");
  const std::size_t end = text.find_last_of(decimal_digits) + 1;
  if (end <= first) return std::nullopt;
  const std::string_view prefix = trim(text.substr(0, open == 0 ? first : std::min(first, open)));
  const std::string_view number = text.substr(first, end - first);
  std::string_view suffix = trim(text.substr(end));
  if (constexpr std::string_view narrow_space = "\u202F"; suffix.starts_with(narrow_space))
    suffix.remove_prefix(narrow_space.size());
  const std::string_view unit = prefix.empty() ? suffix : prefix;
  const bool is_amount = open == 0 && unit.empty() && !is_digits(number);
  const bool needs_sign = !prefix.empty() || is_enclosed;
  if (!is_amount &&
      (prefix.empty() == suffix.empty() || (needs_sign && !is_money_or_percent(unit))))
    return std::nullopt;
  if (suffix.find_first_of("+-.,)") == 0 || is_digit_code(number)) return std::nullopt;
  return quantity{(is_negative ? "-" : "") + std::string(number), unit};
}

}  // namespace conceptlearn::detail
