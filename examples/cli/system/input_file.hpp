// A file or standard input, as the UTF-8 in normal form C that the library expects.
#pragma once

#include <concepts>
#include <cstddef>
#include <fstream>
#include <istream>
#include <memory>
#include <optional>
#include <streambuf>
#include <string>

namespace tool {

/// Text that is not UTF-8 is returned unchanged, for its reader to reject with a line number.
std::string normalize_unicode(std::string text);

class input_file : private std::streambuf {
 public:
  /// `path` is "-" for standard input. `encoding` is the value of --encoding if that applies to
  /// this file: one of iconv's names, or empty for UTF-8.
  explicit input_file(const std::string& path, std::optional<std::string> encoding = {});

  /// Calls `reader` with the stream, and adds the file's name to its errors.
  template <std::invocable<std::istream&> Reader>
  auto read(Reader reader) {
    std::istream stream(this);
    stream.exceptions(std::ios::badbit);  // Lets a decoding error through with its message.
    try {
      return reader(stream);
    } catch (...) {
      rethrow_with_context();
    }
  }

 private:
  int_type underflow() override;
  std::streamsize showmanyc() override { return source_->in_avail(); }
  [[noreturn]] void rethrow_with_context() const;
  void read_block();
  void convert(bool is_last);

  std::string name_;
  std::optional<std::string> encoding_;
  std::ifstream file_;
  std::streambuf* source_;
  std::unique_ptr<void, int (*)(void*)> converter_{nullptr, nullptr};
  std::string unconverted_;
  std::string unnormalized_;
  std::string normalized_;
  std::size_t converted_lines_ = 0;
  bool has_ended_ = false;
};

}  // namespace tool
