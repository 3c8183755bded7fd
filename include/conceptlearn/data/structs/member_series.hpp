// One member of each of a user's structs, as a column.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <limits>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/data/schema.hpp>
#include <conceptlearn/data/series.hpp>
#include <conceptlearn/data/structs/member_value.hpp>

namespace conceptlearn::detail {

template <std::ranges::forward_range Rows, class Member>
series make_nominal_series(const std::string& name, const Rows& rows, const Member& member) {
  text_dictionary dictionary;
  const auto encode = [&](std::string_view text) { return dictionary.insert(text); };
  std::vector<code> codes;
  for (const std::ranges::range_value_t<Rows>& row : rows) {
    const auto& field = std::invoke(member, row);
    const auto* const value = detail::get_value_pointer(field);
    if constexpr (std::floating_point<member_value_t<Member, std::ranges::range_value_t<Rows>>>) {
      if (value != nullptr && std::isnan(*value)) {
        codes.push_back(missing_code);
        continue;
      }
    }
    codes.push_back(value == nullptr ? missing_code : detail::visit_text(*value, encode));
  }
  std::vector<std::string> values(dictionary.size());
  for (std::size_t index = 0; index < values.size(); ++index) values[index] = dictionary[index];
  return series::nominal(name, values, std::move(codes));
}

/// Numeric if the member is a number or a time, and nominal otherwise.
template <std::ranges::forward_range Rows, class Member>
series make_series(const std::string& name, const Rows& rows, const Member& member) {
  using value_type = member_value_t<Member, std::ranges::range_value_t<Rows>>;
  if constexpr (number_like<value_type>) {
    std::vector<double> numbers;
    if constexpr (std::ranges::sized_range<const Rows>) numbers.reserve(std::ranges::size(rows));
    for (const std::ranges::range_value_t<Rows>& row : rows) {
      const auto& field = std::invoke(member, row);
      const auto* const value = detail::get_value_pointer(field);
      numbers.push_back(value == nullptr ? std::numeric_limits<double>::quiet_NaN()
                                         : detail::to_double(*value));
    }
    return series::numeric(name, std::move(numbers), temporal_kind_of<value_type>);
  } else {
    return detail::make_nominal_series(name, rows, member);
  }
}

/// With `task::automatic`, numeric if the member is floating-point, and nominal otherwise.
template <std::ranges::forward_range Rows, class Member>
series make_target_series(const std::string& name, const Rows& rows, const Member& member,
                          task requested) {
  using value_type = member_value_t<Member, std::ranges::range_value_t<Rows>>;
  if (requested == task::classification ||
      (requested == task::automatic && !std::floating_point<value_type>)) {
    series labels = detail::make_nominal_series(name, rows, member);
    if (requested == task::automatic && std::integral<value_type> && number_like<value_type>)
      validate_integer_classes(labels);
    return labels;
  }
  if constexpr (number_like<value_type> && !temporal_value<value_type>) {
    return detail::make_series(name, rows, member);
  } else {
    throw option_error(
        diagnostic_code::invalid_target, {.column = name},
        "`task = task::regression` needs numbers, but the target '{}' has another type", name);
  }
}

}  // namespace conceptlearn::detail
