#pragma once

#include <string>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/hypothesis/condition.hpp>

namespace conceptlearn {
namespace detail {

/// `value` as the constraint's `value_type`: the text "3" and the number 3 are the same.
inline std::string convert_cell(const text_set& /*kind*/, const cell& value,
                                const condition& /*owner*/) {
  return value.text();
}

inline double convert_cell(const number_range& /*kind*/, const cell& value,
                           const condition& owner) {
  return to_number(value, owner.attribute, owner.temporal);
}

inline cell convert_cell(const exact<cell>& current, const cell& value,
                         const condition& /*owner*/) {
  if (!current.value()) return value;
  if (current.value()->is_text()) return value.text();
  if (const auto time = parse_iso_time(value.text())) return *time;
  return value.number() ? cell(value.number()) : value;
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string format_constraint(const condition& source) {
  if (const auto* const range = std::get_if<number_range>(&source.allowed))
    return range->format([&](double bound) { return format_iso_time(bound, source.temporal); });
  const auto* const values = std::get_if<text_set>(&source.allowed);
  return values != nullptr ? to_string(*values) : to_string(std::get<exact<cell>>(source.allowed));
}

}  // namespace detail

CONCEPTLEARN_INLINE bool condition::covers(const cell& value) const {
  return std::visit(
      [&]<constraint C>(const C& current) {
        return value.is_missing() ? covers_missing(current)
                                  : current.covers(detail::convert_cell(current, value, *this));
      },
      allowed);
}

CONCEPTLEARN_INLINE bool condition::is_any() const {
  return std::visit([]<constraint C>(const C& current) { return current == C::any(); }, allowed);
}

CONCEPTLEARN_INLINE bool condition::covers_nothing() const {
  return std::visit([]<constraint C>(const C& current) { return current == C{}; }, allowed);
}

CONCEPTLEARN_INLINE void condition::generalize(const cell& value) {
  if (covers(value)) return;
  std::visit(
      [&]<constraint C>(C& current) {
        current = value.is_missing()
                      ? C::any()
                      : current.join(C::only(detail::convert_cell(current, value, *this)));
      },
      allowed);
}

CONCEPTLEARN_INLINE condition condition::join(const condition& other) const {
  if (allowed.index() != other.allowed.index())
    throw input_error(diagnostic_code::type_mismatch, {.column = attribute},
                      "the conditions on '{}' are of different kinds", attribute);
  return std::visit(
      [&]<constraint C>(const C& current) -> condition {
        return {attribute, current.join(std::get<C>(other.allowed)), temporal};
      },
      allowed);
}

CONCEPTLEARN_INLINE condition condition::meet(const condition& other) const {
  if (allowed.index() == other.allowed.index()) {
    if (const auto* const values = std::get_if<text_set>(&allowed))
      return {attribute, values->meet(std::get<text_set>(other.allowed))};
    if (const auto* const range = std::get_if<number_range>(&allowed))
      return {attribute, range->meet(std::get<number_range>(other.allowed)), temporal};
  }
  throw input_error(diagnostic_code::type_mismatch, {.column = attribute},
                    "the conditions on '{}' cannot be combined", attribute);
}

CONCEPTLEARN_INLINE bool condition::operator==(const condition& other) const {
  return detail::is_same_name(attribute, other.attribute) && allowed == other.allowed;
}

}  // namespace conceptlearn
