// Opens a file for a reader, and prefixes the reader's errors with the file's name.
#pragma once

#include <cerrno>
#include <concepts>
#include <filesystem>
#include <fstream>
#include <istream>
#include <string_view>
#include <system_error>

#include <conceptlearn/core/error.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline std::ifstream open_file(const std::filesystem::path& path) {
  std::error_code ignored;
  const bool is_directory = std::filesystem::is_directory(path, ignored);
  std::ifstream file(path, std::ios::binary);
  if (is_directory || !file)
    throw input_error(diagnostic_code::read_failed, "cannot read '{}': {}", path.string(),
                      is_directory ? "it is a directory" : std::generic_category().message(errno));
  return file;
}

/// Rethrows the current exception, with `name` in its message if it is about the input.
[[noreturn, gnu::cold]] inline void rethrow_with_input_name(std::string_view name) {
  try {
    throw;
  } catch (const input_error& cause) {
    throw input_error(cause.code(), {cause.line(), cause.column()}, "{}: {}", name, cause.what());
  } catch (const limit_error& cause) {
    throw limit_error(cause.code(), {cause.line(), cause.column()}, "{}: {}", name, cause.what());
  } catch (const std::ios::failure& cause) {
    throw input_error(diagnostic_code::read_failed, "cannot read '{}': {}", name,
                      cause.code().message());
  }
}

template <std::invocable<std::istream&> Reader>
auto read_file(const std::filesystem::path& path, Reader reader) {
  std::ifstream file = open_file(path);
  try {
    return reader(file);
  } catch (...) {
    rethrow_with_input_name(path.string());
  }
}

}  // namespace conceptlearn::detail
