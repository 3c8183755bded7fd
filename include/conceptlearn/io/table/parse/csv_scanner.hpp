// Finds CSV's separators, quotes and line ends 64 bytes at a time, so that the tokenizer works for
// each field rather than for each byte.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#include <conceptlearn/core/simd/byte_flags.hpp>

namespace conceptlearn::detail {

/// Visits the delimiters of padded text in order.
class csv_scanner {
 public:
  csv_scanner(std::string_view text, char separator, char other_separator)
      : chunk_(std::to_address(text.begin())),
        separators_(byte_vector{} + static_cast<unsigned char>(separator)),
        other_separators_(byte_vector{} + static_cast<unsigned char>(other_separator)) {
    load_chunk();
  }

  [[gnu::always_inline]] const char* find_next() {
    while (delimiter_bits_ == 0) {
      chunk_ += sizeof(byte_flags);
      load_chunk();
    }
    const char* const delimiter = chunk_ + std::countr_zero(delimiter_bits_);
    delimiter_bits_ &= delimiter_bits_ - 1;
    return delimiter;
  }

 private:
  // Every 64-bit processor has vectors of this width, so nothing is chosen at run time.
  using byte_vector [[gnu::vector_size(16)]] = unsigned char;

  [[gnu::always_inline]] void load_chunk() {
    byte_flags flags;
#pragma GCC unroll 4
    for (std::size_t offset = 0; offset < flags.size(); offset += sizeof(byte_vector)) {
      byte_vector bytes;
      std::memcpy(&bytes, chunk_ + offset, sizeof bytes);
      const auto is_delimiter = (bytes == separators_) | (bytes == other_separators_) |
                                (bytes == '"') | (bytes == '\n') | (bytes == '\r');
      std::memcpy(&flags[offset], &is_delimiter, sizeof is_delimiter);
    }
    delimiter_bits_ = pack_flags(flags);
  }

  const char* chunk_;
  std::uint64_t delimiter_bits_ = 0;
  byte_vector separators_;
  byte_vector other_separators_;
};

}  // namespace conceptlearn::detail
