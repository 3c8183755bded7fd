#include <conceptlearn/io/score_table.hpp>

#include "../options/model.hpp"
#include "../options/output.hpp"
#include "../options/reading.hpp"
#include "../system/console.hpp"
#include "../system/input_file.hpp"
#include "commands.hpp"

namespace tool {
namespace {

class predict_command final : public command {
 public:
  predict_command() : command("predict", "Print a model's prediction for each row, as CSV") {
    add_model_argument(*this, model_path_);
    add_output_options(*this, output_);
    add_flag("--probabilities", scoring_.probabilities, "Add each class's probability");
    add_flag("--explain", scoring_.explain, "Add the rules that decided");
    add_count("--reasons", scoring_.reasons, "Add the columns that pushed each row furthest");
    add_text_list("--carry", "NAME", scoring_.carry, "Copy an input column; may be repeated");
    add_cost_options(*this, costs_.costs, costs_.balance);
    add_reading_options(*this, reading_);
    hide_options({"--target", "--task", "--counts", "--ignore", "--keep", "--numeric", "--text"});
  }

  void run() const override {
    const cl::rule_model model = load_model(model_path_, costs_);
    cl::scoring_options scoring = scoring_;
    scoring.table = reading_.table;
    input_file input(reading_.path, reading_.encoding);
    output_file output(output_.path);
    print_notices(input.read([&](std::istream& in) {
      return cl::score_table(model, in, scoring,
                             [&](std::string_view text) { output.write(text); });
    }));
    output.commit();
  }

 private:
  std::string model_path_;
  reading_options reading_;
  output_options output_;
  cl::scoring_options scoring_;
  cl::cost_options costs_;
};

}  // namespace

std::unique_ptr<command> make_predict_command() { return std::make_unique<predict_command>(); }

}  // namespace tool
