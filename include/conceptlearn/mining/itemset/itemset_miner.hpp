// Frequent and maximal itemsets from the itemset search, and closed ones from the concept search.
#pragma once

#include <cstddef>

#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/mining/itemset.hpp>
#include <conceptlearn/mining/itemset/item_filter.hpp>
#include <conceptlearn/mining/itemset/itemset_search.hpp>
#include <conceptlearn/mining/itemset/result_stream.hpp>

namespace conceptlearn::detail {

class itemset_miner {
 public:
  itemset_miner(const context& source, const itemset_options& options,
                result_stream<itemset>& results)
      : options_(&options),
        results_(&results),
        min_support_(resolve_min_support(options.min_support, source)),
        filter_(source, options.items),
        meter_("itemsets", options.max_results, options.run),
        found_{source} {}

  void run() {
    if (options_->kind == itemset_kind::frequent) find_frequent();
    if (options_->kind == itemset_kind::closed) find_closed();
    if (options_->kind == itemset_kind::maximal) find_maximal();
  }

 private:
  void find_frequent() {
    hypercube_expander expander(found_.items, options_->min_items, options_->max_items);
    search({.max_prefix_size = options_->max_items},
           [&](const itemset_node& node) { expander.expand(node, [this] { report(); }); });
  }

  void find_closed() {
    const auto report_batch = [&](const concept_batch& batch) {
      for (std::size_t index = 0; index < batch.extents.size(); ++index) {
        meter_.add_step();
        batch.compute_intent(index, found_.items);
        found_.support = batch.compute_support(index);
        sort_and_report();
      }
      return flow::proceed;
    };
    const enumeration_options enumeration{.min_support = min_support_,
                                          .run = {.instructions = options_->run.instructions}};
    if (!for_each_concept_batch(found_.context, enumeration, report_batch)) throw search_stopped{};
  }

  void find_maximal() {
    search({.closed_only = true}, [&](const itemset_node& node) {
      if (node.table->width > 0) return;
      found_.items.clear();
      append_indices(found_.items, node.prefix);
      append_indices(found_.items, node.perfect_extensions);
      sort_and_report();
    });
  }

  void search(itemset_search_options limits, function_ref<void(const itemset_node&)> visit) {
    limits.min_support = min_support_;
    limits.instructions = options_->run.resolve_instruction_set();
    const auto visit_node = [&](const itemset_node& node) {
      meter_.add_step();
      if (!filter_.accepts_descendant(node)) return false;
      found_.support = node.support;
      visit(node);
      return node.prefix.size() < options_->max_items;
    };
    itemset_search(found_.context, limits, visit_node).run();
  }

  void sort_and_report() {
    if (found_.items.size() < options_->min_items || found_.items.size() > options_->max_items)
      return;
    sort_indices(found_.items, found_.context.attribute_count());
    report();
  }

  void report() {
    if (!filter_.accepts(found_.items)) return;
    meter_.add_result();
    results_->add(found_);
  }

  const itemset_options* options_;
  result_stream<itemset>* results_;
  std::size_t min_support_;
  item_filter filter_;
  result_meter meter_;
  itemset found_;
};

}  // namespace conceptlearn::detail
