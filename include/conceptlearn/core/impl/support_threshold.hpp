#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/support_threshold.hpp>
#include <conceptlearn/core/text.hpp>

namespace conceptlearn {

[[gnu::cold]] CONCEPTLEARN_INLINE double detail::parse_share(std::string_view text,
                                                             std::string_view name) {
  const bool is_percentage = text.ends_with('%');
  const double whole = is_percentage ? 100 : 1;
  const std::optional<double> number =
      parse_number(text.substr(0, text.size() - (is_percentage ? 1 : 0)));
  if (!number || *number < 0 || *number > whole)
    throw option_error(diagnostic_code::invalid_option,
                       "a share for `{}` must be from 0 to 1, or from 0% to 100%, got '{}'", name,
                       text);
  return *number / whole;
}

[[gnu::cold]] CONCEPTLEARN_INLINE support_threshold
support_threshold::parse(std::string_view text) {
  const std::optional<double> number = detail::parse_number(text);
  if (!text.ends_with('%') && (!number || *number < 0))
    throw option_error(diagnostic_code::invalid_option,
                       "`min_support` must be a count such as 40, or a share such as 0.01 or 1%, "
                       "got '{}'",
                       text);
  if (!number || text.find_first_not_of("0123456789") != std::string_view::npos)
    return detail::parse_share(text, "min_support");
  support_threshold count = 0;
  count.value_ = *number;
  return count;
}

CONCEPTLEARN_INLINE std::size_t support_threshold::to_count(std::size_t row_count) const {
  validate();
  constexpr auto max_count =
      static_cast<double>(SIZE_MAX >> 1U);  // Above any row count, and safe to convert.
  return is_share_ ? detail::round_up_share(value_, row_count)
                   : static_cast<std::size_t>(std::min(value_, max_count));
}

[[gnu::cold]] CONCEPTLEARN_INLINE void support_threshold::validate() const {
  if (value_ >= 0 && (!is_share_ || value_ <= 1)) return;
  throw option_error(diagnostic_code::invalid_option,
                     "`min_support` must be an integer count of 0 or more, or a share in [0, 1], "
                     "got {}",
                     value_);
}

}  // namespace conceptlearn
