// Conditions on a table's columns, as the attributes of a context.
//
// Cost: one pass over a column for all its features that name single values, and one more for each
// other feature.
#pragma once

#include <span>
#include <string>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/condition.hpp>
#include <conceptlearn/lattice/context.hpp>

namespace conceptlearn {

/// For each feature, the rows that it covers.
std::vector<bitset> extents_of(const dataset& table, std::span<const condition> features);

/// Object i is row i, and attribute j is `features[j]`.
context context_of(const dataset& table, std::span<const condition> features);

namespace detail {

/// "color = red", "mass <= 4", "2 < mass <= 4".
std::string format_feature_name(const condition& feature);

/// The disjoint ranges between ascending `cuts`, each with its upper end. None if there is no cut.
std::vector<condition> make_bin_features(const attribute& column, std::span<const double> cuts);

}  // namespace detail

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/features.hpp>
#endif
