#pragma once

#include <algorithm>
#include <utility>

#include <conceptlearn/core/detail/huge_pages.hpp>
#include <conceptlearn/data/code_vector.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE code_vector::code_vector(std::vector<code> codes) : words_(std::move(codes)) {}

CONCEPTLEARN_INLINE void code_vector::reserve(std::size_t size) {
  words_.empty() ? bytes_.reserve(size) : detail::reserve_huge_pages(words_, size);
}

CONCEPTLEARN_INLINE void code_vector::append(std::span<const code> codes, std::size_t value_count) {
  if (value_count > max_byte_values || !words_.empty()) {
    widen();
    words_.insert(words_.end(), codes.begin(), codes.end());
    return;
  }
  bytes_.resize(bytes_.size() + codes.size());
  std::uint8_t* out = bytes_.data() + bytes_.size() - codes.size();
  for (const code value : codes) *out++ = static_cast<std::uint8_t>(value + 1);
}

CONCEPTLEARN_INLINE void code_vector::replace(std::span<const code> new_codes) {
  // Adding 1 wraps `missing_code` to 0, so that the loops over the rows have no branch.
  std::vector<code> by_successor(new_codes.size() + 1, missing_code);
  for (std::size_t index = 0; index < new_codes.size(); ++index) {
    by_successor[index + 1] = new_codes[index];
    if (code{new_codes[index] + 1} > max_byte_values) widen();
  }
  const code* const table = by_successor.data();
  for (std::uint8_t& byte : bytes_) byte = static_cast<std::uint8_t>(table[byte] + 1);
  for (code& value : words_) value = table[code{value + 1}];
}

CONCEPTLEARN_INLINE std::vector<code> code_vector::expand() const {
  if (bytes_.empty()) return words_;
  std::vector<code> codes(bytes_.begin(), bytes_.end());
  for (code& value : codes) --value;
  return codes;
}

CONCEPTLEARN_INLINE code_vector code_vector::select(std::span<const std::size_t> rows) const {
  code_vector selected;
  const auto gather = [&]<class T>(const std::vector<T>& source, std::vector<T>& target) {
    target.resize(rows.size());
    std::transform(rows.begin(), rows.end(), target.begin(),
                   [cells = source.data()](std::size_t row) { return cells[row]; });
  };
  words_.empty() ? gather(bytes_, selected.bytes_) : gather(words_, selected.words_);
  return selected;
}

CONCEPTLEARN_INLINE void code_vector::widen() {
  if (bytes_.empty()) return;
  detail::reserve_huge_pages(words_, bytes_.capacity());
  words_.assign(bytes_.begin(), bytes_.end());
  for (code& value : words_) --value;
  bytes_ = std::vector<std::uint8_t>();
}

}  // namespace conceptlearn
