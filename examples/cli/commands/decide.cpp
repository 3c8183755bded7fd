#include <conceptlearn/rules/rule_text.hpp>

#include "../options/model.hpp"
#include "../system/console.hpp"
#include "commands.hpp"

namespace tool {
namespace {

class decide_command final : public command {
 public:
  decide_command() : command("decide", "Print a saved model, or change its costs") {
    add_model_argument(*this, model_path_);
    add_output_file("MODEL", output_path_, "Save the changed model");
    add_cost_options(*this, costs_);
  }

  void run() const override {
    const cl::rule_model model = load_model(model_path_, costs_);
    if (!output_path_.empty()) write_model(model, output_path_);
    if (output_path_ != "-") write_output(to_string(model));
  }

 private:
  std::string model_path_;
  std::string output_path_;
  cl::cost_options costs_;
};

}  // namespace

std::unique_ptr<command> make_decide_command() { return std::make_unique<decide_command>(); }

}  // namespace tool
