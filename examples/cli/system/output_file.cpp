#include <atomic>
#include <csignal>
#include <optional>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

#include <conceptlearn/io/write_file.hpp>

#include "console.hpp"
#include "output_file.hpp"

namespace tool {
namespace {

std::atomic<const char*> temporary_path{nullptr};

void remove_temporary_file_and_raise(int signal) {
  if (const char* const path = temporary_path) unlink(path);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Nothing unless it is a regular file. The path "-" is the descriptor `standard_stream`.
std::optional<std::pair<dev_t, ino_t>> get_file_id(const std::string& path, int standard_stream) {
  struct stat status{};
  const int result = path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

}  // namespace

output_file::output_file(const std::string& path) {
  if (path.empty() || path == "-") return;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    if (std::signal(signal, remove_temporary_file_and_raise) == SIG_IGN)
      std::signal(signal, SIG_IGN);
  writer_ = std::make_unique<conceptlearn::file_writer>(path);
  temporary_path = writer_->draft().c_str();
}

output_file::~output_file() { temporary_path = nullptr; }

void output_file::write(std::string_view text) {
  writer_ ? writer_->write(text) : write_output(text);
}

void output_file::commit() {
  if (writer_) writer_->finish();
}

void write_output_file(const std::string& path, std::string_view text) {
  output_file file(path);
  file.write(text);
  file.commit();
}

bool would_overwrite(const std::string& input_path, const std::string& output_path) {
  const auto input = get_file_id(input_path, STDIN_FILENO);
  return input && (input == get_file_id(output_path, STDOUT_FILENO) ||
                   input == get_file_id("-", STDOUT_FILENO));
}

}  // namespace tool
