// From a table to rules, in one call.
#pragma once

#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/compact_learner.hpp>
#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/finish_model.hpp>
#include <conceptlearn/rules/learn_options.hpp>
#include <conceptlearn/rules/rule_model.hpp>
#include <conceptlearn/rules/rule_text.hpp>
#include <conceptlearn/rules/rulearner.hpp>

namespace conceptlearn {

/// The same data and options give the same model, whatever the order of the rows and columns, the
/// threads or the processor. Each rule has its counts on `data`.
inline rule_model learn_rules(const dataset& data, const learn_options& options = {}) {
  return options.learner == learner::rulearner ? rulearner(data, options)
                                               : compact_rules(data, options);
}

}  // namespace conceptlearn
