// Decimal numbers as doubles.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/text.hpp>

namespace conceptlearn::detail {

/// The powers of ten that a double holds exactly.
inline constexpr auto exact_powers_of_ten = [] {
  std::array<double, 23> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

/// The double of a float's shortest decimal, as a CSV file would hold it: 1.1, not 1.10000002.
inline double widen_as_decimal(float number) {
  constexpr int max_exponent = 23;   // From 2^24 on, the shortest decimal may end in zeros.
  constexpr int min_exponent = -40;  // Nine digits then need at most 22 decimal places.
  const int exponent =
      static_cast<int>((std::bit_cast<std::uint32_t>(number) >> 23U) & 0xFFU) - 127;
  if (number == 0 || !std::isfinite(number)) return number;
  if (exponent >= min_exponent && exponent <= max_exponent) {
    // At most six digits at first: if fewer suffice, the others come out as zeros.
    const int first_place_count = std::max(0, 4 - ((exponent * 77) >> 8));  // 77/256 is log10(2).
    for (const double scale :
         std::span(exact_powers_of_ten).subspan(static_cast<std::size_t>(first_place_count)))
      if (const double decimal = std::rint(number * scale) / scale;
          static_cast<float>(decimal) == number)
        return decimal;
  }
  return parse_number(format_text("{}", number)).value_or(number);
}

/// `digits` times 10^(`exponent` - 8).
struct nine_digit_number {
  std::uint32_t digits = 0;  ///< 0 if double arithmetic cannot decide the rounding.
  int exponent = 0;
};

inline nine_digit_number round_to_nine_digits(double magnitude) {
  constexpr double max_error = 1e-6;  // Above that of two roundings of a product below 10^9.
  constexpr std::size_t max_power = exact_powers_of_ten.size() - 1;
  if (std::isnan(magnitude) || magnitude < 1e-35 || magnitude >= 1e8) return {};
  const auto scale = [&](int exponent) {
    const auto power = static_cast<std::size_t>(8 - exponent);
    const std::size_t first_power = std::min(power, max_power);
    return magnitude * exact_powers_of_ten[first_power] * exact_powers_of_ten[power - first_power];
  };
  const int binary_exponent =
      static_cast<int>(std::bit_cast<std::uint64_t>(magnitude) >> 52U) - 1023;
  int exponent = (binary_exponent * 1233) >> 12;  // 1233/4096 is log10(2).
  exponent += static_cast<int>(scale(exponent) >= 1e9);
  const double scaled = scale(exponent);
  auto digits = static_cast<std::uint32_t>(scaled);
  const double excess = scaled - digits - 0.5;
  if (std::abs(excess) < max_error) return {};
  digits += static_cast<std::uint32_t>(excess > 0);
  if (digits == 1'000'000'000) return {digits / 10, exponent + 1};
  return {digits, exponent};
}

/// Appends what `{:.9g}` prints, several times as fast.
inline void append_nine_digits(std::string& text, double number) {
  const auto [rounded, exponent] = round_to_nine_digits(std::abs(number));
  if (rounded == 0) {
    text += std::bit_cast<std::uint64_t>(number) == 0 ? "0" : format_text("{:.9g}", number);
    return;
  }
  // The digits follow the longest prefix, and leave space for an exponent.
  std::array<char, 20> buffer{'0', '0', '0', '0', '0', '0'};
  char* const digits = buffer.data() + 6;
  for (std::uint32_t rest = rounded, i = 9; i-- > 0; rest /= 10)
    digits[i] = static_cast<char>('0' + rest % 10);
  const bool is_scientific = exponent < -4;
  const int point_index = is_scientific ? 0 : exponent;
  char* first = digits + std::min(point_index, 0) - 1;
  for (char* whole = first; whole < digits + point_index; ++whole) whole[0] = whole[1];
  digits[point_index] = '.';
  char* last = digits + 9;
  while (last[-1] == '0') --last;
  if (last[-1] == '.') --last;
  if (number < 0) *--first = '-';
  if (is_scientific)
    for (const int character : {+'e', +'-', '0' - exponent / 10, '0' - exponent % 10})
      *last++ = static_cast<char>(character);
  text.append(first, static_cast<std::size_t>(last - first));
}

}  // namespace conceptlearn::detail
