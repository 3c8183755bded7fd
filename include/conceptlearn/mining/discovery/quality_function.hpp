// A quality measure and its optimistic estimate.
//
// Each row has a potential: the most that it adds to the quality of any subgroup. No subset of some
// rows has a quality above the sum of their potentials. For a class, and for WRAcc, the rows above
// the mean reach that bound; for `mean_shift` it follows from the Cauchy-Schwarz inequality.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <conceptlearn/mining/discovery/search_target.hpp>
#include <conceptlearn/mining/subgroup_options.hpp>

namespace conceptlearn::detail {

class quality_function {
 public:
  /// `selector_count` is the number of conditions that the search chooses from.
  quality_function(quality_measure measure, const search_target& target, std::size_t selector_count)
      : measure_(measure), target_(&target) {
    // On noise, a condition gains more than g with a probability below exp(-g).
    if (measure != quality_measure::wracc)
      condition_penalty_ = 1 + std::log(std::max(static_cast<double>(selector_count), 1.0));
    if (!target.is_binary()) {
      compute_numeric_potentials();
    } else if (measure == quality_measure::wracc) {
      potential_unit_ = (1 - target.mean()) / target.overall().count;
    } else {
      potential_unit_ = -std::log(target.mean());
    }
  }

  [[nodiscard]] const search_target& target() const { return *target_; }
  [[nodiscard]] double condition_penalty() const { return condition_penalty_; }

  /// By row; each `sum` is a whole number of units.
  [[nodiscard]] std::span<const row_totals> potentials() const {
    return target_->is_binary() ? target_->rows() : potentials_;
  }

  /// At most 0 unless the mean of the rows is above the overall mean.
  [[nodiscard]] double compute_quality(row_totals totals, std::size_t condition_count) const {
    const double excess = target_->compute_excess(totals);
    if (!(excess > 0)) return 0;
    if (measure_ == quality_measure::wracc)
      return excess / target_->overall().count * target_->resolution();
    const double log_ratio = measure_ == quality_measure::binomial
                                 ? compute_binomial_log_ratio(totals)
                                 : excess * excess / (2 * totals.count * variance_);
    return log_ratio - compute_penalty(condition_count);
  }

  /// Rows with a smaller sum of potentials have no subset of this quality.
  [[nodiscard]] double compute_min_potential(double quality, std::size_t condition_count) const {
    constexpr double rounding_margin = 1 - 1e-12;
    return (quality + compute_penalty(condition_count)) / potential_unit_ * rounding_margin;
  }

 private:
  [[nodiscard]] double compute_penalty(std::size_t condition_count) const {
    return static_cast<double>(condition_count) * condition_penalty_;
  }

  [[nodiscard]] double compute_binomial_log_ratio(row_totals totals) const {
    const auto compute_term = [&](double observed, double rate) {
      return observed == 0 ? 0 : observed * std::log(observed / totals.count / rate);
    };
    return compute_term(totals.sum, target_->mean()) +
           compute_term(totals.count - totals.sum, 1 - target_->mean());
  }

  void compute_numeric_potentials() {
    const bool is_wracc = measure_ == quality_measure::wracc;
    const double count = target_->overall().count;
    double square_sum = 0;  // In units of `max_value`, which keeps it exact.
    potentials_ = target_->rows();
    for (row_totals& row : potentials_) {
      if (row.count == 0) continue;
      const double deviation = row.sum / row.count - target_->mean();
      const double square = std::ceil(deviation * deviation / target_->max_value());
      square_sum += row.count * square;
      row.sum = deviation > 0 ? row.count * (is_wracc ? std::ceil(deviation) : square) : 0;
    }
    variance_ = square_sum * target_->max_value() / count;
    potential_unit_ = is_wracc ? target_->resolution() / count : count / (2 * square_sum);
  }

  quality_measure measure_;
  const search_target* target_;
  double condition_penalty_ = 0;
  double potential_unit_ = 0;
  double variance_ = 0;
  std::vector<row_totals> potentials_;
};

}  // namespace conceptlearn::detail
