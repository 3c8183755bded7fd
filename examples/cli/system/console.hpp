// Results go to standard output; notices and errors to standard error.
#pragma once

#include <span>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include <conceptlearn/core/notice.hpp>

namespace tool {

/// These throw `input_error` if the write fails.
void write_output(std::string_view text);
void flush_output();

template <class... Args>
void print_output(fmt::format_string<Args...> format, Args&&... args) {
  fmt::memory_buffer text;
  fmt::format_to(fmt::appender(text), format, std::forward<Args>(args)...);
  write_output({text.data(), text.size()});
}

/// These replace the C++ options in a message with flags.
void print_notice(std::string_view message);
void print_notices(std::span<const conceptlearn::notice> notices);
void print_error(const char* message) noexcept;

}  // namespace tool
