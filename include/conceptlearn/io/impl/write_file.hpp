#pragma once

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <string_view>
#include <system_error>
#include <utility>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <conceptlearn/io/write_file.hpp>

namespace conceptlearn {
namespace detail {

using file_handle = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

inline file_handle open_file(const std::filesystem::path& path, const char* mode) {
  return {std::fopen(path.string().c_str(), mode),
          [](std::FILE* file) { return std::fclose(file); }};
}

inline bool sync_file(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE file_writer::file_writer(std::filesystem::path path)
    : path_(std::move(path)) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::file_status existing = fs::status(path_, ignored);
  if (!resolve_links() || (fs::exists(existing) && !fs::is_regular_file(existing))) {
    file_ = detail::open_file(path_, "ab").release();
  } else {
    if (fs::exists(existing)) throw_errno_unless(detail::open_file(path_, "ab") != nullptr);
    open_temporary_file();
    is_copied_in_place_ = fs::exists(existing) && (file_ == nullptr || !copy_metadata());
    if (is_copied_in_place_) {
      remove_temporary_file();
      file_ = std::tmpfile();
    }
  }
  throw_errno_unless(file_ != nullptr);
}

CONCEPTLEARN_INLINE file_writer::~file_writer() { remove_temporary_file(); }

/// Follows the links, also to a file that does not exist yet. Returns false at an open descriptor.
[[gnu::cold]] CONCEPTLEARN_INLINE bool file_writer::resolve_links() {
  namespace fs = std::filesystem;
  constexpr int max_link_count = 40;  // Linux's own limit.
  std::error_code status;
  resolved_path_ = "." / path_;
  for (int link_count = 0; link_count < max_link_count; ++link_count) {
    const fs::path directory = fs::canonical(resolved_path_.parent_path(), status);
    throw_if_error(status);
    if (directory == "/dev/fd" ||
        (directory.string().starts_with("/proc/") && directory.filename() == "fd"))
      return false;
    resolved_path_ = directory / resolved_path_.filename();
    const fs::path link_target = fs::read_symlink(resolved_path_, status);
    if (status) return true;
    resolved_path_ = directory / link_target;
  }
  throw_if_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
  return false;
}

[[gnu::cold]] CONCEPTLEARN_INLINE void file_writer::open_temporary_file() {
  std::filesystem::path path =
      resolved_path_.parent_path() / detail::format_text(".draft-{:08x}", std::random_device()());
  file_ = detail::open_file(path, "wbx").release();
  if (file_ != nullptr) temporary_path_ = std::move(path);
}

/// Whether the temporary file can take the place of the existing one unnoticed.
[[gnu::cold]] CONCEPTLEARN_INLINE bool file_writer::copy_metadata() const {
#ifdef _WIN32
  return true;
#else
  constexpr mode_t permission_bits = 07777;
  struct stat existing{};
  return stat(resolved_path_.c_str(), &existing) == 0 && existing.st_nlink == 1 &&
         fchown(fileno(file_), existing.st_uid, existing.st_gid) == 0 &&
         fchmod(fileno(file_), existing.st_mode & permission_bits) == 0;
#endif
}

CONCEPTLEARN_INLINE void file_writer::remove_temporary_file() {
  if (file_ != nullptr) std::fclose(std::exchange(file_, nullptr));
  std::error_code ignored;
  if (!temporary_path_.empty()) std::filesystem::remove(temporary_path_, ignored);
  if (is_copied_in_place_) temporary_path_.clear();
}

CONCEPTLEARN_INLINE void file_writer::write(std::string_view bytes) {
  throw_errno_unless(bytes.empty() || std::fwrite(bytes.data(), bytes.size(), 1, file_) == 1);
}

[[gnu::cold]] CONCEPTLEARN_INLINE void file_writer::copy_in_place() {
  throw_errno_unless(std::fseek(file_, 0, SEEK_SET) == 0);
  const detail::file_handle target = detail::open_file(resolved_path_, "wb");
  throw_errno_unless(target != nullptr);
  std::array<char, BUFSIZ> buffer{};
  while (std::feof(file_) == 0) {
    const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), file_);
    throw_errno_unless(std::ferror(file_) == 0 &&
                       std::fwrite(buffer.data(), 1, size, target.get()) == size);
  }
  throw_errno_unless(detail::sync_file(target.get()));
}

[[gnu::cold]] CONCEPTLEARN_INLINE void file_writer::finish() {
  throw_errno_unless(temporary_path_.empty() ? std::fflush(file_) == 0 : detail::sync_file(file_));
  if (is_copied_in_place_) copy_in_place();
  throw_errno_unless(std::fclose(std::exchange(file_, nullptr)) == 0);
  if (temporary_path_.empty()) return;
  std::error_code status;
  std::filesystem::rename(temporary_path_, resolved_path_, status);
  throw_if_error(status);
  // Some file systems cannot open or sync a directory; the file itself is already in place.
  if (const detail::file_handle directory = detail::open_file(resolved_path_.parent_path(), "rb"))
    detail::sync_file(directory.get());
}

CONCEPTLEARN_INLINE void file_writer::throw_if_error(std::error_code status) const {
  if (status)
    throw input_error(diagnostic_code::write_failed, "cannot write '{}': {}", path_.string(),
                      status.message());
}

CONCEPTLEARN_INLINE void file_writer::throw_errno_unless(bool succeeded) const {
  if (!succeeded) throw_if_error({errno != 0 ? errno : EIO, std::generic_category()});
}

CONCEPTLEARN_INLINE void write_file(const std::filesystem::path& path, std::string_view bytes) {
  file_writer file(path);
  file.write(bytes);
  file.finish();
}

}  // namespace conceptlearn
