#pragma once

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/cell.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::string cell::text() const {
  if (is_text()) return text_;
  return is_number() ? format_iso_time(number_, temporal_) : "?";
}

CONCEPTLEARN_INLINE double detail::to_number(const cell& value, std::string_view column,
                                             temporal_kind temporal) {
  if (value.is_missing()) return std::numeric_limits<double>::quiet_NaN();
  const bool is_temporal = temporal != temporal_kind::none;
  if (is_temporal == (value.temporal() != temporal_kind::none)) {
    if (const auto number = value.number()) return *number;
  } else if (is_temporal) {
    if (const auto time = parse_iso_time(value.text())) return time->seconds;
  }
  throw input_error(diagnostic_code::type_mismatch, {.column = std::string(column)},
                    "column '{}' holds {}, but got '{}'", column,
                    is_temporal ? "dates or times such as 2026-04-09T14:30:00" : "numbers",
                    value.text());
}

}  // namespace conceptlearn
