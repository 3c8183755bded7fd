// The base of every command. Its constructor declares its options, which store into its members.
#pragma once

#include <concepts>
#include <cstddef>
#include <deque>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/support_threshold.hpp>

#include "parser.hpp"
#include "values.hpp"

namespace tool {

class command {
 public:
  using value_handler = std::function<void(const std::string&)>;

  static constexpr const char* default_group = "Options";

  command(std::string name, std::string description);
  command(const command&) = delete;
  command& operator=(const command&) = delete;
  virtual ~command() = default;

  virtual void run() const = 0;

  [[nodiscard]] const command_syntax& syntax() const { return syntax_; }
  [[nodiscard]] std::deque<option>& options() { return syntax_.options; }

  /// Throws if two inputs are standard input, or an output is an input or has no directory.
  void validate_files() const;

  /// Sets the help's heading for the options that follow.
  void begin_group(std::string heading) { group_ = std::move(heading); }

  /// Leaves out of the help the options that are accepted, as on the other commands, but have no
  /// effect of their own on this one.
  void hide_options(std::initializer_list<std::string_view> flags);
  /// Replaces the help of an option that commands share.
  void set_help(std::string_view flag, std::string help);

  /// `handler` receives the value in Unicode normal form C.
  option& add_option(const std::string& flag, const std::string& value_name,
                     const std::string& help, value_handler handler);
  option& add_repeated_option(const std::string& flag, const std::string& value_name,
                              const std::string& help, value_handler handler);

  option& add_flag(const std::string& flag, bool& target, const std::string& help,
                   bool value = true);
  option& add_text_list(const std::string& flag, const std::string& value_name,
                        std::vector<std::string>& target, const std::string& help);

  /// A path is "-" for a standard stream, and stays empty if it is not given.
  option& add_input_file(const std::string& flag, const std::string& value_name, std::string& path,
                         const std::string& help);
  /// As `-o`.
  option& add_output_file(const std::string& value_name, std::string& path,
                          const std::string& help);

  // The `target` of these may be a `std::optional`.

  option& add_text(const std::string& flag, const std::string& value_name,
                   std::assignable_from<std::string> auto&& target, const std::string& help) {
    return add_option(flag, value_name, help,
                      [&target](const std::string& text) { target = text; });
  }

  option& add_count(const std::string& flag, std::assignable_from<std::size_t> auto&& target,
                    const std::string& help) {
    return add_option(flag, "N", help, [&target, flag](const std::string& text) {
      target = parse_count(text, flag);
    });
  }

  option& add_number(const std::string& flag, const std::string& value_name,
                     std::assignable_from<double> auto&& target, const std::string& help) {
    return add_option(flag, value_name, help, [&target, flag](const std::string& text) {
      target = parse_number(text, flag);
    });
  }

  /// As `--min-support`: a count, or a share as 0.01 or 1%.
  option& add_min_support(std::assignable_from<cl::support_threshold> auto&& target,
                          const std::string& help) {
    return add_option("--min-support", "N|SHARE", help, [&target](const std::string& text) {
      target = cl::support_threshold::parse(text);
    });
  }

  template <class T>
  option& add_choice(const std::string& flag, const choices<T>& values,
                     std::assignable_from<T> auto&& target, const std::string& help) {
    return add_option(flag, join_names(values), help,
                      [&target, values, flag](const std::string& text) {
                        target = parse_choice(values, text, flag);
                      });
  }

 private:
  option& add_file(const std::string& flag, const std::string& value_name, std::string& path,
                   const std::string& help);

  command_syntax syntax_;
  std::string group_ = default_group;
  std::vector<const std::string*> input_paths_;
  const std::string* output_path_ = nullptr;
};

/// Runs the command that the arguments name, or prints help. Bad usage is an `option_error`.
void run_command_line(std::span<const std::unique_ptr<command>> commands, int argument_count,
                      const char* const* arguments);

}  // namespace tool
