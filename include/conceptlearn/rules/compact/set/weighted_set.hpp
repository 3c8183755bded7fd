// A set of weighted rules while it is learned, and its fit to the training rows.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/rules/compact/search/candidate_rule.hpp>
#include <conceptlearn/rules/compact/set/weight_fit.hpp>

namespace conceptlearn::detail {

struct weighted_rule : candidate_rule {
  /// In nats, or in standard deviations of the target. Only an initial rule's can be negative.
  double weight = 0;
  bool is_frozen = false;  ///< Refitting leaves the weight alone.
  bool is_signed = false;  ///< Refitting may make the weight negative.
};

/// Moves `scores` to what they would be without the rule, and returns the change to the base.
inline double subtract_rule(const weighted_rule& rule, label_scores& scores) {
  scores.select_cover(rule.cover);
  scores.apply_shift({-rule.weight, 0});
  return fit_base(scores);
}

class weighted_set {
 public:
  explicit weighted_set(const binned_table& table)
      : table_(&table), scores_(table), open_scores_(table), base_(table.rows().class_count()) {
    for (code label = 0; label < base_.size() && !table.rows().is_regression(); ++label)
      shift_base(label, std::log(table.rows().class_weights[label] + 2 * absent_class_weight));
    normalise_scores();
  }

  [[nodiscard]] weighted_set copy_rules() const {
    weighted_set copy(*table_);
    for (const weighted_rule& rule : rules_) copy.add_rule(rule, {.inside = rule.weight});
    copy.fit_bases();
    return copy;
  }

  [[nodiscard]] std::span<const weighted_rule> rules() const { return rules_; }
  [[nodiscard]] std::span<weighted_rule> rules() { return rules_; }
  [[nodiscard]] std::span<const double> base() const { return base_; }

  [[nodiscard]] std::size_t count_conditions() const {
    std::size_t count = 0;
    for (const weighted_rule& rule : rules_) count += rule.count_conditions();
    return count;
  }

  /// Changes are made to one class at a time. Returns its scores, which follow those changes.
  label_scores& open_label(code label) {
    if (open_label_ != missing_code && scores_.is_single_output()) {
      open_scores_.select_label(open_label_ = label);
    } else if (open_label_ != label) {
      get_scores();
      open_scores_.load_label(scores_, open_label_ = label);
    }
    return open_scores_;
  }

  /// Brings the scores of all classes up to date.
  const model_scores& get_scores() {
    if (std::exchange(open_label_, missing_code) != missing_code) open_scores_.store_label(scores_);
    return scores_;
  }

  void add_rule(weighted_rule rule, score_shift shift) {
    rules_.emplace_back();
    replace_rule(rules_.size() - 1, std::move(rule), shift);
  }

  /// Leaves the rule with no weight, until `replace_rule` replaces it or `refit_weights` removes
  /// it.
  label_scores& deactivate_rule(std::size_t index) {
    weighted_rule& rule = rules_[index];
    open_label(rule.label);
    base_[rule.label] += subtract_rule(rule, open_scores_);
    rule.weight = 0;
    rule.is_frozen = false;
    return open_scores_;
  }

  /// The rule at `index` must have no weight.
  void replace_rule(std::size_t index, weighted_rule rule, score_shift shift) {
    rules_[index] = std::move(rule);
    rules_[index].weight = 0;
    open_label(rules_[index].label).select_cover(rules_[index].cover);
    shift_weight(rules_[index], shift);
  }

  /// Gives a rule other conditions that match nearly the same rows, and keeps its weight.
  void change_body(std::size_t index, conjunction body, bitset cover) {
    weighted_rule& rule = rules_[index];
    rule.body = std::move(body);
    if (cover == rule.cover) return;
    open_label(rule.label).select_cover(rule.cover - cover);
    open_scores_.apply_shift({-rule.weight, 0});
    open_scores_.select_cover(cover - rule.cover);
    open_scores_.apply_shift({rule.weight, 0});
    rule.cover = std::move(cover);
  }

  void set_weight(std::size_t index, double weight) {
    open_label(rules_[index].label).select_cover(rules_[index].cover);
    shift_weight(rules_[index], {.inside = weight - rules_[index].weight});
  }

