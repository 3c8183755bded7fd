// Counts over a column's cells.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/data/inference/continuous_target.hpp>
#include <conceptlearn/data/series.hpp>

namespace conceptlearn::detail {

[[gnu::noinline]] inline std::size_t count_missing(const series& column) {
  std::size_t count = 0;
  for (const code value : column.stored_codes().words()) count += value == missing_code ? 1U : 0U;
  for (const std::uint8_t byte : column.stored_codes().bytes()) count += byte == 0 ? 1U : 0U;
  for (const double number : column.numbers()) count += std::isnan(number) ? 1U : 0U;
  return count;
}

inline notice make_no_values_notice(const std::string& column) {
  return make_notice(diagnostic_code::all_missing_column, {.column = column},
                     "column '{}' has no values", column);
}

/// The row count of each value of a nominal column.
[[gnu::noinline]] inline std::vector<std::size_t> count_values(const series& column) {
  std::vector<std::size_t> counts(column.attribute().values().size());
  const code_vector& codes = column.stored_codes();
  for (std::size_t row = 0; row < codes.size(); ++row)
    if (codes[row] != missing_code) ++counts[codes[row]];
  return counts;
}

/// Without NaN, in order of first occurrence, and at most `max_count`.
[[gnu::noinline]] inline std::vector<double> collect_distinct_numbers(
    std::span<const double> numbers, std::size_t max_count = SIZE_MAX) {
  const auto compute_hash = [](double number) {
    const std::uint64_t key = to_sort_key(number);
    return combine_hash(key >> 32U, key);
  };
  std::vector<double> distinct;
  hash_table table;
  for (const double number : numbers) {
    const auto is_equal = [&](std::uint32_t index) { return distinct[index] == number; };
    if (std::isnan(number) || table.find(compute_hash(number), is_equal) != hash_table::not_found)
      continue;
    distinct.push_back(number);
    if (distinct.size() == max_count) break;
    table.insert(compute_hash(number),
                 [&](std::uint32_t index) { return compute_hash(distinct[index]); });
  }
  return distinct;
}

/// As `collect_distinct_numbers`, in ascending order.
[[gnu::cold]] inline std::vector<double> sort_distinct_numbers(std::span<const double> numbers,
                                                               std::size_t max_count = SIZE_MAX) {
  std::vector<double> distinct = collect_distinct_numbers(numbers, max_count);
  detail::stable_sort(distinct);
  return distinct;
}

[[gnu::noinline]] inline std::size_t count_distinct_numbers(std::span<const double> numbers) {
  std::size_t ascending_count = 1;
  while (ascending_count < numbers.size() &&
         numbers[ascending_count - 1] < numbers[ascending_count])
    ++ascending_count;
  return ascending_count > 1 && ascending_count == numbers.size()
             ? ascending_count
             : collect_distinct_numbers(numbers).size();
}

}  // namespace conceptlearn::detail
