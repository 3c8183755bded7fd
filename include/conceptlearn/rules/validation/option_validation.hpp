// Checks the options that must fit the table: monotone columns and an initial model.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/schema.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline const attribute& find_option_column(const schema& columns,
                                                         const std::string& name,
                                                         std::string_view option) {
  if (const auto index = columns.find(name)) return columns[*index];
  std::vector<std::string> names;
  for (const attribute& column : columns.attributes()) names.push_back(column.name());
  throw option_error(diagnostic_code::unknown_column, {.column = name},
                     "`{}` names the column '{}', which the table does not have{}", option, name,
                     format_name_suggestion(name, names));
}

[[gnu::cold]] inline void validate_monotone_columns(const schema& columns,
                                                    const std::vector<std::string>& names,
                                                    std::string_view option) {
  for (const std::string& name : names)
    if (!find_option_column(columns, name, option).is_numeric())
      throw option_error(diagnostic_code::type_mismatch, {.column = name},
                         "`{}` takes a column of numbers or dates, but '{}' holds text", option,
                         name);
}

[[gnu::cold]] inline void validate_initial_model(const schema& columns, const rule_model& model,
                                                 std::size_t max_rules) {
  constexpr auto mismatch = diagnostic_code::type_mismatch;
  const attribute& target = columns.target();
  const attribute& initial_target = model.schema().target();
  const auto describe_target = [](const attribute& column) {
    return column.is_numeric() ? "number" : "class";
  };
  if (!is_same_name(target.name(), initial_target.name()) || target.kind() != initial_target.kind())
    throw option_error(mismatch, {.column = initial_target.name()},
                       "`init_model` predicts the {} '{}', but the table's target is the {} '{}'",
                       describe_target(initial_target), initial_target.name(),
                       describe_target(target), target.name());

  const auto describe_cells = [](const attribute& column) -> std::string {
    if (!column.is_numeric()) return "text";
    if (column.is_temporal()) return "dates";
    return column.unit().empty() ? "numbers" : "numbers in " + column.unit();
  };
  for (const attribute& used : model.used_attributes()) {
    const attribute& column = find_option_column(columns, used.name(), "init_model");
    // A hand-written model need not state a unit.
    const bool lacks_only_unit =
        used.is_numeric() && !used.is_temporal() && used.unit().empty() && !column.unit().empty();
    if (describe_cells(used) != describe_cells(column) && !lacks_only_unit)
      throw option_error(mismatch, {.column = used.name()},
                         "`init_model` takes '{}' for {}, but the table has {} there", used.name(),
                         describe_cells(used), describe_cells(column));
  }

  std::size_t fixed_count = 0;
  for (const rule& initial : model.rules()) {
    fixed_count += initial.fixed == fixed_parts::none ? 0 : 1;
    if (target.is_nominal() && !target.find(initial.label))
      throw option_error(
          diagnostic_code::unknown_value, {.column = target.name()},
          "`init_model` has a rule for the class '{}', which the table does not have{}",
          initial.label, format_name_suggestion(initial.label, target.values()));
  }
  if (fixed_count > max_rules)
    throw option_error(diagnostic_code::invalid_option,
                       "`max_rules` must be at least the {} fixed rules of `init_model`, got {}",
                       fixed_count, max_rules);
}

}  // namespace conceptlearn::detail
