// A command line as plain data, and its parser. Only parser.cpp includes CLI11.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace tool {

enum class option_arity : std::uint8_t { flag, single, repeated };

struct option {
  std::string name;  ///< "--max-rules", "-o,--output", or "DATA" for a positional argument.
  option_arity arity;
  std::string value_name;
  std::string help;
  std::string group;  ///< Its heading in the help; empty if it is hidden.
  std::function<void(const std::string&)> store;
  bool is_required = false;
  std::vector<std::string> needed_flags{};
  std::vector<std::string> excluded_flags{};

  option& require() {
    is_required = true;
    return *this;
  }
  option& needs(std::string flag) {
    needed_flags.push_back(std::move(flag));
    return *this;
  }
  option& excludes(std::string flag) {
    excluded_flags.push_back(std::move(flag));
    return *this;
  }
};

struct command_syntax {
  std::string name;
  std::string description;
  std::deque<option> options{};  ///< A deque keeps references valid as it grows.
};

struct parse_result {
  const command_syntax* command = nullptr;  ///< The command named, even if its options are invalid.
  std::string help{};                       ///< The text for --help or --version.
  std::string error{};
  std::vector<std::string> unexpected_arguments{};  ///< With an `error`: those that nothing took.
};

/// Stores the values of the named command's options.
parse_result parse_arguments(std::span<const command_syntax* const> commands, int argument_count,
                             const char* const* arguments);

}  // namespace tool
