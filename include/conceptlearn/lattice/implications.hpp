// The canonical (Duquenne-Guigues) basis of a context's implications. The algorithm is in
// basis/premise_search.hpp.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/enumeration_options.hpp>

namespace conceptlearn {

/// Every object with all of `premise` has all of `conclusion`. Prints "{a} -> {b, c} (support 2)".
struct implication {
  conceptlearn::context context;
  bitset premise;
  bitset conclusion;        ///< Without the premise.
  std::size_t support = 0;  ///< The number of objects that have the premise.
};

std::string to_string(const implication& rule);

struct implication_basis {
  std::vector<implication> implications{};
  /// False if the progress callback stopped the run.
  bool complete = true;

  /// All the attributes that follow from these.
  [[nodiscard]] bitset closure(bitset attributes) const;
};

/// The fewest implications from which all that hold in the context follow, by descending support.
/// With `min_support`, the part of it whose premises have that many objects. It visits every such
/// concept, on one thread.
implication_basis canonical_basis(const context& source, const enumeration_options& options = {});

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::implication> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/implications.hpp>
#endif
