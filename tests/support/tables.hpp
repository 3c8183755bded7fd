// Generated table text, and datasets formatted for comparison.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/data/dataset.hpp>

namespace support {

/// A header, and then `row(i)` for each i below `count`.
std::string generate_table_text(std::string_view header, std::size_t count,
                                std::invocable<std::size_t> auto row) {
  std::string text = fmt::format("{}\n", header);
  for (std::size_t i = 0; i < count; ++i) text += fmt::format("{}\n", row(i));
  return text;
}

/// The column `x` with these cells, beside a class.
inline std::string make_column_csv(const std::vector<std::string>& cells, char separator = ',') {
  return generate_table_text(fmt::format("x{}class", separator), cells.size(), [&](std::size_t i) {
    return fmt::format("\"{}\"{}c{}", cells[i], separator, i % 2);
  });
}

inline std::vector<std::string> make_sequence(std::size_t count, std::string_view suffix = "") {
  std::vector<std::string> cells;
  cells.reserve(count);
  for (std::size_t i = 0; i < count; ++i) cells.push_back(fmt::format("{}{}", 10 + i, suffix));
  return cells;
}

inline std::vector<std::string> concatenate(std::vector<std::string> first,
                                            const std::vector<std::string>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Every name, type and cell, so that equal datasets have equal text: "x:number|class\n1|a\n".
inline std::string format_cells(const conceptlearn::dataset& data) {
  std::string text;
  for (const auto& column : data.columns())
    text +=
        fmt::format("{}:{}|", column.name(), column.attribute().is_numeric() ? "number" : "text");
  text += (data.schema().has_target() ? data.schema().target().name() : "") + '\n';
  for (std::size_t row = 0; row < data.size(); ++row) {
    for (const auto& column : data.columns()) text += column[row].text() + '|';
    text += (data.schema().has_target() ? data.label(row) : "") + '\n';
  }
  return text;
}

inline std::string format_notices(const conceptlearn::dataset& data) {
  std::string text;
  for (const auto& notice : data.notices()) text += notice.message + '\n';
  return text;
}

}  // namespace support