  void shift_base(code label, double shift) {
    open_label(label).shift_base(shift);
    base_[label] += shift;
  }

  void fit_bases() {
    for (code label = 0; label < base_.size(); ++label) base_[label] += fit_base(open_label(label));
  }

  /// One Newton step for each weight in turn. Duplicates and rules that are left with no weight go,
  /// and the rest are sorted by class.
  void refit_weights(const weight_prior& prior) {
    merge_duplicate_rules();
    detail::stable_sort(rules_, {}, &weighted_rule::label);
    auto rule = rules_.begin();
    for (code label = 0; label < base_.size(); ++label) {
      bool is_base_fitted = false;
      for (; rule != rules_.end() && rule->label == label; ++rule) {
        if (rule->is_frozen || (rule->weight == 0 && !rule->is_fixed())) continue;
        label_scores& scores = open_label(label);
        scores.select_cover(rule->cover);
        score_shift step = compute_newton_step(scores, scores.sum_gradients(), rule->weight, prior);
        if (!rule->is_signed) step.inside = std::max(step.inside, step.outside - rule->weight);
        shift_weight(*rule, step);
        is_base_fitted = true;
      }
      if (!is_base_fitted) refit_base(label);
    }
    remove_empty_rules();
  }

  /// Moves a rule's weight to one that matches the same rows, or with two classes the other rows.
  /// The fit is unchanged.
  void merge_rule(std::size_t from, std::size_t to) {
    const double weight = std::exchange(rules_[from].weight, 0);
    const bool is_complement = rules_[from].cover != rules_[to].cover;
    if (is_complement) base_[rules_[from].label] += weight;
    const bool is_opposed = (rules_[from].label != rules_[to].label) != is_complement;
    rules_[to].weight += is_opposed ? -weight : weight;
  }

  /// Keeps the scores within a float's range.
  void normalise_scores() {
    get_scores();
    scores_.normalise_scores();
  }

  void remove_empty_rules() {
    std::erase_if(rules_, [](const weighted_rule& kept) {
      return std::abs(kept.weight) < 1e-9 && !kept.is_fixed();
    });
    normalise_scores();
  }

 private:
  /// Keeps the base of a class with no rows finite.
  static constexpr double absent_class_weight = 0.05;

  /// With two classes, points for one inside a rule do the same as points for the other outside it.
  [[nodiscard]] bool is_duplicate(const weighted_rule& a, const weighted_rule& b) const {
    if (a.label == b.label) return a.cover == b.cover;
    return base_.size() == 2 && (a.cover.words()[0] & b.cover.words()[0]) == 0 &&
           a.cover == table_->all_rows() - b.cover;
  }

  /// Rules that say the same about the training rows become one: an initial rule, or else the
  /// shorter. The fit is unchanged.
  void merge_duplicate_rules() {
    for (auto kept = rules_.begin(); kept != rules_.end(); ++kept) {
      for (auto other = kept + 1; other != rules_.end() && kept->weight > 0; ++other) {
        if (other->weight <= 0 || !is_duplicate(*kept, *other)) continue;
        if (other->body.size() < kept->body.size()) std::swap(*kept, *other);
        if (other->is_fixed()) continue;
        merge_rule(static_cast<std::size_t>(other - rules_.begin()),
                   static_cast<std::size_t>(kept - rules_.begin()));
      }
    }
  }

  /// The rule's label must be open, and its cover selected.
  void shift_weight(weighted_rule& rule, score_shift shift) {
    open_scores_.apply_shift(shift);
    rule.weight += shift.weight();
    base_[rule.label] += shift.outside;
  }

  void refit_base(code label) {
    const double prior_weight = table_->rows().is_regression() ? 0 : absent_class_weight;
    const gradient_sum sum = open_label(label).get_total();
    shift_base(label, std::clamp((sum.gradient + prior_weight) / (sum.hessian + 2 * prior_weight),
                                 -1.0, 1.0));
  }

  const binned_table* table_;
  model_scores scores_;
  label_scores open_scores_;
  code open_label_ = missing_code;
  std::vector<double> base_;
  std::vector<weighted_rule> rules_;
};

}  // namespace conceptlearn::detail
