// Frequent, closed and maximal itemsets. A context's objects are the baskets, and its attributes
// the items. The algorithm is in itemset/itemset_search.hpp.
#pragma once

#include <concepts>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/mining/itemset.hpp>
#include <conceptlearn/mining/mining_result.hpp>

namespace conceptlearn {

struct itemset_list {
  std::vector<itemset> itemsets{};
  /// False if the progress callback stopped the run.
  bool complete = true;
};

itemset_list find_itemsets(const context& source, const itemset_options& options = {});

namespace detail {
mining_result visit_itemsets(const context& source, const itemset_options& options,
                             function_ref<flow(const itemset&)> visit);
}  // namespace detail

/// The visitor runs on the caller's thread, and may return a `flow`. Copy an itemset to keep it.
template <std::invocable<const itemset&> Visitor>
mining_result for_each_itemset(const context& source, Visitor&& visitor,
                               const itemset_options& options = {}) {
  return detail::visit_itemsets(
      source, options, [&](const itemset& found) { return detail::call_visitor(visitor, found); });
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/itemsets.hpp>
#endif
