#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include <iconv.h>
#include <utf8proc.h>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/io/read_file.hpp>

#include "input_file.hpp"

namespace tool {
namespace {

namespace cl = conceptlearn;

constexpr std::size_t block_bytes = std::size_t{1} << 16U;

std::streambuf* get_standard_input() {
  std::ios::sync_with_stdio(false);  // Gives std::cin a buffer, and makes it report read errors.
  return std::cin.rdbuf();
}

}  // namespace

std::string normalize_unicode(std::string text) {
  unsigned char max_byte = 0;
  for (const char c : text) max_byte = std::max(max_byte, static_cast<unsigned char>(c));
  if (max_byte < 0xCC) return text;  // Nothing below U+0300 changes.
  utf8proc_uint8_t* mapped = nullptr;
  const auto size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));  // NOLINT(*EnumCast*)
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  if (size == UTF8PROC_ERROR_NOMEM) throw std::bad_alloc();
  if (size >= 0) text.assign(reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size));
  return text;
}

input_file::input_file(const std::string& path, std::optional<std::string> encoding)
    : name_(path == "-" ? "standard input" : path),
      encoding_(std::move(encoding)),
      file_(path == "-" ? std::ifstream() : cl::detail::open_file(path)),
      source_(path == "-" ? get_standard_input() : file_.rdbuf()) {
  if (!encoding_ || encoding_->empty()) return;
  iconv_t converter = iconv_open("UTF-8", encoding_->c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw cl::option_error(cl::diagnostic_code::invalid_option,
                           "the encoding '{}' is not known; `iconv -l` lists those that are",
                           *encoding_);
  converter_ = {converter, [](void* handle) { return iconv_close(static_cast<iconv_t>(handle)); }};
}

void input_file::rethrow_with_context() const {
  try {
    cl::detail::rethrow_with_input_name(name_);
  } catch (const cl::input_error& error) {
    if (!encoding_ || error.code() != cl::diagnostic_code::invalid_encoding) throw;
    throw cl::input_error(
        error.code(), {error.line()},
        "{}, or name its encoding with --encoding, such as windows-1252 or utf-16", error.what());
  }
}

input_file::int_type input_file::underflow() {
  // Combining characters may follow the last ASCII character, so it stays for the next block.
  std::size_t complete_size = 0;
  while (complete_size == 0 && !has_ended_) {
    read_block();
    complete_size = unnormalized_.size();
    if (has_ended_ || complete_size > 64 * block_bytes) break;
    while (complete_size > 0 &&
           static_cast<unsigned char>(unnormalized_[complete_size - 1]) >= 0x80)
      --complete_size;
    if (complete_size > 0) --complete_size;
  }
  normalized_ = normalize_unicode(unnormalized_.substr(0, complete_size));
  unnormalized_.erase(0, complete_size);
  setg(normalized_.data(), normalized_.data(), normalized_.data() + normalized_.size());
  return normalized_.empty() ? traits_type::eof() : traits_type::to_int_type(normalized_.front());
}

void input_file::read_block() {
  std::string& bytes = converter_ ? unconverted_ : unnormalized_;
  const std::size_t old_size = bytes.size();
  bytes.resize(old_size + block_bytes);
  const auto read_size = static_cast<std::size_t>(source_->sgetn(&bytes[old_size], block_bytes));
  bytes.resize(old_size + read_size);
  has_ended_ = read_size < block_bytes;
  if (converter_) convert(has_ended_);
}

void input_file::convert(bool is_last) {
  std::string text(16 * unconverted_.size(), '\0');  // No encoding expands further.
  char* input_position = unconverted_.data();
  char* output_position = text.data();
  std::size_t input_left = unconverted_.size();
  std::size_t output_left = text.size();
  auto* const converter = static_cast<iconv_t>(converter_.get());
  iconv(converter, &input_position, &input_left, &output_position, &output_left);
  const bool is_invalid = input_left > 0 && (is_last || errno != EINVAL);
  if (is_last) iconv(converter, nullptr, nullptr, &output_position, &output_left);
  text.resize(text.size() - output_left);
  converted_lines_ += static_cast<std::size_t>(std::ranges::count(text, '\n'));
  if (is_invalid)
    throw cl::input_error(cl::diagnostic_code::invalid_encoding, {converted_lines_ + 1},
                          "line {}: the text is not {}; convert the file to UTF-8",
                          converted_lines_ + 1, *encoding_);
  unconverted_.erase(0, unconverted_.size() - input_left);
  unnormalized_ += text;
}

}  // namespace tool
