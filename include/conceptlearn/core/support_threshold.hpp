// A minimum support, as a number of rows or as a share of them.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include <conceptlearn/core/config.hpp>

namespace conceptlearn {

/// An integer is a count and a floating-point number a share: `1` is one row, and `1.0` all rows.
class support_threshold {
 public:
  template <std::integral Count>
  constexpr support_threshold(Count count) : value_(static_cast<double>(count)) {}
  template <std::floating_point Share>
  constexpr support_threshold(Share share) : value_(static_cast<double>(share)), is_share_(true) {}

  /// "40", "0.01" or "1%". Throws `option_error` for other text, or a share outside [0, 1].
  [[nodiscard]] static support_threshold parse(std::string_view text);

  /// The least number of `row_count` rows that reaches the threshold. Throws `option_error` for a
  /// negative count, or a share outside [0, 1].
  [[nodiscard]] std::size_t to_count(std::size_t row_count) const;

  friend constexpr bool operator==(support_threshold, support_threshold) = default;

 private:
  void validate() const;

  double value_;
  bool is_share_ = false;
};

namespace detail {

/// The least count that is `share` of `total`, where 0.07 of 100 is 7 despite binary rounding.
inline std::size_t round_up_share(double share, std::size_t total) {
  constexpr double rounding_margin = 1 - 0x1p-50;
  const double product = share * static_cast<double>(total) * rounding_margin;
  const auto count = static_cast<std::size_t>(product);
  return count + (static_cast<double>(count) < product ? 1 : 0);
}

/// The value of "0.25" or "25%". Its `option_error` names the option `name`.
double parse_share(std::string_view text, std::string_view name);

}  // namespace detail

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/core/impl/support_threshold.hpp>
#endif
