// The Arrow types that can be imported, from their format strings.
#pragma once

#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <conceptlearn/data/temporal.hpp>

namespace conceptlearn::detail {

/// The text layouts come last.
enum class arrow_layout : std::uint8_t {
  null,
  signed_integer,
  unsigned_integer,
  floating_point,
  decimal,
  time,
  boolean,
  string,
  string_view
};

struct arrow_type {
  arrow_layout layout = arrow_layout::null;
  std::size_t byte_width = 0;  ///< Of a value, or of a string's offset.
  temporal_kind temporal = temporal_kind::none;
  int scale = 0;  ///< The decimal places of a decimal, or of the seconds of a 64-bit time.

  [[nodiscard]] bool is_text() const { return layout >= arrow_layout::boolean; }
  [[nodiscard]] bool is_integer() const {
    return layout == arrow_layout::signed_integer || layout == arrow_layout::unsigned_integer;
  }
  /// A string view has more, for its long strings.
  [[nodiscard]] std::int64_t count_buffers() const {
    if (layout == arrow_layout::null) return 0;
    return layout >= arrow_layout::string ? 3 : 2;
  }
};

/// "d:precision,scale" with an optional ",bit_width".
[[gnu::cold]] inline std::optional<arrow_type> parse_arrow_decimal(std::string_view format) {
  std::array fields{0, 0, 128};
  const char* next = format.data() + 1;
  const char* const end = format.data() + format.size();
  for (int& field : fields)
    if (next != end) next = std::from_chars(next + 1, end, field).ptr;
  const int bit_width = fields[2];
  if (next != end || (bit_width != 32 && bit_width != 64 && bit_width != 128 && bit_width != 256))
    return std::nullopt;
  return arrow_type{.layout = arrow_layout::decimal,
                    .byte_width = static_cast<std::size_t>(bit_width / 8),
                    .scale = fields[1]};
}

[[gnu::cold]] inline std::optional<arrow_type> parse_arrow_type(std::string_view format) {
  using enum arrow_layout;
  using enum temporal_kind;
  struct entry {
    std::string_view format;
    arrow_type type;
  };
  static constexpr auto entries = std::to_array<entry>({
      {"n", {null}},
      {"b", {boolean}},
      {"c", {signed_integer, 1}},
      {"s", {signed_integer, 2}},
      {"i", {signed_integer, 4}},
      {"l", {signed_integer, 8}},
      {"C", {unsigned_integer, 1}},
      {"S", {unsigned_integer, 2}},
      {"I", {unsigned_integer, 4}},
      {"L", {unsigned_integer, 8}},
      {"f", {floating_point, 4}},
      {"g", {floating_point, 8}},
      {"u", {string, 4}},
      {"U", {string, 8}},
      {"vu", {string_view, 16}},
      {"tdD", {time, 4, date}},
      {"tdm", {time, 8, date, 3}},
      {"tss", {time, 8, timestamp, 0}},
      {"tsm", {time, 8, timestamp, 3}},
      {"tsu", {time, 8, timestamp, 6}},
      {"tsn", {time, 8, timestamp, 9}},
  });
  if (format.starts_with("d:")) return parse_arrow_decimal(format);
  // A timestamp's time zone follows a colon. Its values are in UTC whatever the zone.
  for (const entry& candidate : entries)
    if (candidate.format == format.substr(0, format.find(':'))) return candidate.type;
  return std::nullopt;
}

}  // namespace conceptlearn::detail
