// Rules as text that a person can apply by hand. A model file holds the same text.
#pragma once

#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

std::string to_string(const comparison& test);

/// "covers 5 rows, 4 correct".
std::string to_string(const rule_counts& counts);

/// "if island = Dream and mass > 3500 then Chinstrap", with the points in a set, or a
/// regression's amount.
std::string format_rule(const rule& source, form model_form);

/// Warnings about a valid model: that it is incomplete or empty, or that a rule cannot match.
std::vector<notice> notices(const rule_model& model);

/// The rules, with instructions for applying them.
std::string to_string(const rule_model& model);

/// What decided a prediction, on one line: the largest matching rules of the answer and of the
/// runner-up, and their sums.
std::string explain(const rule_model& model, const prediction& result);

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::comparison> : conceptlearn::detail::text_formatter {};
template <>
struct fmt::formatter<conceptlearn::rule_model> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/rule_text.hpp>
#endif
