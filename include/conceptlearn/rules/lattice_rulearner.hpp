// The Rulearner on a stored lattice, as in the paper (Sahami, ECML 1995, section 3).
//
// Guarantee: the paper's selection, among the nodes of the lattice, which may be an iceberg.
// Cost: every node is tested for every rule. `rulearner(dataset)` finds the same nodes without
// a lattice, and is checked against this.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/lattice/features.hpp>
#include <conceptlearn/lattice/lattice.hpp>
#include <conceptlearn/rules/learn_options.hpp>

namespace conceptlearn {

struct rulearner_pick {
  node_id node;
  code label;  ///< An index into the dataset's classes.
};

/// A node as one step of the Rulearner sees it.
struct rulearner_node {
  node_id node = 0;
  std::size_t cover = 0;        ///< Its instances that no earlier rule covers.
  std::optional<code> label{};  ///< Nothing if it is mixed, or if the options exclude it.
};

struct rulearner_step {
  std::vector<rulearner_node> nodes{};   ///< Those with a cover, in ascending order.
  std::optional<rulearner_pick> pick{};  ///< Nothing in a last step, if no node is labelled.
};

/// The nodes that become rules, in order of selection. Object i of the lattice is row i of `data`,
/// which gives the classes. The lattice of `context_of(data, rulearner_features(data))` gives the
/// rules of `rulearner(data)`.
std::vector<rulearner_pick> rulearner(const lattice& nodes, const dataset& data,
                                      const learn_options& options = {});

namespace detail {

void visit_rulearner_steps(const lattice& nodes, const dataset& data, const learn_options& options,
                           function_ref<void(const rulearner_step&)> on_step);

}  // namespace detail

/// Calls `on_step(step)` for each selection that `rulearner(nodes, data, options)` makes.
void rulearner_trace(const lattice& nodes, const dataset& data, const learn_options& options,
                     std::invocable<const rulearner_step&> auto on_step) {
  detail::visit_rulearner_steps(nodes, data, options,
                                [&](const rulearner_step& step) { on_step(step); });
}

/// The steps of `rulearner(data, options)` as text, with a line for each node. Throws `limit_error`
/// if the table's lattice has more than 5,000 nodes of `options.min_support` instances.
std::string format_rulearner_trace(const dataset& data, const learn_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/lattice_rulearner.hpp>
#endif
