// Model files as arguments. A path may be "-".
#pragma once

#include <string>
#include <vector>

#include <conceptlearn/rules/costs.hpp>
#include <conceptlearn/rules/rule_model.hpp>

#include "../command_line/command.hpp"

namespace tool {

/// Adds the positional MODEL.
void add_model_argument(command& target, std::string& path);

/// Adds `--cost` and `--balance`.
void add_cost_options(command& target, std::vector<cl::class_cost>& costs, bool& balance);
/// Adds those and `--positive`, for a saved model.
void add_cost_options(command& target, cl::cost_options& costs);

/// Prints the model's notices. `costs` are as for `update_costs`.
cl::rule_model load_model(const std::string& path, const cl::cost_options& costs = {});
void write_model(const cl::rule_model& model, const std::string& path);

}  // namespace tool
