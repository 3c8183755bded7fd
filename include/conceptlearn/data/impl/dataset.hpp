#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn {
namespace detail {

/// The kinds of cell in one column of `dataset::cell_rows`.
struct cell_kinds {
  bool has_text = false;  ///< Other than ISO times.
  bool has_number = false;
  bool has_fraction = false;
  temporal_kind temporal = temporal_kind::none;

  [[gnu::cold]] cell_kinds(const dataset::cell_rows& rows, std::size_t column) {
    for (const std::vector<cell>& row : rows) {
      if (column >= row.size() || row[column].is_missing()) continue;
      const cell& value = row[column];
      const auto time = value.is_text() ? parse_iso_time(value.text()) : std::nullopt;
      if (time || value.temporal() != temporal_kind::none) {
        temporal = std::max(temporal, time ? time->kind : value.temporal());
      } else if (value.is_text()) {
        has_text = true;
      } else {
        has_number = true;
        has_fraction = has_fraction || std::fmod(value.number().value_or(0), 1) != 0;
      }
    }
  }

  [[nodiscard]] bool is_nominal() const {
    return has_text || (has_number && temporal != temporal_kind::none);
  }
};

}  // namespace detail

CONCEPTLEARN_INLINE dataset::dataset(parts contents) : parts_(std::move(contents)) {
  if (parts_.labels) parts_.labels->widen_codes();  // `labels()` is then a plain span.
  std::vector<attribute> attributes;
  attributes.reserve(parts_.columns.size());
  for (const series& column : parts_.columns) attributes.push_back(column.attribute());
  schema_ = conceptlearn::schema(
      std::move(attributes),
      parts_.labels ? std::optional(parts_.labels->attribute()) : std::nullopt);
  check_rows();
}

CONCEPTLEARN_INLINE dataset::dataset(const std::vector<std::string>& names, const cell_rows& rows,
                                     task requested)
    : dataset(infer_schema(names, rows, requested), rows) {
  if (requested == task::automatic && !is_regression() &&
      !detail::cell_kinds(rows, names.size() - 1).is_nominal())
    detail::validate_integer_classes(target_column());
}

CONCEPTLEARN_INLINE dataset::dataset(const conceptlearn::schema& declared, const cell_rows& rows)
    : dataset(transpose_rows(declared, rows)) {}

CONCEPTLEARN_INLINE void dataset::set_weights(std::vector<double> weights) {
  check_weights(weights);
  parts_.weights = std::move(weights);
}

CONCEPTLEARN_INLINE void dataset::set_counts(std::vector<double> counts) {
  check_counts(counts);
  parts_.counts = std::move(counts);
}

[[gnu::cold]] CONCEPTLEARN_INLINE dataset dataset::expand_counts() const {
  constexpr double max_cell_count = 5e8;  // At most 4 GB.
  if (parts_.counts.empty()) return *this;
  double row_count = 0;
  for (const double count : parts_.counts) row_count += count;
  if (row_count * static_cast<double>(schema_.size() + 1) > max_cell_count)
    throw limit_error(diagnostic_code::limit_exceeded,
                      "`counts` stand for {} rows of {}, but at most {} cells can be expanded",
                      row_count, detail::format_count(schema_.size() + 1, "column"),
                      max_cell_count);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < size(); ++row)
    rows.insert(rows.end(), static_cast<std::size_t>(parts_.counts[row]), row);
  dataset expanded = select(rows);
  expanded.set_counts({});
  return expanded;
}

[[gnu::cold]] CONCEPTLEARN_INLINE void dataset::remove_column(std::string_view name) {
  parts_.columns.erase(parts_.columns.begin() +
                       static_cast<std::ptrdiff_t>(schema_.index_of(name)));
  *this = dataset(std::move(parts_));
}

CONCEPTLEARN_INLINE instance dataset::operator[](std::size_t row) const {
  std::vector<instance::entry> entries;
  entries.reserve(parts_.columns.size());
  for (const series& column : parts_.columns) entries.push_back({column.name(), column[row]});
  return instance(std::move(entries));
}

CONCEPTLEARN_INLINE dataset dataset::select(std::span<const std::size_t> rows) const {
  parts selected;
  for (const series& column : parts_.columns) selected.columns.push_back(column.select(rows));
  if (parts_.labels) selected.labels = parts_.labels->select(rows);
  if (!parts_.weights.empty())
    for (const std::size_t row : rows) selected.weights.push_back(parts_.weights.at(row));
  if (!parts_.counts.empty())
    for (const std::size_t row : rows) selected.counts.push_back(parts_.counts.at(row));
  return dataset(std::move(selected));
}

