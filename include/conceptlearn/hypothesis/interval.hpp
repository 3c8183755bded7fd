// A range of an ordered type, with open, closed or absent ends.
#pragma once

#include <concepts>
#include <optional>
#include <string>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/constraint.hpp>

// GCC 12 mistakes copying an empty std::optional for a read of uninitialised memory.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

namespace conceptlearn {

template <class T>
  requires std::totally_ordered<T> && std::copyable<T>
class interval {
 public:
  using value_type = T;

  struct bound {
    T value;
    bool closed;
    friend constexpr bool operator==(const bound&, const bound&) = default;
  };
  using end = std::optional<bound>;

  constexpr interval() = default;

  /// An absent end is unbounded.
  constexpr interval(const end& low, const end& high)
      : has_values_(!low || !high || low->value < high->value ||
                    (low->value == high->value && low->closed && high->closed)),
        low_(has_values_ ? low : end{}),
        high_(has_values_ ? high : end{}) {}

  [[nodiscard]] static constexpr interval any() { return interval({}, {}).with_missing(true); }
  [[nodiscard]] static constexpr interval only_missing() { return interval().with_missing(true); }
  /// NaN is a missing cell, and generalises to ? like one.
  [[nodiscard]] static constexpr interval only(const T& value) {
    return is_nan(value) ? any() : between(value, value);
  }
  [[nodiscard]] static constexpr interval between(const T& low, const T& high) {
    return {bound{low, true}, bound{high, true}};
  }
  [[nodiscard]] static constexpr interval at_most(const T& high) { return {{}, bound{high, true}}; }
  [[nodiscard]] static constexpr interval below(const T& high) { return {{}, bound{high, false}}; }
  [[nodiscard]] static constexpr interval at_least(const T& low) { return {bound{low, true}, {}}; }
  [[nodiscard]] static constexpr interval above(const T& low) { return {bound{low, false}, {}}; }

  [[nodiscard]] constexpr bool has_values() const { return has_values_; }
  [[nodiscard]] constexpr bool admits_missing() const { return admits_missing_; }
  [[nodiscard]] constexpr const end& low() const { return low_; }
  [[nodiscard]] constexpr const end& high() const { return high_; }

  [[nodiscard]] constexpr bool covers(const T& value) const {
    if (is_nan(value)) return admits_missing_;
    return has_values_ && (!low_ || (low_->closed ? low_->value <= value : low_->value < value)) &&
           (!high_ || (high_->closed ? value <= high_->value : value < high_->value));
  }

  /// The smallest range that contains both.
  [[nodiscard]] constexpr interval join(const interval& other) const {
    const bool admits = admits_missing_ || other.admits_missing_;
    if (!has_values_ || !other.has_values_)
      return (has_values_ ? *this : other).with_missing(admits);
    return interval(starts_before(other) ? low_ : other.low_,
                    ends_after(other) ? high_ : other.high_)
        .with_missing(admits);
  }

  /// The intersection.
  [[nodiscard]] constexpr interval meet(const interval& other) const {
    const bool admits = admits_missing_ && other.admits_missing_;
    if (!has_values_ || !other.has_values_) return interval().with_missing(admits);
    return interval(starts_before(other) ? other.low_ : low_,
                    ends_after(other) ? other.high_ : high_)
        .with_missing(admits);
  }

  friend constexpr bool operator==(const interval&, const interval&) = default;

  /// As `to_string`, with each end as `format_bound` gives it.
  [[nodiscard]] std::string format(std::invocable<const T&> auto format_bound) const {
    if (*this == any()) return "?";
    if (!has_values_) return admits_missing_ ? "missing" : detail::no_value_symbol;
    return detail::format_text(
        "{}{}, {}{}{}", low_ && low_->closed ? '[' : '(', low_ ? format_bound(low_->value) : "-inf",
        high_ ? format_bound(high_->value) : "inf", high_ && high_->closed ? ']' : ')',
        admits_missing_ ? " or missing" : "");
  }

  friend std::string to_string(const interval& c) { return c.format(detail::format_value<T>); }

 private:
  static constexpr bool is_nan(const T& value) {
    const T& alias = value;  // std::isnan is not constexpr.
    return std::floating_point<T> && value != alias;
  }

  [[nodiscard]] constexpr interval with_missing(bool admitted) const {
    interval result = *this;
    result.admits_missing_ = admitted;
    return result;
  }

  [[nodiscard]] constexpr bool starts_before(const interval& other) const {
    if (!low_ || !other.low_) return !low_;
    return low_->value == other.low_->value ? low_->closed : low_->value < other.low_->value;
  }

  [[nodiscard]] constexpr bool ends_after(const interval& other) const {
    if (!high_ || !other.high_) return !high_;
    return high_->value == other.high_->value ? high_->closed : other.high_->value < high_->value;
  }

  bool has_values_ = false;
  bool admits_missing_ = false;
  end low_;
  end high_;
};

}  // namespace conceptlearn

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

template <class T>
struct fmt::formatter<conceptlearn::interval<T>> : conceptlearn::detail::text_formatter {};
