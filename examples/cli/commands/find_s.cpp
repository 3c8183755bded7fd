#include <conceptlearn/core/text.hpp>
#include <conceptlearn/hypothesis/dataset_find_s.hpp>

#include "../options/examples.hpp"
#include "../system/console.hpp"
#include "commands.hpp"

namespace tool {
namespace {

class find_s_command final : public command {
 public:
  find_s_command() : command("find-s", "The most specific hypothesis that covers one class") {
    add_example_options(*this, examples_);
  }

  void run() const override {
    const cl::dataset table = load_table(examples_.reading);
    if (examples_.trace)
      cl::find_s_trace(
          table, examples_.positive, [&](std::size_t row, const cl::dynamic_hypothesis& current) {
            print_output("{}: h = {}\n", examples_.format_example(table, row), current);
          });
    const auto [hypothesis, negatives] = cl::find_s(table, examples_.positive);
    if (!negatives.empty())
      print_notice(fmt::format(
          "the hypothesis covers {}, the first being example {}; no conjunction fits these "
          "examples",
          cl::detail::format_count(negatives.size(), "negative example"), negatives.front() + 1));
    print_output("h = {}\n", hypothesis);
  }

 private:
  example_options examples_;
};

}  // namespace

std::unique_ptr<command> make_find_s_command() { return std::make_unique<find_s_command>(); }

}  // namespace tool
