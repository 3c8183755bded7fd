#include <memory>
#include <sstream>

#include <CLI/CLI.hpp>

#include "parser.hpp"

namespace tool {
namespace {

/// Omits the lists of options that each option excludes or needs.
struct help_formatter : CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override {
    const std::string value = option->get_type_size() > 0 && option->get_expected_min() > 0
                                  ? " " + option->get_type_name()
                                  : "";
    return value + (option->get_required() && option->nonpositional() ? " (required)" : "");
  }
};

CLI::Option* add_option(CLI::App& app, const option& declared) {
  if (declared.arity == option_arity::flag)
    return app.add_flag_callback(declared.name, [&declared] { declared.store({}); }, declared.help);
  const auto store_values = [&declared](const CLI::results_t& values) {
    for (const std::string& value : values) declared.store(value);
    return true;
  };
  CLI::Option* const added =
      app.add_option(declared.name, CLI::callback_t(store_values), declared.help)
          ->type_name(declared.value_name);
  return declared.arity == option_arity::repeated ? added->take_all() : added;
}

void add_command(CLI::App& app, const command_syntax& syntax) {
  CLI::App& subcommand = *app.add_subcommand(syntax.name, syntax.description);
  std::vector<CLI::Option*> added;
  added.reserve(syntax.options.size());
  for (const option& declared : syntax.options)
    added.push_back(
        add_option(subcommand, declared)->group(declared.group)->required(declared.is_required));
  for (std::size_t index = 0; index < added.size(); ++index) {
    for (const std::string& flag : syntax.options[index].needed_flags)
      added[index]->needs(subcommand.get_option(flag));
    for (const std::string& flag : syntax.options[index].excluded_flags)
      added[index]->excludes(subcommand.get_option(flag));
  }
}

}  // namespace

parse_result parse_arguments(std::span<const command_syntax* const> commands, int argument_count,
                             const char* const* arguments) {
  CLI::App app("Learns concepts that people can read from labelled examples.", "conceptlearn");
  app.set_version_flag("--version", "conceptlearn " CONCEPTLEARN_VERSION);
  app.require_subcommand(0, 1);
  app.formatter(std::make_shared<help_formatter>());
  for (const command_syntax* const syntax : commands) add_command(app, *syntax);
  app.footer("`conceptlearn COMMAND --help` lists a command's options.");

  parse_result result;
  try {
    app.parse(argument_count, arguments);
    if (app.get_subcommands().empty()) result.error = "name a command\n\n" + app.help();
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    result.help = text.str();
  } catch (const CLI::ParseError& error) {
    result.unexpected_arguments = app.remaining(true);
    std::erase(result.unexpected_arguments, "--");
    result.error = std::string(error.what()) + "; see --help";
  }
  for (const command_syntax* const syntax : commands)
    if (app.got_subcommand(syntax->name)) result.command = syntax;
  return result;
}

}  // namespace tool
