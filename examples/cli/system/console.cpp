#include <cerrno>
#include <cstdio>
#include <new>
#include <system_error>

#include <conceptlearn/core/error.hpp>

#include "../command_line/flag_names.hpp"
#include "console.hpp"

namespace tool {
namespace {

namespace cl = conceptlearn;

[[noreturn]] void throw_write_error() {
  throw cl::input_error(cl::diagnostic_code::write_failed, "cannot write to standard output: {}",
                        std::generic_category().message(errno));
}

void print_diagnostic(const char* severity, std::string_view message) {
  std::fputs((severity + replace_options_with_flags(message) + '\n').c_str(), stderr);
}

}  // namespace

void write_output(std::string_view text) {
  if (!text.empty() && std::fwrite(text.data(), text.size(), 1, stdout) != 1) throw_write_error();
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw_write_error();
}

void print_notice(std::string_view message) { print_diagnostic("notice: ", message); }

void print_notices(std::span<const cl::notice> notices) {
  for (const cl::notice& notice : notices) print_notice(notice.message);
}

void print_error(const char* message) noexcept {
  std::fflush(stdout);
  try {
    print_diagnostic("error: ", message);
  } catch (const std::bad_alloc&) {
    std::fputs("error: out of memory\n", stderr);
  }
}

}  // namespace tool
