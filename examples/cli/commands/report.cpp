#include <conceptlearn/io/report.hpp>
#include <conceptlearn/io/score_table.hpp>

#include "../options/model.hpp"
#include "../options/output.hpp"
#include "../options/reading.hpp"
#include "../system/console.hpp"
#include "commands.hpp"

namespace tool {
namespace {

/// A page is passed on, so it does not show the directories of its author.
std::string get_file_name(const std::string& path) {
  return path == "-" ? "" : path.substr(path.rfind('/') + 1);
}

class report_command final : public command {
 public:
  report_command() : command("report", "Write a model and its scores on a table as one HTML page") {
    add_model_argument(*this, model_path_);
    add_output_options(*this, output_);
    add_text("--title", "TEXT", title_, "The page's heading [Rules for TARGET]");
    add_cost_options(*this, costs_);
    add_reading_options(*this, reading_);
    add_text("--weights", "NAME", reading_.table.weights, "A column of row weights");
    set_help("--target", "The column of the true answers [the model's target]");
    hide_options({"--task", "--ignore", "--keep", "--numeric", "--text"});
  }

  void run() const override {
    const cl::rule_model model = load_model(model_path_, costs_);
    reading_options reading = reading_;
    reading.table.like = cl::scoring_schema(model);
    const cl::dataset table = load_table(reading);
    const cl::evaluation scores = cl::evaluate(model, table);
    print_notices(scores.notices);
    for (const cl::unseen_values& unseen : scores.unseen) print_notice(to_string(unseen));
    write_output_file(output_.path, cl::to_html(model, table, scores,
                                                {title_, get_file_name(model_path_),
                                                 get_file_name(reading.path)}));
  }

 private:
  std::string model_path_;
  std::string title_;
  output_options output_;
  cl::cost_options costs_;
  reading_options reading_;
};

}  // namespace

std::unique_ptr<command> make_report_command() { return std::make_unique<report_command>(); }

}  // namespace tool
