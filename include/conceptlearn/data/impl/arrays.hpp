#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/data/arrays.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline std::size_t count_matrix_rows(std::size_t size, std::size_t column_count) {
  if (column_count == 0 || size % column_count != 0)
    throw input_error(diagnostic_code::size_mismatch,
                      "a matrix of {} numbers cannot have the {} columns of `names`", size,
                      column_count);
  return size / column_count;
}

template <class T>
std::vector<series> copy_matrix(std::span<const T> numbers, const std::vector<std::string>& names,
                                matrix_layout layout) {
  constexpr std::size_t block_size = 256;  // A block of rows stays in the cache for all columns.
  const std::size_t row_count = count_matrix_rows(numbers.size(), names.size());
  const bool is_row_major = layout == matrix_layout::row_major;
  const std::size_t row_stride = is_row_major ? names.size() : 1;
  const std::size_t column_stride = is_row_major ? 1 : row_count;
  std::vector<std::vector<double>> columns(names.size());
  for (std::vector<double>& column : columns) column.resize(row_count);
  for (std::size_t first = 0; first < row_count; first += block_size)
    for (std::size_t j = 0; j < names.size(); ++j)
      for (std::size_t row = first; row < std::min(first + block_size, row_count); ++row)
        columns[j][row] = to_double(numbers[(row * row_stride) + (j * column_stride)]);

  std::vector<series> result;
  result.reserve(names.size());
  for (std::size_t j = 0; j < names.size(); ++j)
    result.push_back(series::numeric(names[j], std::move(columns[j])));
  return result;
}

CONCEPTLEARN_INLINE std::vector<series> split_matrix(std::span<const double> numbers,
                                                     const std::vector<std::string>& names,
                                                     matrix_layout layout) {
  if (layout == matrix_layout::row_major) return copy_matrix(numbers, names, layout);
  const std::size_t row_count = count_matrix_rows(numbers.size(), names.size());
  std::vector<series> result;
  result.reserve(names.size());
  for (std::size_t j = 0; j < names.size(); ++j)
    result.push_back(view_column(names[j], numbers.subspan(j * row_count, row_count)));
  return result;
}

CONCEPTLEARN_INLINE std::vector<series> split_matrix(std::span<const float> numbers,
                                                     const std::vector<std::string>& names,
                                                     matrix_layout layout) {
  return copy_matrix(numbers, names, layout);
}

}  // namespace conceptlearn::detail
