// Estimates a learner's performance on new rows.
#pragma once

#include <concepts>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/evaluate/evaluation_text.hpp>
#include <conceptlearn/evaluate/folds.hpp>
#include <conceptlearn/rules/learn.hpp>

namespace conceptlearn {

/// Everything, thresholds included, is learned inside each fold. A stop ends it after the current
/// fold.
evaluation cross_validate(const dataset& data, const learn_options& learning = {},
                          const fold_options& folding = {});

/// With the default learner: `cross_validate(data, {.folds = 5})`.
template <std::same_as<dataset> Dataset>  // A template, so that `{}` is not ambiguous.
evaluation cross_validate(const Dataset& data, const fold_options& folding) {
  return cross_validate(data, {}, folding);
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/evaluate/impl/cross_validate.hpp>
#endif
