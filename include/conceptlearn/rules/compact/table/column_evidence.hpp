// What one column says about the target by itself, and the column's typical bin.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/table/binned_column.hpp>

namespace conceptlearn::detail {

/// The nats that it takes to name one of the column's conditions. Neighbouring thresholds and rare
/// values are not independent tries, so they count half.
inline double compute_literal_nats(const binned_column& column) {
  return std::log(std::max(1.0, column.literal_count() / 2.0)) / 2;
}

/// The log-likelihood ratio of `positive` in `total` at its own rate against `rate`.
inline double compute_divergence(double positive, double total, double rate) {
  const auto compute_term = [&](double observed, double share) {
    return observed > 1e-3 && total * share > 0 ? observed * std::log(observed / (total * share))
                                                : 0;
  };
  return compute_term(positive, rate) + compute_term(total - positive, 1 - rate);
}

/// The loss of predicting each class's share.
inline double compute_entropy(std::span<const double> class_weights) {
  double total = 0;
  double entropy = 0;
  for (const double weight : class_weights) {
    total += weight;
    if (weight > 0) entropy -= weight * std::log(weight);
  }
  return total > 0 ? entropy + total * std::log(total) : 0;
}

class column_profiler {
 public:
  explicit column_profiler(const training_rows& rows)
      : rows_(&rows), class_ends_(rows.class_count()), rows_by_class_(rows.size()) {
    dispersion_estimator estimator;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      ++class_ends_[rows.labels[row]];
      estimator.add_row(rows, row,
                        rows.is_regression() ? rows.targets[row] : 1 - get_share(rows.labels[row]));
    }
    dispersion_ = estimator.get_dispersion();
    for (std::uint32_t start = 0; std::uint32_t& end : class_ends_)
      start += std::exchange(end, start);
    for (std::uint32_t row = 0; row < rows.size(); ++row)
      rows_by_class_[class_ends_[rows.labels[row]]++] = row;
  }

  /// Of the model with no rules.
  [[nodiscard]] double dispersion() const { return dispersion_; }

  /// Sets the typical bin. Returns the log Bayes factor for the column being relevant: the best
  /// single condition's log-likelihood ratio, less the nats that it takes to name it and its class.
  double profile_column(binned_column& column) const {
    std::vector<float> bin_weights(column.bin_count);
    add_rows(column, rows_by_class_, false, bin_weights);
    column.typical_bin = find_typical_bin(column, bin_weights);
    if (column.is_numeric) accumulate_bins(bin_weights);

    double gain = 0;
    std::vector<float> bin_targets(column.bin_count);
    // With two classes the second tells nothing new, and a regression has all rows in the first.
    const std::size_t output_count = rows_->class_count() > 2 ? rows_->class_count() : 1;
    for (code label = 0; label < output_count; ++label) {
      const std::uint32_t first = label == 0 ? 0 : class_ends_[label - 1];
      std::fill(bin_targets.begin(), bin_targets.end(), 0);
      add_rows(column, std::span(rows_by_class_).subspan(first, class_ends_[label] - first),
               rows_->is_regression(), bin_targets);
      if (column.is_numeric) accumulate_bins(bin_targets);
      gain = std::max(gain, compute_best_gain(bin_weights, bin_targets, label));
    }
    const double choice_count = static_cast<double>(output_count) * 2;
    return gain / dispersion_ - compute_literal_nats(column) * (column.is_numeric ? 1 : 2) -
           std::log(choice_count);
  }

 private:
  [[nodiscard]] double get_share(code label) const {
    return rows_->class_weights[label] / rows_->total_weight;
  }

  void add_rows(const binned_column& column, std::span<const std::uint32_t> rows, bool adds_targets,
                std::span<float> sums) const {
    const float* const weights = rows_->weights.data();
    column.visit_bins([&](const auto& bins) {
      for (const std::uint32_t row : rows)
        sums[bins[row]] += adds_targets ? weights[row] * rows_->targets[row] : weights[row];
    });
  }

  static void accumulate_bins(std::span<float> sums) {
    for (std::size_t b = 2; b < sums.size(); ++b) sums[b] += sums[b - 1];
  }

  [[nodiscard]] bin_index find_typical_bin(const binned_column& column,
                                           std::span<const float> bin_weights) const {
    if (!column.is_numeric)
      return static_cast<bin_index>(std::max_element(bin_weights.begin(), bin_weights.end()) -
                                    bin_weights.begin());
    double remaining = (rows_->total_weight - bin_weights[missing_bin]) / 2;
    if (bin_weights[missing_bin] > 2 * remaining) return missing_bin;
    bin_index median = missing_bin;
    while (remaining > 0 && median + 1 < bin_weights.size()) remaining -= bin_weights[++median];
    return median;
  }

  /// The split is chosen by a score test, which takes no logarithm.
  [[nodiscard]] double compute_best_gain(std::span<const float> weights,
                                         std::span<const float> targets, code label) const {
    const auto total = static_cast<float>(rows_->total_weight);
    const auto mean = static_cast<float>(rows_->is_regression() ? 0 : get_share(label));
    const float variance = rows_->is_regression() ? 1 : mean * (1 - mean);
    // Bernstein's bound on a sum of skewed terms adds to the variance in proportion to the sum.
    const float skew = static_cast<float>(dispersion_) * (rows_->is_regression() ? 2 : 0.3F);
    float best_score = 0;
    std::size_t best = 0;
    for (std::size_t b = 0; b < weights.size(); ++b) {
      const float excess = std::abs(targets[b] - mean * weights[b]);
      const float spread = variance * weights[b] * std::abs(1 - weights[b] / total) + skew * excess;
      if (excess * excess <= 2 * spread * best_score) continue;
      best_score = excess * excess / (2 * spread);
      best = b;
    }
    if (rows_->is_regression() || best_score == 0) return best_score;
    const double class_weight = rows_->class_weights[label];
    return compute_divergence(targets[best], weights[best], mean) +
           compute_divergence(class_weight - targets[best], total - weights[best], mean);
  }

  const training_rows* rows_;
  std::vector<std::uint32_t> class_ends_;
  std::vector<std::uint32_t> rows_by_class_;
  double dispersion_ = 1;
};

}  // namespace conceptlearn::detail
