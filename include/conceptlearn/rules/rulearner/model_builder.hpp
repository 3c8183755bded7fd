// Converts the selected nodes into a model: rule bodies, the default class, points and
// probabilities.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/rulearner/covering.hpp>
#include <conceptlearn/rules/rulearner/feature_table.hpp>

namespace conceptlearn::detail {

/// The majority class of the uncovered rows. A tie goes to the class with the most rules, since
/// rules generalise it least well, and then to the largest class. It is never `only_class`, unless
/// there is no other.
[[gnu::noinline]] inline code choose_default_class(const dataset& data,
                                                   const covering_result& covering,
                                                   const learn_options& options) {
  enum criterion : std::uint8_t {
    is_allowed,
    uncovered_count,
    rule_count,
    row_count,
    criterion_count
  };
  const std::span<const code> labels = data.labels();
  std::vector<std::array<std::size_t, criterion_count>> ranks(data.schema().classes().size(), {1});
  if (options.only_class)
    ranks[data.schema().target().code_of(*options.only_class)][is_allowed] = 0;
  for (const std::size_t row : covering.uncovered) ++ranks[labels[row]][uncovered_count];
  for (const labelled_node& node : covering.nodes) ++ranks[node.label][rule_count];
  for (const code label : labels) ++ranks[label][row_count];
  return static_cast<code>(std::max_element(ranks.begin(), ranks.end()) - ranks.begin());
}

/// A rule's points are its smoothed log-odds of being correct, so they grow with its support.
inline void set_rule_statistics(rule& target, rule_counts counts, std::size_t class_count) {
  constexpr std::int32_t min_points = 2;  // Any rule outvotes the default class's one base point.
  const auto correct = static_cast<double>(counts.correct);
  const auto incorrect = static_cast<double>(counts.covers - counts.correct);
  target.counts = counts;
  target.points =
      std::max(min_points, static_cast<std::int32_t>(std::lround(
                               points_per_doubling * std::log2((correct + 1) / (incorrect + 1)))));
  target.probability = compute_list_probability(correct, incorrect, class_count);
}

[[gnu::cold]] inline model_parts build_rulearner_model(
    const dataset& data, const learn_options& options, std::span<const condition> features,
    const feature_table& table, const covering_result& covering, completion status) {
  const auto classes = data.schema().classes();
  model_parts parts{
      .schema = data.schema(), .form = options.form.value_or(form::list), .completion = status};
  std::vector<std::size_t> supports(options.shorten ? table.size() : 0);
  for (std::size_t feature = 0; feature < supports.size(); ++feature)
    supports[feature] = table.get_extent(feature).count();
  parts.rules = std::vector<rule>(covering.nodes.size());
  for (std::size_t index = 0; index < parts.rules.size(); ++index) {
    const labelled_node& node = covering.nodes[index];
    for (const std::uint32_t feature :
         options.shorten ? table.find_minimal_generator(node.intent, supports) : node.intent)
      parts.rules[index].body.require(features[feature]);
    parts.rules[index].label = classes[node.label];
  }

  const code default_class = choose_default_class(data, covering, options);
  parts.otherwise.label = classes[default_class];
  parts.base.resize(classes.size());
  parts.base[default_class] = 1;
  if (parts.form == form::list && !parts.rules.empty() &&
      parts.rules.back().body.conditions().empty()) {
    parts.otherwise.label = parts.rules.back().label;  // The top node covers all remaining rows.
    parts.rules.pop_back();
  }

  const std::vector<rule_counts> counts = count_rules(rule_model(parts), data);
  for (std::size_t index = 0; index < parts.rules.size(); ++index)
    set_rule_statistics(parts.rules[index], counts[index], classes.size());
  set_rule_statistics(parts.otherwise, counts.back(), classes.size());
  return parts;
}

}  // namespace conceptlearn::detail
