// The training rows in bins, and the conditions that can be put on them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/core/simd/byte_flags.hpp>
#include <conceptlearn/core/simd/dispatch.hpp>
#include <conceptlearn/core/simd/float_lanes.hpp>
#include <conceptlearn/rules/compact/table/column_evidence.hpp>

namespace conceptlearn::detail {

/// One condition. Each bin of a column offers two: `<=` and `>` for numbers, `=` and `!=` for
/// values. The missing bin offers only `is missing`.
struct literal {
  std::uint32_t column = 0;
  bin_index bin = missing_bin;
  bool is_negated = false;  ///< `>` or `!=`.
  double threshold = 0;     ///< The bin's cut, or after refinement any number inside the bin.

  friend bool operator==(const literal&, const literal&) = default;
};

/// Sorted by column and bin. Several `=` on one column are alternatives: a value set.
using conjunction = std::vector<literal>;

/// Of some rows, and of those among them that have one class.
struct cover_weights {
  double weight = 0;
  double class_weight = 0;
};

class binned_table {
 public:
  binned_table(const dataset& data, training_rows rows, const compact_parameters& parameters,
               instruction_set instructions, thread_pool& pool)
      : data_(&data),
        instructions_(instructions),
        rows_(std::move(rows)),
        all_rows_(bitset::full(rows_.size())),
        weighted_rows_(rows_.size()),
        class_rows_(rows_.class_count(), weighted_rows_) {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      class_rows_[rows_.labels[row]].insert(row);
      if (rows_.weights[row] != 1) weighted_rows_.insert(row);
    }
    const column_profiler profiler(rows_);
    initial_dispersion_ = profiler.dispersion();
    std::vector<binned_column> columns(data.schema().size());
    std::vector<double> evidence(columns.size());
    pool.run_parallel(columns.size(), [&](std::size_t c, std::size_t /*worker*/) {
      const series& cells = data.column(data.schema().by_name()[c]);
      columns[c] = cells.attribute().is_numeric() ? bin_numbers(cells, rows_, parameters)
                                                  : bin_values(cells, rows_);
      evidence[c] = profiler.profile_column(columns[c]);
    });
    for (std::size_t c = 0; c < columns.size(); ++c) {
      if (columns[c].bin_count - (columns[c].has_missing ? 0 : 1) < 2) continue;
      columns_.push_back(std::move(columns[c]));
      evidence_.push_back(evidence[c]);
    }
  }

  [[nodiscard]] const dataset& data() const { return *data_; }
  [[nodiscard]] instruction_set instructions() const { return instructions_; }
  [[nodiscard]] const training_rows& rows() const { return rows_; }
  [[nodiscard]] const bitset& all_rows() const { return all_rows_; }
  /// In the order of their names, without those that are constant.
  [[nodiscard]] std::span<const binned_column> columns() const { return columns_; }
  /// For each column, the log Bayes factor for its being relevant.
  [[nodiscard]] std::span<const double> column_evidence() const { return evidence_; }
  [[nodiscard]] double initial_dispersion() const { return initial_dispersion_; }

  [[nodiscard]] double get_number(std::size_t column, std::size_t row) const {
    return columns_[column].cells->numbers()[rows_.source_rows[row]];
  }

  [[nodiscard]] literal make_literal(std::uint32_t column, bin_index bin, bool is_negated) const {
    const bool has_cut = columns_[column].is_numeric && bin != missing_bin;
    return {column, bin, is_negated, has_cut ? columns_[column].cuts[bin - 1] : 0};
  }

  [[nodiscard]] bool is_threshold(const literal& test) const {
    return columns_[test.column].is_numeric && test.bin != missing_bin;
  }

  /// The literals from `body[first]` on that form one test: a threshold, or a column's values.
  [[nodiscard]] std::span<const literal> get_test(std::span<const literal> body,
                                                  std::size_t first) const {
    std::size_t last = first + 1;
    if (!is_threshold(body[first]))
      while (last < body.size() && body[last].column == body[first].column) ++last;
    return body.subspan(first, last - first);
  }

