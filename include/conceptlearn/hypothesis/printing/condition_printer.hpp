// The one printer of conditions. Printed rules, SQL and C++ each configure it with their syntax.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/hypothesis/comparison.hpp>

namespace conceptlearn::detail {

/// In a pattern, `{0}` is the column and `{1}` the value. The defaults are those of printed rules.
struct condition_syntax {
  std::string (*format_value)(const cell&) = [](const cell& value) {
    return quote_if_needed(value.text());
  };
  std::string_view equal = "{0} = {1}";
  std::string_view unequal = "{0} != {1}";
  std::string_view is_missing = "{0} is missing";
  std::string_view in = "{0} in {{{1}}}";  ///< `{1}` is the joined items.
  std::string_view in_item = "{1}";
  std::string_view in_separator = ", ";
  std::string_view in_empty_set = "{0} in {{}}";
  std::string_view conjunction = " and ";
  std::string_view empty_body = "always";
  std::size_t max_chain_length = std::numeric_limits<std::size_t>::max();
};

/// Joins `terms`, in parenthesized groups if there are more than `max_length`.
[[gnu::cold]] inline std::string format_chain(std::span<const std::string> terms,
                                              std::string_view separator, std::size_t max_length) {
  if (terms.size() <= max_length) return join_text(terms, separator);
  std::vector<std::string> groups;
  for (std::size_t first = 0; first < terms.size(); first += max_length) {
    const auto group = terms.subspan(first, std::min(max_length, terms.size() - first));
    groups.push_back(format_text("({})", join_text(group, separator)));
  }
  return format_chain(groups, separator, max_length);
}

/// `column` is the attribute's name, as `syntax` writes it.
[[gnu::cold]] inline std::string format_comparison(const comparison& test,
                                                   const std::string& column,
                                                   const condition_syntax& syntax) {
  const auto expand = [&](std::string_view pattern, const std::string& value) {
    return fmt::vformat(pattern, fmt::make_format_args(column, value));
  };
  if (test.op == relation::is_missing) return expand(syntax.is_missing, {});
  if (test.op == relation::in) {
    std::vector<std::string> items(test.values.size());
    for (std::size_t i = 0; i < items.size(); ++i)
      items[i] = expand(syntax.in_item, syntax.format_value(test.values[i]));
    return expand(items.empty() ? syntax.in_empty_set : syntax.in,
                  join_text(items, syntax.in_separator));
  }
  const std::string value = syntax.format_value(test.values.front());
  if (test.op == relation::equal) return expand(syntax.equal, value);
  if (test.op == relation::unequal) return expand(syntax.unequal, value);
  return format_text("{} {} {}", column, to_string(test.op), value);
}

[[gnu::cold]] inline std::string format_body(
    const dynamic_hypothesis& body, const condition_syntax& syntax,
    function_ref<std::string(std::string_view)> format_column) {
  std::vector<std::string> terms;
  for (const comparison& test : to_comparisons(body))
    terms.push_back(format_comparison(test, format_column(test.attribute), syntax));
  if (terms.empty()) return std::string(syntax.empty_body);
  return format_chain(terms, syntax.conjunction, syntax.max_chain_length);
}

}  // namespace conceptlearn::detail
