// HTML from text. A parameter named `html` is markup; every other one is escaped.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/evaluate/text/evaluation_tables.hpp>

namespace conceptlearn::detail {

/// For an element's content. Control characters and malformed UTF-8 become U+FFFD.
[[gnu::cold]] inline std::string escape_html(std::string_view text) {
  std::string html;
  while (!text.empty()) {
    const char c = text.front();
    const bool is_control = is_control_character(c) && c != '\n' && c != '\t';
    const std::size_t length = is_control ? 0 : measure_utf8_character(text);
    if (length == 0) {
      html += "\xEF\xBF\xBD";
    } else if (c == '&' || c == '<' || c == '>' || c == '"') {
      html += format_text("&#{};", static_cast<int>(c));
    } else {
      html += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return html;
}

/// `text`, or its first `max_length - 1` characters and an ellipsis.
[[gnu::cold]] inline std::string truncate_text(std::string_view text, std::size_t max_length) {
  std::size_t kept_size = 0;
  for (std::size_t i = 0, length = 0; i < text.size(); ++i) {
    if (is_utf8_continuation(text[i])) continue;
    if (++length > max_length) return format_text("{}…", text.substr(0, kept_size));
    kept_size = i;
  }
  return std::string(text);
}

[[gnu::cold]] inline std::string format_element(std::string_view tag, std::string_view text) {
  return format_text("<{0}>{1}</{0}>", tag, escape_html(text));
}

[[gnu::cold]] inline std::string format_section(std::string_view heading,
                                                std::string_view introduction,
                                                std::string_view html) {
  return format_text("<section>{}{}\n{}</section>\n", format_element("h2", heading),
                     introduction.empty() ? "" : format_element("p", introduction), html);
}

[[gnu::cold]] inline std::string format_figure(std::string_view title, std::string_view caption,
                                               std::string_view html) {
  return format_text("<figure><figcaption>{}{}</figcaption>{}</figure>\n",
                     format_element("b", title), format_element("span", caption), html);
}

[[gnu::cold]] inline std::string format_html_table(const text_table& table) {
  std::string html = "<table><thead>";
  for (std::size_t row = 0; row < table.size(); ++row) {
    html += "<tr>";
    for (const std::string& text : table[row]) html += format_element(row == 0 ? "th" : "td", text);
    html += row == 0 ? "</tr></thead>\n" : "</tr>\n";
  }
  return html + "</table>";
}

}  // namespace conceptlearn::detail
