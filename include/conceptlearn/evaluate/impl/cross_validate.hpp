#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <conceptlearn/evaluate/cross_validate.hpp>
#include <conceptlearn/evaluate/metrics/fold_pool.hpp>

namespace conceptlearn {
namespace detail {

/// `add_fold` scores a fold's model; `summarize` gives the figures over all the folds so far.
[[gnu::cold]] inline evaluation run_folds(
    const fold_splitter& folds, const learn_options& learning,
    function_ref<evaluation(const rule_model&, const split&)> add_fold,
    function_ref<evaluation()> summarize) {
  std::vector<metric_values> per_fold;
  bool is_exact = true;
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const split rows = folds[fold];
    if (sum_row_sizes(rows.test).weight == 0 || sum_row_sizes(rows.train).weight == 0) continue;
    const rule_model model = learn_rules(rows.train, learning);
    evaluation fold_scores = add_fold(model, rows);
    fold_scores.rules = static_cast<double>(model.rules().size());
    fold_scores.conditions = static_cast<double>(model.condition_count());
    per_fold.push_back(fold_scores.metrics());
    is_exact &= model.exact();
    if (model.parts().completion == completion::stopped) break;
  }
  if (per_fold.empty())
    throw input_error(diagnostic_code::invalid_weight,
                      "all the rows whose `weights` are above 0 are in one fold");

  evaluation scores = summarize();
  for (std::size_t m = 0; m < metric_count; ++m) {
    running_moments moments;
    for (const metric_values& figures : per_fold) moments.add(figures.values[m]);
    scores.spread.values[m] = moments.compute_deviation();
  }
  for (const metric_values& figures : per_fold) {
    scores.rules += figures[metric::rules].value_or(0);
    scores.conditions += figures[metric::conditions].value_or(0);
  }
  scores.folds = per_fold.size();
  scores.rules /= static_cast<double>(scores.folds);
  scores.conditions /= static_cast<double>(scores.folds);
  scores.exact = is_exact;
  scores.per_fold = std::move(per_fold);
  scores.notices.assign(folds.notices().begin(), folds.notices().end());
  return scores;
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE evaluation cross_validate(const dataset& data,
                                                            const learn_options& learning,
                                                            const fold_options& folding) {
  detail::validate_scored_rows(data);
  detail::validate_costs(get_cost_options(learning), data.schema());
  const fold_splitter folds(data, folding);
  const auto run = [&](auto pool, const learn_options& options) {
    return detail::run_folds(
        folds, options,
        [&](const rule_model& model, const split& rows) { return pool.add_fold(model, rows); },
        [&] { return pool.summarize(); });
  };
  if (data.is_regression()) return run(detail::regression_fold_pool(), learning);

  // The rarer of two nearly equal classes would differ between folds.
  const code positive = detail::find_positive_class(data, learning);
  learn_options options = learning;
  if (positive != missing_code) options.positive = data.schema().classes()[positive];
  return run(detail::class_fold_pool(data, positive), options);
}

}  // namespace conceptlearn
