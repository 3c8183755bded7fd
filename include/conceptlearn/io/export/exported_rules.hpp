// A model's columns and rule bodies, in the form that SQL, C and C++ all need.
//
// An export reads a cell as `predict` reads a CSV field: it trims text, takes the markers of other
// programs as missing, and matches other spellings of a boolean or a whole number.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/io/table/infer/missing_markers.hpp>
#include <conceptlearn/io/table/parse/text_source.hpp>
#include <conceptlearn/rules/inference/value_matcher.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn::detail {

/// As `format_text`, for a pattern that is chosen at run time and may omit some of `args`.
template <class... Args>
std::string expand_pattern(std::string_view pattern, const Args&... args) {
  return fmt::vformat(pattern, fmt::make_format_args(args...));
}

/// A comparison in which `equal` and `unequal` take any number of values, so there is no `in`.
struct exported_test {
  std::size_t column_index = 0;  ///< In `exported_rules::columns`.
  relation op = relation::equal;
  std::vector<cell> values{};
};

struct exported_column {
  attribute source;
  /// In a numeric column: the numbers that the rules compare it with, in ascending order.
  std::vector<double> thresholds{};

  // The rest describes a text column.
  const value_matcher* matcher = nullptr;
  std::vector<std::string> values{};  ///< Those that the rules name, sorted.
  std::vector<std::string> missing_texts{};
  bool is_trimmed = true;  ///< False if a known value has surrounding spaces itself.
  bool tests_missing =
      false;  ///< Whether a rule distinguishes a missing cell from an unseen value.
};

struct exported_rules {
  std::vector<exported_column> columns;  ///< As `used_attributes()`.
  std::vector<std::vector<exported_test>> bodies;
};

[[gnu::cold]] inline void describe_known_values(const rule_model& model, exported_column& column) {
  column.matcher = &make_value_matcher(model, column.source.name());
  std::vector<std::string> known;
  for (code index = 0; index < column.matcher->size(); ++index) {
    known.emplace_back((*column.matcher)[index]);
    column.is_trimmed = column.is_trimmed && trim(known.back()) == known.back();
  }
  column.missing_texts.resize(2);
  column.missing_texts.back() = "?";
  for (const std::string_view marker : program_markers)
    if (column.matcher->find(marker) == missing_code &&
        (marker != "NA" || !are_region_codes(known)))
      column.missing_texts.emplace_back(marker);
}

[[gnu::cold]] inline void append_test(const comparison& test, std::size_t column_index,
                                      exported_rules& rules) {
  exported_column& column = rules.columns[column_index];
  std::vector<exported_test>& body = rules.bodies.back();
  if (test.op != relation::unequal || body.empty() || body.back().op != relation::unequal ||
      body.back().column_index != column_index)
    body.push_back({column_index, test.op == relation::in ? relation::equal : test.op});
  column.tests_missing |= test.op == relation::unequal || test.op == relation::is_missing;
  for (const cell& value : test.values) {
    body.back().values.push_back(value);
    if (value.is_number()) {
      column.thresholds.push_back(value.number().value_or(0));
    } else {
      column.values.push_back(value.text());
    }
  }
}

/// The result refers to `model`.
[[gnu::cold]] inline exported_rules make_exported_rules(const rule_model& model) {
  exported_rules rules;
  std::vector<std::size_t> column_indexes(model.schema().size());
  for (const attribute& column : model.used_attributes()) {
    column_indexes[model.schema().index_of(column.name())] = rules.columns.size();
    rules.columns.push_back({column});
    if (column.is_nominal()) describe_known_values(model, rules.columns.back());
  }
  for (const rule& current : model.rules()) {
    rules.bodies.emplace_back();
    for (const comparison& test : to_comparisons(current.body))
      append_test(test, column_indexes[model.schema().index_of(test.attribute)], rules);
  }
  for (exported_column& column : rules.columns) {
    sort_unique(column.thresholds);
    sort_unique(column.values);
  }
  return rules;
}

/// "3" for "3.0" and "3.00"; other text is unchanged.
inline std::string_view strip_zero_fraction(std::string_view text) {
  const std::size_t point = text.find_last_not_of('0');
  return point < text.size() - 1 && text[point] == '.' ? text.substr(0, point) : text;
}

/// In a set of two classes: the class that the score is towards.
inline code get_positive_index(const rule_model& model) {
  const std::string& name = model.parts().positive;
  return name.empty() ? 1 : model.schema().target().code_of(name);
}

/// The most frequent of a list rule's `probabilities`, which need not be written for each class.
[[gnu::cold]] inline double find_shared_probability(const std::vector<double>& probabilities) {
  double candidate = 0;  // Boyer and Moore's majority vote.
  std::size_t vote_count = 0;
  for (const double probability : probabilities) {
    if (vote_count == 0) candidate = probability;
    vote_count = probability == candidate ? vote_count + 1 : vote_count - 1;
  }
  return candidate;
}

}  // namespace conceptlearn::detail
