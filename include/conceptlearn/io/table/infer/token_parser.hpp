// What one cell's text can mean, regardless of any other cell.
//
// `1.234` and `01/02/2024` each have two readings, one for each convention. A token that has only
// one, such as `2,5` or `31/01/2024`, is evidence of its column's convention.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include <conceptlearn/io/table/infer/short_number.hpp>
#include <conceptlearn/io/table/infer/time_spelling.hpp>

namespace conceptlearn::detail {

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// By convention: 0 is the decimal point or the month first, 1 the decimal comma or the day first.
inline constexpr std::string_view decimal_marks = ".,";

/// Numbers and times are each ordered from specific to general. An `integer` is in its shortest
/// spelling, which its value restores.
enum class token_kind : std::uint8_t { word, integer, digit_code, number, date, timestamp };

/// The `get_form` of an ungrouped token that both conventions read alike. A kind has ten forms.
constexpr std::uint64_t get_plain_form(token_kind kind) {
  return std::uint64_t{1} << (10 * static_cast<unsigned>(kind));
}

struct token_value {
  token_kind kind = token_kind::word;
  bool is_grouped = false;
  std::array<double, 2> readings{not_a_number, not_a_number};  ///< By convention.
  std::string_view unit{};

  [[nodiscard]] bool is_word() const { return kind == token_kind::word; }
  [[nodiscard]] bool is_time() const { return kind >= token_kind::date; }
  [[nodiscard]] bool is_ambiguous() const { return std::islessgreater(readings[0], readings[1]); }
  [[nodiscard]] double get_any_reading() const { return readings[std::isnan(readings[0]) ? 1 : 0]; }

  /// The convention of the only reading.
  [[nodiscard]] std::optional<std::size_t> find_required_convention() const {
    if (std::isnan(readings[0]) == std::isnan(readings[1])) return std::nullopt;
    return std::isnan(readings[0]) ? 1 : 0;
  }

  /// For an ambiguous number, the convention under which it is a fraction. For a date, 0.
  [[nodiscard]] std::size_t find_mark() const {
    return !is_time() && std::abs(readings[0]) > std::abs(readings[1]) ? 1 : 0;
  }

  /// A bit that is equal for tokens that are the same evidence of their column's type.
  [[nodiscard]] std::uint64_t get_form() const {
    const std::optional<std::size_t> required = find_required_convention();
    const std::size_t reading = required ? 1 + *required : 0;
    return get_plain_form(kind) << ((is_grouped ? 5 : 0) +
                                    (is_ambiguous() ? 3 + find_mark() : reading));
  }
};

[[gnu::noinline]] inline token_value parse_number_token(std::string_view text) {
  token_value value;
  for (std::size_t mark = 0; mark < 2; ++mark)
    value.readings[mark] =
        parse_with_decimal(text, decimal_marks[mark], value.is_grouped).value_or(not_a_number);
  if (std::isnan(value.get_any_reading())) return {};
  value.is_grouped = value.is_grouped && !value.is_ambiguous();
  const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
  const bool is_integer = is_digits(digits) && !is_digit_code(digits) && text != "-0";
  value.kind = is_integer ? token_kind::integer : token_kind::number;
  if (is_digit_code(text)) value.kind = token_kind::digit_code;
  return value;
}

[[gnu::noinline]] inline token_value parse_time_token(std::string_view text,
                                                      std::string_view pattern) {
  const time_spelling time(text, pattern);
  token_value value{time.has_time_of_day() ? token_kind::timestamp : token_kind::date};
  value.readings.fill(time.count_seconds(false).value_or(not_a_number));
  if (time.is_order_open()) value.readings[1] = time.count_seconds(true).value_or(not_a_number);
  return std::isnan(value.get_any_reading()) ? token_value{} : value;
}

[[gnu::noinline]] inline token_value parse_token(std::string_view text) {
  constexpr std::size_t min_date_size = 6;
  std::uint64_t word = 0;
  for (std::size_t offset = text.size() <= sizeof word ? text.size() : 0; offset-- > 0;)
    word = word << 8U | static_cast<unsigned char>(text[offset]);
  const short_number number = read_short_number(text, word);
  if (number.is_integer) return {token_kind::integer, false, {number.value, number.value}};
  if (number.mark == '.' || number.mark == ',') {
    const double thousands = could_be_grouped(text) ? std::rint(1000 * number.value) : not_a_number;
    return {token_kind::number, false,
            number.mark == '.' ? std::array{number.value, thousands}
                               : std::array{thousands, number.value}};
  }
  if (std::none_of(text.begin(), text.end(), is_digit)) {
    const std::string_view name =
        text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (name != "inf" && name != "Inf" && name != "Infinity") return {};
    const double infinity = text[0] == '-' ? -HUGE_VAL : HUGE_VAL;
    return {.kind = token_kind::number, .readings = {infinity, infinity}};
  }
  token_value value = text.size() >= min_date_size ? parse_time_token(text, {}) : token_value{};
  if (value.is_word() && !is_letter(text[0])) value = parse_number_token(text);
  if (const auto parts = value.is_word() ? split_unit(text) : std::nullopt) {
    value = parse_number_token(parts->number);
    if (!value.is_word()) value.unit = parts->unit;
  }
  return value;
}

/// Parses a column's tokens. A convention that the options fix leaves each of them one reading.
struct token_parser {
  std::optional<char> decimal{};
  std::optional<date_order> dates{};
  std::string_view date_pattern{};

  [[nodiscard]] token_value parse(std::string_view text) const {
    return decimal || dates || !date_pattern.empty() ? parse_with_options(text) : parse_token(text);
  }

  [[nodiscard, gnu::noinline]] token_value parse_with_options(std::string_view text) const {
    token_value value =
        date_pattern.empty() ? parse_token(text) : parse_time_token(text, date_pattern);
    if (value.is_time() ? !dates : !decimal) return value;
    const bool is_second = value.is_time() ? dates == date_order::day_first : decimal == ',';
    value.readings.fill(double{value.readings[is_second ? 1 : 0]});
    return std::isnan(value.readings[0]) ? token_value{} : value;
  }
};

}  // namespace conceptlearn::detail
