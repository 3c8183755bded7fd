#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE dynamic_hypothesis::dynamic_hypothesis(
    std::initializer_list<condition> conditions)
    : dynamic_hypothesis(std::vector(conditions)) {}

CONCEPTLEARN_INLINE dynamic_hypothesis::dynamic_hypothesis(std::vector<condition> conditions) {
  // Groups the conditions by attribute, in order of first appearance.
  detail::text_dictionary attributes;
  std::vector<std::uint32_t> groups(conditions.size());
  for (std::size_t i = 0; i < conditions.size(); ++i)
    groups[i] = attributes.insert(detail::to_ascii_lower(conditions[i].attribute));
  const auto order = detail::compute_sort_order(
      groups.size(), [&](std::uint32_t a, std::uint32_t b) { return groups[a] < groups[b]; });
  detail::apply_order(conditions.data(), order);

  for (std::size_t start = 0, end = 0; start < order.size(); start = end) {
    while (end < order.size() && groups[order[end]] == groups[order[start]]) ++end;
    conditions_.push_back(meet_conditions({conditions.data() + start, end - start}));
  }
}

CONCEPTLEARN_INLINE dynamic_hypothesis dynamic_hypothesis::most_specific(const schema& columns) {
  dynamic_hypothesis result;
  for (const attribute& column : columns.attributes())
    result.conditions_.push_back(column.is_numeric()
                                     ? condition{column.name(), number_range{}, column.temporal()}
                                     : condition{column.name(), exact<cell>{}});
  return result;
}

CONCEPTLEARN_INLINE const condition* dynamic_hypothesis::find(std::string_view attribute) const {
  for (const condition& candidate : conditions_)
    if (detail::is_same_name(candidate.attribute, attribute)) return &candidate;
  return nullptr;
}

CONCEPTLEARN_INLINE void dynamic_hypothesis::require(condition added) {
  if (const condition* const existing = find(added.attribute)) {
    conditions_[static_cast<std::size_t>(existing - conditions_.data())] = existing->meet(added);
  } else {
    conditions_.push_back(std::move(added));
  }
}

CONCEPTLEARN_INLINE bool dynamic_hypothesis::covers(const instance& row) const {
  for (std::size_t i = 0; i < conditions_.size(); ++i)
    if (!conditions_[i].covers(row.at(conditions_[i].attribute, i))) return false;
  return true;
}

CONCEPTLEARN_INLINE void dynamic_hypothesis::generalize(const instance& row) {
  for (std::size_t i = 0; i < conditions_.size(); ++i)
    conditions_[i].generalize(row.at(conditions_[i].attribute, i));
}

CONCEPTLEARN_INLINE dynamic_hypothesis
dynamic_hypothesis::join(const dynamic_hypothesis& other) const {
  dynamic_hypothesis result;
  for (const condition& left : conditions_)
    if (const condition* const right = other.find(left.attribute))
      result.conditions_.push_back(left.join(*right));
  return result;
}

CONCEPTLEARN_INLINE bool dynamic_hypothesis::operator==(const dynamic_hypothesis& other) const {
  return has_conditions_of(other) && other.has_conditions_of(*this);
}

CONCEPTLEARN_INLINE std::partial_ordering dynamic_hypothesis::operator<=>(
    const dynamic_hypothesis& other) const {
  return detail::compare_generality(*this, other);
}

/// Divide and conquer, since adding one value at a time to a long set would take quadratic time.
CONCEPTLEARN_INLINE condition
dynamic_hypothesis::meet_conditions(std::span<const condition> group) {
  const std::size_t half = group.size() / 2;
  if (half == 0) return group.front();
  return meet_conditions(group.first(half)).meet(meet_conditions(group.subspan(half)));
}

CONCEPTLEARN_INLINE bool dynamic_hypothesis::has_conditions_of(
    const dynamic_hypothesis& other) const {
  return std::all_of(other.conditions_.begin(), other.conditions_.end(),
                     [&](const condition& expected) {
                       const condition* const found = find(expected.attribute);
                       return expected.is_any() || (found != nullptr && *found == expected);
                     });
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string dynamic_hypothesis::format_conditions() const {
  std::string members;
  for (const condition& member : conditions_) members += ", " + detail::format_constraint(member);
  return detail::format_text("{{{}}}", members.erase(0, 2));
}

}  // namespace conceptlearn
