#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/diagram/node_label.hpp>
#include <conceptlearn/io/diagram/page_layout.hpp>
#include <conceptlearn/io/dot.hpp>
#include <conceptlearn/lattice/enumerate.hpp>

namespace conceptlearn {

namespace detail {

[[noreturn, gnu::cold]] inline void throw_diagram_too_large(std::size_t max_nodes,
                                                            std::size_t suggested_support) {
  throw limit_error(diagnostic_code::limit_exceeded,
                    "a diagram of more than {} is too big to read; try `min_support = {}`",
                    format_count(max_nodes, "node"), suggested_support);
}

class dot_writer {
 public:
  dot_writer(const lattice& nodes, const dot_options& options)
      : nodes_(&nodes),
        options_(&options),
        attributes_(nodes.size()),
        objects_(nodes.size()),
        class_names_(options.classes) {
    const context& source = nodes.context();
    if (!options.classes.empty() && options.classes.size() != source.object_count())
      throw option_error(diagnostic_code::size_mismatch, "`classes` has {} for {}",
                         format_count(options.classes.size(), "name"),
                         format_count(source.object_count(), "object"));
    for (const node_id node : options.picked)
      if (node >= nodes.size())
        throw option_error(diagnostic_code::invalid_option,
                           "a node in `picked` must be below {}, got {}", nodes.size(), node);
    if (options.max_label_width == 0)
      throw option_error(diagnostic_code::invalid_option,
                         "`max_label_width` must be at least 1, got 0");
    sort_unique(class_names_);

    // Reduced labels: an attribute labels its highest node, and an object its lowest.
    for (std::size_t a = 0; a < source.attribute_count(); ++a)
      if (const auto node = nodes.feature_node(a))
        attributes_[*node].push_back(static_cast<std::uint32_t>(a));
    if (options.classes.empty() || source.has_object_names()) assign_object_labels();
  }

  [[nodiscard]] std::string format_graph() const {
    std::vector<node_label> labels = make_labels(options_->intents == intent_labels::full);
    const bool is_wrapped = !page_layout(*nodes_, labels).fits_unwrapped();
    // Edges that cross other rows are hard to follow up to a node's attributes.
    if (is_wrapped && !options_->intents && has_short_intents()) labels = make_labels(true);
    std::vector<page_layout::position> positions;
    if (is_wrapped) positions = page_layout(*nodes_, labels).compute_positions();

    std::string text = "digraph lattice {";
    text += is_wrapped ? wrapped_style : layered_style;
    for (const node_id node : nodes_->nodes()) {
      text += format_text("  n{} [label=\"{}\"{}", node, labels[node].escaped_text(),
                          format_style(node));
      if (is_wrapped)
        text += format_text(R"(, pos="{:.0f},{:.0f}!")", positions[node].x, positions[node].y);
      text += "]\n";
    }
    for (const node_id node : nodes_->nodes())
      for (const node_id child : nodes_->children(node))
        text += format_text("  n{} -> n{}\n", node, child);
    return text + "}\n";
  }

 private:
  using names = std::vector<std::string>;

  static constexpr std::string_view layered_style = R"(
  graph [ranksep=0.45, nodesep=0.2]
  node [shape=box, style="rounded,filled", fillcolor=white, color=gray40, fontname=Helvetica, fontsize=11, width=0.3, height=0.3]
  edge [arrowhead=none, color=gray55]
)";
  /// neato keeps the given positions, whichever of Graphviz's programs reads the file.
  static constexpr std::string_view wrapped_style = R"(
  graph [layout=neato, inputscale=72, outputorder=edgesfirst]
  node [shape=box, style="rounded,filled", fillcolor=white, color=gray30, fontname=Helvetica, fontsize=11, width=0.3, height=0.3, margin="0.06,0.04"]
  edge [arrowhead=none, color="#4878a880", penwidth=0.7, tailport=s, headport=n]
)";

  /// Full intents of up to this mean size still fit on a page.
  static constexpr std::size_t max_mean_intent_size = 5;

  /// Pale enough for black text.
  static constexpr std::array<std::string_view, 10> colours{
      "#a6cee3", "#fdbf6f", "#b2df8a", "#fb9a99", "#cab2d6",
      "#ffff99", "#8dd3c7", "#fccde5", "#d9c29c", "#cccccc"};

  /// An object's node is the one whose extent has it and whose intent has the size of its row.
  void assign_object_labels() {
    const context& source = nodes_->context();
    for (const node_id node : nodes_->nodes()) {
      const std::size_t intent_size = nodes_->intent(node).count();
      for (const std::size_t object : nodes_->extent(node))
        if (source.rows()[object].size() == intent_size)
          objects_[node].push_back(static_cast<std::uint32_t>(object));
    }
  }

  [[nodiscard]] bool has_short_intents() const {
    std::size_t total = 0;
    for (const node_id node : nodes_->nodes())
      if (nodes_->cover(node) > 0) total += nodes_->intent(node).count();
    return total <= max_mean_intent_size * nodes_->size();
  }

  /// The names of up to `max_names` indices, and then the number of the rest.
  static names list_names(index_span indices, std::size_t max_names,
                          function_ref<std::string(std::size_t)> get_name) {
    names listed;
    for (const std::uint32_t index : indices.first(std::min(indices.size(), max_names)))
      listed.push_back(get_name(index));
    if (indices.size() > max_names)
      listed.push_back(format_text("+{} more", indices.size() - max_names));
    return listed;
  }

