// Sahami's Rulearner (ECML 1995) on a dataset, by branch and bound, with no stored lattice.
//
// Guarantee: the nodes that the paper selects (lattice_rulearner.hpp), unless `budget` is
// exhausted; then the best nodes found, and the model says that it is not exact. Cost: exponential
// at worst, and bounded by the budget.
#pragma once

#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/condition.hpp>
#include <conceptlearn/rules/learn_options.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

rule_model rulearner(const dataset& data, const learn_options& options = {});

/// The noise that `auto_noise` stands for: of seven values from 0 to 0.3, the most accurate in
/// five-fold cross-validation with the other `options`. The order of the rows has no effect.
double choose_noise(const dataset& data, const learn_options& options = {});

/// The Rulearner's features: `attribute = value`, with each numeric column discretized into a few
/// intervals. They are ordered by column name and then by value. A missing cell has no feature.
std::vector<condition> rulearner_features(const dataset& data);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/rulearner.hpp>
#endif
