// The confusion matrix as a shaded table.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/io/report/html.hpp>

namespace conceptlearn::detail {

/// The indices of the classes, by descending row count.
[[gnu::cold]] inline std::vector<std::uint32_t> rank_classes(const evaluation& scores) {
  std::vector<std::size_t> row_counts(scores.classes.size());
  for (std::size_t k = 0; k < row_counts.size(); ++k) row_counts[k] = scores.rows_of(k);
  return compute_sort_order(row_counts.size(), [&](std::uint32_t a, std::uint32_t b) {
    return row_counts[a] > row_counts[b];
  });
}

/// A cell's shade is its share of its row.
[[gnu::cold]] inline std::string format_confusion_row(const evaluation& scores,
                                                      std::span<const double> weights,
                                                      std::size_t diagonal) {
  double total = 0;
  for (const double weight : weights) total += weight;
  std::string html;
  for (std::size_t i = 0; i < weights.size(); ++i)
    html += weights[i] == 0 ? "<td>0</td>"
                            : format_text(R"css(<td style="background:rgba({},{:.2f})">{}</td>)css",
                                          i == diagonal ? "0,114,178" : "213,94,0",
                                          0.06 + 0.4 * weights[i] / total,
                                          format_confusion_cell(scores, weights[i]));
  return html;
}

[[gnu::cold]] inline std::string format_confusion_figure(const evaluation& scores) {
  constexpr std::size_t max_size = 26;  // What fits the width of a printed page.
  constexpr std::size_t max_spacious_size = 8;
  const std::size_t class_count = scores.classes.size();
  const std::size_t size = std::min(class_count, max_size);
  const std::size_t named_count = class_count > max_size ? max_size - 1 : size;
  std::vector<std::size_t> position(class_count, size - 1);
  const std::vector<std::uint32_t> ranked = rank_classes(scores);
  for (std::size_t i = 0; i < named_count; ++i) position[ranked[i]] = class_count;
  std::vector<std::string> names;
  for (std::size_t k = 0; k < class_count; ++k) {
    if (position[k] != class_count) continue;
    position[k] = names.size();
    names.push_back(scores.classes[k]);
  }
  names.resize(size, format_text("({} others)", class_count - named_count));
  std::vector<double> weights(size * size);
  for (std::size_t actual = 0; actual < class_count; ++actual)
    for (std::size_t predicted = 0; predicted < class_count; ++predicted)
      weights[position[actual] * size + position[predicted]] +=
          scores.get_weight(actual, predicted);

  const bool is_dense = size > max_spacious_size;  // Its columns are numbered, as names do not fit.
  std::string html =
      format_text(R"(<div class="scroll"><table class="matrix{}"><thead><tr><th></th>)",
                  is_dense ? " dense" : "");
  for (std::size_t i = 0; i < size; ++i)
    html += format_element("th", is_dense ? format_text("{}", i + 1) : truncate_text(names[i], 30));
  html += "</tr></thead>\n";
  for (std::size_t i = 0; i < size; ++i)
    html += format_text(
        "<tr>{}{}</tr>\n",
        format_element("td", is_dense ? format_text("{}. {}", i + 1, names[i]) : names[i]),
        format_confusion_row(scores, {&weights[i * size], size}, i));
  return format_figure("Confusion matrix",
                       format_text("{}: actual classes down, predicted across",
                                   scores.weighted_confusion.empty() ? "rows" : "weights"),
                       html + "</table></div>");
}

}  // namespace conceptlearn::detail
