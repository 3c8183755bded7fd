// Reads a number of up to eight characters, as most cells are, with no loop over its digits.
//
// The digits become an integer in three multiplications. It and the power of ten are exact, so
// their quotient is the same double that std::from_chars gives.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace conceptlearn::detail {

struct short_number {
  double value = 0;
  char mark = '\0';         ///< The only non-digit character, if there is one.
  bool is_integer = false;  ///< With no mark and no leading zero.
};

/// A minus sign or none, then digits with at most one other character. `word` starts with `text`.
[[gnu::always_inline]] inline short_number read_short_number(std::string_view text,
                                                             std::uint64_t word) {
  if (text.empty() || text.size() > 8) return {};
  const std::size_t sign = text[0] == '-' ? 1 : 0;
  const std::size_t length = text.size() - sign;
  if (length == 0) return {};

  constexpr std::uint64_t each_byte = 0x0101'0101'0101'0101;
  std::uint64_t digits = (word >> 8 * sign ^ '0' * each_byte) << 8 * (8 - length);
  const std::uint64_t non_digits = (digits | (digits + 0x76 * each_byte)) & 0x80 * each_byte;
  std::size_t fraction_size = 0;
  char mark = '\0';
  if (non_digits != 0) {
    if ((non_digits & (non_digits - 1)) != 0 || length == 1) return {};
    fraction_size = static_cast<std::size_t>(std::countl_zero(non_digits)) / 8;
    mark = text[text.size() - 1 - fraction_size];
    const std::uint64_t integer_mask = (non_digits >> 7U) - 1;
    digits = (digits & integer_mask) << 8U | (digits & ~(integer_mask << 8U | 0xFFU));
  }
  digits = (digits * (10 << 8 | 1) >> 8U) & 0x00FF'00FF'00FF'00FF;
  digits = (digits * (100 << 16 | 1) >> 16U) & 0x0000'FFFF'0000'FFFF;
  digits = digits * (std::uint64_t{10'000} << 32U | 1U) >> 32U;

  static constexpr std::array<std::array<double, 8>, 2> divisors{
      {{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}, {-1, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7}}};
  return {static_cast<double>(static_cast<std::int64_t>(digits)) / divisors[sign][fraction_size],
          mark, mark == '\0' && (text[sign] != '0' || text.size() == 1)};
}

}  // namespace conceptlearn::detail
