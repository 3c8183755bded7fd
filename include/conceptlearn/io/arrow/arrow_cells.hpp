// Decodes the cells of one Arrow array. An index counts from the start of its buffers.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include <conceptlearn/core/detail/decimal.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/arrow/arrow_type.hpp>
#include <conceptlearn/io/arrow/c_interface.hpp>

namespace conceptlearn::detail {

/// The interface does not promise aligned buffers.
template <class T>
T load_element(const void* buffer, std::size_t index) {
  T value;
  std::memcpy(&value, static_cast<const char*>(buffer) + (index * sizeof(T)), sizeof(T));
  return value;
}

inline bool load_bit(const void* buffer, std::size_t index) {
  return ((load_element<std::uint8_t>(buffer, index / 8) >> (index % 8)) & 1) != 0;
}

/// The validity bitmap, or null if no cell is null.
inline const void* get_validity(const ArrowArray& array) {
  return array.null_count == 0 || array.n_buffers == 0 ? nullptr : array.buffers[0];
}

/// Calls `visit(T{})` with the integer type T.
void visit_integer_type(const arrow_type& type, auto visit) {
  const auto visit_signed_or_not = [&]<class T>(T zero) {
    type.layout == arrow_layout::signed_integer ? visit(zero) : visit(std::make_unsigned_t<T>{});
  };
  if (type.byte_width == sizeof(std::int8_t)) return visit_signed_or_not(std::int8_t{});
  if (type.byte_width == sizeof(std::int16_t)) return visit_signed_or_not(std::int16_t{});
  if (type.byte_width == sizeof(std::int32_t)) return visit_signed_or_not(std::int32_t{});
  visit_signed_or_not(std::int64_t{});
}

/// A little-endian two's-complement integer of several 32-bit words, divided by 10^`scale`.
inline double load_decimal(const arrow_type& type, const void* buffer, std::size_t index) {
  const std::size_t word_count = type.byte_width / sizeof(std::int32_t);
  std::size_t word = (index + 1) * word_count;
  double significand = load_element<std::int32_t>(buffer, --word);
  while (word > index * word_count)
    significand = (significand * 0x1p32) + load_element<std::uint32_t>(buffer, --word);
  const auto scale = static_cast<std::size_t>(type.scale);
  return scale < exact_powers_of_ten.size() ? significand / exact_powers_of_ten[scale]
                                            : significand * std::pow(10.0, -type.scale);
}

template <class T>
void convert_elements(const void* buffer, std::size_t first, std::span<double> numbers,
                      auto convert) {
  for (std::size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = convert(load_element<T>(buffer, first + i));
}

template <std::int64_t TicksPerSecond>
void convert_ticks(const void* buffer, std::size_t first, std::span<double> seconds) {
  convert_elements<std::int64_t>(buffer, first, seconds, [](std::int64_t ticks) {
    return to_epoch_seconds(ticks, TicksPerSecond);
  });
}

inline void decode_times(const arrow_type& type, const void* buffer, std::size_t first,
                         std::span<double> seconds) {
  if (type.byte_width == sizeof(std::int32_t)) {
    convert_elements<std::int32_t>(buffer, first, seconds,
                                   [](double days) { return days * seconds_per_day; });
  } else if (type.scale == 0) {
    convert_ticks<1>(buffer, first, seconds);
  } else if (type.scale == 3) {
    convert_ticks<1'000>(buffer, first, seconds);
  } else if (type.scale == 6) {
    convert_ticks<1'000'000>(buffer, first, seconds);
  } else {
    convert_ticks<1'000'000'000>(buffer, first, seconds);
  }
}

/// For a type that is not text. A null cell gets an arbitrary number.
inline void decode_numbers(const arrow_type& type, const ArrowArray& array, std::size_t first,
                           std::span<double> numbers) {
  if (type.layout == arrow_layout::null) {
    std::fill(numbers.begin(), numbers.end(), std::numeric_limits<double>::quiet_NaN());
    return;
  }
  const void* const buffer = array.buffers[1];
  const auto cast = [](auto value) { return static_cast<double>(value); };
  if (type.is_integer()) {
    visit_integer_type(type,
                       [&]<class T>(T) { convert_elements<T>(buffer, first, numbers, cast); });
  } else if (type.layout == arrow_layout::time) {
    decode_times(type, buffer, first, numbers);
  } else if (type.layout == arrow_layout::decimal) {
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = load_decimal(type, buffer, first + i);
  } else if (type.byte_width == sizeof(float)) {
    convert_elements<float>(buffer, first, numbers,
                            [](float number) { return widen_as_decimal(number); });
  } else {
    convert_elements<double>(buffer, first, numbers, cast);
  }
}

template <class Offset>
std::string_view load_string(const ArrowArray& array, std::size_t index) {
  const auto begin = load_element<Offset>(array.buffers[1], index);
  const auto end = load_element<Offset>(array.buffers[1], index + 1);
  return {static_cast<const char*>(array.buffers[2]) + begin,
          static_cast<std::size_t>(end - begin)};
}

/// A view is four words: the size, and then either up to 12 bytes, or a prefix, a buffer's index
/// and an offset.
inline std::string_view load_string_view(const ArrowArray& array, std::size_t index) {
  constexpr std::size_t max_inline_size = 12;
  const char* const view = static_cast<const char*>(array.buffers[1]) + (16 * index);
  const std::size_t size = load_element<std::uint32_t>(view, 0);
  if (size <= max_inline_size) return {view + sizeof(std::uint32_t), size};
  const void* const buffer = array.buffers[2 + load_element<std::uint32_t>(view, 2)];
  return {static_cast<const char*>(buffer) + load_element<std::uint32_t>(view, 3), size};
}

/// The text of a cell of any type, which is not null.
[[gnu::noinline]] inline std::string format_arrow_cell(const arrow_type& type,
                                                       const ArrowArray& array, std::size_t index) {
  if (type.layout == arrow_layout::boolean)
    return load_bit(array.buffers[1], index) ? "true" : "false";
  if (type.layout == arrow_layout::string_view) return std::string(load_string_view(array, index));
  if (type.layout == arrow_layout::string)
    return std::string(type.byte_width == sizeof(std::int32_t)
                           ? load_string<std::int32_t>(array, index)
                           : load_string<std::int64_t>(array, index));
  std::string text;
  if (type.is_integer()) {
    visit_integer_type(type, [&]<class T>(T) {
      text = format_text("{}", load_element<T>(array.buffers[1], index));
    });
    return text;
  }
  double number = 0;
  decode_numbers(type, array, index, {&number, 1});
  return std::isnan(number) ? text : format_iso_time(number, type.temporal);
}

}  // namespace conceptlearn::detail
