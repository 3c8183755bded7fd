// Chooses the cuts of a numeric column: quantiles, and more wherever the target changes inside a
// bin.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/rules/compact/table/training_rows.hpp>

namespace conceptlearn::detail {

class cut_selector {
 public:
  /// `sorted` has the training rows whose cell is not missing, by value.
  cut_selector(std::span<const keyed_index> sorted, const training_rows& rows)
      : sorted_(sorted),
        rows_(&rows),
        min_split_gain_(std::log(static_cast<double>(rows.size())) + 2) {}

  /// For each bin, the index in `sorted` after its last row.
  std::vector<std::uint32_t> select_bin_ends(std::size_t quantile_count) {
    std::vector<std::uint32_t> ends;
    const std::vector<std::uint32_t> quantile_ends = select_quantiles(quantile_count);
    for (std::uint32_t first = 0; const std::uint32_t last : quantile_ends) {
      split_bin(first, last, ends);
      first = last;
    }
    change_point_count_ = ends.size() - quantile_ends.size();
    return ends;
  }

  /// The cuts that were added to the quantiles.
  [[nodiscard]] std::size_t change_point_count() const { return change_point_count_; }
  /// Whether a threshold inside a bin could do better than the cuts.
  [[nodiscard]] bool is_coarse() const { return is_coarse_; }

 private:
  /// Adjacent rows of one class, or one value with several classes. No cut inside it is ever best.
  struct run {
    std::uint32_t end;
    float weight;
  };

  [[nodiscard]] code get_label(std::size_t i) const { return rows_->labels[sorted_[i].index]; }

  /// A rare class's rows weigh more, so that its edges get cuts.
  [[nodiscard]] std::vector<run> find_runs() const {
    std::vector<float> row_weights;
    row_weights.reserve(rows_->class_count());
    for (const double weight : rows_->class_weights)
      row_weights.push_back(static_cast<float>(1 / std::sqrt(std::max(weight, 1.0))));
    std::vector<run> runs(sorted_.size());
    std::size_t run_count = 0;
    code run_label = missing_code;
    for (std::uint32_t first = 0, last = 0; first < sorted_.size(); first = last) {
      code label = rows_->is_regression() ? missing_code : get_label(first);
      float weight = 0;
      for (; last < sorted_.size() && sorted_[last].key == sorted_[first].key; ++last) {
        weight += row_weights[get_label(last)];
        label = get_label(last) == label ? label : missing_code;
      }
      run_count += static_cast<std::size_t>(label == missing_code || label != run_label);
      runs[run_count - 1] = {last, runs[run_count - 1].weight + weight};
      run_label = label;
    }
    runs.resize(run_count);
    return runs;
  }

  std::vector<std::uint32_t> select_quantiles(std::size_t quantile_count) {
    const std::vector<run> runs = find_runs();
    is_coarse_ = runs.size() > quantile_count;
    // A heavy run fills one bin only, which leaves more bins for the rest.
    constexpr int quota_iterations = 3;
    float quota = is_coarse_ ? HUGE_VALF : 0;
    for (int iteration = 0; iteration < quota_iterations && is_coarse_; ++iteration) {
      double total = 0;
      for (const run& current : runs) total += std::min(current.weight, quota);
      quota = static_cast<float>(total / static_cast<double>(quantile_count));
    }
    std::vector<std::uint32_t> ends;
    float bin_weight = 0;
    for (const run& current : runs) {
      if (ends.empty() || bin_weight + current.weight / 2 >= quota) {
        ends.push_back(0);
        bin_weight = 0;
      }
      ends.back() = current.end;
      bin_weight += current.weight;
    }
    return ends;
  }

  /// Circular binary segmentation (Olshen and others, 2004): the interval between the extremes of
  /// the cumulative deviation is cut out if it differs significantly from the rest of the bin.
  void split_bin(std::uint32_t first, std::uint32_t last, std::vector<std::uint32_t>& ends) {
    const double size = last - first;
    // The gain of a split is at most half of the size.
    if (!is_coarse_ || size < 2 * min_split_gain_ || sorted_[first].key == sorted_[last - 1].key) {
      ends.push_back(last);
      return;
    }
    const code reference_label = get_label(first + (last - first) / 2);
    const auto get_target = [&](std::uint32_t i) -> float {
      if (rows_->is_regression()) return rows_->targets[sorted_[i].index];
      return get_label(i) == reference_label ? 1 : 0;
    };
    targets_.resize(last - first);
    double sum = 0;
    for (std::uint32_t i = first; i < last; ++i) sum += targets_[i - first] = get_target(i);

    const double mean = sum / size;
    double squares = 0;
    double cumulative = 0;
    std::pair<double, std::uint32_t> lowest{0, first};
    std::pair<double, std::uint32_t> highest{0, first};
    for (std::uint32_t i = first; i + 1 < last; ++i) {
      const double deviation = targets_[i - first] - mean;
      cumulative += deviation;
      squares += deviation * deviation;
      if (sorted_[i].key == sorted_[i + 1].key) continue;
      if (cumulative < lowest.first) lowest = {cumulative, i + 1};
      if (cumulative > highest.first) highest = {cumulative, i + 1};
    }
    const auto [low, high] = std::minmax(lowest.second, highest.second);
    const double range = highest.first - lowest.first;
    const double variance = squares / size * (high - low) * (1 - (high - low) / size);
    // Adding the range to the variance keeps a few rare rows from passing as significant.
    if (range * range <= 2 * min_split_gain_ * (variance + range / 3)) {
      ends.push_back(last);
      return;
    }
    if (low > first) split_bin(first, low, ends);
    split_bin(low, high, ends);
    split_bin(high, last, ends);
  }

  std::span<const keyed_index> sorted_;
  const training_rows* rows_;
  double min_split_gain_;
  std::vector<float> targets_;
  std::size_t change_point_count_ = 0;
  bool is_coarse_ = false;
};

}  // namespace conceptlearn::detail
