// A rule while it is learned, and its conversions from and to a model's rule.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>
#include <conceptlearn/rules/compact/search/penalties.hpp>
#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn::detail {

struct candidate_rule {
  conjunction body{};  ///< Empty for an initial rule.
  bitset cover{};
  code label = 0;
  /// The initial model's rule that this is. Its conditions are never changed.
  const rule* initial = nullptr;

  [[nodiscard]] bool is_empty() const { return body.empty() && initial == nullptr; }
  [[nodiscard]] bool is_fixed() const {
    return initial != nullptr && initial->fixed != fixed_parts::none;
  }
  [[nodiscard]] std::size_t count_conditions() const {
    return initial == nullptr ? body.size() : conceptlearn::count_conditions(initial->body);
  }

  [[nodiscard]] float compute_penalty(const penalty_table& penalties) const {
    if (initial == nullptr) return penalties.compute_penalty(body);
    return is_fixed()
               ? 0
               : penalties.get_initial_condition_penalty() * static_cast<float>(count_conditions());
  }
};

[[gnu::cold]] inline candidate_rule make_initial_rule(const binned_table& table,
                                                      const rule& initial, code label) {
  candidate_rule result{.cover = table.all_rows(), .label = label, .initial = &initial};
  for (const condition& test : initial.body.conditions()) {
    const series& cells = table.data().column(test.attribute);
    for (const std::size_t row : bitset(result.cover))
      if (!test.covers(cells[table.rows().source_rows[row]])) result.cover.erase(row);
  }
  return result;
}

/// The whole number that is the only value of `column` in the rule's rows, or NaN.
inline double find_only_integer(const binned_table& table, const candidate_rule& source,
                                std::size_t column) {
  constexpr std::size_t min_copies =
      5;  // Fewer may be all that a continuous column has in the range.
  const double first = table.get_number(column, *source.cover.begin());
  for (const std::size_t row : source.cover)
    if (table.get_number(column, row) != first) return std::nan("");
  return first == std::round(first) && table.count_support(source.cover) >= min_copies
             ? first
             : std::nan("");
}

inline condition make_condition(const binned_table& table, std::span<const literal> test) {
  const binned_column& column = table.columns()[test.front().column];
  const attribute& source = column.cells->attribute();
  if (test.front().bin == missing_bin)
    return column.is_numeric ? condition{source.name(), number_range::only_missing()}
                             : condition{source.name(), text_set::only_missing()};
  if (column.is_numeric)
    return {source.name(), test.front().is_negated ? number_range::above(test.front().threshold)
                                                   : number_range::at_most(test.front().threshold)};
  std::vector<std::string> values;
  for (const literal& value : test) values.push_back(source.values()[column.values[value.bin - 1]]);
  return {source.name(), test.front().is_negated ? text_set::all_but(std::move(values))
                                                 : text_set::one_of(std::move(values))};
}

/// The rule's conditions and annotations; the caller sets its outcome.
[[gnu::cold]] inline rule make_model_rule(const binned_table& table, const candidate_rule& source) {
  if (source.initial != nullptr) return *source.initial;
  rule result;
  const conjunction& body = source.body;
  for (std::size_t first = 0; first < body.size(); first += table.get_test(body, first).size()) {
    const std::size_t column = body[first].column;
    const bool is_range = table.is_threshold(body[first]) && first + 1 < body.size() &&
                          body[first + 1].column == column;
    const double only_integer =
        is_range && !source.cover.none() ? find_only_integer(table, source, column) : std::nan("");
    if (std::isnan(only_integer) || body[first + 1].threshold - body[first].threshold >= 2) {
      result.body.require(make_condition(table, table.get_test(body, first)));
    } else {
      result.body.require(
          {table.columns()[column].cells->name(), number_range::only(only_integer)});
      ++first;
    }
  }
  return result;
}

}  // namespace conceptlearn::detail
