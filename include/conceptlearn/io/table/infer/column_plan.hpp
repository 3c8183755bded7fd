// Applies the options to a header: which columns are read, as what, and for what.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/io/table/parse/column_finder.hpp>

namespace conceptlearn::detail {

/// Without a declared type, the cells decide it.
struct planned_column : source_column {
  bool is_kept = false;                 ///< Even if it looks like an id.
  const attribute* expected = nullptr;  ///< Its counterpart in `like`.

  [[nodiscard]] bool is_text() const { return declared && declared->is_nominal(); }
};

/// The last attribute that the file does not declare to hold dates.
[[gnu::cold]] inline planned_column& find_default_target(std::span<planned_column> plan) {
  for (std::size_t j = plan.size(); j-- > 0;)
    if (plan[j].role == column_role::attribute &&
        !(plan[j].declared && plan[j].declared->is_temporal()))
      return plan[j];
  throw input_error(diagnostic_code::invalid_target, "no column is left to be the class");
}

[[gnu::cold]] inline void plan_target(planned_column& target, const table_options& options) {
  if (target.role == column_role::weights || target.role == column_role::counts)
    throw option_error(diagnostic_code::invalid_option, {.column = target.name},
                       "column '{}' cannot be both `target` and `{}`", target.name,
                       target.role == column_role::weights ? "weights" : "counts");
  target.role = column_role::target;
  if (options.like && options.like->has_target()) {
    target.expected = &options.like->target();
    if (options.like->is_regression()) target.declared = *target.expected;
  } else if (options.task == task::regression) {
    if (!target.declared || !target.declared->is_numeric())
      target.declared = attribute::numeric(target.name);
  }
}

[[gnu::cold]] inline void plan_factors(planned_column& column, column_role role) {
  if (column.expected != nullptr)
    throw option_error(diagnostic_code::invalid_option, {.column = column.name},
                       "column '{}' cannot be both an attribute of the model and `{}`", column.name,
                       role == column_role::weights ? "weights" : "counts");
  column.role = role;
  column.declared = attribute::numeric(column.name);
}

[[gnu::cold]] inline void plan_like(const schema& model, const column_finder& finder,
                                    std::vector<planned_column>& plan) {
  for (planned_column& column : plan) column.role = column_role::unused;
  for (const attribute& expected : model.attributes()) {
    planned_column& column = plan[finder[expected.name()]];
    column.name = expected.name();
    column.role = column_role::attribute;
    column.declared = expected.is_numeric() ? expected : attribute::nominal(expected.name());
    column.is_kept = true;
    column.expected = &expected;
  }
}

[[gnu::cold]] inline void plan_types(const table_options& options, const column_finder& finder,
                                     std::vector<planned_column>& plan) {
  const auto keep = [&](const std::string& name) -> planned_column& {
    planned_column& column = plan[finder[name]];
    if (column.role == column_role::unused) column.role = column_role::attribute;
    column.is_kept = true;
    return column;
  };
  for (const std::string& name : options.keep) keep(name);
  for (const std::string& name : options.numeric) keep(name).declared = attribute::numeric(name);
  for (const std::string& name : options.text) {
    if (std::any_of(options.numeric.begin(), options.numeric.end(),
                    [&](auto& other) { return is_same_name(name, other); }))
      throw option_error(diagnostic_code::invalid_option, {.column = name},
                         "column '{}' cannot be in both `numeric` and `text`", name);
    keep(name).declared = attribute::nominal(name);
  }
}

[[gnu::cold]] inline void validate_table_options(const table_options& options) {
  if (options.decimal && *options.decimal != '.' && *options.decimal != ',')
    throw option_error(diagnostic_code::invalid_option, "`decimal` must be '.' or ',', not '{}'",
                       *options.decimal);
  if (!options.has_target && !options.target.empty())
    throw option_error(diagnostic_code::invalid_option,
                       "`target` names '{}', which conflicts with `has_target = false`",
                       options.target);
  if (!options.weights.empty() && is_same_name(options.weights, options.counts))
    throw option_error(diagnostic_code::invalid_option,
                       "column '{}' cannot be both `weights` and `counts`", options.weights);
}

[[gnu::cold]] inline planned_column plan_column(const source_column& source, std::size_t index,
                                                const table_options& options) {
  planned_column column{source, options.verbatim};
  if (column.role == column_role::target ||
      (options.verbatim && column.role == column_role::unused))
    column.role = column_role::attribute;
  column.is_literal = column.is_literal || options.verbatim;
  if (!column.name.empty()) return column;
  if (options.row_names && index == 0) {
    column.name = "(name)";
    column.declared = attribute::nominal(column.name);
  } else if (options.verbatim) {
    column.name = format_text("column{}", index + 1);
  } else {
    column.role = column_role::unnamed;
  }
  return column;
}

/// One entry for each of the header's columns.
[[gnu::cold]] inline std::vector<planned_column> plan_columns(const table_header& header,
                                                              const table_options& options,
                                                              std::vector<notice>& notices) {
  validate_table_options(options);
  const column_finder finder(header);
  std::vector<planned_column> plan;
  plan.reserve(header.columns.size());
  std::string target = options.target.empty() && options.like && options.has_target
                           ? options.like->target().name()
                           : options.target;
  for (const source_column& column : header.columns) {
    if (column.role == column_role::target && target.empty()) target = column.name;
    plan.push_back(plan_column(column, plan.size(), options));
  }
  options.like ? plan_like(*options.like, finder, plan) : plan_types(options, finder, plan);
  for (const std::string& name : options.ignore) {
    if (options.like && !finder.find(name)) continue;
    plan[finder[name]].role = column_role::unused;
    plan[finder[name]].exclusion_reason = {};
  }
  if (!options.weights.empty()) plan_factors(plan[finder[options.weights]], column_role::weights);
  if (!options.counts.empty()) plan_factors(plan[finder[options.counts]], column_role::counts);
  if (options.has_target)
    plan_target(target.empty() ? find_default_target(plan) : plan[finder[target]], options);
  for (const planned_column& column : plan)
    if (column.role == column_role::unused && !column.exclusion_reason.empty() && !options.like)
      notices.push_back(make_exclusion_notice(column.name, column.exclusion_reason));
  return plan;
}

}  // namespace conceptlearn::detail
