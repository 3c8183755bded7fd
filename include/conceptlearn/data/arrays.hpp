// The user's own arrays as a table: columns in separate ranges, or a matrix.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/data/structs/member_series.hpp>

namespace conceptlearn {

/// A range whose elements a struct's member could be: numbers, text, enums, `std::chrono` times,
/// or optionals of those.
template <class Range>
concept column_range =
    std::ranges::forward_range<const Range> &&
    detail::member_value<detail::remove_optional_t<std::ranges::range_value_t<Range>>>;

/// A contiguous range of `T` that is not a temporary container, so a view of it may be kept.
template <class Range, class T>
concept borrowed_array =
    std::ranges::contiguous_range<Range> && std::ranges::borrowed_range<Range> &&
    std::same_as<std::ranges::range_value_t<Range>, T>;

/// Row-major has each row's numbers together, as in C; column-major each column's, as in Eigen.
enum class matrix_layout : std::uint8_t { row_major, column_major };

namespace detail {

/// A range's element as its value type, which turns the proxies of `std::vector<bool>` into bools.
template <class Range>
struct get_element {
  const auto& operator()(const std::ranges::range_value_t<Range>& value) const { return value; }
};

std::vector<series> split_matrix(std::span<const double> numbers,
                                 const std::vector<std::string>& names, matrix_layout layout);
std::vector<series> split_matrix(std::span<const float> numbers,
                                 const std::vector<std::string>& names, matrix_layout layout);

}  // namespace detail

/// A numeric column that refers to `numbers`, which must outlive every dataset that holds it. NaN
/// is a missing cell.
template <borrowed_array<double> Range>
series view_column(std::string name, Range&& numbers) {
  return series::view(attribute::numeric(std::move(name)), std::forward<Range>(numbers));
}

/// A column that holds a copy of `cells`, with the type that a struct's member would have.
template <column_range Range>
series copy_column(const std::string& name, const Range& cells) {
  return detail::make_series(name, cells, detail::get_element<Range>{});
}

/// A numeric column for each of `names`. A column-major matrix of `double` is not copied, and must
/// outlive every dataset that holds its columns.
template <class Range>
  requires borrowed_array<Range, double> || borrowed_array<Range, float>
std::vector<series> view_matrix(Range&& numbers, const std::vector<std::string>& names,
                                matrix_layout layout) {
  return detail::split_matrix(
      std::span<const std::ranges::range_value_t<Range>>(std::forward<Range>(numbers)), names,
      layout);
}

/// Rows to predict on.
inline dataset make_dataset(std::vector<series> features) {
  return dataset(dataset::parts{.columns = std::move(features)});
}

/// Rows to learn from. By default floating-point `targets` are numbers, and all others classes.
template <column_range Range>
dataset make_dataset(std::vector<series> features, const std::string& target_name,
                     const Range& targets, task requested = task::automatic) {
  dataset::parts parts;
  parts.labels =
      detail::make_target_series(target_name, targets, detail::get_element<Range>{}, requested);
  parts.columns.swap(features);
  return dataset(std::move(parts));
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/arrays.hpp>
#endif
