// Learns the requested form, or else the one that explains the data in fewer nats.
//
// A set suits effects that add up. It cannot say "any of these rules, with 10% noise", so where its
// probabilities tell little more than its decisions, a list is tried as well.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <utility>

#include <conceptlearn/rules/compact/graded_list.hpp>
#include <conceptlearn/rules/compact/model_builder.hpp>
#include <conceptlearn/rules/compact/set/sparse_set.hpp>

namespace conceptlearn::detail {

inline search_kind get_deepest_search(const search_space& space) {
  return space.table().rows().total_weight >= space.parameters().min_triple_observations
             ? search_kind::triples
             : search_kind::pairs;
}

inline decision_list learn_concept_list(search_space& space) {
  list_learner learner(space, make_initial_rules(space), get_deepest_search(space));
  decision_list list = learner.draft_list(noise_model::shared, space.parameters().smoothing_share);
  learner.complete_concept(list);
  return list;
}

inline model_parts finish_concept(search_space& space, decision_list list) {
  list_covering covering(space);
  list_reviser(space, covering).insert_exceptions(list);
  return build_list(space.table(), list);
}

/// Whether each rule's class is more frequent in the rows that it answers than overall.
inline bool has_lift(const training_rows& rows, const decision_list& list) {
  return std::all_of(list.leaves().begin(), list.leaves().end() - 1, [&](const list_leaf& leaf) {
    return leaf.correct_weight * rows.total_weight > leaf.weight * rows.class_weights[leaf.label];
  });
}

/// Compares lists of one error rate with a learned set.
class form_comparison {
 public:
  form_comparison(search_space& space, weighted_set& set)
      : space_(&space),
        parameters_(&space.parameters()),
        set_(&set),
        set_fit_(set.get_scores().summarise_fit()),
        null_loss_(compute_entropy(space.table().rows().class_weights)) {}

  /// Whether the set's probabilities tell little more than its decisions.
  [[nodiscard]] bool is_concept_plausible() const {
    const double decision_loss = compute_shared_noise_loss(
        set_fit_.misclassified, get_observations(), space_->penalties().class_count());
    return decision_loss - compute_set_cost() <=
           parameters_->max_decision_loss_share * (null_loss_ - set_fit_.loss) +
               parameters_->max_null_loss_share * null_loss_;
  }

  /// A list that describes the rows in fewer nats than the set, if there is one.
  std::optional<decision_list> find_better_list(bool has_interactions) {
    const double min_observations = std::max(
        parameters_->min_list_observations,
        parameters_->min_list_observations_per_condition *
            static_cast<double>(std::min(set_->count_conditions(), max_counted_conditions)));
    if (!has_interactions && (get_observations() < min_observations || !is_concept_plausible()))
      return std::nullopt;
    // With no rules the set has already looked for interactions in vain.
    list_learner learner(*space_, {},
                         set_->rules().empty() ? search_kind::beam : get_deepest_search(*space_));
    decision_list list = learner.draft_list(noise_model::shared, parameters_->smoothing_share);
    const double deficit = compute_deficit(list);
    const double max_deficit =
        parameters_->max_list_deficit_share * (compute_set_cost() - set_fit_.loss) +
        parameters_->max_null_loss_share * null_loss_;
    // Under `max_conditions` one class's rules may fit where the first draft's cannot.
    if (deficit > max_deficit && !has_interactions && !space_->options().max_conditions)
      return std::nullopt;
    learner.complete_concept(list);
    if (compute_deficit(list) >= 0 || !has_lift(space_->table().rows(), list) ||
        space_->is_stopped())
      return std::nullopt;
    return list;
  }

  /// The nats that `list` needs beyond the set's.
  double compute_deficit(const decision_list& list) {
    model_state state = list.get_state();
    state.errors = std::min(state.errors, set_fit_.loss);
    space_->penalties().update(parameters_->concept_penalty, state);
    return list.compute_cost(space_->penalties()) + parameters_->list_margin / get_observations() -
           compute_set_cost();
  }

 private:
  /// A set of more conditions than this may be long only because it is the wrong form.
  static constexpr std::size_t max_counted_conditions = 95;

  [[nodiscard]] double get_observations() const { return space_->table().rows().total_weight; }

  [[nodiscard]] double compute_set_cost() const {
    double cost = set_fit_.loss;
    for (const weighted_rule& rule : std::as_const(*set_).rules())
      cost += rule.compute_penalty(space_->penalties()) + parameters_->weight_nats;
    return cost;
  }

  search_space* space_;
  const compact_parameters* parameters_;
  weighted_set* set_;
  fit_summary set_fit_;
  double null_loss_;
};

inline model_parts learn_list(search_space& space) {
  const binned_table& table = space.table();
  if (table.rows().class_count() != 2) return finish_concept(space, learn_concept_list(space));
  set_learner teacher(space, make_initial_set(space), set_role::teacher);
  weighted_set set = teacher.learn_set();
  form_comparison search(space, set);
  if (teacher.has_interactions() || search.is_concept_plausible() || space.is_stopped()) {
    decision_list list = learn_concept_list(space);
    // A graded list too falls short of the set, so the concept need not beat it.
    if (search.compute_deficit(list) <
            space.parameters().max_concept_deficit_share * list.fit().loss +
                space.parameters().list_margin / table.rows().total_weight ||
        space.is_stopped())
      return finish_concept(space, std::move(list));
  }
  return learn_graded_list(space, set);
}

inline model_parts learn_model_parts(search_space& space) {
  const learn_options& options = space.options();
  std::optional<form> requested = options.form;
  if (space.is_monotone() || space.table().rows().is_regression()) requested = form::set;
  if (!requested && options.init_model) requested = options.init_model->form();
  if (requested == form::list) return learn_list(space);

  weighted_set initial_set = make_initial_set(space);
  const set_role role =
      is_sparse_initial_set(space, initial_set) ? set_role::sparse_model : set_role::model;
  set_learner learner(space, std::move(initial_set), role);
  weighted_set set = learner.learn_set();
  if (!requested && !space.is_stopped())
    if (std::optional<decision_list> list =
            form_comparison(space, set).find_better_list(learner.has_interactions()))
      return finish_concept(space, *std::move(list));
  prefer_sparse_set(space, set);
  if (space.table().rows().is_regression()) return build_regressor(space, set);
  return build_classifier(space,
                          set_learner(space, std::move(set), set_role::model).add_exceptions());
}

inline model_parts learn_compact_parts(const dataset& data, const learn_options& options,
                                       const compact_parameters& parameters,
                                       const bitset* required_rows) {
  constexpr std::size_t cells_per_thread = 4096;  // Fewer take less time than starting a thread.
  constexpr std::size_t max_threads = 16;
  thread_pool pool(options.run.threads,
                   std::clamp<std::size_t>(data.size() * data.schema().size() / cells_per_thread, 1,
                                           max_threads));
  const binned_table table(data, make_training_rows(data, required_rows, parameters, pool),
                           parameters, options.run.resolve_instruction_set(), pool);
  search_space space(table, options, parameters, pool);
  model_parts parts = learn_model_parts(space);
  parts.completion = space.is_stopped() ? completion::stopped : completion::complete;
  return parts;
}

}  // namespace conceptlearn::detail
