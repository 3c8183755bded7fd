// The options of every enumeration of a context's concepts.
#pragma once

#include <cstddef>
#include <limits>

#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/core/support_threshold.hpp>

namespace conceptlearn {

struct enumeration_options {
  /// Leaves out the concepts of fewer objects.
  support_threshold min_support = 0;
  /// More concepts than this are a `limit_error`.
  std::size_t max_concepts = std::numeric_limits<std::size_t>::max();
  run_options run{};
};

}  // namespace conceptlearn
