#include <conceptlearn/io/table_summary.hpp>

#include "../command_line/flag_names.hpp"
#include "../options/reading.hpp"
#include "../system/console.hpp"
#include "commands.hpp"

namespace tool {
namespace {

class inspect_command final : public command {
 public:
  inspect_command() : command("inspect", "Show how a table is read: types, counts and notices") {
    add_reading_options(*this, reading_);
    add_no_target_option(*this, reading_);
    add_text("--weights", "NAME", reading_.table.weights, "A column of row weights");
  }

  void run() const override {
    cl::table_summary summary = cl::summarize(read_table(reading_));
    for (cl::notice& notice : summary.notices)
      notice.message = replace_options_with_flags(notice.message);
    write_output(to_string(summary));
  }

 private:
  reading_options reading_;
};

}  // namespace

std::unique_ptr<command> make_inspect_command() { return std::make_unique<inspect_command>(); }

}  // namespace tool
