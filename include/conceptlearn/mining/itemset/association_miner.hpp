// Association rules, straight from the itemset search: a node's itemsets are the antecedents, and
// its table has the support of every consequent. No itemset is stored or looked up.
//
// The non-redundant rules are the min-max basis (Bastide, Pasquier, Taouil, Stumme and Lakhal
// 2000): from each minimal generator to each closed itemset that includes it. The concept search
// finds those in the generator's table, at the support that the confidence demands.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/lattice/search/sparse_search.hpp>
#include <conceptlearn/mining/association_rule.hpp>
#include <conceptlearn/mining/itemset/generator_test.hpp>
#include <conceptlearn/mining/itemset/item_filter.hpp>
#include <conceptlearn/mining/itemset/itemset_search.hpp>
#include <conceptlearn/mining/itemset/result_stream.hpp>

namespace conceptlearn::detail {

class association_miner {
 public:
  association_miner(const context& source, const association_options& options,
                    result_stream<association_rule>& results)
      : options_(&options),
        results_(&results),
        min_support_(resolve_min_support(options.min_support, source)),
        rule_filter_(source, options.items),
        antecedent_filter_(source, options.antecedent_items),
        consequent_filter_(source, options.consequent_items),
        meter_("rules", options.max_results, options.run),
        item_supports_(source.attribute_count()),
        rule_{source} {
    for (const std::uint32_t item : source.rows().items) ++item_supports_[item];
  }

  void run() { options_->non_redundant ? find_non_redundant() : find_single_consequent(); }

 private:
  struct extension {
    std::uint32_t item;
    std::size_t support;  ///< Of the antecedent with this item.
  };

  /// `visit` returns whether to search below the node.
  void search(itemset_search::node_visitor visit) {
    const auto visit_node = [&](const itemset_node& node) {
      meter_.add_step();
      rule_.antecedent_support = node.support;
      return antecedent_filter_.accepts_descendant(node) &&
             consequent_filter_.accepts_extension(node) &&
             (rule_filter_.accepts(node.prefix) || rule_filter_.accepts_extension(node)) &&
             visit(node);
    };
    const itemset_search_options limits{.min_support = min_support_,
                                        .max_prefix_size = options_->max_items - 1,
                                        .instructions = options_->run.resolve_instruction_set()};
    itemset_search(rule_.context, limits, visit_node).run();
  }

  /// For the current antecedent.
  [[nodiscard]] std::size_t compute_min_rule_support() const {
    return std::max(min_support_,
                    round_up_share(options_->min_confidence, rule_.antecedent_support));
  }

  /// Of the current rule, whose consequent has passed its filters.
  void report() {
    if (!rule_filter_.accepts(rule_.antecedent) && !rule_filter_.accepts(rule_.consequent)) return;
    meter_.add_result();
    results_->add(rule_);
  }

  void find_single_consequent() {
    hypercube_expander expander(rule_.antecedent, std::max<std::size_t>(options_->min_items, 2) - 1,
                                options_->max_items - 1);
    rule_.consequent.resize(1);
    search([&](const itemset_node& node) {
      consequents_.clear();
      const std::size_t min_rule_support = compute_min_rule_support();
      for (std::size_t c = 0; c < node.table->width; ++c)
        if (node.table->support(c) >= min_rule_support)
          add_consequent({node.table->items()[c], node.table->support(c)});
      for (const std::uint32_t item : node.implied_items) add_consequent({item, node.support});
      for (const std::uint32_t item : node.perfect_extensions) add_consequent({item, node.support});
      if (!consequents_.empty()) expander.expand(node, [this] { report_consequents(); });
      return true;
    });
  }

  void set_consequent(extension consequent) {
    rule_.consequent[0] = consequent.item;
    rule_.support = consequent.support;
    rule_.consequent_support = item_supports_[consequent.item];
  }

  void add_consequent(extension consequent) {
    set_consequent(consequent);
    if (consequent_filter_.accepts(rule_.consequent) && rule_.lift() >= options_->min_lift)
      consequents_.push_back(consequent);
  }

