#pragma once

#include <cstddef>
#include <string_view>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/mining/subgroup_options.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE void validate_options(const subgroup_options& options) {
  const auto require_nonzero = [](std::size_t value, std::string_view name) {
    if (value == 0)
      throw option_error(diagnostic_code::invalid_option, "`{}` must be at least 1, got 0", name);
  };
  require_nonzero(options.top, "top");
  require_nonzero(options.max_conditions, "max_conditions");
  require_nonzero(options.max_cuts.value_or(1), "max_cuts");
  require_nonzero(options.budget, "budget");
  if (options.min_support) static_cast<void>(options.min_support->to_count(0));
}

}  // namespace conceptlearn
