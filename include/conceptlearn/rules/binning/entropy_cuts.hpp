// Supervised discretization by class entropy, with the minimum description length (MDL) stopping
// rule of Fayyad and Irani (IJCAI 1993).
//
// The first cut is made unconditionally, since a column may matter only together with others.
#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/binning/sorted_numbers.hpp>
#include <conceptlearn/rules/binning/threshold.hpp>

namespace conceptlearn::detail {

/// The class counts of some rows, and their entropy, updated in constant time.
class entropy_accumulator {
 public:
  /// `n_log_n[n]` is n log n, up to the largest row count.
  entropy_accumulator(std::size_t class_count, std::span<const double> n_log_n)
      : counts_(class_count), n_log_n_(n_log_n) {}

  void add(code label) { set_count(label, counts_[label] + 1); }
  void remove(code label) { set_count(label, counts_[label] - 1); }

  /// The description length of the labels: the entropy in nats times the row count.
  [[nodiscard]] double get_data_length() const { return n_log_n_[row_count_] - n_log_n_sum_; }
  /// The description length of the class distribution: the entropy times the classes present.
  [[nodiscard]] double get_model_length() const {
    return get_class_count() * get_data_length() / static_cast<double>(row_count_);
  }
  /// The classes with at least one row.
  [[nodiscard]] double get_class_count() const { return static_cast<double>(class_count_); }

 private:
  void set_count(code label, std::size_t count) {
    const std::size_t previous = std::exchange(counts_[label], count);
    n_log_n_sum_ += n_log_n_[count] - n_log_n_[previous];
    row_count_ += count - previous;
    class_count_ += static_cast<std::size_t>(previous == 0) - static_cast<std::size_t>(count == 0);
  }

  std::vector<std::size_t> counts_;
  std::span<const double> n_log_n_;
  std::size_t row_count_ = 0;
  std::size_t class_count_ = 0;
  double n_log_n_sum_ = 0;
};

/// Serves all the numeric columns of one table.
class entropy_discretizer {
 public:
  [[gnu::noinline]] entropy_discretizer(std::size_t row_count, std::size_t class_count)
      : class_count_(class_count), n_log_n_(row_count + 1) {
    for (std::size_t n = 1; n <= row_count; ++n) n_log_n_[n] = static_cast<double>(n) * std::log(n);
  }

  /// In ascending order. Each is the most readable threshold between two adjacent numbers.
  [[nodiscard]] std::vector<double> find_cuts(const attribute& column,
                                              const sorted_numbers& sorted) const {
    std::vector<std::size_t> splits;
    append_splits(sorted, 0, sorted.size(), 0, splits);
    std::vector<double> cuts(splits.size());
    for (std::size_t i = 0; i < cuts.size(); ++i)
      cuts[i] =
          choose_threshold(column, sorted.get_number(splits[i] - 1), sorted.get_number(splits[i]));
    return cuts;
  }

 private:
  static constexpr int max_depth = 4;            ///< At most 16 intervals.
  static constexpr double tie_tolerance = 1e-9;  ///< Rounding must not break a tie between cuts.

  /// Splits the index range [first, last) recursively.
  [[gnu::noinline]] void append_splits(const sorted_numbers& sorted, std::size_t first,
                                       std::size_t last, int depth,
                                       std::vector<std::size_t>& splits) const {
    if (depth == max_depth) return;
    entropy_accumulator left(class_count_, n_log_n_);
    entropy_accumulator right(class_count_, n_log_n_);
    for (std::size_t i = first; i < last; ++i) right.add(sorted.get_label(i));
    const double class_count = right.get_class_count();
    if (class_count < 2) return;
    const double unsplit_data_length = right.get_data_length();
    const double unsplit_model_length = right.get_model_length();

    std::size_t split = first;
    double data_length = 0;
    double model_length = 0;
    for (std::size_t i = first + 1; i < last; ++i) {
      left.add(sorted.get_label(i - 1));
      right.remove(sorted.get_label(i - 1));
      const double length = left.get_data_length() + right.get_data_length();
      if (sorted.is_same_number(i, i - 1) ||
          (split != first && length > data_length - tie_tolerance))
        continue;
      split = i;
      data_length = length;
      model_length = left.get_model_length() + right.get_model_length();
    }
    const double min_gain = std::log(static_cast<double>(last - first - 1)) +
                            class_count * std::log(3.0) + model_length - unsplit_model_length;
    if (split == first || (depth > 0 && unsplit_data_length - data_length <= min_gain)) return;
    append_splits(sorted, first, split, depth + 1, splits);
    splits.push_back(split);
    append_splits(sorted, split, last, depth + 1, splits);
  }

  std::size_t class_count_;
  std::vector<double> n_log_n_;
};

}  // namespace conceptlearn::detail
