// From the sums over rows to a classifier's figures.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/evaluate/metrics/class_sums.hpp>

namespace conceptlearn::detail {

class class_summarizer {
 public:
  /// `sums` must outlive the summarizer.
  explicit class_summarizer(const class_sums& sums) : sums_(&sums), weights_(sums.size()) {
    for (std::size_t i = 0; i < sums.confusion.size(); ++i) {
      weights_[i / sums.size()] += sums.confusion[i].weight;
      total_weight_ += sums.confusion[i].weight;
    }
  }

  /// The total weight must be positive.
  [[nodiscard, gnu::cold]] evaluation summarize(bool is_weighted) const {
    evaluation scores;
    scores.classes.assign(sums_->classes.values().begin(), sums_->classes.values().end());
    if (sums_->positive != missing_code) scores.positive = sums_->positive;
    scores.log_loss = sums_->log_loss / total_weight_;
    scores.brier = sums_->brier / total_weight_;
    add_confusion(scores, is_weighted);
    add_rankings(scores);
    add_baselines(scores);
    add_calibration(scores);
    if (scores.positive) add_cutoffs(scores);
    return scores;
  }

 private:
  [[nodiscard]] double get_share(std::size_t k) const { return weights_[k] / total_weight_; }

  void add_confusion(evaluation& scores, bool is_weighted) const {
    const std::size_t size = sums_->size();
    scores.confusion.resize(size);
    scores.weighted_confusion.resize(is_weighted ? size : 0);
    double cost = 0;
    for (std::size_t actual = 0; actual < size; ++actual) {
      for (std::size_t predicted = 0; predicted < size; ++predicted) {
        const row_size& rows = sums_->confusion[actual * size + predicted];
        scores.confusion[actual].push_back(to_row_count(rows.count));
        scores.row_count += scores.confusion[actual].back();
        if (is_weighted) scores.weighted_confusion[actual].push_back(rows.weight);
        if (actual != predicted) cost += sums_->costs[actual] * (rows.weight / total_weight_);
      }
    }
    scores.cost = cost;
  }

  void add_rankings(evaluation& scores) const {
    running_moments auc;
    running_moments average_precision;
    running_moments share;
    scores.per_class.resize(sums_->size());
    for (std::size_t k = 0; k < sums_->size(); ++k) {
      evaluation::class_scores& result = scores.per_class[k];
      result.cost = sums_->costs[k];
      result.curve = compute_curve(sums_->rankings[k]);
      result.auc = compute_auc(result.curve);
      result.average_precision = compute_average_precision(result.curve);
      auc.add(result.auc);
      average_precision.add(result.average_precision);
      if (scores.positive ? k == *scores.positive : weights_[k] > 0) share.add(get_share(k));
    }
    scores.auc = auc.get_mean();
    scores.average_precision = average_precision.get_mean();
    scores.baselines[metric::auc] = 0.5;
    scores.baselines[metric::average_precision] = share.get_mean();
  }

  void add_baselines(evaluation& scores) const {
    double max_share = 0;
    double entropy = 0;
    double brier = 0;
    double total_cost = 0;
    double max_cost = 0;
    for (std::size_t k = 0; k < sums_->size(); ++k) {
      const double share = get_share(k);
      max_share = std::max(max_share, share);
      if (share > 0) entropy -= share * std::log(share);
      if (scores.positive.value_or(k) == k) brier += share * (1 - share);
      total_cost += share * sums_->costs[k];
      max_cost = std::max(max_cost, share * sums_->costs[k]);
    }
    scores.baselines[metric::accuracy] = max_share;
    scores.baselines[metric::log_loss] = entropy;
    scores.baselines[metric::brier] = brier;
    scores.baselines[metric::cost] = total_cost - max_cost;
  }

  void add_calibration(evaluation& scores) const {
    for (std::size_t i = 0; i < calibration_bin_count; ++i)
      if (const class_sums::bin_sums& bin = sums_->bins[i]; bin.size.weight > 0)
        scores.calibration.push_back({static_cast<double>(i) / calibration_bin_count,
                                      static_cast<double>(i + 1) / calibration_bin_count,
                                      to_row_count(bin.size.count), bin.predicted / bin.size.weight,
                                      bin.observed / bin.size.weight});
  }

  void add_cutoffs(evaluation& scores) const {
    const code positive = sums_->positive;
    scores.cutoffs = select_cutoffs(scores.per_class[positive].curve);
    if (sums_->size() != 2) return;
    const code negative = 1 - positive;
    for (operating_point& point : scores.cutoffs)
      point.cost = (1 - point.recall) * get_share(positive) * sums_->costs[positive] +
                   point.false_positive_rate * get_share(negative) * sums_->costs[negative];
  }

  const class_sums* sums_;
  std::vector<double> weights_;  ///< By actual class.
  double total_weight_ = 0;
};

}  // namespace conceptlearn::detail
