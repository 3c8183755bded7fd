// Parses the values of options. Each function names `flag` in its `option_error`.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/error.hpp>

namespace tool {

namespace cl = conceptlearn;

template <class... Args>
[[noreturn]] void throw_usage_error(cl::message_format<Args...> message, const Args&... args) {
  throw cl::option_error(cl::diagnostic_code::invalid_option, message, args...);
}

std::size_t parse_count(std::string_view text, std::string_view flag);
double parse_number(std::string_view text, std::string_view flag);
/// "a,b" as {"a", "b"}.
std::vector<std::string> split_list(std::string_view text);

template <class T>
using choices = std::vector<std::pair<std::string, T>>;

/// "set|list".
template <class T>
std::string join_names(const choices<T>& values) {
  std::string names;
  for (const auto& choice : values) names += (names.empty() ? "" : "|") + choice.first;
  return names;
}

template <class T>
T parse_choice(const choices<T>& values, std::string_view text, std::string_view flag) {
  for (const auto& [name, value] : values)
    if (name == text) return value;
  throw_usage_error("{} must be one of {}, not '{}'", flag, join_names(values), text);
}

}  // namespace tool
