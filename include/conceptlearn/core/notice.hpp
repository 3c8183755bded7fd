// The library never prints: warnings are returned as data.
#pragma once

#include <cstddef>
#include <string>

#include <conceptlearn/core/diagnostic.hpp>
#include <conceptlearn/core/format.hpp>

namespace conceptlearn {

struct notice {
  std::string column{};   ///< The table column's name; empty if there is none.
  std::string message{};  ///< Complete by itself: it states the column and the line too.
  diagnostic_code code{};
  std::size_t line = 0;  ///< The file's physical line, from 1; 0 if there is none.

  friend bool operator==(const notice&, const notice&) = default;
};

inline const std::string& to_string(const notice& warning) { return warning.message; }

namespace detail {

template <class... Args>
[[gnu::cold]] notice make_notice(diagnostic_code code, const input_location& location,
                                 message_format<Args...> message, const Args&... args) {
  return {location.column, fmt::vformat(get_format_view(message), fmt::make_format_args(args...)),
          code, location.line};
}

}  // namespace detail
}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::notice> : conceptlearn::detail::text_formatter {};
