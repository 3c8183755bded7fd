// The conditions that a subgroup can have (its selectors), on columns reduced to bins.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/simd/select_rows.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/comparison.hpp>
#include <conceptlearn/hypothesis/condition.hpp>
#include <conceptlearn/mining/subgroup_options.hpp>
#include <conceptlearn/rules/binning/tail_cuts.hpp>

namespace conceptlearn::detail {

using selector_id = std::uint32_t;

struct selector {
  std::uint32_t column;  ///< For `selector_space::get_column`.
  relation op;           ///< `equal`, `unequal`, `is_missing`, `above` or `at_most`.
  code value;            ///< A nominal value, or the index of a cut.

  /// On one column, only a lower bound and then an upper bound make a conjunction.
  [[nodiscard]] bool can_precede(const selector& next) const {
    return column != next.column || (op == relation::above && next.op == relation::at_most);
  }
  [[nodiscard]] bool is_compatible(const selector& other) const {
    return can_precede(other) || other.can_precede(*this);
  }
};

struct selector_column {
  const series* source;
  std::vector<double> cuts{};
  std::vector<code> bins{};     ///< Of a numeric column: by row, the number of cuts below its cell.
  bool has_uncut_gaps = false;  ///< Whether a bin has several different numbers.
  /// Not empty if a numeric column is read as ids: its distinct numbers, which `bins` indexes.
  std::vector<double> ids{};
  selector_id first_selector = 0;
  selector_id end_selector = 0;

  [[nodiscard]] bool is_ordered() const { return source->attribute().is_numeric() && ids.empty(); }
  /// By row, a code below `code_count()`, or `missing_code`.
  [[nodiscard]] std::span<const code> codes() const {
    return source->attribute().is_numeric() ? std::span(bins) : source->codes();
  }
  [[nodiscard]] std::size_t code_count() const {
    if (!ids.empty()) return ids.size();
    return is_ordered() ? cuts.size() + 1 : source->attribute().values().size();
  }
};

class selector_space {
 public:
  selector_space(const dataset& data, const subgroup_options& options) : data_(&data) {
    for (const std::size_t index : data.schema().by_name())
      columns_.push_back({&data.column(index)});
    std::vector<selector_column*> numeric_columns;
    for (selector_column& column : columns_)
      if (column.is_ordered()) numeric_columns.push_back(&column);
    const std::size_t max_cuts =
        options.max_cuts.value_or(choose_cut_count(numeric_columns.size(), options.max_conditions));
    for (selector_column* const column : numeric_columns) cut_column(*column, max_cuts);
    for (std::uint32_t index = 0; index < columns_.size(); ++index)
      add_selectors(index, options.equality_only);
    combinable_count_ = size();
    for (std::size_t i = 0; i < id_columns_.size(); ++i) add_id_selectors(i);
  }

  [[nodiscard]] std::size_t row_count() const { return data_->size(); }
  [[nodiscard]] std::size_t size() const { return selectors_.size(); }
  /// No conjunction has more selectors.
  [[nodiscard]] std::size_t max_length() const {
    std::size_t length = 0;
    for (const selector_column& column : columns()) length += column.is_ordered() ? 2U : 1U;
    return length;
  }
  const selector& operator[](selector_id id) const { return selectors_[id]; }
  /// Sorted by name, as the selectors are, so that no result depends on the column order.
  [[nodiscard]] std::span<const selector_column> columns() const { return columns_; }
  /// A column of whole numbers may hold ids or codes, one of which no pair of cuts isolates. So it
  /// has `=` too, but only as a whole conjunction: to combine these would multiply the search.
  [[nodiscard]] std::span<const selector_column> id_columns() const { return id_columns_; }
  /// The selectors below this are those of `columns()`.
  [[nodiscard]] std::size_t combinable_count() const { return combinable_count_; }

  [[nodiscard]] const selector_column& get_column(const selector& test) const {
    return test.column < columns_.size() ? columns_[test.column]
                                         : id_columns_[test.column - columns_.size()];
  }

  [[nodiscard]] bitset compute_cover(const selector& test) const {
    const std::span<const code> codes = get_column(test).codes();
    // Each relation is a range of codes, less one code.
    code first = test.op == relation::equal ? test.value : 0;
    code last = test.op == relation::unequal ? missing_code - 1 : test.value;
    if (test.op == relation::is_missing) first = last = missing_code;
    if (test.op == relation::above) {
      first = test.value + 1;
      last = missing_code - 1;
    }
    const code excluded = test.op == relation::unequal ? test.value : last + 1;
    return select_rows(codes, [first, width = last - first, excluded](code value) {
      return (static_cast<int>(value - first <= width) & static_cast<int>(value != excluded)) != 0;
    });
  }

  /// `threshold` is the bound of `above` and `at_most`.
  [[nodiscard]] condition make_condition(const selector& test, double threshold) const {
    const attribute& column = get_column(test).source->attribute();
    if (!get_column(test).ids.empty())
      return {column.name(), number_range::only(get_column(test).ids[test.value]),
              column.temporal()};
    if (column.is_numeric()) {
      const number_range range = test.op == relation::above ? number_range::above(threshold)
                                                            : number_range::at_most(threshold);
      return {column.name(), test.op == relation::is_missing ? number_range::only_missing() : range,
              column.temporal()};
    }
    if (test.op == relation::is_missing) return {column.name(), text_set::only_missing()};
    const std::string& value = column.values()[test.value];
    return {column.name(),
            test.op == relation::equal ? text_set::only(value) : text_set::all_but({value})};
  }