  /// Whether the row of each column's median or mode passes.
  [[nodiscard]] bool matches_typical_row(std::span<const literal> body) const {
    for (std::size_t first = 0; first < body.size(); first += get_test(body, first).size()) {
      const literal& test = body[first];
      const bin_index typical = columns_[test.column].typical_bin;
      bool is_listed = is_threshold(test) && typical <= test.bin;
      for (const literal& value : get_test(body, first)) is_listed |= value.bin == typical;
      if (typical == missing_bin ? test.bin != missing_bin : is_listed == test.is_negated)
        return false;
    }
    return true;
  }

  /// Removes from `rows` those that fail a condition of `body`.
  void filter_rows(std::span<const literal> body, bitset& rows) const {
    for (std::size_t first = 0; first < body.size();) {
      const std::span<const literal> test = get_test(body, first);
      if (is_threshold(test.front())) {
        filter_by_threshold(test.front(), rows);
      } else {
        filter_by_values(test, rows);
      }
      first += test.size();
    }
  }

  [[nodiscard]] bitset compute_cover(std::span<const literal> body, bitset rows) const {
    filter_rows(body, rows);
    return rows;
  }
  [[nodiscard]] bitset compute_cover(std::span<const literal> body) const {
    return compute_cover(body, all_rows_);
  }

  /// Keeps those of `rows` whose bin is in [first, last], or with `is_inverted` the others.
  void filter_by_bins(std::size_t column, bin_index first, bin_index last, bitset& rows,
                      bool is_inverted = false) const {
    last = std::min(last, columns_[column].bin_count - 1);
    if (first > last) rows = bitset(rows.size());
    columns_[column].visit_bins([&]<class Bin>(const std::vector<Bin>& bins) {
      dispatch(instructions_,
               [words = rows.words(), row_bins = bins.data(), low = static_cast<Bin>(first),
                width = static_cast<Bin>(last - first),
                inversion = is_inverted ? ~word{0} : 0](auto tag) {
                 const Bin* bin = row_bins;
                 for (word& bits : words) {
                   byte_flags passes;
                   for (std::size_t i = 0; i < word_bits; ++i)
                     passes[i] = flag(static_cast<Bin>(bin[i] - low) <= width);
                   bits &= pack_flags(tag, passes) ^ inversion;
                   bin += word_bits;
                 }
               });
    });
  }

  /// `body` with one more test, less the thresholds that this makes redundant.
  [[nodiscard]] static conjunction add_test(const conjunction& body,
                                            std::span<const literal> test) {
    conjunction result;
    result.reserve(body.size() + test.size());
    const literal& added = test.front();
    std::size_t position = 0;
    for (const literal& kept : body) {
      if (kept.column == added.column && kept.is_negated == added.is_negated) continue;
      if (kept.column < added.column || (kept.column == added.column && kept.is_negated))
        ++position;
      result.push_back(kept);
    }
    result.insert(result.begin() + static_cast<std::ptrdiff_t>(position), test.begin(), test.end());
    return result;
  }

  /// `body` without the test that starts at `body[first]`.
  [[nodiscard]] conjunction remove_test(conjunction body, std::size_t first) const {
    const auto begin = body.begin() + static_cast<std::ptrdiff_t>(first);
    body.erase(begin, begin + std::ssize(get_test(body, first)));
    return body;
  }

  [[nodiscard]] std::vector<double> sum_class_weights(const bitset& rows) const {
    std::vector<double> weights(rows_.class_count());
    constexpr std::size_t max_pass_count = 8;  // Beyond that, one addition for each row is faster.
    if (weights.size() > max_pass_count) {
      for (const std::size_t row : rows) weights[rows_.labels[row]] += rows_.weights[row];
      return weights;
    }
    for (code label = 0; label < weights.size(); ++label)
      weights[label] = sum_weights(rows, label).class_weight;
    return weights;
  }

