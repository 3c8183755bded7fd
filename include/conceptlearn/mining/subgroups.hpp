// Subgroup discovery: the conjunctions whose rows differ most from the whole table in the rate of a
// class or the mean of a number. The algorithm is in discovery/subgroup_finder.hpp.
#pragma once

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/mining/subgroup.hpp>
#include <conceptlearn/mining/subgroup_options.hpp>

namespace conceptlearn {

/// Honors the counts of `data`. Refuses weights, which have no significance test.
subgroup_result find_subgroups(const dataset& data, const subgroup_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/subgroups.hpp>
#endif
