// A node's label: lines of users' text, wrapped and escaped for DOT.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/utf8.hpp>

namespace conceptlearn::detail {

class node_label {
 public:
  explicit node_label(std::size_t max_width) : max_width_(max_width) {}

  /// For a quoted DOT string.
  [[nodiscard]] const std::string& escaped_text() const { return escaped_text_; }
  /// In characters.
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t line_count() const { return line_count_; }

  /// Starts a line, and wraps it at spaces, or inside a word that is longer than a line.
  void add_line(std::string_view text) {
    do {
      std::size_t size = 0;
      for (std::size_t width = 0; size < text.size(); ++size)
        if (!is_utf8_continuation(text[size]) && ++width > max_width_) break;
      const std::size_t space = size < text.size() ? text.find_last_of(' ', size) : 0;
      const bool is_at_space = space != 0 && space != std::string_view::npos;
      append_line(text.substr(0, is_at_space ? space : size));
      text.remove_prefix(is_at_space ? space + 1 : size);
    } while (!text.empty());
  }

 private:
  /// Graphviz gives a meaning to backslashes and to entities such as `&lt;`.
  void append_line(std::string_view line) {
    if (line_count_++ > 0) escaped_text_ += "\\n";
    std::size_t width = 0;
    for (const char c : line) {
      width += is_utf8_continuation(c) ? 0U : 1U;
      if (c == '"' || c == '\\') escaped_text_ += '\\';
      escaped_text_ += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
      if (c == '&') escaped_text_ += "amp;";
    }
    width_ = std::max(width_, width);
  }

  std::size_t max_width_;
  std::string escaped_text_;
  std::size_t width_ = 0;
  std::size_t line_count_ = 0;
};

}  // namespace conceptlearn::detail
