// A decision list while it is learned, and its fit to the training rows.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/search/candidate_rule.hpp>
#include <conceptlearn/rules/compact/set/model_scores.hpp>

namespace conceptlearn::detail {

/// How a list explains the rows that it gets wrong.
enum class noise_model : std::uint8_t {
  /// A concept with label noise: one error rate for all rules, so only errors count.
  shared,
  /// Each rule has a probability of its own, so a rule may pay without changing an answer.
  per_rule
};

/// The rows that end at one rule, or at the default.
struct list_leaf {
  code label = 0;
  double correct_weight = 0;
  double weight = 0;
  float correct_log_likelihood = 0;
  float wrong_log_likelihood = 0;

  [[nodiscard]] float get_log_likelihood(code actual) const {
    return select_lane(actual == label, correct_log_likelihood, wrong_log_likelihood);
  }

  /// The other classes share the rest evenly, as in a model.
  void set_probability(double probability, double class_count) {
    probability = std::max(probability, 1 / class_count);
    correct_log_likelihood = static_cast<float>(std::log(probability));
    wrong_log_likelihood = static_cast<float>(std::log((1 - probability) / (class_count - 1)));
  }
};

/// The loss of answers that get `misclassified` of `weight` wrong, if all have one error rate.
inline double compute_shared_noise_loss(double misclassified, double weight, double class_count) {
  list_leaf all;
  all.set_probability(1 - (misclassified + 1) / (weight + 2), class_count);
  return -(weight - misclassified) * all.correct_log_likelihood -
         misclassified * all.wrong_log_likelihood;
}

class decision_list {
 public:
  decision_list(const binned_table& table, noise_model noise, double class_count,
                std::vector<candidate_rule> rules = {})
      : table_(&table), noise_(noise), class_count_(class_count), rules_(std::move(rules)) {
    fit_leaves();
  }

  /// After a change, call `fit_leaves`.
  [[nodiscard]] std::vector<candidate_rule>& rules() { return rules_; }
  [[nodiscard]] std::span<const candidate_rule> rules() const { return rules_; }
  /// One for each rule, and then the default.
  [[nodiscard]] std::span<const list_leaf> leaves() const { return leaves_; }
  [[nodiscard]] noise_model noise() const { return noise_; }
  [[nodiscard]] const fit_summary& fit() const { return fit_; }

  [[nodiscard]] model_state get_state() const {
    std::size_t condition_count = 0;
    for (const candidate_rule& rule : rules_) condition_count += rule.count_conditions();
    return {fit_.loss, dispersion_, condition_count};
  }

  /// The loss plus the penalties.
  [[nodiscard]] double compute_cost(const penalty_table& penalties) const {
    double cost = fit_.loss;
    for (const candidate_rule& rule : rules_) cost += rule.compute_penalty(penalties);
    return cost;
  }

  /// Gives each rule the most frequent class of the rows that reach it, and its probability.
  void fit_leaves() {
    const training_rows& rows = table_->rows();
    leaves_.assign(rules_.size() + 1, {});
    fit_ = {};
    bitset reaching_rows = table_->all_rows();
    dispersion_estimator estimator;
    for (std::size_t r = 0; r <= rules_.size(); ++r) {
      const bitset leaf_rows = r < rules_.size() ? reaching_rows & rules_[r].cover : reaching_rows;
      reaching_rows -= leaf_rows;
      list_leaf& leaf = leaves_[r];
      const std::vector<double> class_weights = table_->sum_class_weights(leaf_rows);
      leaf.label = choose_label(r, class_weights);
      if (r < rules_.size()) rules_[r].label = leaf.label;
      leaf.correct_weight = class_weights[leaf.label];
      for (const double weight : class_weights) leaf.weight += weight;
      fit_.misclassified += leaf.weight - leaf.correct_weight;
      if (!rows.has_weights) continue;
      const double rate = leaf.correct_weight / leaf.weight;
      for (const std::size_t row : leaf_rows)
        estimator.add_row(rows, row, (rows.labels[row] == leaf.label ? 1 : 0) - rate);
    }
    dispersion_ = estimator.get_dispersion();
    set_probabilities();
  }

 private:
  [[nodiscard]] code choose_label(std::size_t r, std::span<const double> class_weights) const {
    if (r < rules_.size() && rules_[r].is_fixed()) return rules_[r].label;
    const auto top = std::max_element(class_weights.begin(), class_weights.end());
    // An empty default takes over from the last rule, which revision then removes.
    const code current = rules_.empty() ? 0 : rules_[std::min(r, rules_.size() - 1)].label;
    return class_weights[current] >= *top ? current
                                          : static_cast<code>(top - class_weights.begin());
  }

  void set_probabilities() {
    const training_rows& rows = table_->rows();
    for (list_leaf& leaf : leaves_) {
      const double error_rate = noise_ == noise_model::shared
                                    ? (fit_.misclassified + 1) / (rows.total_weight + 2)
                                    : (leaf.weight - leaf.correct_weight + 1) / (leaf.weight + 2);
      leaf.set_probability(1 - error_rate, class_count_);
      fit_.loss -= leaf.correct_weight * leaf.correct_log_likelihood +
                   (leaf.weight - leaf.correct_weight) * leaf.wrong_log_likelihood;
    }
  }

  const binned_table* table_;
  noise_model noise_;
  double class_count_;
  std::vector<candidate_rule> rules_;
  std::vector<list_leaf> leaves_;
  fit_summary fit_;
  double dispersion_ = 1;
};

}  // namespace conceptlearn::detail