  /// Null if the node has no objects, or objects of several classes.
  [[nodiscard]] const std::string* find_common_class(node_id node) const {
    if (options_->classes.empty()) return nullptr;
    const std::string* common = nullptr;
    for (const std::size_t object : nodes_->extent(node)) {
      if (common != nullptr && *common != options_->classes[object]) return nullptr;
      common = &options_->classes[object];
    }
    return common;
  }

  [[nodiscard]] std::string_view get_class_colour(const std::string& name) const {
    const auto position = std::lower_bound(class_names_.begin(), class_names_.end(), name);
    return colours[static_cast<std::size_t>(position - class_names_.begin()) % colours.size()];
  }

  /// From 1; 0 if the node is not picked.
  [[nodiscard]] std::ptrdiff_t find_rule_number(node_id node) const {
    const std::vector<node_id>& picked = options_->picked;
    const auto pick = std::find(picked.begin(), picked.end(), node);
    return pick == picked.end() ? 0 : pick - picked.begin() + 1;
  }

  [[nodiscard]] std::vector<node_label> make_labels(bool has_full_intents) const {
    std::vector<node_label> labels(nodes_->size(), node_label(options_->max_label_width));
    for (const node_id node : nodes_->nodes()) {
      node_label& label = labels[node];
      add_attribute_lines(label, node, has_full_intents);
      const std::string* const class_name = find_common_class(node);
      label.add_line(class_name != nullptr
                         ? format_text("({} {})", nodes_->cover(node), *class_name)
                         : format_text("({})", nodes_->cover(node)));
      if (!objects_[node].empty()) label.add_line(format_objects(objects_[node]));
      if (const auto number = find_rule_number(node); number != 0)
        label.add_line(format_text("rule {}", number));
    }
    return labels;
  }

  void add_attribute_lines(node_label& label, node_id node, bool has_full_intent) const {
    // The intent of no objects is every attribute.
    const bool is_full = has_full_intent && nodes_->cover(node) > 0;
    const std::size_t max_names =
        options_->intents == intent_labels::full ? SIZE_MAX : options_->max_names;
    const names attributes =
        list_names(is_full ? to_list(nodes_->intent(node)) : attributes_[node], max_names,
                   [this](std::size_t index) { return nodes_->context().attribute_name(index); });
    for (const std::string& name : attributes) label.add_line(name);
  }

  [[nodiscard]] std::string format_objects(index_span objects) const {
    const context& source = nodes_->context();
    if (!source.has_object_names())
      return format_text("{{{}}}", format_count(objects.size(), "object"));
    const auto get_name = [&](std::size_t object) { return source.object_name(object); };
    return format_text("{{{}}}",
                       join_text(list_names(objects, options_->max_names, get_name), ", "));
  }

  [[nodiscard]] std::string format_style(node_id node) const {
    std::string style;
    if (const std::string* const name = find_common_class(node))
      style = format_text(R"(, fillcolor="{}")", get_class_colour(*name));
    if (find_rule_number(node) != 0) style += ", penwidth=3, color=black";
    return style;
  }

  const lattice* nodes_;
  const dot_options* options_;
  std::vector<std::vector<std::uint32_t>> attributes_;  ///< By node, its reduced label.
  std::vector<std::vector<std::uint32_t>> objects_;
  names class_names_;  ///< Distinct and sorted.
};

inline bool has_at_most_concepts(const context& source, std::size_t min_support,
                                 std::size_t max_count) {
  std::size_t count = 0;
  const auto stop_past_limit = [&](const concept_view& /*view*/) {
    return ++count > max_count ? flow::stop : flow::proceed;
  };
  return for_each_concept(source, stop_past_limit, {.min_support = min_support}).complete;
}

}  // namespace detail

CONCEPTLEARN_INLINE std::vector<std::string> classes_by_row(const dataset& table) {
  std::vector<std::string> classes;
  if (table.schema().has_target())
    for (std::size_t row = 0; row < table.size(); ++row) classes.push_back(table.label(row));
  return classes;
}

CONCEPTLEARN_INLINE std::string to_dot(const lattice& nodes, const dot_options& options) {
  if (nodes.size() > options.max_nodes)
    detail::throw_diagram_too_large(options.max_nodes,
                                    nodes.cover(static_cast<node_id>(options.max_nodes)) + 1);
  return detail::dot_writer(nodes, options).format_graph();
}

CONCEPTLEARN_INLINE std::string to_dot(const context& source, const lattice_options& build_options,
                                       const dot_options& options) {
  return to_dot(drawable_lattice(source, build_options, options), options);
}

CONCEPTLEARN_INLINE lattice drawable_lattice(const context& source,
                                             const lattice_options& build_options,
                                             const dot_options& options) {
  std::size_t low = build_options.min_support.to_count(source.object_count());
  if (detail::has_at_most_concepts(source, low, options.max_nodes))
    return lattice(source, build_options);
  // Binary search for the least support that fits. Above `object_count()` there is no concept.
  std::size_t high = source.object_count() + 1;
  while (high - low > 1) {
    const std::size_t middle = low + (high - low) / 2;
    (detail::has_at_most_concepts(source, middle, options.max_nodes) ? high : low) = middle;
  }
  detail::throw_diagram_too_large(options.max_nodes, high);
}

}  // namespace conceptlearn
