// What the searches for itemsets and for association rules have in common.
#pragma once

#include <cstddef>

namespace conceptlearn {

struct mining_result {
  std::size_t count = 0;  ///< The results that the visitor received.
  /// False if the visitor or the progress callback stopped the run.
  bool complete = true;
};

/// Streaming stores nothing, so no memory limit would end an intractable run.
inline constexpr std::size_t default_max_results = 500'000'000;
/// More results than this to sort or return are a `limit_error`. Each takes about 150 bytes.
inline constexpr std::size_t max_stored_results = 10'000'000;

}  // namespace conceptlearn
