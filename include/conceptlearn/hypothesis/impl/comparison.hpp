#pragma once

#include <string>
#include <variant>
#include <vector>

#include <conceptlearn/hypothesis/comparison.hpp>

namespace conceptlearn {
namespace detail {

[[gnu::cold]] inline void append_set_comparisons(const std::string& name, const text_set& set,
                                                 std::vector<comparison>& comparisons) {
  if (!set.excludes())
    comparisons.push_back({name, set.listed().size() == 1 ? relation::equal : relation::in});
  for (const std::string& value : set.listed()) {
    if (set.excludes()) comparisons.push_back({name, relation::unequal});
    comparisons.back().values.emplace_back(value);
  }
}

[[gnu::cold]] inline void append_range_comparisons(const condition& source,
                                                   const number_range& range,
                                                   std::vector<comparison>& comparisons) {
  const auto append = [&](relation op, double value) {
    comparisons.push_back({source.attribute, op, {time_value{value, source.temporal}}});
  };
  const auto& low = range.low();
  const auto& high = range.high();
  if (!range.has_values()) {  // These two parse back to the same empty range.
    append(relation::above, 0);
    append(relation::at_most, 0);
  } else if (low && low == high) {
    append(relation::equal, low->value);
  } else {
    if (low) append(low->closed ? relation::at_least : relation::above, low->value);
    if (high) append(high->closed ? relation::at_most : relation::below, high->value);
  }
}

[[gnu::cold]] CONCEPTLEARN_INLINE bool has_comparisons(const condition& source) {
  if (const auto* const set = std::get_if<text_set>(&source.allowed))
    return set->admits_missing() ? *set == text_set::only_missing() : !set->listed().empty();
  const auto* const range = std::get_if<number_range>(&source.allowed);
  if (range == nullptr) return false;
  return range->admits_missing() ? !range->has_values() : range->low() || range->high();
}

CONCEPTLEARN_INLINE void append_comparisons(const condition& source,
                                            std::vector<comparison>& comparisons) {
  if (source.covers(missing)) {
    comparisons.push_back({source.attribute, relation::is_missing});
  } else if (const auto* const set = std::get_if<text_set>(&source.allowed)) {
    append_set_comparisons(source.attribute, *set, comparisons);
  } else {
    append_range_comparisons(source, std::get<number_range>(source.allowed), comparisons);
  }
}

}  // namespace detail

CONCEPTLEARN_INLINE std::vector<comparison> to_comparisons(const dynamic_hypothesis& body) {
  std::vector<comparison> comparisons;
  for (const condition& source : body.conditions()) detail::append_comparisons(source, comparisons);
  return comparisons;
}

}  // namespace conceptlearn
