// Combines the folds of a cross-validation: figures over all the test rows, and their spreads.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include <conceptlearn/evaluate/folds.hpp>
#include <conceptlearn/evaluate/metrics/class_summary.hpp>
#include <conceptlearn/evaluate/metrics/regression_sums.hpp>

namespace conceptlearn::detail {

class regression_fold_pool {
 public:
  /// Returns the fold's own figures.
  evaluation add_fold(const rule_model& model, const split& rows) {
    const std::vector<double> predicted = model.predict(rows.test).values;
    const double training_mean = compute_target_moments(rows.train).mean;
    regression_sums fold;
    fold.add_rows(rows.test, predicted, training_mean);
    total_.add_rows(rows.test, predicted, training_mean);
    return fold.summarize();
  }

  [[nodiscard]] evaluation summarize() const { return total_.summarize(); }

 private:
  regression_sums total_;
};

/// AUC and average precision are means over the folds: ranking rows that different models scored
/// against each other would bias them.
class class_fold_pool {
 public:
  /// `positive` is a class of `data`, or `missing_code`.
  class_fold_pool(const dataset& data, code positive)
      : total_(data.schema().target(), positive),
        is_weighted_(!data.weights().empty()),
        classes_(total_.size()) {}

  /// Returns the fold's own figures.
  [[gnu::cold]] evaluation add_fold(const rule_model& model, const split& rows) {
    class_sums fold(total_.classes, total_.positive);
    class_scorer(model, rows.test, fold).score_rows();
    add_sums(fold);
    evaluation scores = class_summarizer(fold).summarize(is_weighted_);
    for (std::size_t k = 0; k < classes_.size(); ++k) {
      classes_[k].cost.add(fold.costs[k]);
      total_.costs[k] =
          classes_[k].cost.mean;  // Under `balance`, the folds' costs differ a little.
      classes_[k].auc.add(scores.per_class[k].auc);
      classes_[k].average_precision.add(scores.per_class[k].average_precision);
      classes_[k].decisions.precision.add(scores.precision(k));
      classes_[k].decisions.recall.add(scores.recall(k));
    }
    for (const calibration_bin& bin : scores.calibration)
      observed_[get_index(bin)].add(bin.observed);
    if (scores.positive) add_cutoffs(scores.per_class[*scores.positive].curve);
    return scores;
  }

  [[nodiscard, gnu::cold]] evaluation summarize() {
    if (total_.positive != missing_code) total_.rankings[total_.positive] = ranking_.sort_groups();
    evaluation scores = class_summarizer(total_).summarize(is_weighted_);
    running_moments auc;
    running_moments average_precision;
    for (std::size_t k = 0; k < classes_.size(); ++k) {
      evaluation::class_scores& result = scores.per_class[k];
      if (classes_[k].auc.weight > 0) {  // Otherwise no fold has both kinds of row.
        result.auc = classes_[k].auc.mean;
        result.average_precision = classes_[k].average_precision.mean;
      }
      auc.add(result.auc);
      average_precision.add(result.average_precision);
      result.precision_spread = classes_[k].decisions.precision.compute_deviation();
      result.recall_spread = classes_[k].decisions.recall.compute_deviation();
    }
    scores.auc = auc.get_mean();
    scores.average_precision = average_precision.get_mean();
    for (calibration_bin& bin : scores.calibration)
      bin.observed_spread = observed_[get_index(bin)].compute_deviation();
    for (std::size_t i = 0; operating_point & point : scores.cutoffs) {
      while (round_cutoffs[i] < point.cutoff) ++i;
      point.precision_spread = cutoffs_[i].precision.compute_deviation();
      point.recall_spread = cutoffs_[i].recall.compute_deviation();
    }
    return scores;
  }

 private:
  struct decision_moments {
    running_moments precision;
    running_moments recall;
  };

  struct class_moments {
    running_moments cost;
    running_moments auc;
    running_moments average_precision;
    decision_moments decisions;
  };

  static std::size_t get_index(const calibration_bin& bin) {
    return static_cast<std::size_t>(std::lround(bin.low * calibration_bin_count));
  }

  void add_sums(const class_sums& fold) {
    for (std::size_t i = 0; i < fold.confusion.size(); ++i)
      total_.confusion[i] += fold.confusion[i];
    total_.log_loss += fold.log_loss;
    total_.brier += fold.brier;
    for (std::size_t i = 0; i < calibration_bin_count; ++i) {
      total_.bins[i].size += fold.bins[i].size;
      total_.bins[i].predicted += fold.bins[i].predicted;
      total_.bins[i].observed += fold.bins[i].observed;
    }
    if (fold.positive == missing_code) return;
    for (const score_group& group : fold.rankings[fold.positive]) ranking_.add(group);
  }

  void add_cutoffs(const std::vector<operating_point>& curve) {
    for (std::size_t i = 0; i < round_cutoffs.size() && !curve.empty(); ++i) {
      const operating_point* const point = find_operating_point(curve, round_cutoffs[i]);
      if (point != nullptr) cutoffs_[i].precision.add(point->precision);
      cutoffs_[i].recall.add(point != nullptr ? point->recall : 0);
    }
  }

  class_sums total_;
  bool is_weighted_;
  score_histogram ranking_;
  std::vector<class_moments> classes_;
  std::array<running_moments, calibration_bin_count> observed_{};
  std::array<decision_moments, round_cutoffs.size()> cutoffs_{};
};

}  // namespace conceptlearn::detail
