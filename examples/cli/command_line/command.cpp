#include <algorithm>
#include <filesystem>

#include <conceptlearn/core/text.hpp>

#include "../system/console.hpp"
#include "../system/input_file.hpp"
#include "../system/output_file.hpp"
#include "command.hpp"

namespace tool {
namespace {

/// Every command accepts `--threads`; a single-threaded one hides it.
void add_unused_threads_option(command& target) {
  if (std::ranges::count(target.options(), "--threads", &option::name) > 0) return;
  target.add_option("--threads", "N", "",
                    [](const std::string& text) { parse_count(text, "--threads"); });
  target.hide_options({"--threads"});
}

/// Throws for the first unknown option, or else for the first surplus positional argument.
[[noreturn]] void reject_arguments(const command_syntax& syntax,
                                   const std::vector<std::string>& arguments) {
  std::vector<std::string> option_names;
  std::string positionals;
  for (const option& declared : syntax.options) {
    if (!declared.name.starts_with('-')) {
      positionals += ' ' + declared.name;
    } else if (!declared.group.empty()) {
      option_names.push_back(declared.name.substr(declared.name.find("--") + 2));
    }
  }
  for (const std::string& argument : arguments)
    if (argument.starts_with("--")) {
      // Without the dashes, which would make any two names with one first letter similar.
      const std::string name = argument.substr(2, argument.find('=') - 2);
      throw_usage_error("{} has no option --{}{}; see --help", syntax.name, name,
                        cl::detail::format_name_suggestion(name, option_names));
    }
  throw_usage_error("'{}' was not expected; the usage is: conceptlearn {} [OPTIONS]{}",
                    arguments.front(), syntax.name, positionals);
}

}  // namespace

command::command(std::string name, std::string description)
    : syntax_{std::move(name), std::move(description)} {}

void command::validate_files() const {
  if (std::ranges::count_if(input_paths_, [](const std::string* path) { return *path == "-"; }) > 1)
    throw_usage_error("only one file can be standard input");
  const std::string output = output_path_ == nullptr ? "" : *output_path_;
  for (const std::string* const input : input_paths_)
    if (would_overwrite(*input, output))
      throw_usage_error("the output would overwrite the input '{}'; name another file", *input);
  const std::filesystem::path directory = std::filesystem::path(output).parent_path();
  if (std::error_code ignored;
      !directory.empty() && !std::filesystem::is_directory(directory, ignored))
    throw cl::input_error(cl::diagnostic_code::write_failed,
                          "cannot write '{}': there is no such directory", output);
}

void command::hide_options(std::initializer_list<std::string_view> flags) {
  for (option& declared : options())
    if (std::ranges::count(flags, declared.name) > 0) declared.group.clear();
}

void command::set_help(std::string_view flag, std::string help) {
  std::ranges::find(options(), flag, &option::name)->help = std::move(help);
}

option& command::add_option(const std::string& flag, const std::string& value_name,
                            const std::string& help, value_handler handler) {
  const auto store = [handler = std::move(handler)](const std::string& text) {
    handler(normalize_unicode(text));
  };
  return options().emplace_back(
      option{flag, option_arity::single, value_name, help, group_, store});
}

option& command::add_repeated_option(const std::string& flag, const std::string& value_name,
                                     const std::string& help, value_handler handler) {
  option& added = add_option(flag, value_name, help, std::move(handler));
  added.arity = option_arity::repeated;
  return added;
}

option& command::add_flag(const std::string& flag, bool& target, const std::string& help,
                          bool value) {
  const auto store = [&target, value](const std::string& /*text*/) { target = value; };
  return options().emplace_back(option{flag, option_arity::flag, "", help, group_, store});
}

option& command::add_text_list(const std::string& flag, const std::string& value_name,
                               std::vector<std::string>& target, const std::string& help) {
  return add_repeated_option(flag, value_name, help,
                             [&target](const std::string& text) { target.push_back(text); });
}

option& command::add_input_file(const std::string& flag, const std::string& value_name,
                                std::string& path, const std::string& help) {
  input_paths_.push_back(&path);
  return add_file(flag, value_name, path, help);
}

option& command::add_output_file(const std::string& value_name, std::string& path,
                                 const std::string& help) {
  output_path_ = &path;
  return add_file("-o,--output", value_name, path, help);
}

option& command::add_file(const std::string& flag, const std::string& value_name, std::string& path,
                          const std::string& help) {
  // A path is not normalized: the file system compares its bytes.
  const auto store = [&path, flag](const std::string& text) {
    if (text.empty()) throw_usage_error("{}: a file's name cannot be empty", flag);
    path = text;
  };
  return options().emplace_back(
      option{flag, option_arity::single, value_name, help, group_, store});
}

void run_command_line(std::span<const std::unique_ptr<command>> commands, int argument_count,
                      const char* const* arguments) {
  std::vector<const command_syntax*> syntaxes;
  std::vector<std::string> names;
  for (const auto& candidate : commands) {
    add_unused_threads_option(*candidate);
    syntaxes.push_back(&candidate->syntax());
    names.push_back(candidate->syntax().name);
  }
  const parse_result result = parse_arguments(syntaxes, argument_count, arguments);
  if (!result.help.empty()) {
    write_output(result.help);
    return;
  }
  if (result.command == nullptr && argument_count > 1 && arguments[1][0] != '-')
    throw_usage_error("'{}' is not a command{}", arguments[1],
                      cl::detail::format_name_suggestion(arguments[1], names));
  if (result.command != nullptr && !result.unexpected_arguments.empty())
    reject_arguments(*result.command, result.unexpected_arguments);
  if (!result.error.empty()) throw_usage_error("{}", result.error);
  for (const auto& candidate : commands) {
    if (&candidate->syntax() != result.command) continue;
    candidate->validate_files();
    candidate->run();
  }
}

}  // namespace tool
