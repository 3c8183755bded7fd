#pragma once

#include <conceptlearn/mining/itemset/itemset_miner.hpp>
#include <conceptlearn/mining/itemset/result_stream.hpp>
#include <conceptlearn/mining/itemsets.hpp>

namespace conceptlearn {

namespace detail {

CONCEPTLEARN_INLINE mining_result visit_itemsets(const context& source,
                                                 const itemset_options& options,
                                                 function_ref<flow(const itemset&)> visit) {
  validate_item_counts(options.min_items, options.max_items, 1);
  const auto is_better = [](const itemset& a, const itemset& b) {
    return a.support != b.support ? a.support > b.support : is_shortlex_less(a.items, b.items);
  };
  result_stream<itemset> results(visit, options.sorted || options.top, is_better, options.top);
  return results.run([&] { itemset_miner(source, options, results).run(); });
}

}  // namespace detail

CONCEPTLEARN_INLINE itemset_list find_itemsets(const context& source,
                                               const itemset_options& options) {
  itemset_list list;
  const auto store = [&](const itemset& found) { detail::store_result(list.itemsets, found); };
  list.complete = for_each_itemset(source, store, options).complete;
  return list;
}

}  // namespace conceptlearn
