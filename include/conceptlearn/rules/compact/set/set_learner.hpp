// Learns a weighted set: a sparse additive model whose terms are rules.
//
// It minimises the loss, plus a prior on the weights, plus the penalties of the conditions. Each
// round finds a rule for every class and keeps those that gain more than their penalty. When none
// does, each rule is revised with the others fixed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/search/threshold_refinement.hpp>
#include <conceptlearn/rules/compact/set/basis_search.hpp>
#include <conceptlearn/rules/compact/set/rule_merging.hpp>
#include <conceptlearn/rules/compact/set/rule_proposal.hpp>

namespace conceptlearn::detail {

class set_learner {
 public:
  /// Learning continues from `initial_set`.
  set_learner(search_space& space, weighted_set initial_set, set_role role)
      : space_(&space),
        table_(&space.table()),
        parameters_(&space.parameters()),
        set_(std::move(initial_set)),
        max_rules_(role == set_role::teacher ? max_model_rules : space.max_rules()),
        context_{role},
        proposers_(space) {}

  /// Call it once.
  weighted_set learn_set() {
    const training_rows& rows = table_->rows();
    update_penalties();
    const double initial_errors = context_.state.errors;
    if (!set_.rules().empty()) release_initial_rules();
    bool has_grown = grow_set(search_kind::beam);
    if (context_.state.errors > initial_errors * parameters_->min_pair_error_share)
      has_grown |= grow_set(search_kind::pairs);
    if (context_.state.errors > initial_errors * parameters_->min_triple_error_share &&
        rows.total_weight >= parameters_->min_triple_observations)
      has_grown |= grow_set(search_kind::triples);
    const auto condition_count = static_cast<double>(set_.count_conditions());
    if (has_grown &&
        rows.total_weight >= parameters_->min_revision_observations * condition_count &&
        (space_->options().form == form::set || rows.is_regression() ||
         context_.state.errors > initial_errors * parameters_->min_revision_error_share))
      revise_set(true);
    // A class that found no rule may find one once the others have changed the fit.
    for (std::size_t count = 0;
         has_grown && static_cast<double>(set_.rules().size()) >
                          static_cast<double>(count) * parameters_->min_regrowth;) {
      count = set_.rules().size();
      has_grown = grow_set(search_kind::beam);
    }
    refine_all_thresholds();
    revise_set(false);
    fit_final_weights();
    merge_similar_rules(*space_, set_);
    merge_value_rules(*space_, set_, context_.state.dispersion);
    return std::move(set_);
  }

  /// Nothing if several rules are barely significant, since weaker ones must then exist too. Call
  /// it once.
  std::optional<weighted_set> learn_sparse_set() {
    // Patches look like weak rules until the swaps and the searches have replaced them.
    for (std::size_t spare_count = parameters_->max_patch_rules;;) {
      update_penalties();
      basis_search basis(*space_, set_, context_.prior.l2_regularization);
      const auto is_dense = [&] {
        return basis.count_weak_rules(parameters_->weak_rule_factor) >
               parameters_->max_weak_rules + spare_count;
      };
      basis.drop_rules();
      if (is_dense()) return std::nullopt;
      basis.swap_rules();
      spare_count /= 2;
      if (is_dense()) return std::nullopt;
      set_ = basis.make_set();
      set_.refit_weights(context_.prior);
      refine_all_thresholds();
      if (spare_count == 0) break;
      revise_set(true);
      grow_set(search_kind::beam);
    }
    revise_set(false);
    fit_final_weights();
    return std::move(set_);
  }

  /// Adds to a classifier the exceptions that its size penalty kept out. Call it once.
  weighted_set add_exceptions() {
    update_penalties();
    if (!space_->options().max_rules && space_->penalties().may_hide_exceptions(context_.state)) {
      context_.role = set_role::exceptions;
      space_->stop_sampling();
      // Every rule is then significant many times over, and a shrunken one would be outvoted.
      update_penalties();
      for (int sweep = 0; sweep < settling_sweep_count; ++sweep) set_.refit_weights(context_.prior);
      if (grow_set(search_kind::beam)) {
        refine_all_thresholds();
        merge_value_rules(*space_, set_, context_.state.dispersion);
      }
    }
    return std::move(set_);
  }

  /// Whether a rule came from the searches for conditions that matter only together.
  [[nodiscard]] bool has_interactions() const { return has_interactions_; }

 private:
  /// Enough for the weights to follow a change of their prior.
  static constexpr int settling_sweep_count = 3;

  /// Runs `task(index, proposer)` for each index below `count`, on the set as it stands.
  void run_tasks(std::size_t count, function_ref<void(std::size_t, rule_proposer&)> task) {
    context_.scores = &set_.get_scores();
    proposers_.run_parallel(count, [&](std::size_t index, rule_proposer& proposer) {
      proposer.start_round(context_);
      task(index, proposer);
    });
    context_.task_count += static_cast<std::uint32_t>(count);
  }

  bool should_stop() {
    return space_->should_stop(context_.role == set_role::teacher ? 0 : set_.rules().size());
  }

