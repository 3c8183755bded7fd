// Local search on a decision list. Every move lowers the loss plus the penalties.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/list/decision_list.hpp>
#include <conceptlearn/rules/compact/list/list_covering.hpp>

namespace conceptlearn::detail {

class list_reviser {
 public:
  list_reviser(search_space& space, list_covering& covering)
      : space_(&space),
        table_(&space.table()),
        covering_(&covering),
        sample_(*table_),
        search_(space) {}

  void update_penalties(const decision_list& list) {
    const compact_parameters& parameters = space_->parameters();
    space_->penalties().update(list.noise() == noise_model::shared ? parameters.concept_penalty
                                                                   : parameters.graded_penalty,
                               list.get_state());
  }

  /// Whether `candidate` costs less than `current`, at the penalties of the one that fits better.
  bool is_better(const decision_list& candidate, const decision_list& current) {
    update_penalties(candidate.fit().loss < current.fit().loss ? candidate : current);
    constexpr double tolerance = 0.01;
    // Of two lists with the same conditions, the one with fewer rules reads better.
    const double rule_cost = space_->penalties().get_rule_offset() + 10 * tolerance;
    const auto compute_cost = [&](const decision_list& list) {
      return list.compute_cost(space_->penalties()) +
             rule_cost * static_cast<double>(list.rules().size());
    };
    return compute_cost(candidate) + tolerance < compute_cost(current);
  }

  /// From the last rule up, improves each against the rules below it, or removes it. Returns the
  /// net gain of each rule that is kept.
  std::vector<double> revise_rules(decision_list& list, bool with_search = true) {
    update_penalties(list);
    const training_rows& rows = table_->rows();
    std::vector<candidate_rule>& rules = list.rules();
    std::vector<float> log_likelihoods_below(rows.padded_size());
    const list_leaf default_leaf = list.leaves().back();
    for (std::size_t row = 0; row < rows.size(); ++row)
      log_likelihoods_below[row] = default_leaf.get_log_likelihood(rows.labels[row]);
    const std::vector<bitset> leaf_rows = split_rows(rules);
    bitset reaching_rows = leaf_rows.back();

    std::vector<double> net_gains;
    for (std::size_t r = rules.size(); r-- > 0;) {
      reaching_rows |= leaf_rows[r];
      const list_leaf& leaf = list.leaves()[r];
      fill_benefits(leaf, reaching_rows, log_likelihoods_below);
      if (with_search && rules[r].initial == nullptr && !space_->should_stop(rules.size()))
        improve_rule(rules[r], reaching_rows, list.get_state().dispersion);
      const double net_gain =
          rules[r].is_fixed() ? HUGE_VAL : compute_net_gain(rules[r], reaching_rows);
      if (net_gain <= 0) {
        rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(r));
        continue;
      }
      net_gains.insert(net_gains.begin(), net_gain);
      for (const std::size_t row : rules[r].cover)
        log_likelihoods_below[row] = leaf.get_log_likelihood(rows.labels[row]);
    }
    list.fit_leaves();
    return net_gains;
  }

