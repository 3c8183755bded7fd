#pragma once

#include <cstddef>
#include <string_view>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/learn_options.hpp>
#include <conceptlearn/rules/rule.hpp>
#include <conceptlearn/rules/validation/option_validation.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE void validate_options(const learn_options& options) {
  constexpr auto invalid = diagnostic_code::invalid_option;
  const auto require_nonzero = [](std::size_t value, std::string_view name) {
    if (value == 0) throw option_error(invalid, "`{}` must be at least 1, got 0", name);
  };
  if (const std::size_t count = options.max_rules.value_or(0); count > max_model_rules)
    throw option_error(invalid, "`max_rules` must be at most {}, got {}", max_model_rules, count);
  require_nonzero(options.min_support, "min_support");
  require_nonzero(options.max_conditions.value_or(1), "max_conditions");
  require_nonzero(options.budget.value_or(1), "budget");
  if (const double value = options.detail.value_or(1); !(value >= 0.01) || value > 100)
    throw option_error(invalid, "`detail` must be in [0.01, 100], got {}", value);
  if (const double value = detail::get_noise_share(options); !(value >= 0) || value >= 0.5)
    throw option_error(invalid, "`noise` must be in [0, 0.5), got {}", value);
}

CONCEPTLEARN_INLINE code detail::find_positive_class(const dataset& data,
                                                     const learn_options& options) {
  if (options.positive) return data.schema().target().code_of(*options.positive);
  if (data.schema().classes().size() != 2) return missing_code;
  double first_class_lead = 0;
  for (std::size_t row = 0; row < data.size(); ++row)
    first_class_lead +=
        (data.labels()[row] == 0 ? 1 : -1) * (data.counts().empty() ? 1 : data.counts()[row]);
  return first_class_lead < 0 ? 0 : 1;
}

CONCEPTLEARN_INLINE int detail::get_monotone_direction(const learn_options& options,
                                                       std::string_view column) {
  for (const std::string& name : options.increasing)
    if (is_same_name(name, column)) return 1;
  for (const std::string& name : options.decreasing)
    if (is_same_name(name, column)) return -1;
  return 0;
}

namespace detail {

[[gnu::cold]] inline void validate_compact_request(const dataset& data,
                                                   const learn_options& options) {
  constexpr auto unsupported = diagnostic_code::unsupported_option;
  const schema& columns = data.schema();
  if (data.is_regression() && options.form == form::list)
    throw option_error(unsupported,
                       "`form = form::list` needs classes, but the target '{}' is a number",
                       columns.target().name());
  if (options.init_model)
    validate_initial_model(columns, *options.init_model,
                           options.max_rules.value_or(max_model_rules));

  if (options.increasing.empty() && options.decreasing.empty()) return;
  validate_monotone_columns(columns, options.increasing, "increasing");
  validate_monotone_columns(columns, options.decreasing, "decreasing");
  for (const std::string& name : options.decreasing)
    if (get_monotone_direction(options, name) > 0)
      throw option_error(diagnostic_code::invalid_option, {.column = name},
                         "'{}' is in both `increasing` and `decreasing`", name);
  if (options.form == form::list)
    throw option_error(
        unsupported, "a list cannot promise `increasing` or `decreasing`; use `form = form::set`");
  if (!data.is_regression() && columns.classes().size() > 2 && !options.positive)
    throw option_error(diagnostic_code::invalid_option,
                       "with {} classes, `increasing` and `decreasing` need `positive` to name one",
                       columns.classes().size());
}

}  // namespace detail

CONCEPTLEARN_INLINE void detail::validate_request(const dataset& data, const learn_options& options,
                                                  learner algorithm) {
  validate_options(options);
  validate_costs(get_cost_options(options), data.schema());
  const auto require_learner = [&](learner required, bool is_set, std::string_view name) {
    if (is_set && required != algorithm)
      throw option_error(diagnostic_code::unsupported_option, "only the learner '{}' takes `{}`",
                         to_string(required), name);
  };
  require_learner(learner::compact, options.max_conditions.has_value(), "max_conditions");
  require_learner(learner::compact, options.detail.has_value(), "detail");
  require_learner(learner::compact, options.equality_only, "equality_only");
  require_learner(learner::compact, !options.increasing.empty(), "increasing");
  require_learner(learner::compact, !options.decreasing.empty(), "decreasing");
  require_learner(learner::compact, options.init_model.has_value(), "init_model");
  require_learner(learner::compact, !data.weights().empty(), "weights");
  require_learner(learner::rulearner, options.noise.has_value(), "noise");
  require_learner(learner::rulearner, options.only_class.has_value(), "only_class");
  require_learner(learner::rulearner, options.shorten, "shorten");
  require_learner(learner::rulearner, options.budget.has_value(), "budget");

  if (data.labels().empty() && data.targets().empty())
    throw input_error(diagnostic_code::empty_table, "there are no rows to learn from");
  if (data.size() >= std::size_t{1} << 31U)
    throw limit_error(diagnostic_code::limit_exceeded,
                      "a learner takes fewer than 2^31 rows, got {}", data.size());
  if (const std::size_t count = data.schema().classes().size(); count > max_model_classes)
    throw limit_error(diagnostic_code::limit_exceeded, {.column = data.schema().target().name()},
                      "a model has at most {} classes, got {}", max_model_classes, count);
  if (algorithm == learner::compact) validate_compact_request(data, options);
}

}  // namespace conceptlearn
