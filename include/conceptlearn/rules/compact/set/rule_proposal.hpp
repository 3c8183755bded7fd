// Proposes a new rule for a set, or a better form of one of its rules, with the other rules fixed.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <conceptlearn/rules/compact/search/rule_search.hpp>
#include <conceptlearn/rules/compact/set/weighted_set.hpp>

namespace conceptlearn::detail {

enum class set_role : std::uint8_t {
  model,
  /// Its rules are not the model's, so they are neither capped nor reported.
  teacher,
  /// Every rule must be significant, and no weight is shrunk.
  sparse_model,
  /// The set is finished, and may gain only rules that decide their rows.
  exceptions
};

/// What a round's proposals share. It does not change while they run, so threads cannot change
/// them.
struct round_context {
  set_role role;
  const model_scores* scores = nullptr;
  model_state state{};
  weight_prior prior{};
  std::uint32_t task_count = 0;  ///< Seeds each task's sample.
};

/// A rule with its best weight, on some state of the other rules.
struct proposal {
  weighted_rule rule{};
  score_shift shift{};
  double net_gain = min_score;
  bool is_interaction = false;
};

/// For a rule that `scores` does not include.
inline proposal evaluate_rule(const search_space& space, const round_context& context,
                              label_scores& scores, weighted_rule rule) {
  if (rule.is_empty()) return {};
  const weight_fit fit = fit_rule_weight(scores, rule.cover, context.prior);
  if (fit.shift.weight() <= 0 || !space.has_support(rule.cover)) return {};
  const double gain = fit.gain;
  if (context.role == set_role::exceptions &&
      gain < space.parameters().min_exception_row_gain *
                 space.table().sum_weights(rule.cover, 0).weight)
    return {};
  const float penalty = rule.compute_penalty(space.penalties());
  // A few extreme residuals are no evidence, whatever their size.
  if (scores.is_regression() && gain > penalty &&
      scores.compute_squared_t_score() * context.state.dispersion <
          space.penalties().compute_selection_penalty(rule.body))
    return {};
  const double net_gain =
      compute_readable_score(space, rule.body, rule.cover, rule.label, gain, penalty);
  return {std::move(rule), fit.shift, net_gain};
}

/// Scratch space for one thread.
class rule_proposer {
 public:
  explicit rule_proposer(const search_space& space)
      : space_(&space),
        table_(&space.table()),
        parameters_(&space.parameters()),
        scores_(*table_),
        sample_(*table_),
        search_(space) {}

  /// `context` must outlive its use.
  void start_round(const round_context& context) { context_ = &context; }

  /// `index` tells the round's tasks apart.
  proposal propose_rule(code label, std::size_t index, search_kind kind) {
    scores_.load_label(*context_->scores, label);
    search_task task = make_task(label, index);
    search_.start_task(task);
    scored_body best = search_.find_rule(kind);
    const scored_body& rejected = search_.unconstrained_rule();
    const auto lacks_only_lift = [&] {
      return best.score <= 0 && rejected.score > 0 && !rejected.body.empty();
    };
    if (lacks_only_lift()) {
      task.beam_width = parameters_->wide_beam_width;
      best = search_.find_rule(kind);
    }
    if (lacks_only_lift()) {
      proposal narrowed =
          evaluate_rule(*space_, *context_, scores_, narrow_to_lift(rejected, label));
      narrowed.is_interaction = true;
      return narrowed;
    }
    if (best.body.empty()) return {};
    const float penalty = space_->penalties().compute_penalty(best.body);
    // Local search gains little, so it is kept for rules that nearly pay their penalty.
    if (best.body.size() > 1 && best.score > -penalty / 3)
      best = search_.improve_rule(std::move(best), kind == search_kind::beam);
    proposal found = evaluate_rule(*space_, *context_, scores_,
                                   {{std::move(best.body), std::move(best.cover), label}});
    found.is_interaction = kind != search_kind::beam;
    if (found.is_interaction &&
        found.net_gain < context_->state.errors * parameters_->decisive_interaction_share)
      found.net_gain -= penalty;
    return found;
  }

