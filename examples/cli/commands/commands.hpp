// Each command is defined in the file of its name, and listed in main.cpp.
#pragma once

#include <memory>

#include "../command_line/command.hpp"

namespace tool {

std::unique_ptr<command> make_associations_command();
std::unique_ptr<command> make_decide_command();
std::unique_ptr<command> make_evaluate_command();
std::unique_ptr<command> make_export_command();
std::unique_ptr<command> make_find_s_command();
std::unique_ptr<command> make_inspect_command();
std::unique_ptr<command> make_lattice_command();
std::unique_ptr<command> make_learn_command();
std::unique_ptr<command> make_predict_command();
std::unique_ptr<command> make_report_command();
std::unique_ptr<command> make_subgroups_command();
std::unique_ptr<command> make_version_space_command();

}  // namespace tool
