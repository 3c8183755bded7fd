// A directory for one test, removed afterwards.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

#include <fmt/format.h>

namespace support {

class temporary_directory {
 public:
  temporary_directory() { std::filesystem::create_directories(path_); }
  temporary_directory(const temporary_directory&) = delete;
  temporary_directory& operator=(const temporary_directory&) = delete;
  ~temporary_directory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  std::filesystem::path write(std::string_view name, std::string_view bytes) {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

  [[nodiscard]] std::string read(std::string_view name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

  /// What a shell command prints when run in the directory. Throws if it fails.
  std::string run_command(std::string_view command) {
    const auto line = fmt::format("cd '{}' && ({}) >.output 2>&1", path_.string(), command);
    // NOLINTNEXTLINE(concurrency-mt-unsafe): one thread runs commands.
    if (std::system(line.c_str()) != 0)
      throw std::runtime_error(fmt::format("{} failed:\n{}", command, read(".output")));
    return read(".output");
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                fmt::format("conceptlearn-{:x}", std::random_device()());
};

}  // namespace support
