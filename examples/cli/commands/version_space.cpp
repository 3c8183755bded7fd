#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <conceptlearn/hypothesis/dataset_find_s.hpp>
#include <conceptlearn/hypothesis/version_space.hpp>

#include "../options/examples.hpp"
#include "../system/console.hpp"
#include "commands.hpp"

namespace tool {
namespace {

using dynamic_space = cl::version_space<cl::dynamic_hypothesis>;

class version_space_command final : public command {
 public:
  version_space_command()
      : command("version-space", "Every hypothesis that fits, by its boundaries S and G") {
    add_input_file("--classify", "FILE", classify_path_, "A table of instances to vote on");
    add_flag("--members", lists_members_, "List every member");
    add_flag("--query", finds_query_, "Show the instance that best halves the members");
    add_count("--max-general", options_.max_general, "The budget: the most members of G [10000]");
    add_count("--max-members", options_.max_members,
              "The budget: the most members to list [100000]");
    add_count("--max-states", options_.max_states,
              "The budget for counting and for --query [200000]");
    add_example_options(*this, examples_);
  }

  void run() const override {
    const cl::dataset table = load_table(examples_.reading);
    const auto print_trace = [&](std::size_t row, const dynamic_space& current) {
      if (examples_.trace)
        print_output("{}: S: [{}]  G: [{}]\n", examples_.format_example(table, row),
                     fmt::join(current.specific(), " "), fmt::join(current.general(), " "));
    };
    const dynamic_space space =
        cl::learn_version_space(table, examples_.positive, options_, print_trace);
    if (const auto example = space.collapsed_at())
      print_output("collapsed at example {}: no conjunction fits the examples\n", *example);
    if (!classify_path_.empty()) print_votes(space, table.schema());
    // These may throw, so they come before the boundaries are printed.
    const auto general = space.general();
    const cl::big_count size = space.size();
    const auto members =
        lists_members_ ? space.list_members() : std::vector<cl::dynamic_hypothesis>();
    for (const auto& member : space.specific()) print_output("S = {}\n", member);
    for (const auto& member : general) print_output("G = {}\n", member);
    print_output("size = {}\n", size);
    for (const auto& member : members) print_output("member = {}\n", member);
    if (finds_query_) print_query(space);
  }

 private:
  static void print_query(const dynamic_space& space) {
    const auto query = space.find_best_query();
    if (!query) {
      print_output("query: none, since no instance divides the members\n");
      return;
    }
    if (!query->is_exact)
      print_notice("the search ended at `max_states`, so another query may divide more evenly");
    std::vector<std::string> cells;
    for (const auto& [name, value] : query->instance.entries())
      cells.push_back(fmt::format("{} = {}", name, value.is_missing() ? "(other)" : value.text()));
    print_output("query: {} ({} of {} hypotheses cover it)\n", fmt::join(cells, ", "),
                 query->vote.yes, query->vote.members);
  }

  void print_votes(const dynamic_space& space, const cl::schema& schema) const {
    reading_options reading = examples_.reading;
    reading.path = classify_path_;
    reading.table.target.clear();
    reading.table.has_target = false;
    reading.table.skip_rows.clear();
    reading.table.like = schema;
    const cl::dataset instances = load_table(reading);
    for (std::size_t row = 0; row < instances.size(); ++row) {
      const cl::vote vote = space.vote(instances[row]);
      print_output("instance {}: {} ({} of {} hypotheses cover it)\n", row + 1,
                   space.classify(instances[row]), vote.yes, vote.members);
    }
  }

  example_options examples_;
  std::string classify_path_;
  bool lists_members_ = false;
  bool finds_query_ = false;
  cl::version_space_options options_;
};

}  // namespace

std::unique_ptr<command> make_version_space_command() {
  return std::make_unique<version_space_command>();
}

}  // namespace tool
