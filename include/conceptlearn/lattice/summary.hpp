// The size of a context and of its lattice.
#pragma once

#include <cstddef>
#include <optional>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/enumeration_options.hpp>

namespace conceptlearn {

struct lattice_summary {
  std::size_t objects = 0;
  std::size_t attributes = 0;
  std::size_t concepts = 0;
  std::optional<std::size_t> edges{};
};

/// Edges need the stored lattice, which takes tens of times as long as the count: about a second
/// for this many nodes.
inline constexpr std::size_t default_max_linked_nodes = 500'000;

/// Counts the edges only if there are at most `max_nodes` concepts. A stop is a `limit_error`.
lattice_summary summarize_lattice(const context& source, const enumeration_options& options = {},
                                  std::size_t max_nodes = default_max_linked_nodes);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/summary.hpp>
#endif
