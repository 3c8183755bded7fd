#pragma once

#include <algorithm>
#include <limits>
#include <tuple>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/io/table/infer/column_statistics.hpp>
#include <conceptlearn/io/table/parse/messages.hpp>
#include <conceptlearn/io/table_summary.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE column_summary summarize(const series& column) {
  column_summary summary{.name = column.name(),
                         .kind = column.attribute().kind(),
                         .missing_count = detail::count_missing(column),
                         .temporal = column.attribute().temporal(),
                         .unit = column.attribute().unit()};
  const std::vector<std::size_t> counts = detail::count_values(column);
  for (std::size_t index = 0; index < counts.size(); ++index)
    if (counts[index] > 0)
      summary.value_counts.push_back({column.attribute().values()[index], counts[index]});
  detail::stable_sort(summary.value_counts, [](const value_count& a, const value_count& b) {
    return std::tie(b.row_count, a.value) < std::tie(a.row_count, b.value);
  });
  const std::size_t numbers = detail::count_distinct_numbers(column.numbers());
  summary.distinct_count = numbers + summary.value_counts.size();
  if (numbers == 0) return summary;
  summary.min = std::numeric_limits<double>::infinity();
  summary.max = -summary.min;
  for (const double number : column.numbers()) {  // A NaN fails both comparisons.
    summary.min = std::min(summary.min, number);
    summary.max = std::max(summary.max, number);
  }
  return summary;
}

CONCEPTLEARN_INLINE table_summary summarize(const dataset& data) {
  table_summary summary{.row_count = data.size(),
                        .notices = {data.notices().begin(), data.notices().end()}};
  for (const series& column : data.columns()) summary.columns.push_back(summarize(column));
  if (data.is_regression())
    summary.target = summarize(series::numeric(data.schema().target().name(),
                                               {data.targets().begin(), data.targets().end()},
                                               data.schema().target().unit()));
  else if (data.schema().has_target())
    summary.target =
        summarize(series::nominal(data.schema().target().name(),
                                  {data.schema().classes().begin(), data.schema().classes().end()},
                                  {data.labels().begin(), data.labels().end()}));
  return summary;
}

namespace detail {

inline const char* get_type_name(const column_summary& column) {
  if (column.kind == attribute_kind::nominal) return "nominal";
  if (column.temporal == temporal_kind::none) return "numeric";
  return column.temporal == temporal_kind::date ? "date" : "timestamp";
}

/// The range, or the most frequent values.
inline std::string format_value_preview(const column_summary& column) {
  constexpr std::size_t max_listed = 4;
  if (column.kind == attribute_kind::numeric && column.distinct_count > 0)
    return detail::format_text("{} to {}{}{}", format_iso_time(column.min, column.temporal),
                               format_iso_time(column.max, column.temporal),
                               column.unit.empty() ? "" : " ", column.unit);
  std::string text;
  for (std::size_t index = 0; index < std::min(max_listed, column.value_counts.size()); ++index)
    text +=
        (index > 0 ? ", " : "") + quote_if_needed(format_excerpt(column.value_counts[index].value));
  return column.value_counts.size() > max_listed ? text + ", ..." : text;
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_string(const table_summary& table) {
  std::vector<std::vector<std::string>> counts{{"column", "type", "distinct", "missing"}};
  for (const column_summary& column : table.columns)
    counts.push_back({detail::quote_if_needed(column.name), detail::get_type_name(column),
                      std::to_string(column.distinct_count), std::to_string(column.missing_count)});
  std::string text = detail::format_text(
      "{}, {}{}\n\n", detail::format_count(table.row_count, "row"),
      detail::format_count(table.columns.size(), "column"), table.target ? " and the target" : "");
  for (std::size_t line = 0; const char c : detail::format_aligned_table(counts)) {
    if (c == '\n')
      text +=
          "  " + (line++ == 0 ? "values" : detail::format_value_preview(table.columns[line - 2]));
    text += c;
  }
  if (table.target && table.target->kind == attribute_kind::numeric) {
    text += detail::format_text("\ntarget: {} (regression)\n{} different values, {}\n",
                                detail::quote_if_needed(table.target->name),
                                table.target->distinct_count,
                                detail::format_value_preview(*table.target));
  } else if (table.target) {
    std::vector<std::vector<std::string>> class_table{{"class", "rows", "share"}};
    for (const auto& [name, row_count] : table.target->value_counts)
      class_table.push_back({detail::quote_if_needed(name), std::to_string(row_count),
                             detail::format_percent(static_cast<double>(row_count) /
                                                    static_cast<double>(table.row_count))});
    text += detail::format_text("\ntarget: {}\n{}", detail::quote_if_needed(table.target->name),
                                detail::format_aligned_table(class_table));
  }
  if (!table.notices.empty()) text += '\n';
  for (const notice& warning : table.notices) text += detail::format_text("notice: {}\n", warning);
  return text;
}

}  // namespace conceptlearn
