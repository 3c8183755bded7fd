// Lists, percentages and tables as plain text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/format.hpp>

namespace conceptlearn::detail {

[[gnu::noinline]] inline std::string join_text(std::span<const std::string> items,
                                               std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += separator;
    text += items[i];
  }
  return text;
}

/// "12.50%", or "-" for no fraction.
inline std::string format_percent(std::optional<double> fraction) {
  return fraction ? format_text("{:.2f}%", 100 * *fraction) : "-";
}

/// The first column is left-aligned and the others are right-aligned.
[[gnu::cold]] inline std::string format_aligned_table(
    const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const auto& row : rows)
    for (std::size_t j = 0; j < row.size(); ++j) widths[j] = std::max(widths[j], row[j].size());
  std::string text;
  for (const auto& row : rows) {
    text += format_text("{:<{}}", row.front(), widths.front());
    for (std::size_t j = 1; j < row.size(); ++j) text += format_text("  {:>{}}", row[j], widths[j]);
    text += '\n';
  }
  return text;
}

}  // namespace conceptlearn::detail
