// From a stream to text in memory, and back.
#pragma once

#include <cstddef>
#include <istream>
#include <memory>
#include <string>
#include <string_view>

#include <conceptlearn/core/error.hpp>

namespace conceptlearn::detail {

/// The readers' unit of input, which fits in the L2 cache.
inline constexpr std::size_t text_block_size = std::size_t{1} << 16U;

/// The limit on a .cxt file, and on a FIMI context in memory.
inline constexpr std::size_t max_context_bytes = std::size_t{1} << 30U;

/// Appends up to `text_block_size` bytes to `text`. Returns false at the end of the stream.
inline bool append_block(std::istream& input, std::string& text) {
  const std::size_t old_size = text.size();
  text.resize(old_size + text_block_size);
  input.read(&text[old_size], text_block_size);
  text.resize(old_size + static_cast<std::size_t>(input.gcount()));
  if (input.bad() || (input.fail() && !input.eof()))
    throw input_error(diagnostic_code::read_failed, "the stream cannot be read");
  return text.size() > old_size;
}

/// Throws `limit_error` as soon as the text exceeds `max_bytes`.
inline std::string read_all_text(std::istream& input, std::size_t max_bytes) {
  std::string text;
  while (append_block(input, text))
    if (text.size() > max_bytes)
      throw limit_error(diagnostic_code::limit_exceeded,
                        "the input is longer than the limit of {} MiB", max_bytes >> 20U);
  return text;
}

/// A stream over text in memory, which is not copied.
class text_stream : private std::streambuf, public std::istream {
 public:
  explicit text_stream(std::string_view text) : std::istream(this) {
    char* const first = const_cast<char*>(std::to_address(text.begin()));  // Never written.
    setg(first, first, first + text.size());
  }
};

/// Reads another stream, whose first block can be inspected before it is consumed.
class lookahead_stream : private std::streambuf, public std::istream {
 public:
  explicit lookahead_stream(std::istream& source) : std::istream(this), source_(source) {
    exceptions(badbit);  // Propagates the source's errors.
    fill_buffer();
  }

  [[nodiscard]] std::string_view buffered_text() const { return {gptr(), egptr()}; }

 private:
  using traits = std::char_traits<char>;

  bool fill_buffer() {
    block_.clear();
    const bool has_text = append_block(source_, block_);
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    return has_text;
  }

  traits::int_type underflow() override {
    return fill_buffer() ? traits::to_int_type(block_.front()) : traits::eof();
  }

  std::istream& source_;
  std::string block_;
};

}  // namespace conceptlearn::detail
