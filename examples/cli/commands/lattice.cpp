#include <conceptlearn/io/cxt.hpp>
#include <conceptlearn/io/dot.hpp>
#include <conceptlearn/io/lattice_output.hpp>
#include <conceptlearn/lattice/lattice.hpp>
#include <conceptlearn/rules/lattice_rulearner.hpp>

#include "../options/context.hpp"
#include "../options/learning.hpp"
#include "../options/output.hpp"
#include "../system/console.hpp"
#include "../system/progress.hpp"
#include "commands.hpp"

namespace tool {
namespace {

enum class lattice_view : std::uint8_t { summary, count, concepts, dot, implications, cxt };

/// Counting stores nothing, so no memory limit would end an intractable run.
constexpr std::size_t default_max_concepts = 500'000'000;

class lattice_command final : public command {
 public:
  lattice_command() : command("lattice", "The concept lattice of a table, baskets or a .cxt file") {
    using enum lattice_view;
    add_choice<lattice_view>("--show",
                             {{"summary", summary},
                              {"count", count},
                              {"concepts", concepts},
                              {"dot", dot},
                              {"implications", implications},
                              {"cxt", cxt}},
                             requested_view_,
                             "What to print [dot or cxt by the extension of -o, or else summary]");
    add_min_support(min_support_, "Leave out the concepts of fewer objects");
    add_count("--max-concepts", max_concepts_, "The budget: stop with an error past this many");
    add_result_options(*this, output_);
    add_flag("--edges", edges_, "summary: count the edges of a large lattice too");
    add_flag("--extents", extents_, "concepts: list each one's objects too");
    add_choice<cl::intent_labels>(
        "--intents", {{"reduced", cl::intent_labels::reduced}, {"full", cl::intent_labels::full}},
        intents_,
        "dot: label a node with its new attributes, or with all [by the diagram's shape]");
    add_flag("--mark-rules", mark_rules_, "dot: mark the nodes that the Rulearner picks");
    add_form_option(*this, learning_, "The form of the marked rules [list]").needs("--mark-rules");
    add_noise_option(*this, learning_, "The noise of the marked rules [0]").needs("--mark-rules");
    add_flag("--clarify", clarify_, "First drop repeated objects and attributes")
        .excludes("--mark-rules");
    add_flag("--reduce", reduce_, "First drop all reducible objects and attributes")
        .excludes("--mark-rules");
    add_threads_option(*this, learning_.run);
    add_context_options(*this, input_);
  }

  void run() const override {
    validate_view_options();
    cl::validate_options(learning_);
    cl::context_file file = load_context(input_);
    if (reduce_) file = {file.context.reduced()};
    if (clarify_) file = {file.context.clarified()};
    output_file output(output_.path);
    write_view(file, output);
    output.commit();
  }

 private:
  [[nodiscard]] lattice_view get_view() const {
    if (requested_view_) return *requested_view_;
    if (output_.has_extension(".dot") || output_.has_extension(".gv")) return lattice_view::dot;
    return output_.has_extension(".cxt") ? lattice_view::cxt : lattice_view::summary;
  }

  void validate_view_options() const {
    using enum lattice_view;
    const lattice_view view = get_view();
    if (edges_ && view != summary) throw_usage_error("--edges needs --show summary");
    if (extents_ && view != concepts) throw_usage_error("--extents needs --show concepts");
    if (intents_ && view != dot) throw_usage_error("--intents needs --show dot");
    if (mark_rules_ && view != dot) throw_usage_error("--mark-rules needs --show dot");
    if (view == cxt && (min_support_ || max_concepts_))
      throw_usage_error(
          "--show cxt writes no concepts, so it takes no --min-support or --max-concepts");
    if ((view == dot || view == cxt) && output_.get_format() != cl::output_format::text)
      throw_usage_error("--show dot and --show cxt cannot be written as CSV or JSON");
  }

  void write_view(const cl::context_file& file, output_file& output) const {
    progress_line progress;
    const cl::text_sink sink = [&](std::string_view text) {
      progress.erase();
      output.write(text);
    };
    const cl::output_format format = output_.get_format();
    const cl::enumeration_options enumeration{
        .min_support = min_support_.value_or(0),
        .max_concepts = max_concepts_.value_or(default_max_concepts),
        .run = progress.attach(learning_.run)};
    cl::lattice_options building{.min_support = enumeration.min_support, .run = enumeration.run};
    building.max_nodes = max_concepts_.value_or(building.max_nodes);

    switch (get_view()) {
      case lattice_view::summary: {
        const cl::lattice_summary summary = cl::summarize_lattice(
            file.context, enumeration, edges_ ? building.max_nodes : cl::default_max_linked_nodes);
        cl::write_summary(summary, sink, format);
        if (!summary.edges)
          print_notice(fmt::format("counting the edges of so many concepts needs --edges{}",
                                   summary.concepts > building.max_nodes
                                       ? fmt::format(" --max-concepts {}", summary.concepts)
                                       : ""));
        break;
      }
      case lattice_view::count:
        cl::write_count(cl::count_concepts(file.context, enumeration), sink, format);
        break;
      case lattice_view::concepts:
        cl::write_concepts(file.context, sink, {format, extents_}, enumeration);
        break;
      case lattice_view::implications:
        cl::write_implications(cl::canonical_basis(file.context, enumeration), sink, format);
        break;
      case lattice_view::dot:
        sink(format_diagram(file, building));
        break;
      case lattice_view::cxt:
        sink(cl::to_cxt(file.context));
        break;
    }
  }

  [[nodiscard]] std::string format_diagram(const cl::context_file& file,
                                           const cl::lattice_options& building) const {
    cl::dot_options drawing{.intents = intents_};
    drawing.max_nodes = max_concepts_.value_or(drawing.max_nodes);
    if (file.table) drawing.classes = cl::classes_by_row(*file.table);
    if (!mark_rules_) return cl::to_dot(file.context, building, drawing);
    if (drawing.classes.empty())
      throw_usage_error("--mark-rules needs a table with a class column");
    const cl::lattice nodes = cl::drawable_lattice(file.context, building, drawing);
    for (const cl::rulearner_pick& pick : cl::rulearner(nodes, *file.table, learning_))
      drawing.picked.push_back(pick.node);
    return cl::to_dot(nodes, drawing);
  }

  context_options input_;
  std::optional<lattice_view> requested_view_;
  std::optional<cl::support_threshold> min_support_;
  std::optional<std::size_t> max_concepts_;
  result_options output_;
  std::optional<cl::intent_labels> intents_;
  bool edges_ = false;
  bool extents_ = false;
  bool clarify_ = false;
  bool reduce_ = false;
  bool mark_rules_ = false;
  cl::learn_options learning_;
};

}  // namespace

std::unique_ptr<command> make_lattice_command() { return std::make_unique<lattice_command>(); }

}  // namespace tool
