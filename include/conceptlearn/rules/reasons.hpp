// The columns that pushed a row furthest towards its answer, compared with a typical row.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

struct reason {
  std::string column;
  /// Positive. In a set, points towards the answer and against the runner-up; in a list, the
  /// answer's probability; in a regression, the target's unit.
  double contribution = 0;
};

/// At most `max_count`, the largest first. A rule against the answer that did not match counts for
/// the columns that failed it. The rules' counts say what is typical; without them, every rule is
/// taken to match half of the rows.
std::vector<reason> find_reasons(const rule_model& model, const instance& row,
                                 std::size_t max_count);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/reasons.hpp>
#endif
