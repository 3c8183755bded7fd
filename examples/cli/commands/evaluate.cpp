#include <conceptlearn/evaluate/cross_validate.hpp>
#include <conceptlearn/evaluate/evaluation_text.hpp>
#include <conceptlearn/io/score_table.hpp>
#include <conceptlearn/rules/count_rules.hpp>

#include "../command_line/flag_names.hpp"
#include "../options/learning.hpp"
#include "../options/model.hpp"
#include "../system/console.hpp"
#include "../system/json.hpp"
#include "commands.hpp"

namespace tool {
namespace {

bool applies_to_saved_model(const std::string& flag) {
  return flag == "--weights" || flag == "--cost" || flag == "--balance" || flag == "--positive";
}

class evaluate_command final : public command {
 public:
  evaluate_command() : command("evaluate", "Cross-validate a learner, or score a saved model") {
    add_input_file("--model", "MODEL", model_path_, "Score this model instead of learning");
    add_output_file("FILE", output_path_, "Save that model with this data's counts")
        .needs("--model");
    add_count("--folds", folds_.folds, "The number of folds [10]").excludes("--model");
    add_count("--seed", folds_.seed, "Decides the folds [1]").excludes("--model");
    add_text("--group", "NAME", folds_.group, "A column of entities whose rows share a fold")
        .excludes("--model");
    add_text("--time", "NAME", folds_.time, "A column of times: always test on later rows")
        .excludes("--model")
        .excludes("--group");
    add_flag("--json", json_, "Print JSON");
    add_learning_options(*this, learning_, reading_);
    for (option& declared : options())
      if (declared.group == learning_group && !applies_to_saved_model(declared.name))
        declared.excludes("--model");
    add_reading_options(*this, reading_);
  }

  void run() const override {
    const cl::evaluation scores = model_path_.empty() ? cross_validate() : score_model();
    print_notices(scores.notices);
    if (output_path_ == "-") return;
    write_output(json_ ? format_json(scores) : replace_options_with_flags(to_string(scores)));
  }

 private:
  [[nodiscard]] cl::evaluation cross_validate() const {
    cl::validate_options(learning_.library);
    reading_options reading = reading_;
    for (const std::string& name : {folds_.group, folds_.time})
      if (!name.empty()) reading.table.keep.push_back(name);  // It may look like an id.
    const cl::dataset table = load_table(reading);
    progress_line progress;
    return cl::cross_validate(table, make_interruptible(learning_.resolve(table), progress),
                              folds_);
  }

  [[nodiscard]] cl::evaluation score_model() const {
    const cl::rule_model model = load_model(model_path_, cl::get_cost_options(learning_.library));
    reading_options reading = reading_;
    reading.table.like = cl::scoring_schema(model);
    const cl::dataset table = load_table(reading);
    cl::evaluation scores = cl::evaluate(model, table);
    if (!output_path_.empty()) write_model(cl::recount(model, table), output_path_);
    for (const cl::unseen_values& unseen : scores.unseen) print_notice(to_string(unseen));
    return scores;
  }

  reading_options reading_;
  learning_options learning_;
  cl::fold_options folds_;
  std::string model_path_;
  std::string output_path_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<command> make_evaluate_command() { return std::make_unique<evaluate_command>(); }

}  // namespace tool
