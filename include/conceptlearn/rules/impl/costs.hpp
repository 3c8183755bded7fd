#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/costs.hpp>
#include <conceptlearn/rules/inference/value_matcher.hpp>
#include <conceptlearn/rules/validation/decision_arithmetic.hpp>

namespace conceptlearn {
namespace detail {

[[gnu::cold]] inline code find_option_class(const schema& columns, const std::string& label,
                                            std::string_view option) {
  const code class_index = value_matcher(columns.classes()).find(label);
  if (class_index == missing_code)
    throw option_error(diagnostic_code::unknown_value, {.column = columns.target().name()},
                       "`{}` names '{}', which is not a class of '{}'{}", option, label,
                       columns.target().name(), format_name_suggestion(label, columns.classes()));
  return class_index;
}

/// Gives a list's rule the class with the least expected cost, and keeps its probabilities.
[[gnu::cold]] inline void relabel_rule(rule& target, const model_parts& parts) {
  const attribute& classes = parts.schema.target();
  const std::vector<double> probabilities = expand_probabilities(target, classes);
  const code previous = classes.code_of(target.label);
  const code best = find_least_cost_class(probabilities, parts.costs, previous);
  if (best == previous) return;
  target.other_probabilities.push_back({target.label, target.probability});
  target.label = classes.values()[best];
  target.probability = probabilities[best];
  std::erase_if(target.other_probabilities,
                [&](const class_probability& other) { return other.label == target.label; });
  if (target.counts && probabilities.size() == 2) {
    target.counts->correct = target.counts->covers - target.counts->correct;
  } else {
    target.counts.reset();  // How many of its rows have the new class is unknown.
  }
}

CONCEPTLEARN_INLINE double round_to_digits(double number, int digit_count) {
  return parse_number(format_text("{:.{}g}", number, digit_count)).value_or(number);
}

[[gnu::cold]] CONCEPTLEARN_INLINE void validate_costs(const cost_options& options,
                                                      const schema& columns) {
  if (options.costs.empty() && !options.balance && !options.positive) return;
  if (columns.is_regression()) {
    const char* const other_option = options.balance ? "balance" : "positive";
    throw option_error(diagnostic_code::unsupported_option,
                       "`{}` needs classes, but the target '{}' is a number",
                       options.costs.empty() ? other_option : "costs", columns.target().name());
  }
  if (options.positive) find_option_class(columns, *options.positive, "positive");
  std::vector<char> is_given(columns.classes().size());
  for (const auto& [label, cost] : options.costs) {
    if (!(cost > 0) || !std::isfinite(cost))
      throw option_error(diagnostic_code::invalid_option,
                         "`costs` for '{}' must be positive and finite, got {}", label, cost);
    if (std::exchange(is_given[find_option_class(columns, label, "costs")], 1) != 0)
      throw option_error(diagnostic_code::invalid_option, "`costs` names '{}' twice", label);
  }
}

[[gnu::cold]] CONCEPTLEARN_INLINE void assign_costs(model_parts& parts, const cost_options& options,
                                                    const std::vector<double>& class_weights) {
  constexpr int balance_digits = 6;
  validate_costs(options, parts.schema);
  if (parts.schema.is_regression()) return;
  const auto classes = parts.schema.classes();
  if (options.positive)
    parts.positive = classes[find_option_class(parts.schema, *options.positive, "positive")];
  parts.costs.assign(classes.size(), 1);
  for (const auto& [label, cost] : options.costs)
    parts.costs[find_option_class(parts.schema, label, "costs")] = cost;
  if (options.balance) {
    if (class_weights.empty())
      throw option_error(diagnostic_code::unsupported_option,
                         "`balance` needs each class's row count, which this model does not "
                         "record; give `costs`, or recount the model on a table");
    const double max_weight = *std::max_element(class_weights.begin(), class_weights.end());
    for (std::size_t k = 0; k < classes.size(); ++k)
      if (class_weights[k] > 0)
        parts.costs[k] =
            round_to_digits(parts.costs[k] * max_weight / class_weights[k], balance_digits);
  }
  if (parts.form != form::list) return;
  for (rule& current : parts.rules) relabel_rule(current, parts);
  relabel_rule(parts.otherwise, parts);
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE rule_model apply_costs(const rule_model& model,
                                                         const cost_options& options) {
  model_parts parts = model.parts();
  std::vector<double> class_weights(parts.class_counts.size());
  for (std::size_t k = 0; k < class_weights.size(); ++k)
    class_weights[k] = static_cast<double>(parts.class_counts[k]);
  detail::assign_costs(parts, options, class_weights);
  return rule_model(std::move(parts));
}

[[gnu::cold]] CONCEPTLEARN_INLINE rule_model update_costs(rule_model model, cost_options options) {
  if (options.costs.empty() && !options.balance) {
    if (!options.positive) return model;
    for (std::size_t k = 0; k < model.classes().size(); ++k)
      options.costs.push_back({model.classes()[k], model.cost(k)});
  }
  return apply_costs(model, options);
}

}  // namespace conceptlearn
