// A nominal column's codes, in a byte each for as long as they fit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn {

class code_vector {
 public:
  /// A byte holds `code + 1`, which is 0 for `missing_code`.
  static constexpr std::size_t max_byte_values = 255;

  code_vector() = default;
  /// Takes `codes` as they are, without narrowing them.
  explicit code_vector(std::vector<code> codes);

  [[nodiscard]] std::size_t size() const { return bytes_.size() + words_.size(); }
  [[nodiscard]] code operator[](std::size_t row) const {
    return words_.empty() ? bytes_[row] - code{1} : words_[row];
  }

  /// One of these two is empty.
  [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }
  [[nodiscard]] std::span<const code> words() const { return words_; }

  void reserve(std::size_t size);
  /// Each of `codes` is `missing_code` or below `value_count`.
  void append(std::span<const code> codes, std::size_t value_count);
  /// Replaces each code but `missing_code` by `new_codes[code]`.
  void replace(std::span<const code> new_codes);

  [[nodiscard]] std::vector<code> expand() const;
  [[nodiscard]] code_vector select(std::span<const std::size_t> rows) const;

 private:
  void widen();

  std::vector<std::uint8_t> bytes_;
  std::vector<code> words_;
};

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/code_vector.hpp>
#endif
