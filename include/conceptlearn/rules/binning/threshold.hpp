// Chooses the most readable threshold that separates two numbers or two times.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numeric>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn::detail {

/// The double nearest to `significand` times 10^`exponent`, or NaN if that is out of range.
[[gnu::noinline]] inline double make_decimal(double significand, int exponent) {
  constexpr int max_exact_exponent = 22;  // A double holds 10^22 exactly, but not 10^23.
  if (std::abs(exponent) > max_exact_exponent)
    return parse_number(format_text("{:.0f}e{}", significand, exponent)).value_or(std::nan(""));
  double power = 1;
  for (int i = 0; i < std::abs(exponent); ++i) power *= 10;
  return exponent < 0 ? significand / power : significand * power;
}

/// Of the numbers in [low, high) with the fewest significant digits, the nearest to the midpoint.
[[gnu::noinline]] inline double find_shortest_decimal(double low, double high) {
  if (low <= 0 && 0 < high) return 0;
  if (!(low < high)) return low;
  const double midpoint = std::midpoint(low, high);
  const int max_exponent = static_cast<int>(std::floor(std::log10(std::max(-low, high))));
  // Significands of more digits than these are not exact in a double.
  const int min_exponent = max_exponent - std::numeric_limits<double>::digits10;
  for (int exponent = max_exponent; exponent >= min_exponent; --exponent) {
    const double rounded = std::round(midpoint / make_decimal(1, exponent));
    for (const double significand : {rounded, rounded - 1})
      if (const double number = make_decimal(significand, exponent); low <= number && number < high)
        return number;
  }
  return low;
}

/// `1.2F` widens to slightly more than 1.2, yet a user expects it to pass `<= 1.2`. So if `high` is
/// exactly a float, the interval ends at the previous float, provided that it exceeds `low`.
inline double exclude_float_rounding(double low, double high) {
  constexpr float max_float = std::numeric_limits<float>::max();
  if (std::abs(high) > max_float || static_cast<float>(high) != high) return high;
  const double previous = std::nextafter(static_cast<float>(high), -max_float);
  return previous > low ? previous : high;
}

/// The shortest decimal t with `low <= t < high`. Of equally short ones it prefers the middle half
/// of the interval, which leaves the widest margin for unseen values.
[[gnu::cold]] inline double choose_threshold(double low, double high) {
  constexpr double max_finite = std::numeric_limits<double>::max();
  if (high <= -max_finite) return low;
  low = std::clamp(low, -max_finite, max_finite);
  high = exclude_float_rounding(low, std::min(high, max_finite));
  const double shortest = find_shortest_decimal(low, high);
  const double margin = (high / 4) - (low / 4);  // The difference itself could overflow.
  const double central = find_shortest_decimal(low + margin, high - margin);
  if (central == shortest || !(central < high)) return shortest;
  return format_text("{}", central).size() <= format_text("{}", shortest).size() ? central
                                                                                 : shortest;
}

/// Of the times in [low, high) that are a multiple of the largest possible unit, from a day down to
/// a microsecond, the nearest to the midpoint.
inline double choose_time_threshold(double low, double high) {
  constexpr double max_seconds = 1e12;  // Its microseconds fit in 64 bits.
  if (low < -max_seconds || high > max_seconds) return choose_threshold(low, high);
  constexpr std::int64_t second = microseconds_per_second;
  const double midpoint = std::midpoint(low, high) * second;
  for (const std::int64_t unit : {seconds_per_day * second, 3600 * second, 600 * second,
                                  60 * second, second, second / 1000, std::int64_t{1}}) {
    const std::int64_t nearest = std::llround(midpoint / static_cast<double>(unit));
    for (const std::int64_t multiple : {nearest, nearest - 1})
      if (const double time = to_epoch_seconds(multiple * unit, second); low <= time && time < high)
        return time;
  }
  return low;
}

/// A threshold t with `low <= t < high` that reads well in `column`'s type.
[[gnu::cold]] inline double choose_threshold(const attribute& column, double low, double high) {
  return column.is_temporal() ? choose_time_threshold(low, high) : choose_threshold(low, high);
}

}  // namespace conceptlearn::detail
