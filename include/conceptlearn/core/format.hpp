// How values print: the library's with fmt and streams, and the user's inside the library.
#pragma once

#include <concepts>
#include <iosfwd>
#include <string>
#include <type_traits>

#include <fmt/format.h>

#include <conceptlearn/core/config.hpp>

namespace conceptlearn {

/// A format string of the library. The compiled mode checks it against `Args`; header-only users do
/// not pay for that check in every translation unit.
#ifdef CONCEPTLEARN_SEPARATE_COMPILATION
template <class... Args>
using message_format = fmt::format_string<const Args&...>;
#else
template <class... Args>
using message_format = fmt::string_view;
#endif

namespace detail {

/// fmt 9 has only the conversion, which fmt 12 deprecates.
template <std::copy_constructible Format>
fmt::string_view get_format_view(const Format& format) {
  if constexpr (requires { format.get(); }) {
    return format.get();
  } else {
    return format;
  }
}

/// `fmt::format` for the library's own text, through the type-erased `fmt::vformat`.
template <class... Args>
std::string format_text(message_format<Args...> format, const Args&... args) {
  return fmt::vformat(get_format_view(format), fmt::make_format_args(args...));
}

/// The base of all the library's formatters, which gives their types an `operator<<`.
struct library_formatter {};

/// Prints whatever has a `to_string` in its own namespace; takes a string's width and alignment.
struct text_formatter : library_formatter, fmt::formatter<fmt::string_view> {
  template <class T>
  auto format(const T& value, fmt::format_context& context) const {
    return fmt::formatter<fmt::string_view>::format(to_string(value), context);
  }
};

template <class T>
concept has_formatter = std::is_default_constructible_v<fmt::formatter<T>>;

template <class T>
concept has_format_as = requires(const T& value) { format_as(value); };

/// An enum that can print only as its number.
template <class T>
concept unnamed_enum = std::is_enum_v<T> && !has_formatter<T> && !has_format_as<T>;

/// A user's value in a form that fmt accepts. fmt 9 would follow `format_as` only to an integer.
template <class T>
decltype(auto) to_formattable(const T& value) {
  if constexpr (unnamed_enum<T>) {
    return +static_cast<std::underlying_type_t<T>>(value);
  } else if constexpr (has_format_as<T> && !has_formatter<T>) {
    return format_as(value);
  } else {
    return value;
  }
}

}  // namespace detail

/// Every library type that fmt prints can be written to a stream too.
template <class Traits, class T>
  requires std::is_base_of_v<detail::library_formatter, fmt::formatter<T>>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                             const T& value) {
  return out << detail::format_text("{}", value);
}

}  // namespace conceptlearn
