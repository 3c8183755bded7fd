#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/temporal.hpp>

namespace conceptlearn {
namespace detail {

inline constexpr int seconds_per_minute = 60;
inline constexpr int seconds_per_hour = 3600;

/// The days from 1970-01-01 to the first day of a month; `month` is in [1, 13].
constexpr std::int64_t count_days_before_month(int year, unsigned month) {
  constexpr std::array<int, 13> month_starts{0,   31,  59,  90,  120, 151, 181,
                                             212, 243, 273, 304, 334, 365};
  // The calendar repeats every 400 years; the shift allows unsigned divisions, which are faster.
  constexpr unsigned year_shift = 40'000;
  const auto count_leap_years = [](int last_year) {
    const unsigned shifted = static_cast<unsigned>(last_year) + year_shift;
    return std::int64_t{(shifted / 4) - (shifted / 100) + (shifted / 400)};
  };
  return (365 * (std::int64_t{year} - 1970)) + month_starts[month - 1] +
         count_leap_years(year - static_cast<int>(month <= 2)) - count_leap_years(1969);
}

/// Consumes the fields of an ISO time from the front of a text.
class iso_time_parser {
 public:
  explicit iso_time_parser(std::string_view text) : text_(text) {}

  std::optional<time_value> parse() {
    const int year = parse_digits(4, 9999);
    expect('-');
    const auto month = static_cast<unsigned>(parse_digits(2, 12));
    expect('-');
    const auto day = static_cast<unsigned>(parse_digits(2, 31));
    const std::optional<std::int64_t> days = count_epoch_days(year, month, day);
    if (!is_valid_ || !days) return std::nullopt;
    std::int64_t seconds = *days * seconds_per_day;
    if (text_.empty()) return time_value{static_cast<double>(seconds), temporal_kind::date};

    if (!accept(' ')) expect('T');
    seconds += std::int64_t{parse_digits(2, 23)} * seconds_per_hour;
    expect(':');
    seconds += std::int64_t{parse_digits(2, 59)} * seconds_per_minute;
    std::int64_t microseconds = 0;
    if (accept(':')) {
      seconds += parse_digits(2, 60);  // 60 is a leap second.
      if (accept('.') || accept(',')) microseconds = parse_fraction();
    }
    seconds -= parse_utc_offset();
    if (!is_valid_ || !text_.empty()) return std::nullopt;
    return time_value{to_epoch_seconds((seconds * microseconds_per_second) + microseconds,
                                       microseconds_per_second),
                      temporal_kind::timestamp};
  }

 private:
  [[nodiscard]] bool is_at_digit() const {
    return !text_.empty() && text_.front() >= '0' && text_.front() <= '9';
  }

  bool accept(char symbol) {
    if (!text_.starts_with(symbol)) return false;
    text_.remove_prefix(1);
    return true;
  }

  void expect(char symbol) { is_valid_ = accept(symbol) && is_valid_; }

  int parse_digits(int digit_count, int max_value) {
    int value = 0;
    for (; digit_count > 0 && is_at_digit(); --digit_count, text_.remove_prefix(1))
      value = (10 * value) + (text_.front() - '0');
    is_valid_ = is_valid_ && digit_count == 0 && value <= max_value;
    return value;
  }

  /// In microseconds; further digits are dropped.
  std::int64_t parse_fraction() {
    is_valid_ = is_valid_ && is_at_digit();
    std::int64_t microseconds = 0;
    for (std::int64_t unit = microseconds_per_second / 10; is_at_digit(); unit /= 10)
      microseconds += unit * parse_digits(1, 9);
    return microseconds;
  }

  /// In seconds: nothing, `Z`, `+02`, `+0200` or `+02:00`.
  int parse_utc_offset() {
    if (text_.empty() || accept('Z')) return 0;
    const bool is_negative = accept('-');
    if (!is_negative) expect('+');
    int offset = parse_digits(2, 23) * seconds_per_hour;
    if (accept(':') || is_at_digit()) offset += parse_digits(2, 59) * seconds_per_minute;
    return is_negative ? -offset : offset;
  }

  std::string_view text_;
  bool is_valid_ = true;
};

inline std::string format_iso_date(std::int64_t days) {
  constexpr double days_per_year = 365.2425;
  int year = 1971 + static_cast<int>(static_cast<double>(days) / days_per_year);
  while (count_days_before_month(year, 1) > days) --year;
  unsigned month = 12;
  while (count_days_before_month(year, month) > days) --month;
  return format_text("{:04}-{:02}-{:02}", year, month,
                     days - count_days_before_month(year, month) + 1);
}

CONCEPTLEARN_INLINE std::optional<std::int64_t> count_epoch_days(int year, unsigned month,
                                                                 unsigned day) {
  if (month < 1 || month > 12 || day < 1) return std::nullopt;
  static constexpr std::array<unsigned, 12> min_lengths{31, 28, 31, 30, 31, 30,
                                                        31, 31, 30, 31, 30, 31};
  const std::int64_t days = count_days_before_month(year, month) + day - 1;
  if (day > min_lengths[month - 1] && days >= count_days_before_month(year, month + 1))
    return std::nullopt;
  return days;
}

}  // namespace detail

CONCEPTLEARN_INLINE std::optional<time_value> parse_iso_time(std::string_view text) {
  return detail::iso_time_parser(text).parse();
}

CONCEPTLEARN_INLINE std::string format_iso_time(double seconds, temporal_kind kind) {
  using namespace detail;
  constexpr auto begin = static_cast<double>(count_days_before_month(0, 1) * seconds_per_day);
  constexpr auto end = static_cast<double>(count_days_before_month(10'000, 1) * seconds_per_day);
  const bool is_in_range = begin <= seconds && seconds < end;
  if (kind == temporal_kind::none || !is_in_range) return format_text("{}", seconds);

  // Counted from `begin`, so that the divisions round down.
  const double whole = std::floor(seconds);
  const std::int64_t microseconds =
      (static_cast<std::int64_t>(whole - begin) * microseconds_per_second) +
      std::llround((seconds - whole) * microseconds_per_second);
  const std::int64_t fraction = microseconds % microseconds_per_second;
  const std::int64_t time = microseconds / microseconds_per_second % seconds_per_day;
  std::string text = format_iso_date((microseconds / microseconds_per_second / seconds_per_day) +
                                     count_days_before_month(0, 1));
  if (kind == temporal_kind::date && time == 0 && fraction == 0) return text;
  text += format_text("T{:02}:{:02}:{:02}", time / seconds_per_hour,
                      time % seconds_per_hour / seconds_per_minute, time % seconds_per_minute);
  if (fraction == 0) return text;
  text += format_text(".{:06}", fraction);
  text.resize(text.find_last_not_of('0') + 1);
  return text;
}

}  // namespace conceptlearn