  void update_penalties() {
    const training_rows& rows = table_->rows();
    context_.state = set_.get_scores().estimate_state(*parameters_);
    context_.state.condition_count = set_.count_conditions();
    context_.prior = {context_.state.dispersion, parameters_->l2_weight_limit};
    if (context_.role == set_role::sparse_model || context_.role == set_role::exceptions) {
      space_->penalties().update(context_.role == set_role::exceptions
                                     ? parameters_->exception_penalty
                                     : parameters_->sparse_penalty,
                                 context_.state);
      context_.prior.l2_regularization *= parameters_->sparse_l2_regularization;
      return;
    }
    if (rows.is_regression()) {
      space_->penalties().update(parameters_->regression_penalty, context_.state);
      context_.prior.limit = parameters_->regression_l2_weight_limit;
      context_.prior.l2_regularization *=
          parameters_->regression_l2_regularization * std::cbrt(rows.total_weight);
      return;
    }
    const double class_count = space_->penalties().class_count();
    space_->penalties().update(
        class_count == 2 ? parameters_->binary_penalty : parameters_->multiclass_penalty,
        context_.state);
    context_.prior.l2_regularization *=
        parameters_->l2_regularization *
        std::cbrt((context_.state.errors / context_.state.dispersion + 1) /
                  (class_count * class_count));
  }

  /// A regression's weights are printed to several digits, so they must converge.
  void fit_final_weights() {
    constexpr int max_sweep_count = 30;
    constexpr double tolerance = 0.99;
    for (int sweep = 0; sweep < (table_->rows().is_regression() ? max_sweep_count : 0); ++sweep) {
      const double previous_variance = context_.state.dispersion;
      update_penalties();
      context_.prior.l2_regularization *= parameters_->final_regression_l2_share;
      set_.refit_weights(context_.prior);
      if (sweep > 1 && context_.state.dispersion > previous_variance * tolerance) break;
    }
  }

  [[nodiscard]] std::vector<code> list_searched_labels(search_kind kind) const {
    const training_rows& rows = table_->rows();
    std::vector<code> labels;
    for (code label = 0; label < rows.class_count(); ++label)
      if (rows.class_weights[label] > 0 || rows.is_regression()) labels.push_back(label);
    // An interaction that favours one of two classes in some rows favours the other in the rest.
    if (kind != search_kind::beam && labels.size() == 2)
      labels = {labels[rows.class_weights[labels[0]] < rows.class_weights[labels[1]] ? 0 : 1]};
    return labels;
  }

  /// Returns whether it added a rule. It overshoots `max_rules`, to have rules to choose from.
  bool grow_set(search_kind kind) {
    const training_rows& rows = table_->rows();
    const std::size_t initial_count = set_.rules().size();
    const std::size_t max_count = std::min(2 * max_rules_ + rows.class_count(), max_model_rules);
    std::vector<code> labels = list_searched_labels(kind);

    for (std::size_t refit_count = 0; set_.rules().size() < max_count && !should_stop();) {
      update_penalties();
      const std::size_t previous_count = set_.rules().size();
      std::vector<proposal> found(labels.size());
      run_tasks(labels.size(), [&](std::size_t i, rule_proposer& proposer) {
        found[i] = proposer.propose_rule(labels[i], i, kind);
      });
      std::erase_if(found, [](const proposal& candidate) { return candidate.net_gain <= 0; });
      if (previous_count > 0) {  // The first round's penalties are higher, so it retires no class.
        labels.clear();
        for (const proposal& candidate : found) labels.push_back(candidate.rule.label);
      }
      if (!add_rules(found)) break;
      if (set_.rules().size() >= refit_count) {
        refit_count = static_cast<std::size_t>(static_cast<double>(set_.rules().size()) *
                                               (1 + parameters_->refit_growth));
        set_.refit_weights(context_.prior);
      }
      if (kind != search_kind::beam) {
        grow_set(search_kind::beam);
        if (set_.rules().size() <= previous_count) break;
      }
      if (++round_count_ > max_round_count()) break;
    }
    return set_.rules().size() > initial_count;
  }

  /// Rounds that only replace rules which refitting then removes must end.
  [[nodiscard]] std::size_t max_round_count() const { return 4 * set_.rules().size() + 16; }

  /// The best first. Earlier rules may have done a rule's work, and then it waits for a new search.
  bool add_rules(std::span<proposal> found) {
    detail::stable_sort(found, std::greater{}, &proposal::net_gain);
    for (proposal& candidate : found) {
      const double expected_gain = candidate.net_gain;
      has_interactions_ |=
          candidate.is_interaction &&
          expected_gain > context_.state.errors * parameters_->decisive_interaction_share;
      label_scores& scores = set_.open_label(candidate.rule.label);
      if (&candidate != found.data())
        candidate = evaluate_rule(*space_, context_, scores, std::move(candidate.rule));
      if (candidate.net_gain <= expected_gain / 2) continue;
      if (candidate.net_gain > candidate.rule.compute_penalty(space_->penalties()))
        space_->penalties().mark_relevant(candidate.rule.body);
      set_.add_rule(std::move(candidate.rule), candidate.shift);
      // Otherwise later rules would patch the rows that such a rule gets wrong within one bin.
      if (candidate.shift.weight() > parameters_->decisive_weight &&
          table_->rows().total_weight >= parameters_->min_list_observations &&
          has_coarse_threshold(*table_, set_.rules().back().body))
        refine_rule_thresholds(set_.rules().size() - 1);
    }
    return !found.empty();
  }

