// A sliding buffer over a stream, which it validates as UTF-8.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <istream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/table/parse/file_signatures.hpp>
#include <conceptlearn/io/table/parse/messages.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn::detail {

/// Text is read a word or a vector at a time, so this many bytes follow every buffer of it.
inline constexpr std::size_t text_padding = 128;

static_assert(std::endian::native == std::endian::little, "words of text are read low byte first");

/// A padded cell with no text.
inline constexpr std::string_view empty_cell = std::string_view("\n\n\n\n\n\n\n\n").substr(0, 0);

/// The first eight bytes of padded text.
inline std::uint64_t load_word(std::string_view text) {
  std::uint64_t word = 0;
  std::memcpy(&word, std::to_address(text.begin()), sizeof word);
  return word;
}

/// Without the spaces, tabs, line ends and no-break spaces around it.
constexpr std::string_view trim(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  const auto is_whitespace = [](char c) { return c == ' ' || c == '\t' || is_line_end(c); };
  while (!text.empty() && (is_whitespace(text.front()) || text.starts_with(no_break_space)))
    text.remove_prefix(is_whitespace(text.front()) ? 1 : 2);
  while (!text.empty() && (is_whitespace(text.back()) || text.ends_with(no_break_space)))
    text.remove_suffix(is_whitespace(text.back()) ? 1 : 2);
  return text;
}

class text_source {
 public:
  [[gnu::cold]] text_source(std::istream& in, std::vector<std::size_t> skip_rows)
      : in_(in.rdbuf()), skipped_lines_(std::move(skip_rows)) {
    detail::stable_sort(skipped_lines_);
    if (!in) throw input_error(diagnostic_code::read_failed, "the stream cannot be read");
    expected_bytes_ = static_cast<std::size_t>(std::max<std::streamsize>(in_->in_avail(), 0));
    // A short file takes a short buffer, unless it is longer than its stream tells.
    fill(std::min(expected_bytes_ + 1, text_block_size));
    fill(text_block_size);
    if (text().starts_with(byte_order_mark)) consume(byte_order_mark.size(), 0);
    check_file_format(text(), text_signatures);
  }

  /// The text read and not yet consumed. `text_padding` line feeds follow it.
  [[nodiscard]] std::string_view text() const {
    return std::string_view(buffer_).substr(begin_, end_ - begin_);
  }
  /// Whether `text()` reaches the end of the stream.
  [[nodiscard]] bool is_last() const { return is_last_; }
  /// The number of the line on which `text()` starts.
  [[nodiscard]] std::size_t line() const { return line_; }

  /// The first of `skip_rows` from `line` on, or the largest `size_t`.
  [[nodiscard]] std::size_t find_skipped_line(std::size_t line) const {
    const auto next = std::lower_bound(skipped_lines_.begin(), skipped_lines_.end(), line);
    return next == skipped_lines_.end() ? SIZE_MAX : *next;
  }

  /// Whether all text is consumed. It then throws if `skip_rows` names a line that was not there.
  [[nodiscard]] bool check_end() const {
    if (!is_last_ || begin_ < end_) return false;
    for (const std::size_t line : skipped_lines_)
      if (line == 0 || line >= line_)
        throw input_error(diagnostic_code::invalid_option,
                          "`skip_rows` names line {}, but the file has {}; it counts the file's "
                          "physical lines from 1, as a text editor does",
                          line, format_count(line_ - 1, "line"));
    return true;
  }

  /// The whole stream's size over the part consumed, or 1 if the stream does not tell its size.
  [[nodiscard]] double estimate_growth() const {
    if (consumed_ == 0 || expected_bytes_ < consumed_) return 1;
    return static_cast<double>(expected_bytes_) / static_cast<double>(consumed_);
  }

  /// Views of the consumed text stay valid until the next `fill` or `grow`.
  void consume(std::size_t bytes, std::size_t lines) {
    begin_ += bytes;
    consumed_ += bytes;
    line_ += lines;
  }

  /// Reads until `text()` has `size` bytes or the stream ends.
  [[gnu::noinline]] void fill(std::size_t size) {
    const std::size_t buffered_size = end_ - begin_;
    if (is_last_ || buffered_size >= size) return;
    const std::size_t unchecked_size = std::min(end_ - checked_, buffered_size);
    std::memmove(buffer_.data(), buffer_.data() + begin_, buffered_size);
    buffer_.resize(std::max(buffer_.size(), size + text_padding));
    const auto read_size = in_->sgetn(buffer_.data() + buffered_size,
                                      static_cast<std::streamsize>(size - buffered_size));
    begin_ = 0;
    end_ = buffered_size + static_cast<std::size_t>(read_size);
    checked_ = buffered_size - unchecked_size;
    is_last_ = end_ < size;
    std::fill_n(buffer_.data() + end_, text_padding, '\n');
    check_encoding();
  }

  /// Doubles the buffered text, for when it holds no complete row.
  [[gnu::cold]] void grow() {
    if (text().size() > table_limits::row_bytes)
      throw_limit_error(line_, "a row is longer", table_limits::row_bytes, "bytes");
    fill(std::clamp(2 * text().size(), text_block_size, table_limits::row_bytes + 2));
  }

 private:
  void check_encoding() {
    checked_ += measure_utf8_prefix(text().substr(checked_));
    const bool may_be_partial_character = !is_last_ && end_ - checked_ < 4;
    if (checked_ != end_ && !may_be_partial_character) throw_encoding_error();
  }

  [[noreturn, gnu::cold]] void throw_encoding_error() const {
    if (consumed_ == 0) check_file_format(text(), binary_signatures);
    // Even UTF-32 has no more than three NULs in a row, but for rare characters.
    if (consumed_ == 0 && text().find(std::string_view("\0\0\0\0", 4)) != std::string_view::npos)
      throw input_error(diagnostic_code::unsupported_format,
                        "this is a binary file, not CSV or ARFF; save the table as CSV");
    std::size_t line = line_ - 1;
    for (std::string_view head = text().substr(0, checked_ + 1); !head.empty(); take_line(head))
      ++line;
    throw_at(diagnostic_code::invalid_encoding, {line},
             "the byte 0x{:02X} is not UTF-8 text; convert the file to UTF-8",
             static_cast<unsigned char>(buffer_[checked_]));
  }

  std::streambuf* in_;
  std::vector<std::size_t> skipped_lines_;
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t checked_ = 0;
  std::size_t end_ = 0;
  std::size_t line_ = 1;
  std::size_t consumed_ = 0;
  std::size_t expected_bytes_ = 0;
  bool is_last_ = false;
};

}  // namespace conceptlearn::detail
