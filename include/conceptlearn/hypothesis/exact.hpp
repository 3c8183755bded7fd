// The textbook constraint: no value (ϕ), one value, or any (?).
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <utility>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/constraint.hpp>

namespace conceptlearn {

template <class T>
  requires std::copyable<T> && std::equality_comparable<T>
class exact {
 public:
  using value_type = T;

  constexpr exact() = default;
  [[nodiscard]] static constexpr exact any() { return {std::nullopt, true}; }
  [[nodiscard]] static constexpr exact only(T value) { return {std::move(value), false}; }

  /// Nothing for ϕ and ?.
  [[nodiscard]] constexpr const std::optional<T>& value() const { return value_; }

  [[nodiscard]] constexpr bool covers(const T& value) const { return any_ || value_ == value; }

  [[nodiscard]] constexpr exact join(const exact& other) const {
    if (!value_) return any_ ? *this : other;
    if (!other.value_) return other.any_ ? other : *this;
    return *value_ == *other.value_ ? *this : any();
  }

  [[nodiscard]] constexpr exact parent() const { return any(); }

  friend constexpr bool operator==(const exact&, const exact&) = default;

  friend std::string to_string(const exact& c) {
    if (c.value_) return detail::format_value(*c.value_);
    return c.any_ ? "?" : detail::no_value_symbol;
  }

 private:
  constexpr exact(std::optional<T> value, bool is_any) : value_(std::move(value)), any_(is_any) {}

  std::optional<T> value_;
  bool any_ = false;
};

}  // namespace conceptlearn

template <class T>
struct fmt::formatter<conceptlearn::exact<T>> : conceptlearn::detail::text_formatter {};