  /// Words whose rows all weigh 1 are counted.
  [[nodiscard]] cover_weights sum_weights(const bitset& cover, code label) const {
    return dispatch(instructions_, [words = cover.words(), weights = rows_.weights.data(),
                                    class_words = class_rows_[label].words().data(),
                                    weighted_words = weighted_rows_.words().data()](auto tag) {
      word count = 0;
      word class_count = 0;
      float_lanes sums{};
      float_lanes class_sums{};
      for (std::size_t w = 0; w < words.size(); ++w) {
        const word class_bits = words[w] & class_words[w];
        if ((words[w] & weighted_words[w]) == 0) {
          count += popcount(tag, words[w]);
          class_count += popcount(tag, class_bits);
          continue;
        }
        for (std::size_t first = 0; first < word_bits; first += lane_count) {
          const lane_members members(&words[w], first);
          const lane_members class_members(&class_bits, first);
#pragma GCC unroll 1
          for (std::size_t i = 0; i < lane_count; ++i) {
            sums[i] += members.choose(i, weights[w * word_bits + first + i], 0);
            class_sums[i] += class_members.choose(i, weights[w * word_bits + first + i], 0);
          }
        }
      }
      return cover_weights{lane_sum(sums) + static_cast<double>(count),
                           lane_sum(class_sums) + static_cast<double>(class_count)};
    });
  }

  /// The weight that a class has in `cover` beyond its overall share. In a regression it is the
  /// weighted sum of the targets, in the label's direction.
  [[nodiscard, gnu::cold]] double compute_excess(const bitset& cover, code label) const {
    if (!rows_.is_regression()) {
      const auto [weight, class_weight] = sum_weights(cover, label);
      return class_weight - weight * rows_.class_weights[label] / rows_.total_weight;
    }
    double sum = 0;
    for (const std::size_t row : cover) sum += rows_.weights[row] * rows_.targets[row];
    return label == increase_label ? sum : -sum;
  }

  /// The rows of the dataset that these stand for.
  [[nodiscard]] std::size_t count_support(const bitset& rows) const {
    std::size_t count = 0;
    for (const std::size_t row : rows) count += rows_.copies[row];
    return count;
  }

 private:
  static constexpr bin_index no_bin = ~bin_index{0};

  void filter_by_threshold(const literal& test, bitset& rows) const {
    const std::vector<double>& cuts = columns_[test.column].cuts;
    const bool is_at_cut = test.bin <= cuts.size() && test.threshold == cuts[test.bin - 1];
    if (test.is_negated) {
      filter_by_bins(test.column, test.bin + (is_at_cut ? 1 : 0), no_bin, rows);
    } else {
      filter_by_bins(test.column, 1, test.bin, rows);
    }
    if (is_at_cut) return;
    bitset boundary_rows = rows;
    filter_by_bins(test.column, test.bin, test.bin, boundary_rows);
    for (const std::size_t row : boundary_rows)
      if ((get_number(test.column, row) > test.threshold) != test.is_negated) rows.erase(row);
  }

  void filter_by_values(std::span<const literal> test, bitset& rows) const {
    const auto [column, bin, is_negated, threshold] = test.front();
    if (!is_negated && test.size() == 1) {
      filter_by_bins(column, bin, bin, rows);
    } else if (!is_negated) {
      bitset other_rows = rows;
      remove_values(test, other_rows);
      rows -= other_rows;
    } else {
      remove_values(test, rows);
      if (columns_[column].has_missing) filter_by_bins(column, 1, no_bin, rows);
    }
  }

  void remove_values(std::span<const literal> values, bitset& rows) const {
    constexpr std::size_t max_pass_count = 16;  // Beyond that, a lookup for each row is faster.
    const std::size_t column = values.front().column;
    if (values.size() <= max_pass_count) {
      for (const literal& value : values) filter_by_bins(column, value.bin, value.bin, rows, true);
      return;
    }
    std::vector<std::uint8_t> bin_flags(columns_[column].bin_count);
    for (const literal& value : values) bin_flags[value.bin] = flag(true);
    columns_[column].visit_bins([&](const auto& bins) {
      for (std::size_t w = 0; w < rows.words().size(); ++w) {
        byte_flags is_listed;
        for (std::size_t i = 0; i < word_bits; ++i)
          is_listed[i] = bin_flags[bins[w * word_bits + i]];
        rows.words()[w] &= ~pack_flags(is_listed);
      }
    });
  }

  const dataset* data_;
  instruction_set instructions_;
  training_rows rows_;
  bitset all_rows_;
  bitset weighted_rows_;  // Those whose weight is not 1.
  std::vector<bitset> class_rows_;
  std::vector<binned_column> columns_;
  std::vector<double> evidence_;
  double initial_dispersion_ = 1;
};

}  // namespace conceptlearn::detail
