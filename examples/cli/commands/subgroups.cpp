#include <conceptlearn/io/subgroups_csv.hpp>
#include <conceptlearn/mining/subgroups.hpp>

#include "../options/output.hpp"
#include "../options/reading.hpp"
#include "../system/console.hpp"
#include "../system/json.hpp"
#include "../system/progress.hpp"
#include "commands.hpp"

namespace tool {
namespace {

class subgroups_command final : public command {
 public:
  subgroups_command()
      : command("subgroups", "Find the segments where a class or a number is unusually high") {
    using enum cl::quality_measure;
    add_text("--positive", "CLASS", search_.positive, "The class to measure [the rarer of two]");
    add_flag("--lower", search_.lower, "Find a lower rate or mean, not a higher one");
    add_count("--top", search_.top, "The most subgroups [10]");
    add_count("--max-conditions", search_.max_conditions, "The most conditions in a subgroup [3]");
    add_min_support(search_.min_support, "The fewest rows in a subgroup [1; mean_shift: up to 30]");
    add_choice<cl::quality_measure>(
        "--quality", {{"binomial", binomial}, {"mean_shift", mean_shift}, {"wracc", wracc}},
        search_.quality, "What to maximize [binomial; mean_shift for a numeric target]");
    add_flag("--equality-only", search_.equality_only, "No != and no \"is missing\"");
    add_flag("--keep-variations", search_.keep_variations,
             "The plain top k, with the variations of a better subgroup");
    add_count("--max-cuts", search_.max_cuts, "The thresholds of each numeric column [16 to 256]");
    add_count("--budget", search_.budget, "The most steps, of 1 to 3 nanoseconds [20 billion]");
    add_result_options(*this, output_);
    add_reading_options(*this, reading_);
    set_help("--target", "The column whose rate or mean is measured [the last]");
    add_text("--weights", "NAME", reading_.table.weights, "");  // For the library to refuse.
    hide_options({"--weights"});
  }

  void run() const override {
    cl::validate_options(search_);
    const cl::subgroup_result result = search_table(load_table(reading_));
    print_notices(result.notices);
    write_output_file(output_.path, format_result(result));
  }

 private:
  [[nodiscard]] cl::subgroup_result search_table(const cl::dataset& table) const {
    progress_line progress;
    cl::subgroup_options options = search_;
    options.run = progress.attach(options.run);
    catch_interrupt();
    return cl::find_subgroups(table, options);
  }

  [[nodiscard]] std::string format_result(const cl::subgroup_result& result) const {
    if (output_.get_format() == cl::output_format::json) return format_json(result);
    return output_.get_format() == cl::output_format::csv ? to_csv(result) : to_string(result);
  }

  reading_options reading_;
  cl::subgroup_options search_;
  result_options output_;
};

}  // namespace

std::unique_ptr<command> make_subgroups_command() { return std::make_unique<subgroups_command>(); }

}  // namespace tool
