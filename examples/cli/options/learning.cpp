#include <memory>
#include <utility>

#include "learning.hpp"
#include "model.hpp"

namespace tool {
namespace {

void add_initial_model_option(command& target, cl::learn_options& learning) {
  const auto path = std::make_shared<std::string>();
  option& added = target.add_input_file("--init-model", "MODEL", *path,
                                        "compact: start from this model, and keep its fixed rules");
  added.store = [store_path = std::move(added.store), path, &learning](const std::string& text) {
    store_path(text);
    learning.init_model = load_model(*path);
  };
}

}  // namespace

cl::learn_options learning_options::resolve(const cl::dataset& table) const {
  cl::learn_options resolved = library;
  resolved.min_support = min_support.to_count(table.size());
  return resolved;
}

void add_learning_options(command& target, learning_options& options, reading_options& reading) {
  cl::learn_options& learning = options.library;
  add_threads_option(target, learning.run);
  target.begin_group(learning_group);
  target.add_choice<cl::learner>(
      "--learner", {{"compact", cl::learner::compact}, {"rulearner", cl::learner::rulearner}},
      learning.learner, "The algorithm [compact]");
  add_form_option(target, learning, "Rules that add points, or where the first match wins [auto]");
  target.add_count("--max-rules", learning.max_rules, "The most rules");
  target.add_min_support(options.min_support, "The fewest rows that a rule matches [1]");
  add_cost_options(target, learning.costs, learning.balance);
  target.add_text("--positive", "CLASS", learning.positive,
                  "The class that scores are about [the rarer of two]");

  target.add_count("--max-conditions", learning.max_conditions,
                   "compact: the most conditions in a rule");
  target.add_number("--detail", "X", learning.detail,
                    "compact: below 1 for fewer rules, above for accuracy [1]");
  target.add_text("--weights", "NAME", reading.table.weights, "compact: a column of row weights");
  target.add_text_list(
      "--increasing", "NAME", learning.increasing,
      "compact: the positive class's probability, or the target, never falls as this rises");
  target.add_text_list("--decreasing", "NAME", learning.decreasing,
                       "compact: likewise, but it never rises");
  add_initial_model_option(target, learning);
  target.add_flag("--equality-only", learning.equality_only,
                  R"(compact: no !=, "in" or "is missing")");

  add_noise_option(target, learning, "rulearner: the share of a rule's rows that may be wrong [0]");
  target.add_text("--only-class", "CLASS", learning.only_class,
                  "rulearner: rules for this class alone");
  target.add_flag("--shorten", learning.shorten,
                  "rulearner: drop the conditions that the others imply");
  target.add_count("--budget", learning.budget,
                   "rulearner: the search's work, in nodes [40 million]");
}

option& add_form_option(command& target, cl::learn_options& learning, const std::string& help) {
  return target.add_choice<std::optional<cl::form>>(
      "--form", {{"auto", std::nullopt}, {"set", cl::form::set}, {"list", cl::form::list}},
      learning.form, help);
}

option& add_noise_option(command& target, cl::learn_options& learning, const std::string& help) {
  return target.add_option("--noise", "SHARE|auto", help, [&learning](const std::string& text) {
    learning.noise = text == "auto" ? cl::auto_noise : parse_number(text, "--noise");
  });
}

void add_threads_option(command& target, cl::run_options& run) {
  target.begin_group(command::default_group);
  target.add_count("--threads", run.threads, "The most threads to use [one for each core]");
}

cl::learn_options make_interruptible(cl::learn_options learning, progress_line& progress) {
  learning.run = progress.attach(learning.run);
  catch_interrupt();
  return learning;
}

}  // namespace tool
