// The options that say how a table is read.
#pragma once

#include <string>

#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table_options.hpp>

#include "../command_line/command.hpp"

namespace tool {

struct reading_options {
  std::string path{};
  std::string encoding{};
  cl::table_options table{};
};

/// Adds DATA and the group "Reading a table", which stays the current group.
void add_reading_options(command& target, reading_options& reading);
void add_no_target_option(command& target, reading_options& reading);

cl::dataset read_table(const reading_options& reading);
/// As `read_table`, and prints the notices.
cl::dataset load_table(const reading_options& reading);

}  // namespace tool
