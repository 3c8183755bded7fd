// Progress on a terminal, and Ctrl-C.
#pragma once

#include <chrono>

#include <conceptlearn/core/run_options.hpp>

namespace tool {

/// Shows a count on standard error if that is a terminal. The destructor erases it.
class progress_line {
 public:
  progress_line();
  progress_line(const progress_line&) = delete;
  progress_line& operator=(const progress_line&) = delete;
  ~progress_line();

  /// `options` with a callback that updates this line, and that stops after a caught Ctrl-C.
  [[nodiscard]] conceptlearn::run_options attach(conceptlearn::run_options options);

  void erase();

 private:
  std::chrono::steady_clock::time_point next_update_;
  bool is_terminal_;
  bool is_visible_ = false;
};

/// From now on Ctrl-C only stops the computation that a `progress_line` is attached to.
void catch_interrupt();
[[nodiscard]] bool was_interrupted();

}  // namespace tool
