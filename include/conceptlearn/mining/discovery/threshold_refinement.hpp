// Moves a subgroup's thresholds from the cuts that the search tried to where its rows change.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/mining/discovery/quality_function.hpp>
#include <conceptlearn/mining/discovery/selector_space.hpp>
#include <conceptlearn/rules/binning/threshold.hpp>

namespace conceptlearn::detail {

/// A selector whose threshold, if it has one, need not be a cut.
struct subgroup_term {
  selector test;
  double threshold;
  bitset cover;
};

/// The members of `rows` that pass all the terms but `skipped`.
inline bitset intersect_terms(const std::vector<subgroup_term>& terms, bitset rows,
                              const subgroup_term* skipped = nullptr) {
  for (const subgroup_term& term : terms)
    if (&term != skipped) rows &= term.cover;
  return rows;
}

class subgroup_threshold_refiner {
 public:
  subgroup_threshold_refiner(const selector_space& space, const quality_function& quality,
                             double min_support)
      : space_(&space), quality_(&quality), min_support_(min_support) {}

  /// The quality on `rows` does not fall.
  void refine_thresholds(std::vector<subgroup_term>& terms, const bitset& rows) const {
    for (subgroup_term& term : terms) {
      const selector_column& column = space_->get_column(term.test);
      if (!column.has_uncut_gaps || term.test.op == relation::is_missing) continue;
      const std::vector<gap> gaps =
          measure_gaps(term.test, intersect_terms(terms, rows, &term), terms.size());
      term.threshold = choose_gap(column.source->attribute(), gaps, term.threshold);
      const bool is_above = term.test.op == relation::above;
      term.cover = select_rows(column.source->numbers(), [&](double number) {
        return is_above ? number > term.threshold : number <= term.threshold;
      });
    }
  }

 private:
  /// A threshold may lose this share of the best quality to have fewer digits.
  static constexpr double readability_tolerance = 0.002;

  /// The thresholds from `low` up to the `low` of the next gap.
  struct gap {
    double low;
    double quality;
  };

  /// The gaps between the numbers of `rows` from the previous cut to the next, and an end marker.
  [[nodiscard]] std::vector<gap> measure_gaps(const selector& test, const bitset& rows,
                                              std::size_t condition_count) const {
    const selector_column& column = space_->get_column(test);
    const std::vector<row_totals>& values = quality_->target().rows();
    row_totals present;
    row_totals below;
    std::vector<keyed_index> band;
    for (const std::size_t row : rows) {
      const code bin = column.bins[row];
      if (bin == missing_code || values[row].count == 0) continue;
      present += values[row];
      if (bin < test.value) below += values[row];
      if (bin == test.value || bin == test.value + 1)
        band.push_back(
            {to_sort_key(column.source->numbers()[row]), static_cast<std::uint32_t>(row)});
    }
    sort_by_key(band);
    std::vector<gap> gaps;
    for (std::size_t i = 0; i < band.size(); ++i) {
      below += values[band[i].index];
      if (i + 1 < band.size() && band[i + 1].key == band[i].key) continue;
      const row_totals totals = test.op == relation::above ? present - below : below;
      gaps.push_back(
          {from_sort_key(band[i].key),
           totals.count < min_support_ ? 0 : quality_->compute_quality(totals, condition_count)});
    }
    return gaps;
  }

  /// The shortest threshold near the best gap that is no worse than `current`.
  static double choose_gap(const attribute& column, const std::vector<gap>& gaps, double current) {
    if (gaps.size() < 2 || current < gaps.front().low || current >= gaps.back().low) return current;
    const std::size_t gap_count = gaps.size() - 1;
    std::size_t first = 0;
    double current_quality = 0;
    for (std::size_t i = 0; i < gap_count; ++i) {
      if (gaps[i].low <= current) current_quality = gaps[i].quality;
      if (gaps[i].quality > gaps[first].quality) first = i;
    }
    const double min_quality =
        std::max(current_quality, gaps[first].quality * (1 - readability_tolerance));
    std::size_t end = first + 1;
    while (first > 0 && gaps[first - 1].quality >= min_quality) --first;
    while (end < gap_count && gaps[end].quality >= min_quality) ++end;
    return choose_threshold(column, gaps[first].low, gaps[end].low);
  }

  const selector_space* space_;
  const quality_function* quality_;
  double min_support_;
};

}  // namespace conceptlearn::detail
