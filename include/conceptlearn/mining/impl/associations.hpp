#pragma once

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/mining/associations.hpp>
#include <conceptlearn/mining/itemset/association_miner.hpp>
#include <conceptlearn/mining/itemset/result_stream.hpp>

namespace conceptlearn {

namespace detail {

[[gnu::cold]] inline void validate_association_options(const association_options& options) {
  validate_item_counts(options.min_items, options.max_items, 2);
  const bool is_confidence_valid = options.min_confidence >= 0 && options.min_confidence <= 1;
  if (!is_confidence_valid)
    throw option_error(diagnostic_code::invalid_option,
                       "`min_confidence` must be in [0, 1], got {}", options.min_confidence);
  if (!(options.min_lift >= 0))
    throw option_error(diagnostic_code::invalid_option, "`min_lift` must be 0 or more, got {}",
                       options.min_lift);
}

inline double compute_measure(const association_rule& rule, association_measure measure) {
  if (measure == association_measure::support) return rule.relative_support();
  if (measure == association_measure::confidence) return rule.confidence();
  return measure == association_measure::lift ? rule.lift() : rule.leverage();
}

/// Ties go to the higher support, then the higher confidence, then the shorter sides.
inline bool is_better_rule(const association_rule& a, const association_rule& b,
                           association_measure measure) {
  const double difference = compute_measure(a, measure) - compute_measure(b, measure);
  if (difference != 0) return difference > 0;
  if (a.support != b.support) return a.support > b.support;
  if (a.antecedent_support != b.antecedent_support)
    return a.antecedent_support < b.antecedent_support;
  return a.antecedent != b.antecedent ? is_shortlex_less(a.antecedent, b.antecedent)
                                      : is_shortlex_less(a.consequent, b.consequent);
}

CONCEPTLEARN_INLINE mining_result
visit_associations(const context& source, const association_options& options,
                   function_ref<flow(const association_rule&)> visit) {
  validate_association_options(options);
  const association_measure measure = options.sort_by.value_or(association_measure::lift);
  const auto is_better = [measure](const association_rule& a, const association_rule& b) {
    return is_better_rule(a, b, measure);
  };
  result_stream<association_rule> results(visit, options.sort_by || options.top, is_better,
                                          options.top);
  return results.run([&] { association_miner(source, options, results).run(); });
}

}  // namespace detail

CONCEPTLEARN_INLINE association_list find_associations(const context& source,
                                                       const association_options& options) {
  association_list list;
  const auto store = [&](const association_rule& rule) { detail::store_result(list.rules, rule); };
  list.complete = for_each_association(source, store, options).complete;
  return list;
}

}  // namespace conceptlearn
