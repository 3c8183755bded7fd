// One value of a table whose columns are known only at run time.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/decimal.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/temporal.hpp>

namespace conceptlearn {

inline constexpr std::nullopt_t missing = std::nullopt;

/// Empty text and "?" stand for a missing cell everywhere: in files, structs and exports.
constexpr bool is_missing_text(std::string_view text) { return text.empty() || text == "?"; }

/// A number, a text or missing. NaN and a null C string are missing. A char is text, and so are a
/// bool ("true" or "false") and an enum (as it prints). A date or timestamp is a number of seconds
/// that prints as ISO text.
class cell {
 public:
  cell() = default;
  cell(std::nullopt_t /*missing*/) {}

  template <class Number>
    requires std::is_arithmetic_v<Number>
  cell(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      text_ = number ? "true" : "false";
    } else if constexpr (std::same_as<Number, char>) {
      *this = std::string_view(&number, 1);
    } else if constexpr (std::same_as<Number, float>) {
      number_ = detail::widen_as_decimal(number);
    } else {
      number_ = static_cast<double>(number);
    }
  }

  template <std::convertible_to<std::string_view> Text>
  cell(const Text& text) {
    if constexpr (std::is_pointer_v<Text>)
      if (text == nullptr) return;
    if (const std::string_view view = text; !is_missing_text(view)) text_ = view;
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  cell(Enum value) : cell(detail::format_text("{}", detail::to_formattable(value))) {}

  cell(time_value time) : number_(time.seconds), temporal_(time.kind) {}

  template <temporal_value Time>
  cell(const Time& time)
      : cell(time_value{detail::to_epoch_seconds(time), detail::temporal_kind_of<Time>}) {}

  template <class T>
    requires std::is_arithmetic_v<T> || std::is_enum_v<T> || temporal_value<T> ||
             std::convertible_to<T, std::string_view>
  cell(const std::optional<T>& value) : cell(value ? cell(*value) : cell()) {}

  [[nodiscard]] bool is_missing() const { return !is_number() && !is_text(); }
  [[nodiscard]] bool is_number() const { return !std::isnan(number_); }
  [[nodiscard]] bool is_text() const { return !text_.empty(); }
  [[nodiscard]] temporal_kind temporal() const { return temporal_; }

  /// The number, or the text parsed as one; nothing for other text or a missing cell.
  [[nodiscard]] std::optional<double> number() const {
    return is_number() ? number_ : detail::parse_number(text_);
  }

  /// The text, a number's shortest representation, an ISO time, or "?".
  [[nodiscard]] std::string text() const;

  friend bool operator==(const cell& a, const cell& b) {
    return a.is_number() || b.is_number() ? a.number_ == b.number_ : a.text_ == b.text_;
  }

 private:
  double number_ = std::numeric_limits<double>::quiet_NaN();
  std::string text_;
  temporal_kind temporal_ = temporal_kind::none;
};

inline std::string to_string(const cell& value) { return value.text(); }

namespace detail {

/// `value` as a cell of the numeric column `column`: NaN if it is missing. A temporal column
/// takes times and ISO text, and another takes numbers and their text; anything else throws.
double to_number(const cell& value, std::string_view column,
                 temporal_kind temporal = temporal_kind::none);

}  // namespace detail
}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::cell> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/cell.hpp>
#endif
