// Gives a found subgroup its conditions and its statistics.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>

#include <conceptlearn/mining/discovery/significance.hpp>
#include <conceptlearn/mining/discovery/subgroup_finder.hpp>
#include <conceptlearn/mining/subgroup.hpp>

namespace conceptlearn::detail {

/// The target in its original unit, which the search has quantized and may have negated.
class target_statistics {
 public:
  target_statistics(const dataset& data, code positive)
      : numbers_(data.targets()),
        labels_(data.is_regression() ? std::span<const code>() : data.labels()),
        counts_(data.counts()),
        positive_(positive) {}

  /// Sets `covers`, `positives`, `mean` and `interval`. `rows` must have an observation.
  void measure_rows(const bitset& rows, subgroup& group) const {
    double count = 0;
    long double sum = 0;
    for (const std::size_t row : rows) {
      count += get_count(row);
      sum += get_count(row) * get_value(row);
    }
    group.covers = static_cast<std::size_t>(count);
    group.mean = static_cast<double>(sum / count);
    if (numbers_.empty()) {
      group.positives = static_cast<std::size_t>(sum);
      group.mean = static_cast<double>(sum) / count;
      group.interval = {compute_wilson_bound(group.mean, count, -1),
                        compute_wilson_bound(group.mean, count, 1)};
    } else if (count > 1) {
      long double square_sum = 0;
      for (const std::size_t row : rows)
        square_sum +=
            get_count(row) * (get_value(row) - group.mean) * (get_value(row) - group.mean);
      const double radius = compute_student_quantile(count - 1) *
                            static_cast<double>(std::sqrt(square_sum / (count - 1) / count));
      group.interval = {group.mean - radius, group.mean + radius};
    }
  }

  [[nodiscard]] bool has_negative_value() const {
    return std::any_of(numbers_.begin(), numbers_.end(), [](double number) { return number < 0; });
  }

 private:
  [[nodiscard]] double get_count(std::size_t row) const {
    return counts_.empty() ? 1 : counts_[row];
  }
  [[nodiscard]] long double get_value(std::size_t row) const {
    if (numbers_.empty()) return labels_[row] == positive_ ? 1 : 0;
    return numbers_[row];
  }

  std::span<const double> numbers_;
  std::span<const code> labels_;
  std::span<const double> counts_;
  code positive_;
};

class subgroup_describer {
 public:
  subgroup_describer(const selector_space& space, const quality_function& quality,
                     const target_statistics& statistics, double overall_mean,
                     std::size_t max_conditions)
      : space_(&space),
        quality_(&quality),
        statistics_(&statistics),
        length_count_(static_cast<double>(std::min(max_conditions, space.max_length()))) {
    if (!statistics.has_negative_value()) lift_base_ = overall_mean;
    if (!quality.target().is_binary()) chernoff_bound_.emplace(quality.target());
  }

  [[nodiscard]] subgroup describe_subgroup(const found_subgroup& found) const {
    subgroup group;
    for (const subgroup_term& term : found.terms)
      group.body.require(space_->make_condition(term.test, term.threshold));
    statistics_->measure_rows(found.cover, group);
    group.new_covers = static_cast<std::size_t>(found.new_count);
    if (lift_base_) group.lift = group.mean / *lift_base_;
    group.quality = found.quality;
    group.p_value = compute_p_value(found.candidate);
    return group;
  }

 private:
  /// Bonferroni's correction, with an equal share of the level for each length, so that a short
  /// conjunction does not pay for the many long ones (Webb's layered critical values, 2008). It
  /// tests the thresholds at the cuts, as only those are counted.
  [[nodiscard]] double compute_p_value(const subgroup_candidate& candidate) const {
    const double log_tail = chernoff_bound_ ? chernoff_bound_->compute_log_tail(candidate.totals)
                                            : compute_log_hypergeometric_tail(
                                                  candidate.totals, quality_->target().overall());
    const double test_count =
        length_count_ * space_->count_conjunctions(candidate.selectors.size());
    return std::exp(std::min(log_tail + std::log(test_count), 0.0));
  }

  const selector_space* space_;
  const quality_function* quality_;
  const target_statistics* statistics_;
  double length_count_;
  std::optional<double> lift_base_;
  std::optional<chernoff_bound> chernoff_bound_;
};

}  // namespace conceptlearn::detail
