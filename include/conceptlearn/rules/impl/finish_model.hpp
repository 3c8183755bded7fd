#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/finish_model.hpp>
#include <conceptlearn/rules/inference/batch_engine.hpp>
#include <conceptlearn/rules/provenance/dataset_hash.hpp>
#include <conceptlearn/rules/provenance/options_text.hpp>
#include <conceptlearn/rules/validation/model_validation.hpp>

namespace conceptlearn {
namespace detail {

inline double get_row_weight(const dataset& data, std::size_t row) {
  return (data.weights().empty() ? 1 : data.weights()[row]) *
         (data.counts().empty() ? 1 : data.counts()[row]);
}

/// Forgets the values of long domains, which may be personal data, and notes the columns that have
/// no missing cell.
[[gnu::cold]] inline void describe_columns(model_parts& parts, const dataset& data) {
  bitset is_tested(parts.schema.size());
  for (const rule& current : parts.rules)
    for (const condition& source : current.body.conditions())
      is_tested.insert(parts.schema.index_of(source.attribute));
  std::vector<attribute> columns;
  parts.never_missing.clear();
  for (const attribute& column : parts.schema.attributes()) {
    if (is_tested.contains(columns.size()) && count_missing_cells(data.column(column.name())) == 0)
      parts.never_missing.push_back(column.name());
    columns.push_back(column.values().size() > max_listed_values ? attribute::nominal(column.name())
                                                                 : column);
  }
  parts.schema = schema(std::move(columns), parts.schema.target());
}

/// Puts the rules that test one column together, by ascending bound, before those that test
/// several.
[[gnu::cold]] inline void sort_scorecard_rules(std::vector<rule>& rules) {
  const auto is_less = [&](std::uint32_t a, std::uint32_t b) {
    const auto& first = rules[a].body.conditions();
    const auto& second = rules[b].body.conditions();
    if (first.size() != 1 || second.size() != 1) return first.size() == 1;
    if (!is_same_name(first[0].attribute, second[0].attribute))
      return is_name_less(first[0].attribute, second[0].attribute);
    const auto* const left = std::get_if<number_range>(&first[0].allowed);
    const auto* const right = std::get_if<number_range>(&second[0].allowed);
    if (left == nullptr || right == nullptr || !left->has_values()) return false;
    const auto get_bounds = [](const number_range& range) {
      return std::pair(range.low() ? range.low()->value : -HUGE_VAL,
                       range.high() ? range.high()->value : HUGE_VAL);
    };
    return !right->has_values() || get_bounds(*left) < get_bounds(*right);
  };
  apply_order(rules.data(), compute_sort_order(rules.size(), is_less));
}

/// Shares what a list rule's probability leaves among the other classes, in proportion to their
/// `weights` in its rows plus a share of one observation. None gets more than the rule's class.
[[gnu::cold]] inline void share_remaining_probability(rule& target, const attribute& classes,
                                                      std::span<const double> weights,
                                                      double observation_weight) {
  constexpr double scale = 1000;  // The digits of `compute_list_probability`.
  const code label = classes.code_of(target.label);
  const double prior = observation_weight / static_cast<double>(weights.size() - 1);
  double total = observation_weight;
  for (code k = 0; k < weights.size(); ++k) total += k == label ? 0 : weights[k];
  for (code k = 0; k < weights.size(); ++k) {
    const double share = (1 - target.probability) * (weights[k] + prior) / total;
    const double rounded = std::floor(std::min(share, target.probability) * scale + 1e-6) / scale;
    if (k != label && weights[k] > 0 && rounded > 0)
      target.other_probabilities.push_back({classes.values()[k], rounded});
  }
  if (target.other_probabilities.size() + 1 == weights.size())
    target.other_probabilities.pop_back();
  const double unlisted = compute_unlisted_probability(target, weights.size());
  if (unlisted < 0 || unlisted > target.probability) target.other_probabilities.clear();
}

/// Costs can favour any class, so a list of more than two needs a probability for each.
[[gnu::cold]] inline void estimate_other_probabilities(model_parts& parts, const dataset& data) {
  const rule_model model(parts);
  const std::vector<code> first_matches =
      batch_engine(get_compiled_model(model), model.schema(), data).find_first_matches();
  const std::vector<code> class_map = map_classes(data.schema(), parts.schema.target());
  const std::size_t class_count = model.classes().size();
  std::vector<double> weights((parts.rules.size() + 1) * class_count);
  double weight_sum = 0;
  double count_sum = 0;
  for (std::size_t row = 0; row < data.size(); ++row) {
    const double weight = get_row_weight(data, row);
    weights[first_matches[row] * class_count + class_map[data.labels()[row]]] += weight;
    weight_sum += weight;
    count_sum += data.counts().empty() ? 1 : data.counts()[row];
  }
  for (std::size_t r = 0; r <= parts.rules.size(); ++r) {
    rule& current = r < parts.rules.size() ? parts.rules[r] : parts.otherwise;
    if (current.other_probabilities.empty())
      share_remaining_probability(current, parts.schema.target(),
                                  {&weights[r * class_count], class_count}, weight_sum / count_sum);
  }
}

[[gnu::cold]] inline void apply_learning_costs(model_parts& parts, const dataset& data,
                                               const learn_options& options) {
  if (parts.form == form::list && parts.schema.classes().size() > 2)
    estimate_other_probabilities(parts, data);
  std::vector<double> class_weights(parts.schema.classes().size());
  if (options.balance) {
    const std::vector<code> class_map = map_classes(data.schema(), parts.schema.target());
    for (std::size_t row = 0; row < data.size(); ++row)
      class_weights[class_map[data.labels()[row]]] += get_row_weight(data, row);
  }
  if (!options.positive && data.schema().classes().size() == 2)
    parts.positive = data.schema().classes()[find_positive_class(data, options)];
  assign_costs(parts, get_cost_options(options), class_weights);
}

[[gnu::cold]] CONCEPTLEARN_INLINE rule_model finish_model(model_parts parts, const dataset& data,
                                                          const learn_options& options) {
  describe_columns(parts, data);
  if (!data.is_regression()) apply_learning_costs(parts, data, options);
  // The Rulearner's rules keep the order in which it selected them.
  if (options.learner == learner::compact && (data.is_regression() || is_scorecard(parts)))
    sort_scorecard_rules(parts.rules);
  parts.provenance = {format_options(options), data.size(), hash_dataset(data)};
  return recount(rule_model(std::move(parts)), data);
}

}  // namespace detail

CONCEPTLEARN_INLINE std::uint64_t hash_dataset(const dataset& data) {
  return detail::dataset_hasher(data).compute_hash();
}

}  // namespace conceptlearn
