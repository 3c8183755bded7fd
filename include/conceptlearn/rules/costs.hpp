// Decisions under unequal costs. Costs move the decision and never a probability.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

/// The cost of missing a row of the class `label`.
struct class_cost {
  std::string label;
  double cost = 1;
};

struct cost_options {
  /// A class that is left out costs 1.
  std::vector<class_cost> costs{};
  /// Divides each class's cost by its row count, so that all classes matter alike.
  bool balance = false;
  /// The class that a scorecard's points are towards; by default the model's own.
  std::optional<std::string> positive{};
};

/// The same probabilities, decided by the least expected cost under `options`, which replace the
/// model's costs. Throws `option_error` for an unknown class or a cost that is not positive.
rule_model apply_costs(const rule_model& model, const cost_options& options);

/// As `apply_costs`, but keeps the model's costs if `options` have neither `costs` nor `balance`.
rule_model update_costs(rule_model model, cost_options options);

namespace detail {

/// Throws `option_error` unless `options` suit a model of `columns`.
void validate_costs(const cost_options& options, const schema& columns);

/// `apply_costs` in place. `class_weights` are what `balance` divides by.
void assign_costs(model_parts& parts, const cost_options& options,
                  const std::vector<double>& class_weights);

/// `number` rounded to `digit_count` significant decimal digits.
double round_to_digits(double number, int digit_count);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/costs.hpp>
#endif
