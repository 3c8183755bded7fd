// A small chart as inline SVG. Its style comes from the report's style sheet.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/data/temporal.hpp>
#include <conceptlearn/io/report/html.hpp>

namespace conceptlearn::detail {

struct chart_axis {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  std::string_view title{};
  bool is_percent = false;
  temporal_kind temporal = temporal_kind::none;
  bool has_ticks = true;

  void include(double value) {
    if (!std::isfinite(value)) return;
    low = std::min(low, value);
    high = std::max(high, value);
  }

  /// Widens each end by `share` of the range, and makes an empty range usable.
  void add_margin(double share) {
    if (low > high) low = high = 0;
    const double margin =
        low < high ? share * high - share * low : std::max(std::abs(low), 1.0) / 20;
    low -= margin;
    high += margin;
  }

  /// From 0 at `low` to 1 at `high`, and clipped. Halving keeps the range of doubles finite.
  [[nodiscard]] double normalize(double value) const {
    const double share = (value / 2 - low / 2) / (high / 2 - low / 2);
    return share > 0 ? std::min(share, 1.0) : 0;
  }

  /// The least round step, 1, 2 or 5 times a power of ten, that is at least `min_step`.
  static double find_round_step(double min_step) {
    const double power = std::pow(10.0, std::floor(std::log10(min_step)));
    for (const double factor : {1, 2, 5})
      if (factor * power >= min_step * (1 - 1e-9)) return factor * power;
    return 10 * power;
  }

  [[nodiscard, gnu::cold]] std::vector<double> list_ticks() const {
    constexpr double day = 86400;
    const double max_count = temporal == temporal_kind::none ? 6 : 3.5;  // Dates are long.
    const double min_step = high / max_count - low / max_count;
    double step = find_round_step(min_step);
    if (temporal != temporal_kind::none) {
      const double unit = temporal == temporal_kind::date || min_step > day / 4 ? day : 60;
      step = std::ceil(min_step / unit) * unit;
    }
    std::vector<double> ticks;
    for (int i = 0; has_ticks && i <= max_count; ++i)
      if (const double tick = (std::ceil(low / step) + i) * step; tick <= high + step * 1e-9)
        ticks.push_back(tick + 0.0);  // Adding 0 turns -0 into 0.
    return ticks;
  }

  [[nodiscard, gnu::cold]] std::string format_tick(double tick) const {
    if (temporal != temporal_kind::none) {
      const std::string text = format_iso_time(tick, temporal);
      return text.substr(0, text.ends_with("T00:00:00") ? 10 : 16);
    }
    if (is_percent) return format_text("{:.4g}%", 100 * tick);
    if (std::abs(tick) >= 1e6 && std::abs(tick) < 1e10) return format_text("{:.7g}M", tick / 1e6);
    return tick != 0 && high - low >= 1e4 && std::abs(tick) < 1e6
               ? format_text("{:.7g}k", tick / 1e3)
               : format_text("{:.7g}", tick);
  }
};

struct chart_point {
  double x;
  double y;
};

class svg_chart {
 public:
  static constexpr double width = 330;

  /// `left` is the width of the labels beside the plot.
  [[gnu::cold]] svg_chart(const chart_axis& x, const chart_axis& y, double height = 240,
                          double left = 48)
      : x_(x), y_(y), height_(height), left_(left), bottom_(height - (x.title.empty() ? 20 : 36)) {
    for (const double tick : x.list_ticks()) {
      add_line("rule", {tick, y.low}, {tick, y.high});
      const std::string label = x.format_tick(tick);
      const double half_width = 3.2 * static_cast<double>(label.size());
      add_text({std::min(to_x(tick), width - half_width), bottom_ + 14}, "middle", label);
    }
    for (const double tick : y.list_ticks()) {
      add_line("rule", {x.low, tick}, {x.high, tick});
      add_row_label(tick, y.format_tick(tick));
    }
    if (!x.title.empty()) add_text({(left + right) / 2, height - 4}, "middle", x.title);
    if (!y.title.empty())
      html_ += format_text(
          R"svg(<text transform="translate(9 {:.1f}) rotate(-90)" text-anchor="middle">{}</text>)svg",
          (top + bottom_) / 2, escape_html(y.title));
  }

