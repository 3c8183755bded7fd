#pragma once

#include <cstddef>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/lattice/lattice.hpp>
#include <conceptlearn/lattice/summary.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE lattice_summary summarize_lattice(const context& source,
                                                      const enumeration_options& options,
                                                      std::size_t max_nodes) {
  const auto [concepts, is_complete] = count_concepts(source, options);
  if (!is_complete)
    throw limit_error(diagnostic_code::stopped, "the count was stopped before it was complete");
  lattice_summary summary{source.object_count(), source.attribute_count(), concepts};
  if (concepts <= max_nodes)
    summary.edges = lattice(source, {options.min_support, max_nodes, options.run}).edge_count();
  return summary;
}

}  // namespace conceptlearn
