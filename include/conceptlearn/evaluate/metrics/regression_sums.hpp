// The sums over rows from which a regression's figures follow. Those of folds add up.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/evaluate/metrics/row_sizes.hpp>
#include <conceptlearn/evaluate/metrics/statistics.hpp>

namespace conceptlearn::detail {

inline running_moments compute_target_moments(const dataset& data) {
  running_moments moments;
  for (std::size_t row = 0; row < data.size(); ++row)
    moments.add(data.targets()[row], get_row_size(data, row).weight);
  return moments;
}

class regression_sums {
 public:
  /// `constant` is the baseline's prediction.
  void add_rows(const dataset& data, std::span<const double> predicted, double constant) {
    targets_.merge(compute_target_moments(data));
    for (std::size_t row = 0; row < data.size(); ++row) {
      const row_size size = get_row_size(data, row);
      count_ += size.count;
      model_.add(data.targets()[row] - predicted[row], size.weight);
      baseline_.add(data.targets()[row] - constant, size.weight);
    }
  }

  /// The total weight must be positive.
  [[nodiscard, gnu::cold]] evaluation summarize() const {
    const metric_values figures = compute_metrics(model_);
    evaluation scores;
    scores.row_count = to_row_count(count_);
    scores.r2 = figures[metric::r2];
    scores.rmse = figures[metric::rmse];
    scores.mae = figures[metric::mae];
    scores.baselines = compute_metrics(baseline_);
    return scores;
  }

 private:
  struct error_sums {
    double squared = 0;
    double absolute = 0;

    void add(double error, double weight) {
      squared += weight * error * error;
      absolute += weight * std::abs(error);
    }
  };

  [[nodiscard]] metric_values compute_metrics(const error_sums& errors) const {
    metric_values figures;
    if (targets_.squared_deviations > 0)
      figures[metric::r2] = 1 - errors.squared / targets_.squared_deviations;
    figures[metric::rmse] = std::sqrt(errors.squared / targets_.weight);
    figures[metric::mae] = errors.absolute / targets_.weight;
    return figures;
  }

  double count_ = 0;
  running_moments targets_;
  error_sums model_;
  error_sums baseline_;
};

}  // namespace conceptlearn::detail
