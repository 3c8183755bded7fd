#pragma once

#include <algorithm>
#include <cstddef>

#include <conceptlearn/core/big_count.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE big_count::big_count(std::uint64_t value) {
  for (; value != 0; value /= base) digits_.push_back(value % base);
}

CONCEPTLEARN_INLINE big_count& big_count::operator+=(const big_count& other) {
  digits_.resize(std::max(digits_.size(), other.digits_.size()));
  std::uint64_t carry = 0;
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    const std::uint64_t sum =
        digits_[i] + carry + (i < other.digits_.size() ? other.digits_[i] : 0);
    digits_[i] = sum % base;
    carry = sum / base;
  }
  if (carry != 0) digits_.push_back(carry);
  return *this;
}

CONCEPTLEARN_INLINE big_count big_count::operator*(const big_count& other) const {
  big_count product;
  if (digits_.empty() || other.digits_.empty()) return product;
  product.digits_.resize(digits_.size() + other.digits_.size());
  for (std::size_t i = 0; i < digits_.size(); ++i) {
    std::uint64_t carry = 0;
    for (std::size_t j = 0; j < other.digits_.size(); ++j) {
      const std::uint64_t sum = product.digits_[i + j] + (digits_[i] * other.digits_[j]) + carry;
      product.digits_[i + j] = sum % base;
      carry = sum / base;
    }
    product.digits_[i + other.digits_.size()] = carry;
  }
  if (product.digits_.back() == 0) product.digits_.pop_back();
  return product;
}

CONCEPTLEARN_INLINE double big_count::share_of(const big_count& total) const {
  // In units of the total's leading digit, so that neither count overflows a double.
  const auto scale = [digit_count = total.digits_.size()](const big_count& count) {
    double value = 0;
    for (std::size_t i = 0; i < digit_count; ++i)
      value = value / static_cast<double>(base) +
              (i < count.digits_.size() ? static_cast<double>(count.digits_[i]) : 0);
    return value;
  };
  return scale(*this) / scale(total);
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string big_count::format_digits() const {
  if (digits_.empty()) return "0";
  std::string text = detail::format_text("{}", digits_.back());
  for (std::size_t i = digits_.size() - 1; i-- > 0;)
    text += detail::format_text("{:09}", digits_[i]);
  return text;
}

}  // namespace conceptlearn
