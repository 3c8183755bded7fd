#include <utility>

#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/rules/rule_text.hpp>

#include "../system/console.hpp"
#include "../system/input_file.hpp"
#include "model.hpp"

namespace tool {

void add_model_argument(command& target, std::string& path) {
  target.add_input_file("MODEL", "", path, "A model that learn saved; - is standard input")
      .require();
}

void add_cost_options(command& target, std::vector<cl::class_cost>& costs, bool& balance) {
  target.add_repeated_option(
      "--cost", "CLASS=X", "The cost of missing a row of a class [1]; may be repeated",
      [&costs](const std::string& text) {
        const std::size_t separator = text.rfind('=');
        if (separator == std::string::npos)
          throw_usage_error("--cost must be CLASS=X, got '{}'", text);
        costs.push_back(
            {text.substr(0, separator), parse_number(text.substr(separator + 1), "--cost")});
      });
  target.add_flag("--balance", balance, "Divide each class's cost by its frequency");
}

void add_cost_options(command& target, cl::cost_options& costs) {
  add_cost_options(target, costs.costs, costs.balance);
  target.add_text("--positive", "CLASS", costs.positive, "The class that points are towards");
}

cl::rule_model load_model(const std::string& path, const cl::cost_options& costs) {
  cl::rule_model model = input_file(path).read([](std::istream& in) { return cl::load_model(in); });
  print_notices(cl::notices(model));
  return cl::update_costs(std::move(model), costs);
}

void write_model(const cl::rule_model& model, const std::string& path) {
  if (path == "-") {
    write_output(cl::model_text(model));
  } else {
    cl::save_model(model, path);
  }
}

}  // namespace tool
