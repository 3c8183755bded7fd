// The conceptlearn tool: it reads the command line, calls the library and prints.
#include <array>
#include <csignal>
#include <exception>
#include <new>

#include <conceptlearn/core/error.hpp>

#include "commands/commands.hpp"
#include "system/console.hpp"
#include "system/progress.hpp"

int main(int argument_count, char** arguments) {
  constexpr int bad_input = 1;
  constexpr int bad_usage = 2;
  constexpr int interrupted = 128 + SIGINT;  // As a shell reports it.
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails a write, as a full disk does.
  try {
    const std::array commands{
        // In the order of the help.
        tool::make_inspect_command(),      tool::make_learn_command(),
        tool::make_evaluate_command(),     tool::make_predict_command(),
        tool::make_decide_command(),       tool::make_report_command(),
        tool::make_export_command(),       tool::make_subgroups_command(),
        tool::make_associations_command(), tool::make_lattice_command(),
        tool::make_find_s_command(),       tool::make_version_space_command(),
    };
    tool::run_command_line(commands, argument_count, arguments);
    tool::flush_output();
    return tool::was_interrupted() ? interrupted : 0;
  } catch (const conceptlearn::option_error& error) {
    tool::print_error(error.what());
    return bad_usage;
  } catch (const std::bad_alloc&) {
    tool::print_error("out of memory");
  } catch (const std::exception& error) {
    tool::print_error(error.what());
  }
  return bad_input;
}
