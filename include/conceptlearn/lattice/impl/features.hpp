#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <conceptlearn/core/simd/select_rows.hpp>
#include <conceptlearn/hypothesis/printing/condition_printer.hpp>
#include <conceptlearn/lattice/features.hpp>

namespace conceptlearn {

namespace detail {

inline bitset select_rows_in_range(std::span<const double> numbers, const number_range& range) {
  if (!range.has_values() || range.admits_missing())
    return select_rows(numbers, [&](double x) { return range.covers(x); });
  // With both ends closed, the test has no branch.
  const auto to_closed_bound = [](const number_range::end& end, double unbounded) {
    if (!end) return unbounded;
    return end->closed ? end->value : std::nextafter(end->value, -unbounded);
  };
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const double low = to_closed_bound(range.low(), -infinity);
  const double high = to_closed_bound(range.high(), infinity);
  return select_rows(numbers, [=](double x) { return std::min(low <= x, x <= high); });
}

inline bitset select_covered_rows(const series& column, const condition& feature) {
  if (column.attribute().is_numeric()) {
    if (const auto* const range = std::get_if<number_range>(&feature.allowed))
      return select_rows_in_range(column.numbers(), *range);
    return select_rows(column.numbers(), [&](double x) {
      return feature.covers(time_value{x, column.attribute().temporal()});
    });
  }
  std::vector<bool> covered{feature.covers(missing)};
  for (const std::string& value : column.attribute().values())
    covered.push_back(feature.covers(value));
  const code_vector& codes = column.stored_codes();
  if (!codes.bytes().empty())
    return select_rows(codes.bytes(), [&](std::size_t byte) -> bool { return covered[byte]; });
  static_assert(code{missing_code + 1} == 0);
  return select_rows(codes.words(), [&](code value) -> bool { return covered[code{value + 1}]; });
}

/// The value, if the feature is `column = value`.
inline const std::string* get_single_value(const condition& feature) {
  const auto* const set = std::get_if<text_set>(&feature.allowed);
  const bool is_single =
      set != nullptr && set->listed().size() == 1 && !set->excludes() && !set->admits_missing();
  return is_single ? set->listed().data() : nullptr;
}

inline void fill_extents(const series& column, std::span<const condition> features,
                         std::span<const std::size_t> feature_indices, std::span<bitset> extents) {
  std::vector<word*> words_by_code(column.attribute().values().size());
  for (const std::size_t f : feature_indices) {
    const std::string* const value = get_single_value(features[f]);
    const auto value_code = value != nullptr ? column.attribute().find(*value) : std::nullopt;
    if (value_code && words_by_code[*value_code] == nullptr) {
      extents[f] = bitset(column.size());
      words_by_code[*value_code] = extents[f].words().data();
    } else {
      extents[f] = select_covered_rows(column, features[f]);
    }
  }
  const code_vector& codes = column.stored_codes();
  for (std::size_t row = 0, row_count = codes.size(); row < row_count; ++row)
    if (const code value = codes[row]; value != missing_code && words_by_code[value] != nullptr)
      words_by_code[value][row / word_bits] |= word{1} << (row % word_bits);
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string format_feature_name(const condition& feature) {
  // A name is looked up as it stands and never parsed, so nothing in it is quoted.
  const condition_syntax syntax{.format_value = [](const cell& value) { return value.text(); }};
  if (!has_comparisons(feature))
    return format_text("{} in {}", feature.attribute, format_constraint(feature));
  std::vector<comparison> tests;
  append_comparisons(feature, tests);
  std::vector<std::string> terms(tests.size());
  for (std::size_t i = 0; i < tests.size(); ++i)
    terms[i] = format_comparison(tests[i], feature.attribute, syntax);
  if (tests.size() != 2 || tests[0].op == relation::unequal)
    return join_text(terms, syntax.conjunction);
  return format_text("{} {} {}", tests[0].values[0],
                     tests[0].op == relation::above ? "<" : "<=", terms[1]);
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::vector<condition> make_bin_features(
    const attribute& column, std::span<const double> cuts) {
  std::vector<condition> features;
  for (std::size_t i = 0; i <= cuts.size() && !cuts.empty(); ++i) {
    number_range::end low;
    number_range::end high;
    if (i > 0) low = number_range::bound{cuts[i - 1], false};
    if (i < cuts.size()) high = number_range::bound{cuts[i], true};
    features.push_back({column.name(), number_range(low, high), column.temporal()});
  }
  return features;
}

}  // namespace detail

CONCEPTLEARN_INLINE std::vector<bitset> extents_of(const dataset& table,
                                                   std::span<const condition> features) {
  std::vector<std::vector<std::size_t>> by_column(table.columns().size());
  for (std::size_t f = 0; f < features.size(); ++f)
    by_column[table.schema().index_of(features[f].attribute)].push_back(f);
  std::vector<bitset> extents(features.size());
  for (std::size_t column = 0; column < by_column.size(); ++column)
    if (!by_column[column].empty())
      detail::fill_extents(table.column(column), features, by_column[column], extents);
  return extents;
}

CONCEPTLEARN_INLINE context context_of(const dataset& table, std::span<const condition> features) {
  std::vector<std::string> names(features.size());
  for (std::size_t f = 0; f < features.size(); ++f)
    names[f] = detail::format_feature_name(features[f]);
  return context::from_extents(table.size(), std::move(names), extents_of(table, features));
}

}  // namespace conceptlearn