  /// Nothing if the rule should stay as it is, and an empty rule if it should go.
  std::optional<weighted_rule> find_replacement_rule(const weighted_rule& rule, std::size_t index,
                                                     bool with_search) {
    if (rule.is_frozen || rule.is_fixed()) return std::nullopt;
    // The loss is convex, so a fitted rule gains at least as much as its weight's prior costs.
    const bool is_surely_kept =
        rule.initial == nullptr &&
        compute_readable_score(*space_, rule.body, rule.cover, rule.label,
                               context_->prior.compute_penalty(rule.weight),
                               rule.compute_penalty(space_->penalties())) > 0;
    if (is_surely_kept && !with_search) return std::nullopt;
    label_scores& scores = load_without_rule(rule);
    scored_body best{rule.body};
    if (with_search && rule.initial == nullptr) {
      const search_task task = make_task(rule.label, index);
      search_.start_task(task);
      best = search_.improve_rule(search_.score_body(rule.body, rule.cover), false);
    }
    if (is_surely_kept && best.body == rule.body) return std::nullopt;
    const double net_gain = evaluate_rule(*space_, *context_, scores, rule).net_gain;
    if (best.body != rule.body) {
      proposal replacement = evaluate_rule(
          *space_, *context_, scores, {{std::move(best.body), std::move(best.cover), rule.label}});
      if (replacement.net_gain > net_gain) return std::move(replacement.rule);
    }
    return net_gain > 0 ? std::nullopt : std::optional(weighted_rule{});
  }

  /// Against the set without the rule.
  double compute_net_gain(const weighted_rule& rule) {
    return evaluate_rule(*space_, *context_, load_without_rule(rule), rule).net_gain;
  }

 private:
  search_task make_task(code label, std::size_t index) {
    constexpr double max_residual = 4;  // In standard deviations.
    // Keeps a sample's error from making a rule's complement look empty.
    constexpr double hessian_margin = 1.05;
    const bool is_regression = table_->rows().is_regression();
    const double l2_factor =
        is_regression ? parameters_->regression_search_l2_factor : parameters_->search_l2_factor;
    scores_.compute_gradients(
        sample_, static_cast<float>(max_residual * std::sqrt(context_->state.dispersion)));
    sample_.draw_rows(
        space_->sample_row_count(),
        is_regression
            ? 0
            : parameters_->min_sampling_gradient * std::min(context_->state.dispersion, 1.0),
        (context_->task_count + static_cast<std::uint32_t>(index)) * sample_seed_step);
    const auto to_units = [&](double value) { return static_cast<float>(value * sample_.unit()); };
    return {table_->all_rows(),
            sample_,
            newton_gain{to_units(2), to_units(l2_factor * context_->prior.l2_regularization),
                        to_units(sample_.hessian_sum() * hessian_margin + 1),
                        is_regression || context_->role == set_role::exceptions ? 0 : HUGE_VALF},
            label,
            parameters_->set_beam_width,
            true};
  }

  /// A body may lack lift only through rows that other rules already decide, and which therefore
  /// have no gradient. A search on the classes themselves finds the test that leaves them out.
  [[gnu::cold]] weighted_rule narrow_to_lift(const scored_body& rejected, code label) {
    const training_rows& rows = table_->rows();
    const double share = rows.class_weights[label] / rows.total_weight;
    sample_.fill_class_gradients(rejected.cover, label, static_cast<float>(share));
    sample_.draw_rows(space_->sample_row_count(), 0, context_->task_count);
    const auto to_units = [&](double value) { return static_cast<float>(value * sample_.unit()); };
    const search_task task{table_->all_rows(), sample_,
                           newton_gain{to_units(2 * share * (1 - share)), to_units(1),
                                       to_units(rows.total_weight), HUGE_VALF},
                           label};
    search_.start_task(task);
    scored_body narrowed = search_.extend_rule(rejected);
    if (narrowed.score <= 0) return {};
    return {{std::move(narrowed.body), std::move(narrowed.cover), label}};
  }

  label_scores& load_without_rule(const weighted_rule& rule) {
    scores_.load_label(*context_->scores, rule.label);
    subtract_rule(rule, scores_);
    return scores_;
  }

  const search_space* space_;
  const binned_table* table_;
  const compact_parameters* parameters_;
  const round_context* context_ = nullptr;
  label_scores scores_;
  gradient_sample sample_;
  rule_search search_;
};

}  // namespace conceptlearn::detail
