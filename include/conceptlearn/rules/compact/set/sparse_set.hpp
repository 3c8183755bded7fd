// Replaces a learned set by a sparse one, if a few strong effects explain the data.
//
// A set's lenient penalties and its shrinkage suit many weak effects. Beside a few strong ones they
// let in rules that fit noise, and rules that only correct the shrunken weights.
#pragma once

#include <cmath>
#include <optional>
#include <utility>

#include <conceptlearn/rules/compact/set/set_learner.hpp>

namespace conceptlearn::detail {

/// In nats, against the model with no rules.
inline double compute_set_gain(const search_space& space, weighted_set& set) {
  const training_rows& rows = space.table().rows();
  const model_state state = set.get_scores().estimate_state(space.parameters());
  const double dispersion = space.table().initial_dispersion();
  if (rows.is_regression())
    return -rows.total_weight / 2 * std::log(state.dispersion / dispersion) / dispersion;
  return (compute_entropy(rows.class_weights) - set.get_scores().summarise_fit().loss) / dispersion;
}

/// Whether `initial_set` was learned and has only strong rules. Retraining then keeps it sparse.
inline bool is_sparse_initial_set(const search_space& space, weighted_set& initial_set) {
  if (space.table().rows().class_count() != 2 || !is_retraining(space.options())) return false;
  const double min_gain = space.parameters().min_sparse_condition_gain *
                          initial_set.get_scores().estimate_state(space.parameters()).dispersion;
  for (const weighted_rule& rule : initial_set.rules()) {
    label_scores scores(space.table());
    scores.load_label(initial_set.get_scores(), rule.label);
    subtract_rule(rule, scores);
    if (fit_rule_weight(scores, rule.cover, {}).gain <
        min_gain * static_cast<double>(rule.count_conditions()))
      return false;
  }
  return true;
}

/// For one output, where no initial model or monotone column limits how rules may be rewritten.
inline void prefer_sparse_set(search_space& space, weighted_set& set) {
  const compact_parameters& parameters = space.parameters();
  if (space.table().rows().class_count() != 2 || space.is_monotone() ||
      space.options().init_model || set.rules().size() > parameters.max_sparse_rules ||
      space.is_stopped())
    return;
  const double gain = compute_set_gain(space, set);
  if (gain < parameters.min_sparse_condition_gain * static_cast<double>(set.count_conditions()))
    return;
  std::optional<weighted_set> sparse =
      set_learner(space, set.copy_rules(), set_role::sparse_model).learn_sparse_set();
  if (!sparse || space.is_stopped()) return;
  const double added_count =
      static_cast<double>(sparse->count_conditions()) - static_cast<double>(set.count_conditions());
  if (compute_set_gain(space, *sparse) - gain >
      (added_count > 0 ? added_count * parameters.min_added_condition_gain
                       : -gain * parameters.max_sparse_loss_share))
    set = *std::move(sparse);
}

}  // namespace conceptlearn::detail
