// The evidence, in a file's first block, on whether its lines are a table, baskets or pairs.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/baskets/basket_records.hpp>
#include <conceptlearn/io/baskets/pair_columns.hpp>
#include <conceptlearn/io/table_options.hpp>
#include <conceptlearn/io/text/streams.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

class record_sample {
 public:
  [[gnu::cold]] record_sample(std::string_view text, const table_options& options) {
    try {
      text_stream in(text);
      text_source source(in, options.skip_rows);
      separator_ = find_basket_separator(source, options.separator);
      for_each_record(source, separator_,
                      [this](record_fields fields, std::size_t /*line*/) { add_record(fields); });
    } catch (const input_error&) {  // NOLINT(bugprone-empty-catch)
      // The sample may end inside a record. A real error recurs in reading.
    }
  }

  /// Lists of items of varying length, the first of them like the rest.
  [[nodiscard]] bool is_baskets() const {
    return separator_ != ' ' && is_ragged() && has_item_lists() && !has_header();
  }

  /// Lists of items, but all of one length, or below a header, or split only by spaces.
  [[nodiscard]] bool may_be_baskets() const {
    return has_item_lists() && (!has_header() || (count_widths() > 2 && is_ragged()));
  }

  /// A column of baskets that repeat, and one of items.
  [[nodiscard]] bool may_be_pairs() const {
    if (rows_.size() < 3 || separator_ == ' ') return false;
    const bool has_two_columns = first_row_.size() == 2 && !is_ragged();
    const auto basket_column = find_basket_column(first_row_);
    const auto item_column = find_item_column(first_row_);
    if (!has_two_columns && (!basket_column || !item_column)) return false;
    const std::size_t basket = basket_column.value_or(item_column == 0U ? 1 : 0);
    const std::size_t item = has_two_columns ? 1 - basket : item_column.value_or(0);
    const std::size_t pair_count = count_distinct(basket, item);
    // In a table of one attribute and a class, the same rows recur.
    return count_distinct(basket, basket) < pair_count && 2 * pair_count > rows_.size() + 1;
  }

 private:
  /// A table may have this share of malformed rows, and baskets this share with a repeated item.
  static constexpr double max_irregular_share = 0.2;

  [[nodiscard]] bool is_common(std::size_t row_count) const {
    return static_cast<double>(row_count) > max_irregular_share * static_cast<double>(rows_.size());
  }

  void add_record(record_fields all_fields) {
    const record_fields fields = all_fields.first(measure_used_width(all_fields));
    const std::size_t row = rows_.size();
    if (row == 0) field_count_ = all_fields.size();
    has_equal_field_counts_ &= all_fields.size() == field_count_;
    bool has_repeat = false;
    for (std::size_t column = 0; column < fields.size(); ++column) {
      if (row == 0) first_row_.emplace_back(fields[column]);
      has_gap_ |= fields[column].empty();
      const std::uint32_t value = values_.insert(fields[column]);
      rows_.items.push_back(value);
      if (value == occurrences_.size()) {
        occurrences_.push_back({row, column});
        continue;
      }
      has_repeat |= occurrences_[value].row == row;
      has_moving_value_ |= occurrences_[value].column != column;
      is_first_row_recurring_ |= row > 0 && is_in_first_row(value);
      occurrences_[value] = {row, column};
    }
    rows_.end_list();
    repeating_row_count_ += has_repeat ? 1 : 0;
    row_counts_by_width_.resize(std::max(row_counts_by_width_.size(), fields.size() + 1));
    ++row_counts_by_width_[fields.size()];
  }

  [[nodiscard]] bool is_in_first_row(std::uint32_t value) const {
    return std::find(rows_[0].begin(), rows_[0].end(), value) != rows_[0].end();
  }

  /// No cell is blank, a row seldom repeats a value, and a value is not bound to a column.
  [[nodiscard]] bool has_item_lists() const {
    return rows_.size() > 1 && !has_gap_ && !is_common(repeating_row_count_) &&
           (has_moving_value_ || (!has_equal_field_counts_ && is_ragged()));
  }

  [[nodiscard]] bool is_ragged() const {
    return is_common(rows_.size() -
                     *std::max_element(row_counts_by_width_.begin(), row_counts_by_width_.end()));
  }

  /// No value of a header recurs, and among rows of many widths none is wider.
  [[nodiscard]] bool has_header() const {
    const bool has_wider_row = row_counts_by_width_.size() > first_row_.size() + 1;
    return !is_first_row_recurring_ && (!has_wider_row || count_widths() <= 3);
  }

  [[nodiscard]] std::size_t count_widths() const {
    std::size_t count = 0;
    for (const std::size_t row_count : row_counts_by_width_) count += row_count > 0 ? 1 : 0;
    return count;
  }

  /// Of the pairs of values in two columns.
  [[nodiscard]] std::size_t count_distinct(std::size_t a, std::size_t b) const {
    text_dictionary pairs;
    for (std::size_t row = 0; row < rows_.size(); ++row)
      if (rows_[row].size() > std::max(a, b))
        pairs.insert(format_text("{} {}", rows_[row][a], rows_[row][b]));
    return pairs.size();
  }

  struct position {
    std::size_t row;
    std::size_t column;
  };

  char separator_ = ',';
  text_dictionary values_;
  index_lists rows_;                   ///< Of values, without the trailing blanks.
  std::vector<position> occurrences_;  ///< By value, its last.
  std::vector<std::string> first_row_;
  std::vector<std::size_t> row_counts_by_width_{0};
  std::size_t field_count_ = 0;
  std::size_t repeating_row_count_ = 0;
  bool has_equal_field_counts_ = true;
  bool has_gap_ = false;
  bool has_moving_value_ = false;
  bool is_first_row_recurring_ = false;
};

}  // namespace conceptlearn::detail
