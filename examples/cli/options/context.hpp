// The options that say how a formal context is read.
#pragma once

#include <optional>
#include <string>

#include <conceptlearn/io/context_file.hpp>

#include "../command_line/command.hpp"
#include "reading.hpp"

namespace tool {

struct context_options {
  reading_options reading{};
  std::optional<cl::context_format> format{};
  cl::scaling_options scaling{};
  std::optional<std::string> item_names{};
};

void add_context_options(command& target, context_options& options);

/// Prints the notices.
cl::context_file load_context(const context_options& options);

}  // namespace tool
