// Every exception that the library throws derives from `error`.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <conceptlearn/core/diagnostic.hpp>
#include <conceptlearn/core/format.hpp>

namespace conceptlearn {

class error : public std::runtime_error {
 public:
  template <class... Args>
  [[gnu::cold]] error(diagnostic_code code, message_format<Args...> message, const Args&... args)
      : error(type_erased{}, code, {}, detail::get_format_view(message),
              fmt::make_format_args(args...)) {}

  /// `message` states the location too, in its own words.
  template <class... Args>
  [[gnu::cold]] error(diagnostic_code code, const input_location& location,
                      message_format<Args...> message, const Args&... args)
      : error(type_erased{}, code, location, detail::get_format_view(message),
              fmt::make_format_args(args...)) {}

  [[nodiscard]] diagnostic_code code() const { return code_; }
  /// The file's physical line, from 1; 0 if there is none.
  [[nodiscard]] std::size_t line() const { return location_.line; }
  /// The table column's name; empty if there is none.
  [[nodiscard]] const std::string& column() const { return location_.column; }

 private:
  struct type_erased {};

  [[gnu::cold, gnu::noinline]] error(type_erased /*tag*/, diagnostic_code code,
                                     input_location location, fmt::string_view message,
                                     fmt::format_args args)
      : std::runtime_error(fmt::vformat(message, args)),
        code_(code),
        location_(std::move(location)) {}

  diagnostic_code code_{};
  input_location location_;
};

/// A table, context or model is malformed, or a file cannot be read or written.
class input_error : public error {
 public:
  using error::error;
};

/// An option is out of range, or the chosen algorithm does not take it.
class option_error : public error {
 public:
  using error::error;
};

/// The input exceeds a stated limit, or the work exceeds its budget.
class limit_error : public error {
 public:
  using error::error;
};

}  // namespace conceptlearn