  /// The number of conjunctions of exactly `length` selectors, with an empty range counted too.
  [[nodiscard]] double count_conjunctions(std::size_t length) const {
    std::vector<double> counts(length + 1);
    counts[0] = 1;
    if (length == 1) return static_cast<double>(size());
    for (const selector_column& column : columns())
      for (std::size_t k = length; k > 0; --k) {
        const auto cut_count = static_cast<double>(column.cuts.size());
        counts[k] += counts[k - 1] * (column.end_selector - column.first_selector);
        if (k >= 2) counts[k] += counts[k - 2] * cut_count * cut_count;
      }
    return counts[length];
  }

 private:
  /// A column of more values has `!=` only for those with at least this inverse share of the rows:
  /// to exclude a rarer one hardly changes a subgroup.
  static constexpr std::size_t max_unequal_count = 32;

  /// As many cuts as keep the conjunctions of thresholds within a fraction of a second.
  static std::size_t choose_cut_count(std::size_t column_count, std::size_t max_conditions) {
    constexpr std::size_t min_cut_count = 16;
    constexpr std::size_t max_selector_cuts = 256;
    constexpr double max_conjunction_count = 1e7;
    std::size_t cut_count = max_selector_cuts;
    for (; cut_count > min_cut_count; cut_count /= 2) {
      double conjunction_count = 1;
      for (std::size_t k = 1; k <= std::min(max_conditions, 2 * column_count); ++k)
        conjunction_count *=
            static_cast<double>(2 * cut_count * column_count) / static_cast<double>(k);
      if (conjunction_count <= max_conjunction_count) break;
    }
    return cut_count;
  }

  void cut_column(selector_column& column, std::size_t max_cuts) {
    const std::span<const double> cells = column.source->numbers();
    const number_frequencies frequencies(cells, data_->counts());
    column.cuts = find_tail_cuts(column.source->attribute(), frequencies, max_cuts);
    column.has_uncut_gaps = frequencies.numbers.size() > column.cuts.size() + 1;
    column.bins = assign_bins(cells, column.cuts);
    if (column.has_uncut_gaps && could_be_ids(frequencies))
      id_columns_.push_back(
          {.source = column.source,
           .bins = assign_bins(
               cells, std::span(frequencies.numbers).first(frequencies.numbers.size() - 1)),
           .ids = frequencies.numbers});
  }

  static bool could_be_ids(const number_frequencies& frequencies) {
    constexpr double min_rows_per_id = 10;
    double count = 0;
    for (std::size_t i = 0; i < frequencies.numbers.size(); ++i) {
      if (frequencies.numbers[i] != std::floor(frequencies.numbers[i])) return false;
      count += frequencies.counts[i];
    }
    return count >= min_rows_per_id * static_cast<double>(frequencies.numbers.size());
  }

  static std::vector<code> assign_bins(std::span<const double> cells,
                                       std::span<const double> cuts) {
    std::vector<code> bins(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row)
      bins[row] = std::isnan(cells[row]) ? missing_code : count_cuts_below(cuts, cells[row]);
    return bins;
  }

  /// A binary search with no branch on `number`, which the processor could not predict.
  static code count_cuts_below(std::span<const double> cuts, double number) {
    if (cuts.empty()) return 0;
    std::size_t first = 0;
    for (std::size_t size = cuts.size(); size > 1; size -= size / 2)
      first += static_cast<std::size_t>(cuts[first + size / 2 - 1] < number) * (size / 2);
    return static_cast<code>(first + static_cast<std::size_t>(cuts[first] < number));
  }

  void add_selectors(std::uint32_t index, bool equality_only) {
    selector_column& column = columns_[index];
    const std::span<const code> codes = column.codes();
    const bool has_missing =
        !select_rows(codes, [](code value) { return value == missing_code; }).none();
    column.first_selector = static_cast<selector_id>(size());
    for (const relation op : {relation::above, relation::at_most})
      for (code cut = 0; cut < column.cuts.size(); ++cut) selectors_.push_back({index, op, cut});
    if (!column.is_ordered() && (column.code_count() > 1 || has_missing))
      for (code value = 0; value < column.code_count(); ++value)
        selectors_.push_back({index, relation::equal, value});
    if (!equality_only && has_missing) selectors_.push_back({index, relation::is_missing, 0});
    if (!equality_only && !column.is_ordered() && column.code_count() > 2)
      add_unequal_selectors(index);
    column.end_selector = static_cast<selector_id>(size());
  }

  void add_id_selectors(std::size_t id_column_index) {
    selector_column& column = id_columns_[id_column_index];
    const auto index = static_cast<std::uint32_t>(columns_.size() + id_column_index);
    column.first_selector = static_cast<selector_id>(size());
    for (code value = 0; value < column.ids.size(); ++value)
      selectors_.push_back({index, relation::equal, value});
    column.end_selector = static_cast<selector_id>(size());
  }

  void add_unequal_selectors(std::uint32_t index) {
    const std::span<const code> codes = columns_[index].codes();
    std::vector<double> counts(columns_[index].code_count());
    double total = 0;
    if (counts.size() > max_unequal_count)
      for (std::size_t row = 0; row < codes.size(); ++row) {
        const double count = data_->counts().empty() ? 1 : data_->counts()[row];
        if (codes[row] != missing_code) counts[codes[row]] += count;
        total += count;
      }
    for (code value = 0; value < counts.size(); ++value)
      if (counts[value] * max_unequal_count >= total)
        selectors_.push_back({index, relation::unequal, value});
  }

  const dataset* data_;
  std::vector<selector_column> columns_;
  std::vector<selector_column> id_columns_;
  std::vector<selector> selectors_;
  std::size_t combinable_count_ = 0;
};

}  // namespace conceptlearn::detail