  void report_consequents() {
    meter_.add_step();
    const std::vector<std::uint32_t>& antecedent = rule_.antecedent;
    if (!antecedent_filter_.accepts(antecedent)) return;
    for (const extension consequent : consequents_) {
      // Only a perfect extension can be in the antecedent already.
      if (consequent.support == rule_.antecedent_support &&
          std::find(antecedent.begin(), antecedent.end(), consequent.item) != antecedent.end())
        continue;
      set_consequent(consequent);
      report();
    }
  }

  void find_non_redundant() {
    const auto report_batch = [this](const concept_batch& batch) {
      for (std::size_t index = 0; index < batch.extents.size(); ++index) {
        batch.compute_intent(index, rule_.consequent);
        rule_.support = batch.compute_support(index);
        report_closed_itemset();
      }
    };
    traversal state(min_support_, options_->run.resolve_instruction_set(), report_batch);
    itemset_projector table_projector(rule_.context, state);
    sparse_search closed_search(state);
    itemset_table table;
    const auto report_rules_from = [&](const itemset_node& node) {
      if (!antecedent_filter_.accepts(rule_.antecedent)) return;
      state.set_min_support(compute_min_rule_support());
      const bool has_superset = has_frequent_column(*node.table, state.min_support());
      if (has_superset && node.parent == nullptr) table_projector.project_root(table);
      if (has_superset && node.parent != nullptr)
        table_projector.project_column(*node.parent, node.parent_column, 0, table);
      state.intent().clear();
      append_indices(state.intent(), node.perfect_extensions);
      append_indices(state.intent(), node.implied_items);
      if (node.parent == nullptr) std::erase(state.intent(), rule_.antecedent[0]);
      state.report_intent(node.support);
      if (has_superset) closed_search.explore(table);
    };
    for_each_generator(report_rules_from);
  }

  /// Calls `visit` with each minimal generator as the antecedent, and the node of its objects.
  void for_each_generator(function_ref<void(const itemset_node&)> visit) {
    generator_test generators(rule_.context);
    search([&](const itemset_node& node) {
      if (node.parent == nullptr) {
        // An antecedent is not empty, so an item of every object is minimal too.
        for (const std::uint32_t item : node.perfect_extensions) {
          rule_.antecedent.assign(1, item);
          visit(node);
        }
        return true;
      }
      rule_.antecedent.clear();
      append_indices(rule_.antecedent, node.prefix);
      sort_indices(rule_.antecedent, item_supports_.size());
      if (!generators.is_minimal_generator(rule_.antecedent)) return false;  // Nor is a superset.
      visit(node);
      return true;
    });
  }

  static bool has_frequent_column(const itemset_table& table, std::size_t min_support) {
    for (std::size_t c = 0; c < table.width; ++c)
      if (table.support(c) >= min_support) return true;
    return false;
  }

  /// The current rule has its antecedent, its support and an unsorted consequent.
  void report_closed_itemset() {
    meter_.add_step();
    std::vector<std::uint32_t>& consequent = rule_.consequent;
    const std::size_t size = rule_.antecedent.size() + consequent.size();
    if (consequent.empty() || size < options_->min_items || size > options_->max_items ||
        !consequent_filter_.accepts(consequent))
      return;
    sort_indices(consequent, item_supports_.size());
    rule_.consequent_support = consequent.size() == 1 ? item_supports_[consequent[0]]
                                                      : rule_.context.extent_of(consequent).count();
    if (rule_.lift() >= options_->min_lift) report();
  }

  const association_options* options_;
  result_stream<association_rule>* results_;
  std::size_t min_support_;
  item_filter rule_filter_;
  item_filter antecedent_filter_;
  item_filter consequent_filter_;
  result_meter meter_;
  std::vector<std::uint32_t> item_supports_;
  std::vector<extension> consequents_;  ///< Of the current node.
  association_rule rule_;
};

}  // namespace conceptlearn::detail
