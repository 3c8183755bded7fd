// The options that say where a result goes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/output_format.hpp>

#include "../command_line/command.hpp"
#include "../system/output_file.hpp"

namespace tool {

struct output_options {
  std::string path{};  ///< For `output_file` or `write_output_file`.
};

inline void add_output_options(command& target, output_options& output) {
  target.add_output_file("FILE", output.path, "Write a file instead of standard output");
}

/// For a command that lists results.
struct result_options : output_options {
  std::optional<cl::output_format> format{};

  /// In any ASCII case.
  [[nodiscard]] bool has_extension(std::string_view extension) const {
    return cl::detail::to_ascii_lower(path).ends_with(extension);
  }

  /// By default the extension of `path` decides.
  [[nodiscard]] cl::output_format get_format() const {
    if (format) return *format;
    if (has_extension(".csv")) return cl::output_format::csv;
    return has_extension(".json") ? cl::output_format::json : cl::output_format::text;
  }
};

inline void add_result_options(command& target, result_options& output) {
  using enum cl::output_format;
  add_output_options(target, output);
  target.add_choice<cl::output_format>(
      "--output-format", {{"text", text}, {"csv", csv}, {"json", json}}, output.format,
      "The format of the result [by the extension of -o, or else text]");
}

}  // namespace tool
