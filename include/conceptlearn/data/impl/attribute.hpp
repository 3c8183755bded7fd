#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE attribute::attribute(std::string name, attribute_kind kind)
    : name_(std::move(name)), kind_(kind) {}

CONCEPTLEARN_INLINE attribute attribute::numeric(std::string name, std::string unit) {
  attribute result(std::move(name), attribute_kind::numeric);
  result.unit_ = std::move(unit);
  return result;
}

CONCEPTLEARN_INLINE attribute attribute::numeric(std::string name, temporal_kind temporal) {
  attribute result(std::move(name), attribute_kind::numeric);
  result.temporal_ = temporal;
  return result;
}

CONCEPTLEARN_INLINE attribute attribute::nominal(std::string name,
                                                 std::vector<std::string> values) {
  std::erase_if(values, is_missing_text);
  if (std::adjacent_find(values.begin(), values.end(), std::greater_equal<>()) != values.end())
    detail::sort_unique(values);
  attribute result(std::move(name), attribute_kind::nominal);
  result.values_ = std::make_shared<const std::vector<std::string>>(std::move(values));
  return result;
}

CONCEPTLEARN_INLINE std::optional<code> attribute::find(std::string_view value) const {
  const auto domain = values();
  const auto found = std::lower_bound(domain.begin(), domain.end(), value);
  if (found == domain.end() || *found != value) return std::nullopt;
  return static_cast<code>(found - domain.begin());
}

CONCEPTLEARN_INLINE code attribute::code_of(std::string_view value) const {
  if (const auto found = find(value)) return *found;
  throw input_error(diagnostic_code::unknown_value, {.column = name_},
                    "column '{}' has no value '{}'{}", name_, value,
                    detail::format_name_suggestion(value, values()));
}

CONCEPTLEARN_INLINE bool attribute::operator==(const attribute& other) const {
  return name_ == other.name_ && kind_ == other.kind_ && unit_ == other.unit_ &&
         temporal_ == other.temporal_ &&
         std::equal(values().begin(), values().end(), other.values().begin(), other.values().end());
}

}  // namespace conceptlearn
