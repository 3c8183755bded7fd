// A dataset as its distinct rows and their counts, in an order that depends only on their contents.
// A frequency table and its expansion look the same in this form.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn::detail {

inline std::uint64_t get_observation_count(const dataset& data, std::size_t row) {
  return data.counts().empty() ? 1 : static_cast<std::uint64_t>(data.counts()[row]);
}

inline bool has_missing_cell(const series& column, std::size_t row) {
  return column.attribute().is_numeric() ? std::isnan(column.numbers()[row])
                                         : column.stored_codes()[row] == missing_code;
}

/// Equal for equal cells of one column.
inline std::uint64_t get_cell_key(const series& column, std::size_t row) {
  if (has_missing_cell(column, row)) return ~std::uint64_t{0};
  return column.attribute().is_numeric() ? to_sort_key(column.numbers()[row])
                                         : column.stored_codes()[row];
}

/// Calls `visit(run)` for each run of equal keys.
void for_each_run(std::span<keyed_index> items, std::invocable<std::span<keyed_index>> auto visit) {
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && items[end].key == items[first].key) ++end;
    visit(items.subspan(first, end - first));
  }
}

class distinct_row_table {
 public:
  struct entry {
    std::span<const keyed_index> copies;  ///< Their keys are the hash of the whole row.
    std::uint64_t count;                  ///< Of observations.
    code stratum;                         ///< The class; 0 in a regression.
    bool has_variant;  ///< Whether the same cells occur with another target or weight.

    [[nodiscard]] std::uint32_t get_row() const { return copies.front().index; }
  };

  /// Leaves out the rows whose count is 0.
  [[gnu::cold]] explicit distinct_row_table(const dataset& data)
      : stratum_counts_(data.is_regression() ? 1 : data.schema().classes().size()) {
    rows_.reserve(data.size());
    for (std::uint32_t row = 0; row < data.size(); ++row)
      if (get_observation_count(data, row) > 0) rows_.push_back({1, row});
    for (const std::size_t index : data.schema().by_name())
      for (keyed_index& row : rows_)
        row.key = combine_hash(row.key, get_cell_key(data.column(index), row.index));
    sort_by_key(rows_);
    for_each_run(rows_, [&](std::span<keyed_index> run) { add_equal_cell_rows(data, run); });
  }
  distinct_row_table(const distinct_row_table&) = delete;
  distinct_row_table& operator=(const distinct_row_table&) = delete;

  [[nodiscard]] std::span<const entry> entries() const { return entries_; }
  [[nodiscard]] std::span<const std::uint64_t> stratum_counts() const { return stratum_counts_; }

 private:
  void add_equal_cell_rows(const dataset& data, std::span<keyed_index> rows) {
    for (auto& [key, row] : rows) {
      key = combine_hash(
          key, data.is_regression() ? to_sort_key(data.targets()[row]) : data.labels()[row]);
      if (!data.weights().empty()) key = combine_hash(key, to_sort_key(data.weights()[row]));
    }
    if (rows.size() > 1) sort_by_key(rows);
    for_each_run(rows, [&](std::span<keyed_index> copies) {
      std::uint64_t count = 0;
      for (const keyed_index& copy : copies) count += get_observation_count(data, copy.index);
      const code stratum = data.is_regression() ? 0 : data.labels()[copies.front().index];
      stratum_counts_[stratum] += count;
      entries_.push_back({copies, count, stratum, copies.size() < rows.size()});
    });
  }

  std::vector<keyed_index> rows_;
  std::vector<entry> entries_;
  std::vector<std::uint64_t> stratum_counts_;
};

}  // namespace conceptlearn::detail
