// The default learner: a histogram-based beam search with a penalty for every condition. It learns
// a weighted set, and a decision list too where the data look like a concept with label noise.
//
// Guarantee: no optimum; the gain of every rule on the training rows exceeded its penalty.
// Cost: about rows times columns for each condition kept.
#pragma once

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/learn_options.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

rule_model compact_rules(const dataset& data, const learn_options& options = {});

namespace detail {

struct compact_parameters;

rule_model learn_compact_model(const dataset& data, const learn_options& options,
                               const compact_parameters& parameters);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/compact_learner.hpp>
#endif