  /// Moves each rule to its best position, less a test if it can then do without. A rule may need a
  /// test only to avoid the rows of a later rule.
  void reorder_rules(decision_list& list) {
    update_penalties(list);
    const double error_cost = compute_error_cost(list);
    for (std::size_t r = 0; r < list.rules().size(); ++r) {
      if (list.rules()[r].initial != nullptr) continue;
      const candidate_rule original = list.rules()[r];
      const code default_label = list.leaves().back().label;
      std::vector<candidate_rule> others = list.rules();
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(r));
      const std::vector<bitset> leaf_rows = split_rows(others);

      candidate_rule best = original;
      const std::vector<double> savings =
          compute_savings(others, leaf_rows, default_label, original);
      double best_gain =
          savings[r] * error_cost - original.compute_penalty(space_->penalties()) + 0.01;
      std::size_t best_position = r;
      const auto try_rule = [&](const candidate_rule& variant) {
        const auto [position, saving] =
            find_best_position(compute_savings(others, leaf_rows, default_label, variant));
        const double gain = saving * error_cost - variant.compute_penalty(space_->penalties());
        if (gain <= best_gain) return;
        best = variant;
        best_gain = gain;
        best_position = position;
      };
      try_rule(original);
      const conjunction& body = original.body;
      for (std::size_t first = 0; first < body.size();
           first += table_->get_test(body, first).size())
        if (conjunction rest = table_->remove_test(body, first); !rest.empty())
          try_rule({rest, table_->compute_cover(rest), original.label});
      others.insert(others.begin() + static_cast<std::ptrdiff_t>(best_position), std::move(best));
      list.rules() = std::move(others);
    }
    list.fit_leaves();
  }

  /// For each class, adds a rule that saves errors.
  void insert_rules(decision_list& list) {
    for (code label = 0; label < table_->rows().class_count(); ++label) {
      update_penalties(list);
      insertion found = find_insertion(list, label, space_->parameters().smoothing_share);
      // Revision may yet improve it, or the rules that it overrides.
      if (found.gain > found.rule.compute_penalty(space_->penalties()) / 2)
        insert_rule(list, std::move(found));
    }
  }

  /// Adds to a finished concept the exceptions that its size penalty kept out.
  [[gnu::cold]] void insert_exceptions(decision_list& list) {
    const compact_parameters& parameters = space_->parameters();
    update_penalties(list);
    if (!space_->penalties().may_hide_exceptions(list.get_state())) return;
    space_->stop_sampling();
    space_->penalties().update(parameters.exception_penalty, list.get_state());
    for (code label = 0; label < table_->rows().class_count() && !space_->is_stopped();) {
      insertion found = find_insertion(list, label, 0);
      const bool is_exception = found.gain > found.rule.compute_penalty(space_->penalties()) &&
                                found.gain > parameters.min_exception_row_gain * found.weight;
      decision_list changed = list;
      if (is_exception) insert_rule(changed, std::move(found));
      if (is_exception && is_within_limits(changed)) {
        list = std::move(changed);
      } else {
        ++label;
      }
    }
  }

 private:
  struct insertion {
    candidate_rule rule{};
    std::size_t position = 0;
    double gain = min_score;
    double weight = 0;  ///< Of the rows that it takes from other classes.
  };

  /// A rule for the rows that the list gives to other classes, where it saves most errors.
  insertion find_insertion(const decision_list& list, code label, double smoothing_share) {
    const std::vector<bitset> leaf_rows = split_rows(list.rules());
    bitset other_rows = table_->all_rows();
    for (std::size_t r = 0; r < leaf_rows.size(); ++r)
      if (list.leaves()[r].label == label) other_rows -= leaf_rows[r];
    const std::vector<double> class_weights = table_->sum_class_weights(other_rows);
    const double error_cost = compute_error_cost(list);
    if (class_weights[label] * error_cost <= space_->penalties().get_initial_condition_penalty() ||
        list.rules().size() >= max_model_rules)
      return {};
    const covering_rule found = covering_->find_rule(
        {other_rows, class_weights, search_kind::beam, smoothing_share}, label);
    if (found.is_empty()) return {};
    const auto [position, saving] = find_best_position(
        compute_savings(list.rules(), leaf_rows, list.leaves().back().label, found));
    return {found, position, saving * error_cost,
            table_->sum_weights(found.cover & other_rows, label).weight};
  }

  /// A new rule can take the support of those below it.
  [[nodiscard]] bool is_within_limits(const decision_list& list) const {
    const std::vector<bitset> leaf_rows = split_rows(list.rules());
    return list.rules().size() <= space_->max_rules() &&
           std::all_of(leaf_rows.begin(), leaf_rows.end() - 1,
                       [&](const bitset& rows) { return space_->has_support(rows); });
  }

  static void insert_rule(decision_list& list, insertion added) {
    list.rules().insert(list.rules().begin() + static_cast<std::ptrdiff_t>(added.position),
                        std::move(added.rule));
    list.fit_leaves();
  }

  /// In nats, under shared noise. The floor lets a list start from chance accuracy.
  static double compute_error_cost(const decision_list& list) {
    const list_leaf& leaf = list.leaves().back();
    return std::max(leaf.correct_log_likelihood - leaf.wrong_log_likelihood, 0.5F);
  }

  void fill_benefits(const list_leaf& leaf, const bitset& reaching_rows,
                     std::span<const float> log_likelihoods_below) {
    dispatch(table_->instructions(), [=, words = reaching_rows.words().data(),
                                      weights = table_->rows().weights.data(),
                                      labels = table_->rows().labels.data(),
                                      benefits = sample_.gradients().data(),
                                      hessians = sample_.hessians().data()](auto /*tag*/) {
      for (std::size_t first = 0; first < log_likelihoods_below.size(); first += lane_count) {
        const lane_members members(words, first);
        CONCEPTLEARN_INDEPENDENT_ITERATIONS
#pragma GCC unroll 1
        for (std::size_t i = 0; i < lane_count; ++i) {
          const std::size_t row = first + i;
          const float change = leaf.get_log_likelihood(labels[row]) - log_likelihoods_below[row];
          benefits[row] = members.choose(i, weights[row] * change, 0);
          hessians[row] = std::abs(benefits[row]);
        }
      }
    });
  }

  [[nodiscard]] double compute_net_gain(const candidate_rule& rule, const bitset& reaching_rows) {
    const bitset rows = rule.cover & reaching_rows;
    if (!space_->has_support(rows)) return min_score;
    double gain = 0;
    for (const std::size_t row : rows) gain += sample_.gradients()[row];
    // An initial rule stays unless it does harm, so that retraining is stable.
    const double penalty = rule.compute_penalty(space_->penalties());
    return rule.initial == nullptr ? gain - penalty : gain + penalty;
  }

  void improve_rule(candidate_rule& rule, const bitset& reaching_rows, double dispersion) {
    sample_.draw_rows(space_->sample_row_count(), 0, seed_ += sample_seed_step);
    const search_task task{reaching_rows, sample_, linear_gain{static_cast<float>(sample_.unit())},
                           rule.label};
    search_.start_task(task);
    const auto refine_rule = [&](const conjunction& body) {
      candidate_rule refined{.label = rule.label};
      refined.body = refine_thresholds(*table_, body, reaching_rows, [&](std::size_t row) {
        return sample_.gradients()[row] / dispersion;
      });
      refined.cover = table_->compute_cover(refined.body);
      return refined;
    };
    const scored_body best = search_.improve_rule(search_.score_body(rule.body, rule.cover), false);
    if (best.body != rule.body)
      if (candidate_rule changed = refine_rule(best.body);
          compute_net_gain(changed, reaching_rows) > compute_net_gain(rule, reaching_rows)) {
        rule = std::move(changed);
        return;
      }
    if (candidate_rule refined = refine_rule(rule.body);
        space_->has_support(refined.cover & reaching_rows))
      rule = std::move(refined);
  }

  /// The rows that end at each rule, and then those that reach the default.
  [[nodiscard]] std::vector<bitset> split_rows(std::span<const candidate_rule> rules) const {
    std::vector<bitset> leaf_rows;
    bitset reaching_rows = table_->all_rows();
    for (const candidate_rule& rule : rules)
      reaching_rows -= leaf_rows.emplace_back(rule.cover & reaching_rows);
    leaf_rows.push_back(std::move(reaching_rows));
    return leaf_rows;
  }

  /// For each position in `rules`, the errors that `added` would save there.
  [[nodiscard]] std::vector<double> compute_savings(std::span<const candidate_rule> rules,
                                                    std::span<const bitset> leaf_rows,
                                                    code default_label,
                                                    const candidate_rule& added) const {
    std::vector<double> savings(leaf_rows.size());
    double saving = 0;
    for (std::size_t r = leaf_rows.size(); r-- > 0;) {
      const code replaced = r < rules.size() ? rules[r].label : default_label;
      if (replaced != added.label) {
        const bitset taken_rows = leaf_rows[r] & added.cover;
        saving += table_->sum_weights(taken_rows, added.label).class_weight -
                  table_->sum_weights(taken_rows, replaced).class_weight;
      }
      // A fixed rule keeps its rows.
      if (r < rules.size() && rules[r].is_fixed()) saving = min_score;
      savings[r] = saving;
    }
    return savings;
  }

  /// Of equally good positions, the last.
  static std::pair<std::size_t, double> find_best_position(std::span<const double> savings) {
    std::size_t best = 0;
    for (std::size_t position = 1; position < savings.size(); ++position)
      if (savings[position] >= savings[best]) best = position;
    return {best, savings[best]};
  }

  search_space* space_;
  const binned_table* table_;
  list_covering* covering_;
  gradient_sample sample_;
  rule_search search_;
  std::uint32_t seed_ = 0;
};

}  // namespace conceptlearn::detail
