// Writes a file as a shell's redirection would, and atomically where that is possible.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string_view>
#include <system_error>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/error.hpp>

namespace conceptlearn {

/// Writes to a temporary file, which `finish` renames to `path`, after following symbolic links. If
/// that would change the file's owner, group or other names, or its directory is not writable,
/// `finish` copies the bytes into the file instead. A device, a pipe or an open descriptor such as
/// /dev/stdout is appended to directly. Every failure is an `input_error`, also a read-only file.
class file_writer {
 public:
  explicit file_writer(std::filesystem::path path);
  file_writer(const file_writer&) = delete;
  file_writer& operator=(const file_writer&) = delete;
  ~file_writer();

  /// The temporary file, for a signal handler to remove; empty if there is none.
  [[nodiscard]] const std::filesystem::path& draft() const { return temporary_path_; }

  void write(std::string_view bytes);

  /// Syncs the file and its directory to the disk. No write may follow.
  void finish();

 private:
  [[nodiscard]] bool resolve_links();
  void open_temporary_file();
  [[nodiscard]] bool copy_metadata() const;
  void copy_in_place();
  void remove_temporary_file();
  void throw_if_error(std::error_code status) const;
  void throw_errno_unless(bool succeeded) const;

  std::filesystem::path path_;
  std::filesystem::path resolved_path_;  ///< `path_` with its symbolic links resolved.
  std::filesystem::path temporary_path_;
  std::FILE* file_ = nullptr;
  bool is_copied_in_place_ = false;
};

/// After a full disk or a kill, `path` has either its old contents or all of `bytes`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/write_file.hpp>
#endif
