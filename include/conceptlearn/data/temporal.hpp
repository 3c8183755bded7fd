// Dates and timestamps, which a numeric column holds as seconds since 1970-01-01T00:00:00 UTC.
//
// A date is its midnight, so dates and timestamps compare with each other, as they do in SQL. The
// resolution is a microsecond.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include <conceptlearn/core/config.hpp>

namespace conceptlearn {

/// What the numbers of a numeric column stand for.
enum class temporal_kind : std::uint8_t { none, date, timestamp };

struct time_value {
  double seconds = 0;
  temporal_kind kind = temporal_kind::timestamp;

  friend bool operator==(const time_value&, const time_value&) = default;
};

/// Parses `2026-04-09`, optionally followed by `T` or a space, `14:30`, `:05`, `.25`, and `Z` or
/// an offset such as `+02:00`, which converts the time to UTC.
std::optional<time_value> parse_iso_time(std::string_view text);

/// `2026-04-09` for a date at midnight, and otherwise `2026-04-09T14:30:05`, with any fraction of
/// a second. For `temporal_kind::none`, or outside the years 0 to 9999, the shortest decimal.
std::string format_iso_time(double seconds, temporal_kind kind);

// These concepts match by interface, so that no user pays for parsing <chrono>.

/// `std::chrono::sys_time` or `local_time` of any duration, such as `sys_days`.
template <class T>
concept calendar_time_point = requires(const T& time) {
  time.time_since_epoch().count();
  T::period::den;
  requires requires { T::clock::to_time_t({}); } || !requires { T::clock::now(); };
};

/// `std::chrono::year_month_day`.
template <class T>
concept calendar_date = requires(const T& date) {
  static_cast<int>(date.year());
  static_cast<unsigned>(date.month());
  static_cast<unsigned>(date.day());
  { date.ok() } -> std::same_as<bool>;
};

template <class T>
concept temporal_value = calendar_time_point<T> || calendar_date<T>;

namespace detail {

inline constexpr std::int64_t seconds_per_day = 86'400;
inline constexpr std::int64_t microseconds_per_second = 1'000'000;

/// The days since 1970-01-01 in the proleptic Gregorian calendar; nothing if there is no such date.
std::optional<std::int64_t> count_epoch_days(int year, unsigned month, unsigned day);

/// `ticks / ticks_per_second`, rounded down to a microsecond. Every source of timestamps converts
/// through this function, so that equal times are equal doubles.
constexpr double to_epoch_seconds(std::int64_t ticks, std::int64_t ticks_per_second) {
  const std::int64_t remainder = ticks % ticks_per_second;
  const std::int64_t whole = (ticks / ticks_per_second) - (remainder < 0 ? 1 : 0);
  const std::int64_t fraction = remainder < 0 ? remainder + ticks_per_second : remainder;
  const std::int64_t microseconds = fraction * microseconds_per_second / ticks_per_second;
  return static_cast<double>(whole) + (static_cast<double>(microseconds) / microseconds_per_second);
}

template <class T>
inline constexpr temporal_kind temporal_kind_of =
    calendar_date<T> ? temporal_kind::date : temporal_kind::none;
template <calendar_time_point T>
inline constexpr temporal_kind temporal_kind_of<T> =
    T::period::num % (seconds_per_day * T::period::den) == 0 ? temporal_kind::date
                                                             : temporal_kind::timestamp;

/// NaN, which is a missing cell, for a date that does not exist.
template <temporal_value T>
double to_epoch_seconds(const T& time) {
  if constexpr (calendar_date<T>) {
    const auto days =
        count_epoch_days(static_cast<int>(time.year()), static_cast<unsigned>(time.month()),
                         static_cast<unsigned>(time.day()));
    return days ? static_cast<double>(*days * seconds_per_day)
                : std::numeric_limits<double>::quiet_NaN();
  } else if constexpr (std::floating_point<typename T::rep>) {
    return static_cast<double>(time.time_since_epoch().count()) * T::period::num / T::period::den;
  } else {
    return to_epoch_seconds(std::int64_t{time.time_since_epoch().count()} * T::period::num,
                            T::period::den);
  }
}

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/temporal.hpp>
#endif
