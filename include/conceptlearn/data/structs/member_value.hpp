// The value of a member of a user's struct, as a number, as text or as missing.
#pragma once

#include <concepts>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/cell.hpp>

namespace conceptlearn::detail {

template <class T>
struct remove_optional : std::type_identity<T> {};
template <class T>
struct remove_optional<std::optional<T>> : std::type_identity<T> {};
template <class T>
using remove_optional_t = typename remove_optional<T>::type;

/// The type that `Member` gives for a `Row`, without `std::optional`.
template <class Member, class Row>
using member_value_t =
    remove_optional_t<std::remove_cvref_t<std::invoke_result_t<const Member&, const Row&>>>;

/// A member of a numeric column: a number, a date or a timestamp.
template <class T>
concept number_like =
    (std::is_arithmetic_v<T> && !std::same_as<T, bool> && !std::same_as<T, char>) ||
    temporal_value<T>;

template <number_like T>
double to_double(const T& value) {
  if constexpr (temporal_value<T>) {
    return detail::to_epoch_seconds(value);
  } else if constexpr (std::same_as<T, float>) {
    return widen_as_decimal(value);
  } else {
    return static_cast<double>(value);
  }
}

template <class T>
concept text_like = std::convertible_to<const T&, std::string_view>;

template <class T>
concept member_value = number_like<T> || text_like<T> || std::is_enum_v<T> || has_format_as<T> ||
                       static_cast<bool>(fmt::is_formattable<T>::value);

/// Calls `visit` with a nominal member's text. Text of ordinary length needs no allocation.
template <member_value T>
decltype(auto) visit_text(const T& value, std::invocable<std::string_view> auto visit) {
  if constexpr (text_like<T>) {
    return visit(std::string_view(value));
  } else if constexpr (temporal_value<T>) {
    return visit(std::string_view(cell(value).text()));
  } else {
    fmt::memory_buffer text;
    fmt::format_to(std::back_inserter(text), "{}", detail::to_formattable(value));
    return visit(std::string_view(text.data(), text.size()));
  }
}

/// A member's value, or null for an empty optional or a null C string.
template <class T>
const auto* get_value_pointer(const T& member) {
  if constexpr (std::is_pointer_v<T>) {
    return member == nullptr ? nullptr : &member;
  } else if constexpr (std::same_as<T, remove_optional_t<T>>) {
    return &member;
  } else {
    return member ? &*member : nullptr;
  }
}

template <class T>
  requires member_value<remove_optional_t<T>>
cell make_member_cell(const T& member) {
  const auto* const value = detail::get_value_pointer(member);
  if (value == nullptr) return missing;
  if constexpr (number_like<remove_optional_t<T>>) {
    return *value;
  } else {
    return detail::visit_text(*value, [](std::string_view text) { return cell(text); });
  }
}

}  // namespace conceptlearn::detail
