#include <conceptlearn/io/association_output.hpp>

#include "../options/context.hpp"
#include "../options/output.hpp"
#include "../system/console.hpp"
#include "../system/progress.hpp"
#include "commands.hpp"

namespace tool {
namespace {

class associations_command final : public command {
 public:
  associations_command()
      : command("associations", "Association rules or itemsets of baskets or a table") {
    using enum cl::itemset_kind;
    using enum cl::association_measure;
    add_choice<std::optional<cl::itemset_kind>>(
        "--show",
        {{"rules", std::nullopt}, {"frequent", frequent}, {"closed", closed}, {"maximal", maximal}},
        itemset_kind_, "Rules, or a kind of itemsets [rules]");
    add_min_support(rules_.min_support, "The fewest baskets that have all the items [1%]");
    add_option("--min-confidence", "SHARE",
               "The least share of the antecedent's baskets that have the consequent [0.5]",
               [this](const std::string& text) {
                 min_confidence_ = cl::detail::parse_share(text, "min_confidence");
               });
    add_number("--min-lift", "X", min_lift_, "The least lift [0]");
    add_flag("--non-redundant", rules_.non_redundant,
             "Only the rules from a minimal antecedent to a closed itemset");
    add_count("--min-items", min_items_, "The fewest items, both sides together");
    add_count("--max-items", rules_.max_items, "The most items, both sides together");
    add_text_list("--item", "NAME", rules_.items, "Only with this item; if repeated, with any");
    add_text_list("--antecedent", "NAME", rules_.antecedent_items,
                  "Only with this item on the left");
    add_text_list("--consequent", "NAME", rules_.consequent_items,
                  "Only with this item on the right");
    add_choice<cl::association_measure>(
        "--sort",
        {{"support", support}, {"confidence", confidence}, {"lift", lift}, {"leverage", leverage}},
        rules_.sort_by, "In descending order [unsorted]");
    add_count("--top", rules_.top,
              "Only the best: by --sort, or rules by lift, itemsets by support");
    add_count("--max-results", rules_.max_results, "The budget: stop with an error past this many");
    add_result_options(*this, output_);
    add_context_options(*this, input_);
    hide_options({"--target", "--no-target", "--task"});
  }

  void run() const override {
    if (itemset_kind_) validate_itemset_options();
    context_options input = input_;
    input.reading.table.has_target &= !input.reading.table.target.empty();
    input.scaling.default_numeric_scale = cl::scale::bins;
    const cl::context source = load_context(input).context;
    output_file output(output_.path);
    const cl::mining_result result = write_results(source, output);
    output.commit();
    if (result.count == 0)
      print_notice(itemset_kind_
                       ? "no itemset qualifies; try a lower `min_support`"
                       : "no rule qualifies; try a lower `min_support` or `min_confidence`");
  }

 private:
  void validate_itemset_options() const {
    if (min_confidence_ || min_lift_ || rules_.non_redundant || !rules_.antecedent_items.empty() ||
        !rules_.consequent_items.empty())
      throw_usage_error(
          "--min-confidence, --min-lift, --non-redundant, --antecedent and --consequent need "
          "--show rules");
    if (rules_.sort_by && rules_.sort_by != cl::association_measure::support)
      throw_usage_error("itemsets take only --sort support");
  }

  cl::mining_result write_results(const cl::context& source, output_file& output) const {
    progress_line progress;
    const cl::text_sink sink = [&](std::string_view text) {
      progress.erase();
      output.write(text);
    };
    if (itemset_kind_)
      return cl::write_itemsets(source, sink, output_.get_format(),
                                {.min_support = rules_.min_support,
                                 .kind = *itemset_kind_,
                                 .min_items = min_items_.value_or(1),
                                 .max_items = rules_.max_items,
                                 .items = rules_.items,
                                 .sorted = rules_.sort_by.has_value(),
                                 .top = rules_.top,
                                 .max_results = rules_.max_results,
                                 .run = progress.attach({})});
    cl::association_options options = rules_;
    options.min_confidence = min_confidence_.value_or(options.min_confidence);
    options.min_lift = min_lift_.value_or(options.min_lift);
    options.min_items = min_items_.value_or(options.min_items);
    options.run = progress.attach({});
    return cl::write_associations(source, sink, output_.get_format(), options);
  }

  context_options input_;
  result_options output_;
  std::optional<cl::itemset_kind> itemset_kind_;
  cl::association_options rules_;
  std::optional<double> min_confidence_;
  std::optional<double> min_lift_;
  std::optional<std::size_t> min_items_;
};

}  // namespace

std::unique_ptr<command> make_associations_command() {
  return std::make_unique<associations_command>();
}

}  // namespace tool
