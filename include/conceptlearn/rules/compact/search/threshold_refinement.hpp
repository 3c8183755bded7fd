// Moves a rule's thresholds from the bins' cuts to round numbers among the table's own values.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/rules/binning/threshold.hpp>
#include <conceptlearn/rules/compact/table/binned_table.hpp>

namespace conceptlearn::detail {

/// What the model gains, in nats, if the rule matches a given training row.
using row_benefit = function_ref<double(std::size_t)>;

class cut_refiner {
 public:
  /// `decided_rows` are those that `test` alone keeps in or out.
  cut_refiner(const binned_table& table, const literal& test, const bitset& decided_rows)
      : table_(&table), test_(test), column_(&table.columns()[test.column]) {
    collect_near_rows(decided_rows, false);
    collect_near_rows(decided_rows, true);
    sort_by_key(near_rows_);
  }

  /// The shortest decimal in the middle half of the threshold's posterior distribution. Under noise
  /// that is nearer to the truth than the best-fitting gap is.
  [[nodiscard]] literal refine_threshold(row_benefit get_benefit) const {
    const std::vector<gap> gaps = score_gaps(get_benefit);
    if (gaps.empty()) return test_;
    const auto find_quantile = [&](double share) {
      return std::partition_point(gaps.begin(), gaps.end() - 1, [&](const gap& current) {
        return current.cumulative < share * gaps.back().cumulative;
      });
    };
    const attribute& column = column_->cells->attribute();
    const gap& median = *find_quantile(0.5);
    double threshold =
        choose_threshold(column, find_quantile(0.25)->low, find_quantile(0.75)->high);
    const gap& chosen =
        *std::partition_point(gaps.begin(), gaps.end() - 1,
                              [&](const gap& current) { return current.high <= threshold; });
    constexpr double max_rounding_loss = 1;
    if (chosen.gain < median.gain - max_rounding_loss)
      threshold = choose_threshold(column, median.low, median.high);
    const auto bin = std::lower_bound(column_->cuts.begin(), column_->cuts.end(), threshold) -
                     column_->cuts.begin() + 1;
    return {test_.column, static_cast<bin_index>(bin), test_.is_negated, threshold};
  }

 private:
  /// Between two neighbouring values.
  struct gap {
    double low;
    double high;
    double gain;
    double cumulative = 0;  ///< Of the posterior, not normalised.
  };

  [[nodiscard]] double get_number(std::size_t i) const {
    return table_->get_number(test_.column, near_rows_[i].index);
  }

  /// Adds the rows of the nearest few bins on one side that have any.
  void collect_near_rows(const bitset& decided_rows, bool is_above) {
    const bool is_at_cut =
        test_.bin <= column_->cuts.size() && test_.threshold == column_->cuts[test_.bin - 1];
    const bin_index bin = test_.bin;
    for (bin_index reach = is_at_cut || is_above ? 1 : 2;; reach *= 4) {
      bitset rows = decided_rows;
      table_->filter_by_bins(test_.column, is_above ? bin + 1 : bin + 1 - std::min(bin, reach),
                             is_above ? bin + reach : bin, rows);
      if (rows.none() && reach < column_->bin_count) continue;
      // Rows with the outermost number are on the same side of every gap, so one stands for all.
      const bin_index near_bin = is_above ? bin + 1 : bin;
      const bool is_constant =
          reach == 1 && near_bin < column_->bin_count && column_->constant_bins.contains(near_bin);
      for (const std::size_t row : rows) {
        near_rows_.push_back(
            {to_sort_key(table_->get_number(test_.column, row)), static_cast<std::uint32_t>(row)});
        if (is_constant) break;
      }
      return;
    }
  }

  [[nodiscard]] std::vector<gap> score_gaps(row_benefit get_benefit) const {
    std::vector<gap> gaps;
    if (near_rows_.empty()) return gaps;
    double gain = 0;
    double max_gain = -HUGE_VAL;
    // Rows that are on the same side of every gap make no difference.
    for (std::size_t i = 0; near_rows_[i].key != near_rows_.back().key; ++i) {
      if (near_rows_[i].key != near_rows_.front().key)
        gain += get_benefit(near_rows_[i].index) * (test_.is_negated ? -1 : 1);
      if (near_rows_[i].key == near_rows_[i + 1].key) continue;
      gaps.push_back({get_number(i), get_number(i + 1), gain});
      max_gain = std::max(max_gain, gain);
    }
    constexpr double negligible_gain = -20;
    for (double cumulative = 0; gap & current : gaps) {
      if (current.gain - max_gain > negligible_gain)
        cumulative += std::exp(current.gain - max_gain);
      current.cumulative = cumulative;
    }
    return gaps;
  }

  const binned_table* table_;
  literal test_;
  const binned_column* column_;
  std::vector<keyed_index> near_rows_;
};

/// Refines each threshold of `body` in turn, on the rows of `within` that the other tests keep.
inline conjunction refine_thresholds(const binned_table& table, conjunction body,
                                     const bitset& within, row_benefit get_benefit) {
  for (std::size_t i = 0; i < body.size(); ++i)
    if (table.is_threshold(body[i]))
      body[i] = cut_refiner(table, body[i], table.compute_cover(table.remove_test(body, i), within))
                    .refine_threshold(get_benefit);
  return body;
}

/// Rounds the thresholds of `body`, and keeps the rows of `within` that it matches.
inline conjunction round_thresholds(const binned_table& table, const conjunction& body,
                                    const bitset& cover, const bitset& within) {
  constexpr double decisive_gain = 100;
  return refine_thresholds(table, body, within, [&](std::size_t row) {
    return cover.contains(row) ? decisive_gain : -decisive_gain;
  });
}

inline bool has_coarse_threshold(const binned_table& table, const conjunction& body) {
  return std::any_of(body.begin(), body.end(), [&](const literal& test) {
    return table.is_threshold(test) && table.columns()[test.column].is_coarse;
  });
}

}  // namespace conceptlearn::detail
