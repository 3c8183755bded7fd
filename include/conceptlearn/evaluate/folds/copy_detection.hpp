// Tells rows that were copied (by a join, a repeated export or oversampling) from rows that are
// equal by chance. A copy in the training rows gives a test row's answer away. A row that recurs by
// chance will recur in new data too, so keeping it out of training would be pessimistic.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/evaluate/folds/distinct_rows.hpp>

namespace conceptlearn::detail {

/// A row that is expected this often is a common case, whatever its count.
inline constexpr double max_rare_row_expectation = 5;
/// So is one that makes up more than this share of the table.
inline constexpr double max_rare_row_share = 0.1;
/// Rare rows count as copied if they recur this many times as often as expected. The margin allows
/// for correlated columns.
inline constexpr double min_copy_excess = 2;

/// The count that each distinct row would have if the columns were independent within a class.
[[gnu::cold]] inline std::vector<double> compute_expected_counts(const dataset& data,
                                                                 const distinct_row_table& table) {
  const auto rows = table.entries();
  const auto get_stratum_count = [&](std::size_t index) {
    return static_cast<double>(table.stratum_counts()[rows[index].stratum]);
  };
  std::vector<double> expected(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) expected[i] = get_stratum_count(i);

  std::vector<keyed_index> cells(rows.size());
  const auto multiply_by_frequencies = [&](function_ref<std::uint64_t(std::size_t)> get_key) {
    for (std::uint32_t i = 0; i < rows.size(); ++i)
      cells[i] = {combine_hash(combine_hash(0, get_key(rows[i].get_row())), rows[i].stratum), i};
    sort_by_key(cells);
    for_each_run(cells, [&](std::span<keyed_index> run) {
      std::uint64_t count = 0;
      for (const keyed_index& item : run) count += rows[item.index].count;
      const double frequency = static_cast<double>(count) / get_stratum_count(run.front().index);
      for (const keyed_index& item : run) expected[item.index] *= frequency;
    });
  };
  for (const std::size_t index : data.schema().by_name())
    multiply_by_frequencies([&](std::size_t row) { return get_cell_key(data.column(index), row); });
  if (data.is_regression())
    multiply_by_frequencies([&](std::size_t row) { return to_sort_key(data.targets()[row]); });
  return expected;
}

/// How often the whole table is repeated: the greatest common divisor of its rows' counts.
inline std::uint64_t find_repetition_count(const distinct_row_table& table) {
  constexpr std::size_t min_row_count = 30;  // Chance makes so many counts even once in 2^30.
  if (table.entries().size() < min_row_count) return 1;
  std::uint64_t divisor = 0;
  for (const distinct_row_table::entry& row : table.entries())
    divisor = std::gcd(divisor, row.count);
  return divisor;
}

/// The indices of the distinct rows whose copies chance does not explain.
[[gnu::cold]] inline bitset find_copied_rows(const dataset& data, const distinct_row_table& table) {
  const auto rows = table.entries();
  std::uint64_t total_count = 0;
  for (const std::uint64_t count : table.stratum_counts()) total_count += count;
  bitset copied(rows.size());
  if (total_count == rows.size()) return copied;

  const std::vector<double> expected = compute_expected_counts(data, table);
  double observed_copies = 0;
  double expected_copies = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto count = static_cast<double>(rows[i].count);
    // Cells that occur with two targets are known to recur by chance.
    if (rows[i].has_variant || expected[i] >= max_rare_row_expectation ||
        count > max_rare_row_share * static_cast<double>(total_count))
      continue;
    observed_copies += count - 1;
    expected_copies += expected[i];
    if (count - 1 > expected[i]) copied.insert(i);
  }
  if (observed_copies <= min_copy_excess * expected_copies) copied = bitset(rows.size());

  // In a repeated table, a row with the least count is one observation, however common its cells.
  const std::uint64_t repetition_count = find_repetition_count(table);
  for (std::size_t i = 0; i < rows.size() && repetition_count > 1; ++i)
    if (rows[i].count == repetition_count) copied.insert(i);
  return copied;
}

}  // namespace conceptlearn::detail
