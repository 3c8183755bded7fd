#pragma once

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/columns.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] CONCEPTLEARN_INLINE std::size_t find_target_index(std::span<const std::string> names,
                                                                const struct_options& options) {
  if (!options.has_target) return names.size();
  if (options.target.empty() && !names.empty()) return names.size() - 1;
  for (std::size_t index = 0; index < names.size(); ++index)
    if (is_same_name(names[index], options.target)) return index;
  throw option_error(diagnostic_code::unknown_column, {.column = options.target},
                     "the target '{}' is not a column{}", options.target,
                     format_name_suggestion(options.target, names));
}

[[gnu::cold]] CONCEPTLEARN_INLINE notice make_unnamed_enum_notice(const std::string& name) {
  return make_notice(diagnostic_code::unnamed_enum, {.column = name},
                     "column '{}' is an enum with no names, so rules show its numbers; give it a "
                     "format_as function or a fmt::formatter",
                     name);
}

}  // namespace conceptlearn::detail
