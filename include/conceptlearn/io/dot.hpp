// A lattice's Hasse diagram as DOT text, for Graphviz to draw.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/lattice/lattice.hpp>

namespace conceptlearn {

enum class intent_labels : std::uint8_t {
  reduced,  ///< An attribute labels only the highest node that has it.
  full,
};

struct dot_options {
  /// Each object's class, or none. A node whose objects share a class takes its colour.
  std::vector<std::string> classes{};
  /// Nodes to mark as rule 1, rule 2 and so on.
  std::vector<node_id> picked{};
  /// More nodes than this are a `limit_error` that suggests a `min_support`.
  std::size_t max_nodes = 200;
  /// The maximum number of object names, and of attribute names, on one node; the rest are counted.
  std::size_t max_names = 6;
  /// By default reduced, but full where levels wrap and the intents are short. Asking for full
  /// intents lifts `max_names` from the attributes.
  std::optional<intent_labels> intents{};
  /// Longer lines of a label are wrapped.
  std::size_t max_label_width = 22;
};

/// Each row's class, for `dot_options::classes`; empty if the table has no class column.
std::vector<std::string> classes_by_row(const dataset& table);

/// A node shows the attributes that start there, (its support), and {the objects that end there},
/// or their number if they have no names. A level that is wider than a page wraps into rows.
std::string to_dot(const lattice& nodes, const dot_options& options = {});
std::string to_dot(const context& source, const lattice_options& build_options,
                   const dot_options& options = {});

/// Builds a lattice to draw. Throws `limit_error` before building one of over `options.max_nodes`.
lattice drawable_lattice(const context& source, const lattice_options& build_options = {},
                         const dot_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/dot.hpp>
#endif
