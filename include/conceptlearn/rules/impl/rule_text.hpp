#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include <conceptlearn/rules/printing/explainer.hpp>
#include <conceptlearn/rules/printing/model_printer.hpp>
#include <conceptlearn/rules/rule_text.hpp>

namespace conceptlearn {
namespace detail {

[[gnu::cold]] inline void append_condition_notices(const condition& source, std::size_t rule_number,
                                                   const attribute& column,
                                                   std::vector<notice>& warnings) {
  if (source.covers_nothing())
    warnings.push_back(make_notice(diagnostic_code::unreachable_rule, {.column = column.name()},
                                   "rule {} can never fire: no value of '{}' meets its conditions",
                                   rule_number, column.name()));
  if (column.values().empty()) return;
  for (const std::string& value : std::get<text_set>(source.allowed).listed())
    if (!column.find(value))
      warnings.push_back(make_notice(diagnostic_code::unknown_value, {.column = column.name()},
                                     "rule {} mentions '{}', which is not a known value of '{}'{}",
                                     rule_number, value, column.name(),
                                     format_name_suggestion(value, column.values())));
}

}  // namespace detail

CONCEPTLEARN_INLINE std::string to_string(const comparison& test) {
  return detail::format_comparison(test, detail::quote_if_needed(test.attribute), {});
}

CONCEPTLEARN_INLINE std::string to_string(const rule_counts& counts) {
  return detail::format_text("covers {}, {} correct", detail::format_count(counts.covers, "row"),
                             counts.correct);
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string format_rule(const rule& source, form model_form) {
  return detail::format_text("{} {}",
                             detail::format_premise(source.body, detail::set_layout::one_line),
                             detail::format_outcome(source, model_form));
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::vector<notice> notices(const rule_model& model) {
  std::vector<notice> warnings;
  if (const completion status = model.parts().completion; status != completion::complete) {
    warnings.push_back(detail::make_notice(status == completion::stopped
                                               ? diagnostic_code::stopped
                                               : diagnostic_code::budget_exhausted,
                                           {}, "{}", detail::describe_early_end(status)));
  } else if (model.rules().empty()) {
    warnings.push_back(detail::make_notice(
        diagnostic_code::empty_model, {},
        "no rule beat the default; try a higher `detail`, or `learner = learner::rulearner` "
        "with or without `noise`"));
  }
  const schema& columns = model.schema();
  for (std::size_t r = 0; r < model.rules().size(); ++r)
    for (const condition& source : model.rules()[r].body.conditions())
      detail::append_condition_notices(source, r + 1, columns[columns.index_of(source.attribute)],
                                       warnings);
  return warnings;
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_string(const rule_model& model) {
  return detail::model_printer(model).format_model();
}

CONCEPTLEARN_INLINE std::string explain(const rule_model& model, const prediction& result) {
  return detail::explainer(model).explain(result);
}

}  // namespace conceptlearn
