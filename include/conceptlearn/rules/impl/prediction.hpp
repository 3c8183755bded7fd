#pragma once

#include <string>

#include <conceptlearn/core/text.hpp>
#include <conceptlearn/rules/prediction.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::string to_string(const unseen_values& unseen) {
  if (is_missing_text(unseen.example))
    return detail::format_text("column '{}' has a missing cell, which training never saw, in {}",
                               unseen.column, detail::format_count(unseen.rows, "row"));
  return detail::format_text("column '{}' has a value that training never saw, such as '{}', in {}",
                             unseen.column, unseen.example,
                             detail::format_count(unseen.rows, "row"));
}

}  // namespace conceptlearn
