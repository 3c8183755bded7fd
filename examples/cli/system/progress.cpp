#include <atomic>
#include <csignal>
#include <cstdio>
#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "progress.hpp"

namespace tool {
namespace {

namespace cl = conceptlearn;

constexpr std::chrono::milliseconds update_interval{200};

std::atomic<bool> is_interrupted{false};

}  // namespace

progress_line::progress_line()
    : next_update_(std::chrono::steady_clock::now() + update_interval),
      is_terminal_(isatty(STDERR_FILENO) == 1) {}

progress_line::~progress_line() { erase(); }

cl::run_options progress_line::attach(cl::run_options options) {
  options.on_progress = [this](const cl::progress& state) {
    if (is_terminal_ && std::chrono::steady_clock::now() >= next_update_) {
      std::fputs(fmt::format("\r{} so far: {}\x1b[K", state.unit, state.done).c_str(), stderr);
      next_update_ = std::chrono::steady_clock::now() + update_interval;
      is_visible_ = true;
    }
    return is_interrupted ? cl::flow::stop : cl::flow::proceed;
  };
  return options;
}

void progress_line::erase() {
  if (std::exchange(is_visible_, false)) std::fputs("\r\x1b[K", stderr);
}

bool was_interrupted() { return is_interrupted; }

void catch_interrupt() {
  std::signal(SIGINT, [](int /*signal*/) { is_interrupted = true; });
}

}  // namespace tool
