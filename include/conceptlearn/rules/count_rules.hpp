// How many rows of a labelled dataset each rule matches, and how many of those have its class.
#pragma once

#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

/// One entry for each rule, and a last one for the rows that no rule matches. In a list a row
/// counts only for the first rule that it matches.
std::vector<rule_counts> count_rules(const rule_model& model, const dataset& data);

/// The same model, with its rules' counts taken from `data`.
rule_model recount(rule_model model, const dataset& data);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/count_rules.hpp>
#endif
