// Learns a two-class list with a probability for each rule.
//
// It is fitted to a set's probabilities, since the few rows of a rare class that reach a list's
// later rules cannot rank them.
#pragma once

#include <cstddef>
#include <vector>

#include <conceptlearn/rules/compact/list/list_learner.hpp>
#include <conceptlearn/rules/compact/model_builder.hpp>

namespace conceptlearn::detail {

/// Each row twice, once with each of the two classes, weighted by the set's probabilities.
inline training_rows make_soft_rows(const training_rows& rows, const model_scores& scores,
                                    double soft_share) {
  training_rows soft{.class_weights = {0, 0}};
  std::vector<double> weights;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const code label : {0U, 1U}) {
      const bool is_actual = rows.labels[row] == label;
      const double share =
          soft_share * scores.get_probability(row, label) + (is_actual ? 1 - soft_share : 0);
      soft.source_rows.push_back(rows.source_rows[row]);
      soft.copies.push_back(is_actual ? rows.copies[row] : 0);
      soft.observations.push_back(static_cast<float>(rows.observations[row] * share));
      soft.labels.push_back(label);
      weights.push_back(rows.weights[row] * share);
    }
  }
  normalise_weights(weights, soft);
  return soft;
}

inline model_parts learn_graded_list(search_space& space, weighted_set& set) {
  const compact_parameters& parameters = space.parameters();
  const binned_table table(
      space.table().data(),
      make_soft_rows(space.table().rows(), set.get_scores(), parameters.soft_label_share),
      parameters, space.table().instructions(), space.pool());
  search_space soft_space(table, space.options(), parameters, space.pool());
  list_learner learner(soft_space, make_initial_rules(soft_space), search_kind::pairs);
  decision_list list = learner.draft_list(noise_model::per_rule, parameters.graded_smoothing_share);
  learner.optimise_list(list);
  learner.finish_list(list);
  space.inherit_stop(soft_space);
  return build_list(table, list);
}

}  // namespace conceptlearn::detail
