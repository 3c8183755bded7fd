// Learns a decision list: drafts by covering, each improved by local search.
//
// A concept has many equivalent lists, and local search cannot get from a long one to the shortest.
// So there are several drafts for each choice of default class: of precise rules, and of broad
// rules, to which local search adds the exceptions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/list/list_revision.hpp>

namespace conceptlearn::detail {

class list_learner {
 public:
  /// Every draft starts with `initial_rules`. `deepest_kind` limits the search for interactions.
  list_learner(search_space& space, std::vector<candidate_rule> initial_rules,
               search_kind deepest_kind)
      : space_(&space),
        parameters_(&space.parameters()),
        initial_rules_(std::move(initial_rules)),
        deepest_kind_(deepest_kind),
        covering_(space),
        reviser_(space, covering_) {}

  list_learner(const list_learner&) = delete;
  list_learner& operator=(const list_learner&) = delete;
  ~list_learner() = default;

  [[nodiscard]] decision_list make_list(noise_model noise,
                                        std::vector<candidate_rule> rules) const {
    return {space_->table(), noise, space_->penalties().class_count(), std::move(rules)};
  }

  /// Covers the rows with rules of any class, and revises them once.
  decision_list draft_list(noise_model noise, double smoothing_share) {
    return draft_list(noise, smoothing_share, missing_code, HUGE_VAL).value();
  }

  /// Repeats all moves until they gain nothing.
  void optimise_list(decision_list& list) {
    const bool is_concept = list.noise() == noise_model::shared;
    for (std::size_t round = 0; round < parameters_->max_list_rounds && !space_->is_stopped();
         ++round) {
      decision_list changed = list;
      if (is_concept && changed.rules().size() <= parameters_->max_reordered_rules) {
        reviser_.insert_rules(changed);
        reviser_.reorder_rules(changed);
      }
      reviser_.revise_rules(changed);
      if (!reviser_.is_better(changed, list)) break;
      list = std::move(changed);
      if (list.rules().size() > parameters_->max_reordered_rules) break;
    }
  }

  /// Replaces `best`, a concept's list from the draft with any default, if another draft is better.
  void try_other_drafts(decision_list& best) {
    const std::vector<double>& class_weights = space_->table().rows().class_weights;
    if (!initial_rules_.empty() || (best.rules().empty() && !space_->options().max_conditions) ||
        best.rules().size() > parameters_->max_reordered_rules ||
        class_weights.size() > parameters_->max_default_classes)
      return;
    const bool is_large = space_->table().rows().size() * space_->table().columns().size() >
                          parameters_->max_exhaustive_cells;
    bool is_confirmed = false;
    // No list is shorter than one condition for each class but the default.
    const auto can_improve = [&] {
      return best.rules().empty() || (best.get_state().condition_count >= class_weights.size() &&
                                      !(is_large && is_confirmed));
    };
    const auto try_drafts = [&](double smoothing_share) {
      for (code label = 0; label < class_weights.size() && can_improve(); ++label) {
        const double max_condition_count =
            parameters_->max_draft_length_ratio *
                static_cast<double>(best.get_state().condition_count) +
            best.fit().misclassified;
        if (std::optional<decision_list> draft =
                draft_list(noise_model::shared, smoothing_share, label, max_condition_count))
          is_confirmed = challenge_list(best, *std::move(draft));
      }
    };
    try_drafts(parameters_->smoothing_share);
    if (best.fit().misclassified > parameters_->min_broad_draft_errors)
      try_drafts(parameters_->broad_smoothing_share);
    if (best.fit().misclassified > parameters_->min_medium_draft_errors)
      try_drafts(parameters_->medium_smoothing_share);
  }

  /// From the first draft of a concept's list to the final one.
  void complete_concept(decision_list& list) {
    optimise_list(list);
    try_other_drafts(list);
    finish_list(list);
  }

  /// Applies `max_rules`, and drops all rules unless together they show that the labels are not
  /// noise.
  void finish_list(decision_list& list) {
    // Drops the weakest rules a few at a time, so that the others can widen to take their rows.
    while (list.rules().size() > space_->max_rules()) {
      std::vector<double> net_gains = reviser_.revise_rules(list, false);
      for (std::size_t count =
               (std::max(list.rules().size(), space_->max_rules()) - space_->max_rules() + 3) / 4;
           count > 0; --count) {
        const auto weakest = std::min_element(net_gains.begin(), net_gains.end());
        list.rules().erase(list.rules().begin() + (weakest - net_gains.begin()));
        net_gains.erase(weakest);
      }
      list.fit_leaves();
      reviser_.revise_rules(list);
    }
    // Revising one rule can take the support of those below it.
    for (std::size_t count = 0; count != list.rules().size();) {
      count = list.rules().size();
      reviser_.revise_rules(list, false);
    }
    if (!initial_rules_.empty()) return;
    decision_list empty = make_list(list.noise(), {});
    model_state state = list.get_state();
    state.condition_count = 0;
    state.errors = 0;
    space_->penalties().update(list.noise() == noise_model::shared ? parameters_->concept_penalty
                                                                   : parameters_->graded_penalty,
                               state);
    if (empty.fit().loss <= list.compute_cost(space_->penalties())) list = std::move(empty);
  }

 private:
  /// Optimises `draft` if it is near enough to `best`, and keeps the better. Returns whether they
  /// end with as many conditions and nearly the same loss.
  bool challenge_list(decision_list& best, decision_list draft) {
    constexpr double loss_tolerance = 0.002;  // Thresholds are refined from different starts.
    reviser_.update_penalties(best);
    const double best_cost = best.compute_cost(space_->penalties());
    if (!best.rules().empty() &&
        draft.compute_cost(space_->penalties()) >
            best_cost + parameters_->max_draft_deficit_share * (best_cost - best.fit().loss) +
                parameters_->max_draft_loss_share * best.fit().loss)
      return false;
    optimise_list(draft);
    const bool is_equal =
        draft.get_state().condition_count == best.get_state().condition_count &&
        std::abs(draft.fit().loss - best.fit().loss) <= loss_tolerance * best.fit().loss;
    if (reviser_.is_better(draft, best)) best = std::move(draft);
    return is_equal;
  }

  /// With no rule for `default_label`; nothing if it needs more than `max_condition_count`.
  std::optional<decision_list> draft_list(noise_model noise, double smoothing_share,
                                          code default_label, double max_condition_count) {
    std::vector<candidate_rule> rules = initial_rules_;
    if (!covering_.draft_rules(rules, default_label, noise, smoothing_share, deepest_kind_,
                               max_condition_count))
      return std::nullopt;
    decision_list list = make_list(noise, std::move(rules));
    reviser_.revise_rules(list);
    return list;
  }

  search_space* space_;
  const compact_parameters* parameters_;
  std::vector<candidate_rule> initial_rules_;
  search_kind deepest_kind_;
  list_covering covering_;
  list_reviser reviser_;
};

}  // namespace conceptlearn::detail
