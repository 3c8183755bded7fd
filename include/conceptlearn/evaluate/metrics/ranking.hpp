// How well probabilities rank one class above the rest. Rules give few different probabilities, so
// rows are grouped by probability and only the groups are sorted.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/evaluate/curves.hpp>
#include <conceptlearn/evaluate/metrics/statistics.hpp>

namespace conceptlearn::detail {

/// The weights of the rows with one probability, inside and outside the class.
struct score_group {
  double score;
  double positive;
  double negative;
};

class score_histogram {
 public:
  void add(const score_group& rows) {
    const std::uint64_t hash = hash_score(rows.score);
    std::uint32_t index =
        table_.find(hash, [&](std::uint32_t i) { return groups_[i].score == rows.score; });
    if (index == hash_table::not_found) {
      index = table_.insert(hash, [&](std::uint32_t i) { return hash_score(groups_[i].score); });
      groups_.push_back({rows.score, 0, 0});
    }
    groups_[index].positive += rows.positive;
    groups_[index].negative += rows.negative;
  }

  /// By descending score.
  [[nodiscard]] std::vector<score_group> sort_groups() const {
    std::vector<keyed_index> order(groups_.size());
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {~to_sort_key(groups_[i].score), i};
    sort_by_key(order);
    std::vector<score_group> sorted(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) sorted[i] = groups_[order[i].index];
    return sorted;
  }

 private:
  static std::uint64_t hash_score(double score) {
    return combine_hash(0, std::bit_cast<std::uint64_t>(score));
  }

  hash_table table_;
  std::vector<score_group> groups_;
};

/// A ranking whose memory is that of the positive rows alone, as many classes need. The negative
/// rows between two neighbouring positive scores form one group, which changes no figure.
class merged_ranking {
 public:
  /// `positives` are sorted by descending score.
  explicit merged_ranking(std::span<const score_group> positives) : groups_{{1, 0, 0}} {
    for (const score_group& group : positives) {
      scores_.push_back(group.score);
      groups_.push_back(group);
      groups_.push_back({group.score, 0, 0});
    }
    scores_.push_back(-1);  // Below every probability, so that a search always ends inside.
  }

  void add_negative(double score, double weight) {
    // Most negative rows rank near the end, so the search gallops from there.
    std::size_t size = 1;
    while (size < scores_.size() && scores_[scores_.size() - 1 - size] <= score) size *= 4;
    size = std::min(size, scores_.size());
    std::size_t rank = scores_.size() - size;
    for (; size > 1; size -= size / 2)
      rank += size / 2 & -static_cast<std::size_t>(scores_[rank + size / 2 - 1] > score);
    score_group& group = groups_[2 * rank + (scores_[rank] == score ? 1 : 0)];
    group.score = std::min(group.score, score);
    group.negative += weight;
  }

  /// By descending score. Some are empty.
  [[nodiscard]] std::span<const score_group> groups() const { return groups_; }

 private:
  std::vector<double> scores_;
  std::vector<score_group> groups_;  ///< The gap above `scores_[i]` is at `2 * i`.
};

/// A point for each of `groups`, which are sorted by descending score. It is empty unless there are
/// rows both inside and outside the class.
inline std::vector<operating_point> compute_curve(std::span<const score_group> groups) {
  score_group total{};
  for (const score_group& group : groups) {
    total.positive += group.positive;
    total.negative += group.negative;
  }
  std::vector<operating_point> curve;
  if (total.positive == 0 || total.negative == 0) return curve;
  double true_weight = 0;
  double false_weight = 0;
  for (const score_group& group : groups) {
    if (group.positive + group.negative == 0) continue;
    true_weight += group.positive;
    false_weight += group.negative;
    const double flagged_weight = true_weight + false_weight;
    curve.push_back({group.score, flagged_weight / (total.positive + total.negative),
                     true_weight / flagged_weight, true_weight / total.positive,
                     false_weight / total.negative});
  }
  return curve;
}

/// By trapezoids, so that a tie counts as half.
inline std::optional<double> compute_auc(std::span<const operating_point> curve) {
  if (curve.empty()) return std::nullopt;
  double area = 0;
  for (operating_point previous; const operating_point& point : curve) {
    area += (point.false_positive_rate - previous.false_positive_rate) *
            (point.recall + previous.recall) / 2;
    previous = point;
  }
  return area;
}

/// The precision at each point times its gain in recall, with no interpolation.
inline std::optional<double> compute_average_precision(std::span<const operating_point> curve) {
  if (curve.empty()) return std::nullopt;
  double sum = 0;
  for (double previous_recall = 0; const operating_point& point : curve) {
    sum += (point.recall - previous_recall) * point.precision;
    previous_recall = point.recall;
  }
  return sum;
}

/// The last point whose cut-off is at least `cutoff`, or null if that flags no row.
inline const operating_point* find_operating_point(std::span<const operating_point> curve,
                                                   double cutoff) {
  const operating_point* const end =
      std::partition_point(curve.data(), curve.data() + curve.size(),
                           [&](const operating_point& point) { return point.cutoff >= cutoff; });
  return end == curve.data() ? nullptr : end - 1;
}

/// Finer near 0, where a rare class's useful cut-offs are.
inline constexpr std::array<double, 17> round_cutoffs{
    0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95};

/// The points at `round_cutoffs`. Of those that flag the same rows, the highest is kept.
inline std::vector<operating_point> select_cutoffs(std::span<const operating_point> curve) {
  std::vector<operating_point> cutoffs;
  const operating_point* previous = nullptr;
  for (const double cutoff : round_cutoffs) {
    const operating_point* const point = find_operating_point(curve, cutoff);
    if (point == nullptr) break;
    if (point != previous) cutoffs.push_back(*point);
    cutoffs.back().cutoff = cutoff;
    previous = point;
  }
  return cutoffs;
}

}  // namespace conceptlearn::detail