[[gnu::cold]] CONCEPTLEARN_INLINE schema dataset::infer_schema(
    const std::vector<std::string>& names, const cell_rows& rows, task requested) {
  if (names.empty())
    throw input_error(diagnostic_code::empty_table, "a table needs at least a class column");
  std::vector<attribute> attributes;
  for (std::size_t j = 0; j + 1 < names.size(); ++j) {
    const detail::cell_kinds kinds(rows, j);
    attributes.push_back(kinds.is_nominal() ? attribute::nominal(names[j])
                                            : attribute::numeric(names[j], kinds.temporal));
  }
  const detail::cell_kinds target(rows, names.size() - 1);
  const bool is_numeric = requested == task::automatic ? target.has_fraction && !target.is_nominal()
                                                       : requested == task::regression;
  return conceptlearn::schema(std::move(attributes), is_numeric ? attribute::numeric(names.back())
                                                                : attribute::nominal(names.back()));
}

CONCEPTLEARN_INLINE dataset::parts dataset::transpose_rows(const conceptlearn::schema& declared,
                                                           const cell_rows& rows) {
  const std::size_t column_count = declared.size() + (declared.has_target() ? 1 : 0);
  for (std::size_t i = 0; i < rows.size(); ++i)
    if (rows[i].size() != column_count)
      throw input_error(diagnostic_code::size_mismatch, "row {} has {}, not {}", i + 1,
                        detail::format_count(rows[i].size(), "cell"), column_count);
  parts result;
  std::vector<cell> cells(rows.size());
  for (std::size_t j = 0; j < column_count; ++j) {
    for (std::size_t i = 0; i < rows.size(); ++i) cells[i] = rows[i][j];
    if (j < declared.size()) {
      result.columns.emplace_back(declared[j], cells);
    } else {
      result.labels = series(declared.target(), cells);
    }
  }
  return result;
}

CONCEPTLEARN_INLINE void dataset::check_rows() const {
  for (const series& column : parts_.columns)
    if (column.size() != size())
      throw input_error(diagnostic_code::size_mismatch, {.column = column.name()},
                        "column '{}' has {}, not {}", column.name(),
                        detail::format_count(column.size(), "row"), size());
  if (parts_.labels) {
    const std::span<const code> codes = labels();
    if (const auto found = std::find(codes.begin(), codes.end(), missing_code);
        found != codes.end())
      throw input_error(diagnostic_code::invalid_target, {.column = parts_.labels->name()},
                        "row {} has no class", found - codes.begin() + 1);
  }
  for (std::size_t row = 0; row < targets().size(); ++row)
    if (!std::isfinite(targets()[row]))
      throw input_error(diagnostic_code::invalid_target, {.column = parts_.labels->name()},
                        "row {} has no finite number as its target", row + 1);
  check_weights(parts_.weights);
  check_counts(parts_.counts);
}

CONCEPTLEARN_INLINE void dataset::check_counts(std::span<const double> counts) const {
  constexpr double max_count = 1e15;  // Sums of whole numbers are exact up to 2^53.
  if (!counts.empty() && counts.size() != size())
    throw input_error(diagnostic_code::size_mismatch, "there are {} for {}",
                      detail::format_count(counts.size(), "count"),
                      detail::format_count(size(), "row"));
  for (std::size_t row = 0; row < counts.size(); ++row)
    if (counts[row] < 0 || counts[row] > max_count || counts[row] != std::floor(counts[row]))
      throw input_error(diagnostic_code::invalid_weight,
                        "row {} has the count {}; a count must be a whole number in [0, {}]",
                        row + 1, counts[row], max_count);
}

CONCEPTLEARN_INLINE void dataset::check_weights(std::span<const double> weights) const {
  if (!weights.empty() && weights.size() != size())
    throw input_error(diagnostic_code::size_mismatch, "there are {} for {}",
                      detail::format_count(weights.size(), "weight"),
                      detail::format_count(size(), "row"));
  for (std::size_t row = 0; row < weights.size(); ++row)
    if (!std::isfinite(weights[row]) || weights[row] < 0)
      throw input_error(diagnostic_code::invalid_weight,
                        "row {} has the weight {}; a weight must be a number, 0 or more", row + 1,
                        weights[row]);
}

[[gnu::cold]] CONCEPTLEARN_INLINE code detail::find_example_class(const dataset& data,
                                                                  std::string_view positive,
                                                                  std::string_view algorithm) {
  require_classes(data.schema(), algorithm);
  for (std::size_t row = 0; row < data.counts().size(); ++row)
    if (data.counts()[row] == 0)
      throw input_error(
          diagnostic_code::invalid_weight,
          "{} takes every row as an example, but row {} has the count 0; leave it out", algorithm,
          row + 1);
  return data.schema().target().code_of(positive);
}

}  // namespace conceptlearn
