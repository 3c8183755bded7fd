#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/lattice_rulearner.hpp>
#include <conceptlearn/rules/rulearner.hpp>
#include <conceptlearn/rules/rulearner/lattice_scan.hpp>

namespace conceptlearn {
namespace detail {

/// Validates the request, and resolves `auto_noise`.
[[gnu::cold]] inline learn_options resolve_lattice_options(const lattice& nodes,
                                                           const dataset& data,
                                                           learn_options options) {
  validate_rulearner_request(data, options);
  if (options.shorten || options.budget)
    throw option_error(diagnostic_code::unsupported_option,
                       "on a stored lattice the Rulearner does not take `{}`",
                       options.shorten ? "shorten" : "budget");
  if (nodes.context().object_count() != data.size())
    throw input_error(diagnostic_code::size_mismatch,
                      "the lattice has {} objects, but the table has {} rows",
                      nodes.context().object_count(), data.size());
  if (options.noise == auto_noise) options.noise = choose_noise(data, options);
  return options;
}

inline covering_result cover_lattice(const lattice_scan& scan, const dataset& data,
                                     const learn_options& options) {
  covering_result covering = cover_rows(scan, data.size(), options);
  if (covering.is_stopped)
    throw limit_error(diagnostic_code::stopped, "stopped after {} rules", covering.nodes.size());
  return covering;
}

[[gnu::cold]] inline lattice build_traced_lattice(const dataset& data, std::size_t min_support) {
  constexpr std::size_t max_nodes = 5000;  // Each step prints a line for each.
  const context features = context_of(data, rulearner_features(data));
  try {
    return lattice(features, {.min_support = min_support, .max_nodes = max_nodes});
  } catch (const limit_error&) {
    throw limit_error(diagnostic_code::limit_exceeded,
                      "a trace shows at most {} nodes, but the table's lattice has more; leave out "
                      "rows or columns, or raise `min_support`",
                      max_nodes);
  }
}

[[gnu::cold]] inline std::string format_rulearner_step(const rulearner_step& step,
                                                       const lattice& nodes, const dataset& data) {
  const std::string unlabelled = "(mixed)";
  const auto get_label = [&](const rulearner_node& state) -> const std::string& {
    return state.label ? data.schema().classes()[*state.label] : unlabelled;
  };
  std::size_t width = unlabelled.size();
  for (const rulearner_node& state : step.nodes) width = std::max(width, get_label(state).size());
  constexpr auto line = "{} {:>4}  {:>5}  {:<{}}  {}\n";
  std::string text = format_text(line, ' ', "node", "cover", "label", width, "features");
  for (const rulearner_node& state : step.nodes) {
    std::vector<std::string> features;
    for (const std::size_t feature : nodes.intent(state.node))
      features.push_back(nodes.context().attribute_name(feature));
    text += format_text(line, step.pick && step.pick->node == state.node ? '*' : ' ', state.node,
                        state.cover, get_label(state), width,
                        features.empty() ? "(none)" : join_text(features, ", "));
  }
  return text;
}

CONCEPTLEARN_INLINE void visit_rulearner_steps(const lattice& nodes, const dataset& data,
                                               const learn_options& options,
                                               function_ref<void(const rulearner_step&)> on_step) {
  const learn_options resolved = resolve_lattice_options(nodes, data, options);
  const lattice_scan scan(nodes, data, resolved);
  bitset uncovered = bitset::full(data.size());
  const auto report_step = [&](std::optional<rulearner_pick> pick) {
    rulearner_step step{.pick = pick};
    for (const node_id id : nodes.nodes())
      if (const std::size_t cover = scan.count_uncovered(id, uncovered); cover > 0)
        step.nodes.push_back({id, cover, scan.label_node(id, uncovered)});
    on_step(step);
  };
  for (const labelled_node& node : cover_lattice(scan, data, resolved).nodes) {
    report_step(rulearner_pick{scan.find_node_id(node), node.label});
    uncovered -= scan.compute_extent(node);
  }
  if (!uncovered.none() && !scan.find_best_node(uncovered)) report_step(std::nullopt);
}

}  // namespace detail

CONCEPTLEARN_INLINE std::vector<rulearner_pick> rulearner(const lattice& nodes, const dataset& data,
                                                          const learn_options& options) {
  const learn_options resolved = detail::resolve_lattice_options(nodes, data, options);
  const detail::lattice_scan scan(nodes, data, resolved);
  std::vector<rulearner_pick> picks;
  for (const detail::labelled_node& node : detail::cover_lattice(scan, data, resolved).nodes)
    picks.push_back({scan.find_node_id(node), node.label});
  return picks;
}

[[gnu::cold]] CONCEPTLEARN_INLINE std::string format_rulearner_trace(const dataset& data,
                                                                     const learn_options& options) {
  detail::validate_rulearner_request(data, options);
  const lattice nodes = detail::build_traced_lattice(data, options.min_support);
  learn_options resolved = options;
  if (options.noise == auto_noise) resolved.noise = choose_noise(data, options);
  resolved.shorten = false;  // Neither of these changes which nodes the paper selects.
  resolved.budget.reset();
  std::string text =
      detail::format_text("{}, noise {}\n", detail::format_count(nodes.size(), "node"),
                          detail::get_noise_share(resolved));
  std::size_t step_count = 0;
  rulearner_trace(nodes, data, resolved, [&](const rulearner_step& step) {
    text += detail::format_text(
        "\nstep {}: {}\n{}", ++step_count,
        step.pick ? detail::format_text("selects node {}", step.pick->node) : "no node is labelled",
        detail::format_rulearner_step(step, nodes, data));
  });
  return text + '\n';
}

}  // namespace conceptlearn
