#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>

#include <conceptlearn/hypothesis/hypothesis_space.hpp>

namespace conceptlearn {
namespace detail {

/// What a column's values are multiples of: a day, 1, or 0 if they are not whole.
inline double find_value_step(const attribute& column, std::span<const double> values) {
  const double step = column.temporal() == temporal_kind::date ? seconds_per_day : 1;
  const auto is_multiple = [&](double value) { return std::fmod(value, step) == 0; };
  return std::all_of(values.begin(), values.end(), is_multiple) ? step : 0;
}

/// A number for a query in one of the segments of a dense `range_domain`: a multiple of `step`, or
/// a short decimal if that is 0. NaN if there is none.
inline double choose_query_number(std::span<const double> values, std::size_t segment,
                                  double step) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const std::size_t index = segment / 2;
  if (values.empty()) return none;
  if (segment % 2 == 1) return values[index];
  const double margin = 2 * std::max(step, 1.0);
  const double low = index > 0 ? values[index - 1] : values.front() - margin;
  const double high = index < values.size() ? values[index] : values.back() + margin;
  const double middle = std::midpoint(low, high);
  const auto is_inside = [&](double number) { return low < number && number < high; };
  if (step > 0) {
    const double multiple = step * std::floor(middle / step);
    return is_inside(multiple) ? multiple : none;
  }
  constexpr double max_scale = 1e22;  // The largest power of ten that is exact.
  for (double scale = 1; scale <= max_scale; scale *= 10)  // NOLINT(*FloatLoopCounter,cert-flp30-c)
    if (const double rounded = std::round(middle * scale) / scale; is_inside(rounded))
      return rounded;
  return is_inside(middle) ? middle : none;
}

}  // namespace detail

CONCEPTLEARN_INLINE hypothesis_space<dynamic_hypothesis>::hypothesis_space(const dataset& data)
    : schema_(data.schema()) {
  for (const series& column : data.columns())
    axes_.emplace_back(std::vector(column.numbers().begin(), column.numbers().end()), true);
}

CONCEPTLEARN_INLINE std::vector<detail::constraint_tree>
hypothesis_space<dynamic_hypothesis>::make_trees() const {
  std::vector<detail::constraint_tree> trees;
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    if (schema_[i].is_numeric()) {
      const double step = detail::find_value_step(schema_[i], axes_[i].values());
      axes_[i].append_trees(trees, [&](std::size_t segment) {
        return !std::isnan(detail::choose_query_number(axes_[i].values(), segment, step));
      });
      continue;
    }
    detail::constraint_tree& tree = trees.emplace_back();
    while (tree.size() <= schema_[i].values().size())
      tree.add_query_node(tree.add_child(detail::constraint_tree::root));
  }
  return trees;
}

CONCEPTLEARN_INLINE detail::encoded_instance hypothesis_space<dynamic_hypothesis>::encode(
    const instance& row) const {
  detail::encoded_instance result;
  bool omits_column = false;
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    const cell value = row.at(schema_[i].name(), i);
    omits_column = omits_column || (value.is_missing() && !row.contains(schema_[i].name()));
    if (schema_[i].is_numeric()) {
      axes_[i].encode(detail::to_number(value, schema_[i]), result);
      continue;
    }
    const std::optional<code> index = schema_[i].find(value.text());
    result.nodes.push_back(index ? *index + 1 : detail::constraint_tree::root);
    result.in_domain = result.in_domain && (index || value.is_missing());
  }
  if (omits_column) detail::check_column_names(row, schema_);
  return result;
}

CONCEPTLEARN_INLINE bool hypothesis_space<dynamic_hypothesis>::extend_domains(const instance& row) {
  bool is_extended = false;
  for (std::size_t i = 0; i < schema_.size(); ++i)
    if (schema_[i].is_numeric() &&
        axes_[i].insert(detail::to_number(row.at(schema_[i].name(), i), schema_[i])))
      is_extended = true;
  return is_extended;
}

CONCEPTLEARN_INLINE dynamic_hypothesis
hypothesis_space<dynamic_hypothesis>::decode(const std::optional<detail::node_row>& row) const {
  if (!row) return dynamic_hypothesis::most_specific(schema_);
  std::vector<condition> conditions;
  conditions.reserve(schema_.size());
  auto next = row->begin();
  for (std::size_t i = 0; i < schema_.size(); ++i) {
    const attribute& column = schema_[i];
    if (column.is_numeric()) {
      conditions.push_back({column.name(), axes_[i].decode_constraint(next), column.temporal()});
      continue;
    }
    const auto node = *next++;
    conditions.push_back({column.name(), node == detail::constraint_tree::root
                                             ? exact<cell>::any()
                                             : exact<cell>::only(column.values()[node - 1])});
  }
  return dynamic_hypothesis(std::move(conditions));
}

CONCEPTLEARN_INLINE instance
hypothesis_space<dynamic_hypothesis>::decode_query(const detail::node_row& row) const {
  std::vector<instance::entry> entries(schema_.size());
  for (std::size_t i = 0, tree = 0; i < schema_.size(); ++i) {
    const attribute& column = schema_[i];
    const auto node = row[tree];
    entries[i].name = column.name();
    if (column.is_numeric()) {
      const double step = detail::find_value_step(column, axes_[i].values());
      entries[i].value =
          time_value{detail::choose_query_number(axes_[i].values(), node, step), column.temporal()};
    } else if (node != detail::constraint_tree::root) {
      entries[i].value = column.values()[node - 1];
    }
    tree += column.is_numeric() ? 2U : 1U;
  }
  return instance(std::move(entries));
}

}  // namespace conceptlearn