  void refine_rule_thresholds(std::size_t index) {
    const weighted_rule& rule = set_.rules()[index];
    const model_scores& scores = set_.get_scores();
    conjunction body =
        refine_thresholds(*table_, rule.body, table_->all_rows(), [&](std::size_t row) {
          return scores.compute_benefit(row, rule.label, rule.weight, rule.cover.contains(row)) /
                 context_.state.dispersion;
        });
    if (body == rule.body) return;
    bitset cover = table_->compute_cover(body);
    if (cover != rule.cover &&
        (!space_->has_support(cover) ||
         compute_readable_score(*space_, body, cover, rule.label, 0, 0) < 0)) {
      body = round_thresholds(*table_, rule.body, rule.cover, table_->all_rows());
      cover = rule.cover;
    }
    set_.change_body(index, std::move(body), std::move(cover));
  }

  void refine_all_thresholds() {
    for (std::size_t index = 0; index < set_.rules().size(); ++index) refine_rule_thresholds(index);
  }

  /// An initial rule keeps its weight unless the data contradict it, so that retraining is stable.
  [[gnu::cold]] void release_initial_rules() {
    for (int sweep = 0; sweep < settling_sweep_count; ++sweep) {
      set_.refit_weights(context_.prior);
      for (weighted_rule& rule : set_.rules()) {
        if (!rule.is_frozen || rule.is_fixed()) continue;
        label_scores& scores = set_.open_label(rule.label);
        scores.select_cover(rule.cover);
        const split_gradients sums = scores.sum_gradients();
        const score_shift step = compute_newton_step(scores, sums, rule.weight, context_.prior);
        const double gain =
            (sums.inside.gradient - context_.prior.get_local_l2(rule.weight) * rule.weight) *
            step.weight() / 2;
        rule.is_frozen = gain < space_->penalties().get_initial_condition_penalty() * 3 &&
                         table_->compute_excess(rule.cover, rule.label) * rule.weight > 0;
      }
      update_penalties();
    }
    set_.refit_weights(context_.prior);
  }

  /// Drops the weakest rules a few at a time, so that the others can take over their work.
  [[gnu::cold]] void shrink_to_max_rules() {
    while (set_.rules().size() > max_rules_) {
      std::vector<keyed_index> ranking(set_.rules().size());
      run_tasks(ranking.size(), [&](std::size_t r, rule_proposer& proposer) {
        const weighted_rule& rule = set_.rules()[r];
        const double net_gain = rule.is_fixed() ? HUGE_VAL : proposer.compute_net_gain(rule);
        ranking[r] = {to_sort_key(net_gain), static_cast<std::uint32_t>(r)};
      });
      sort_by_key(ranking);
      ranking.resize((ranking.size() - max_rules_ + 3) / 4);
      for (const keyed_index& weakest : ranking) set_.deactivate_rule(weakest.index);
      set_.refit_weights(context_.prior);
    }
  }

  /// Keeps, changes or drops each rule. A change is made only if it still helps when its turn
  /// comes.
  void revise_set(bool with_search) {
    constexpr std::size_t batch_size = 8;
    shrink_to_max_rules();
    set_.refit_weights(context_.prior);
    update_penalties();
    for (std::size_t first = 0; first < set_.rules().size() && !should_stop();
         first += batch_size) {
      const auto rules =
          set_.rules().subspan(first, std::min(batch_size, set_.rules().size() - first));
      std::vector<std::optional<weighted_rule>> replacements(rules.size());
      run_tasks(rules.size(), [&](std::size_t i, rule_proposer& proposer) {
        replacements[i] = proposer.find_replacement_rule(rules[i], i, with_search);
      });
      for (std::size_t i = 0; i < rules.size(); ++i) {
        if (!replacements[i]) continue;
        label_scores& scores = set_.deactivate_rule(first + i);
        proposal best = evaluate_rule(*space_, context_, scores, rules[i]);
        if (proposal other = evaluate_rule(*space_, context_, scores, std::move(*replacements[i]));
            other.net_gain > best.net_gain)
          best = std::move(other);
        if (best.net_gain > 0) set_.replace_rule(first + i, std::move(best.rule), best.shift);
      }
    }
    set_.refit_weights(context_.prior);
  }

  search_space* space_;
  const binned_table* table_;
  const compact_parameters* parameters_;
  weighted_set set_;
  std::size_t max_rules_;
  round_context context_;
  worker_states<rule_proposer> proposers_;
  bool has_interactions_ = false;
  std::size_t round_count_ = 0;
};

}  // namespace conceptlearn::detail
