#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/hypothesis/printing/condition_printer.hpp>
#include <conceptlearn/lattice/features.hpp>
#include <conceptlearn/mining/subgroup.hpp>

namespace conceptlearn {
namespace detail {

/// A rate or a mean, with the digits that tell apart values as small as `scale`.
[[gnu::cold]] inline std::string format_mean(const subgroup_result& result, double mean,
                                             double scale) {
  constexpr int significant_digits = 3;
  constexpr int max_decimals = 12;
  constexpr double max_fixed_magnitude = 1e15;
  const double factor = result.positive ? 100 : 1;
  const int decimals = significant_digits - 1 -
                       (scale > 0 ? static_cast<int>(std::floor(std::log10(factor * scale))) : 0);
  if (decimals > max_decimals || std::abs(mean) > max_fixed_magnitude)
    return format_text("{:.6g}{}", factor * mean, result.positive ? "%" : "");
  return format_text("{:.{}f}{}", factor * mean, std::max(decimals, 0), result.positive ? "%" : "");
}

/// The least of the overall rate, or of a numeric target's shifts.
[[gnu::cold]] inline double find_display_scale(const subgroup_result& result) {
  if (result.positive || result.subgroups.empty()) return std::abs(result.mean);
  double scale = HUGE_VAL;
  for (const subgroup& group : result.subgroups)
    scale = std::min(scale, std::abs(group.mean - result.mean));
  return scale;
}

[[gnu::cold]] inline std::string format_p_value(double p_value) {
  constexpr double min_printed_value = 1e-99;
  return p_value < min_printed_value ? "<1e-99" : format_text("{:.2g}", p_value);
}

[[gnu::cold]] inline std::string format_subgroup_table(const subgroup_result& result,
                                                       double scale) {
  const auto format = [&](double mean) { return format_mean(result, mean, scale); };
  std::vector<std::vector<std::string>> cells{
      {"", "rows", "new", result.positive ? "rate" : "mean", "95% interval", "lift", "p"}};
  std::vector<std::string> descriptions{"subgroup"};
  for (const subgroup& group : result.subgroups) {
    cells.push_back(
        {format_text("{}", cells.size()), format_text("{}", group.covers),
         format_text("{}", group.new_covers), format(group.mean),
         group.interval
             ? format_text("{} to {}", format(group.interval->low), format(group.interval->high))
             : "-",
         group.lift ? format_text("{:.2f}", *group.lift) : "-", format_p_value(group.p_value)});
    descriptions.push_back(to_string(group));
    if (!group.is_significant())
      descriptions.back() +=
          group.new_covers < group.covers ? "  (new rows not significant)" : "  (not significant)";
  }
  // The descriptions are last and unpadded, as their widths differ most.
  const std::string figures = format_aligned_table(cells);
  std::string text;
  for (std::size_t start = 0; const std::string& description : descriptions) {
    const std::size_t end = figures.find('\n', start);
    text +=
        format_text("{}  {}\n", std::string_view(figures).substr(start, end - start), description);
    start = end + 1;
  }
  return text;
}

}  // namespace detail

CONCEPTLEARN_INLINE std::vector<std::size_t> find_covered_rows(const dataset& data,
                                                               const subgroup& group) {
  bitset cover = bitset::full(data.size());
  for (const bitset& extent : extents_of(data, group.body.conditions())) cover &= extent;
  std::vector<std::size_t> rows;
  for (const std::size_t row : cover) rows.push_back(row);
  return rows;
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_string(const subgroup& group) {
  return detail::format_body(group.body, {},
                             [](std::string_view name) { return detail::quote_if_needed(name); });
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_string(const subgroup_result& result) {
  const double scale = detail::find_display_scale(result);
  const std::string overall = detail::format_mean(result, result.mean, scale);
  const std::string target = detail::quote_if_needed(result.target);
  const std::string rows = detail::format_count(result.rows, "row");
  std::string text =
      result.positive
          ? detail::format_text("{} = {} in {} of {}.", target,
                                detail::quote_if_needed(*result.positive), overall, rows)
          : detail::format_text("{} has a mean of {} in {}.", target, overall, rows);
  const std::string direction = detail::format_text("{} {}", result.lower ? "lower" : "higher",
                                                    result.positive ? "rate" : "mean");
  if (result.subgroups.empty()) {
    text += detail::format_text(" No subgroup has a {}{}.\n", direction,
                                result.condition_penalty > 0 ? " than noise would give" : "");
  } else {
    text += detail::format_text(" Subgroups with a {}, by {} quality:\n\n{}", direction,
                                to_string(result.quality),
                                detail::format_subgroup_table(result, scale));
  }
  if (!result.exact) text += "\nThe search ended early, so this list is not exact.\n";
  return text;
}

}  // namespace conceptlearn
