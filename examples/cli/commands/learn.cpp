#include <filesystem>

#include <conceptlearn/rules/lattice_rulearner.hpp>
#include <conceptlearn/rules/learn.hpp>
#include <conceptlearn/rules/rule_text.hpp>

#include "../options/learning.hpp"
#include "../options/model.hpp"
#include "../system/console.hpp"
#include "commands.hpp"

namespace tool {
namespace {

/// A stopped run must not replace a good model, so its result goes beside a file.
std::string get_partial_path(const std::string& path) {
  std::error_code ignored;
  const bool is_stream = path.empty() || path == "-" || path.starts_with("/dev/std") ||
                         path.starts_with("/dev/fd/") || std::filesystem::is_other(path, ignored);
  return is_stream ? path : path + ".partial";
}

class learn_command final : public command {
 public:
  learn_command() : command("learn", "Learn rules and print them") {
    add_output_file("MODEL", model_path_, "Save the model");
    add_learning_options(*this, learning_, reading_);
    add_flag("--trace", trace_, "rulearner: first show each node's label and cover at each step");
    add_reading_options(*this, reading_);
  }

  void run() const override {
    cl::validate_options(learning_.library);
    if (trace_ && learning_.library.learner != cl::learner::rulearner)
      throw_usage_error("--trace needs --learner rulearner");
    if (trace_ && model_path_ == "-")
      throw_usage_error("--trace and -o - both write to standard output");
    const cl::dataset table = load_table(reading_);
    if (trace_) write_output(cl::format_rulearner_trace(table, learning_.resolve(table)));
    const cl::rule_model model = learn_model(table);
    print_notices(cl::notices(model));
    const bool is_partial = was_interrupted();
    const std::string path = is_partial ? get_partial_path(model_path_) : model_path_;
    if (!path.empty()) write_model(model, path);
    if (path != model_path_) print_notice(fmt::format("the partial model is saved as '{}'", path));
    if (path != "-") write_output(to_string(model));
  }

 private:
  [[nodiscard]] cl::rule_model learn_model(const cl::dataset& table) const {
    progress_line progress;
    return cl::learn_rules(table, make_interruptible(learning_.resolve(table), progress));
  }

  reading_options reading_;
  learning_options learning_;
  std::string model_path_;
  bool trace_ = false;
};

}  // namespace

std::unique_ptr<command> make_learn_command() { return std::make_unique<learn_command>(); }

}  // namespace tool
