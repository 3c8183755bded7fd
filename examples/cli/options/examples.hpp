// The options of the learners that take one example at a time.
#pragma once

#include <cstddef>
#include <string>

#include "../command_line/command.hpp"
#include "reading.hpp"

namespace tool {

struct example_options {
  std::string positive{};
  bool trace = false;
  reading_options reading{};

  /// "example 3 (+)".
  [[nodiscard]] std::string format_example(const cl::dataset& table, std::size_t row) const {
    return fmt::format("example {} ({})", row + 1, table.label(row) == positive ? '+' : '-');
  }
};

inline void add_example_options(command& target, example_options& examples) {
  target.add_text("--positive", "CLASS", examples.positive, "The class of the positive examples")
      .require();
  target.add_flag("--trace", examples.trace, "Show the state after each example");
  add_reading_options(target, examples.reading);
  examples.reading.table.task = cl::task::classification;
  target.set_help("--target", "The column of the classes [the last]");
  target.hide_options({"--task", "--counts"});
}

}  // namespace tool