  /// Points within half a pixel of the previous one are left out.
  [[gnu::cold]] void add_path(std::string_view style, std::span<const chart_point> points) {
    std::string path;
    chart_point last{-1, -1};
    for (const chart_point& point : points) {
      const chart_point pixel{to_x(point.x), to_y(point.y)};
      if (std::abs(pixel.x - last.x) + std::abs(pixel.y - last.y) < 0.5) continue;
      path += format_text("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', pixel.x, pixel.y);
      last = pixel;
    }
    html_ += format_text(R"(<path class="{}" d="{}"/>)", style, path);
  }

  void add_line(std::string_view style, chart_point from, chart_point to) {
    const chart_point ends[] = {from, to};  // NOLINT(modernize-avoid-c-arrays)
    add_path(style, ends);
  }

  [[gnu::cold]] void add_dot(std::string_view style, chart_point centre, double radius,
                             std::string_view tooltip) {
    html_ +=
        format_text(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}">{}</circle>)", style,
                    to_x(centre.x), to_y(centre.y), radius, format_element("title", tooltip));
  }

  /// Many faint dots, as one element.
  [[gnu::cold]] void add_scatter(std::span<const chart_point> points) {
    html_ += R"(<path class="dots s0" d=")";
    for (const chart_point& point : points)
      html_ += format_text("M{:.1f} {:.1f}h0", to_x(point.x), to_y(point.y));
    html_ += R"("/>)";
  }

  /// Equal-width bars over the x axis, the tallest of which fills `share` of the plot's height.
  [[gnu::cold]] void add_histogram(std::string_view style, std::span<const double> weights,
                                   double share) {
    const double max_weight = *std::max_element(weights.begin(), weights.end());
    const double bar_width = (right - left_) / static_cast<double>(weights.size());
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      const double bar_height = weights[i] / max_weight * share * (bottom_ - top);
      html_ +=
          format_text(R"(<rect class="{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)",
                      style, left_ + static_cast<double>(i) * bar_width + 0.5, bottom_ - bar_height,
                      bar_width - 1, bar_height);
    }
  }

  void add_row_label(double y, std::string_view text) {
    add_text({left_ - 6, to_y(y) + 3.5}, "end", text);
  }

  /// `description` is for screen readers.
  [[nodiscard, gnu::cold]] std::string format_svg(std::string_view description) const {
    return format_text(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">{}</svg>)", width,
                       height_, escape_html(description), html_);
  }

 private:
  static constexpr double top = 8;
  static constexpr double right = width - 12;

  [[nodiscard]] double to_x(double x) const { return left_ + x_.normalize(x) * (right - left_); }
  [[nodiscard]] double to_y(double y) const { return bottom_ - y_.normalize(y) * (bottom_ - top); }

  [[gnu::cold]] void add_text(chart_point pixel, std::string_view anchor, std::string_view text) {
    html_ += format_text(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", pixel.x,
                         pixel.y, anchor, escape_html(text));
  }

  chart_axis x_;
  chart_axis y_;
  double height_;
  double left_;
  double bottom_;
  std::string html_;
};

/// The style of a chart's `index`-th line.
inline std::string get_series_style(std::size_t index) { return format_text("s{}", index); }

/// Nothing for a single line, which its figure's caption names.
[[gnu::cold]] inline std::string format_legend(std::span<const std::string> names) {
  if (names.size() < 2) return {};
  std::string html = R"(<div class="legend">)";
  for (std::size_t i = 0; i < names.size(); ++i)
    html += format_text(R"(<span><i class="{}"></i>{}</span>)", get_series_style(i),
                        escape_html(names[i]));
  return html + "</div>\n";
}

/// The weight of `points[i].y` goes to the bar that holds `points[i].x`, if any does.
[[gnu::cold]] inline std::vector<double> compute_histogram(const chart_axis& axis,
                                                           std::span<const chart_point> points) {
  constexpr std::size_t bar_count = 32;
  std::vector<double> weights(bar_count);
  for (const auto& [value, weight] : points)
    if (value >= axis.low && value <= axis.high)
      weights[std::min(static_cast<std::size_t>(axis.normalize(value) * bar_count),
                       bar_count - 1)] += weight;
  return weights;
}

}  // namespace conceptlearn::detail
