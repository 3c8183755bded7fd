// Whether a target's numbers are classes or a quantity, and which spellings are one value.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/data/inference/continuous_target.hpp>
#include <conceptlearn/data/series.hpp>
#include <conceptlearn/io/table/infer/column_statistics.hpp>
#include <conceptlearn/io/table/infer/token_parser.hpp>

namespace conceptlearn::detail {

/// `distinct` holds the column's distinct numbers in ascending order.
[[gnu::cold]] inline series convert_to_labels(const series& column,
                                              std::span<const double> distinct) {
  std::vector<std::string> names(distinct.size());
  for (std::size_t index = 0; index < names.size(); ++index)
    names[index] = format_text("{}", distinct[index]);
  std::vector<code> codes;
  codes.reserve(column.size());
  for (const double number : column.numbers())
    codes.push_back(static_cast<code>(std::lower_bound(distinct.begin(), distinct.end(), number) -
                                      distinct.begin()));
  return series::nominal(column.name(), names, std::move(codes));
}

/// `3` for `3.0`, `3,00` and `+3`. Any other text is its own key, as `3.10`, `03` and `1E5` are.
[[gnu::cold]] inline std::string make_number_key(std::string_view text) {
  if (is_letter(text[0])) return std::string(text);
  const token_value value = parse_number_token(text);
  const double number = value.get_any_reading();
  const bool is_code = text.find_first_of("eE") < text.find_first_of(".,") ||
                       (text.size() > 1 && text[0] == '0' && is_digit(text[1]));
  const bool is_whole =
      value.kind == token_kind::number && number == std::floor(number) && std::abs(number) < 1e15;
  return is_whole && !is_code ? format_text("{}", number + 0.0) : std::string(text);
}

/// Merges the spellings of a whole number, such as `1` and `1.0`, into the shortest of them.
[[gnu::cold]] inline void merge_equal_classes(series& labels) {
  const auto classes = labels.attribute().values();
  text_dictionary keys;
  std::vector<std::string> spellings;
  for (const std::string& name : classes) {
    const std::size_t index = keys.insert(make_number_key(name));
    if (index == spellings.size()) spellings.push_back(name);
    if (name.size() < spellings[index].size()) spellings[index] = name;
  }
  if (spellings.size() == classes.size()) return;
  std::vector<std::string_view> names;
  for (const std::string& name : classes)
    names.emplace_back(spellings[keys.find(make_number_key(name))]);
  labels = series::encoded(labels.name(), names, labels.stored_codes());
}

}  // namespace conceptlearn::detail
