// Subgroups as CSV.
#pragma once

#include <string>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/mining/subgroup.hpp>

namespace conceptlearn {

/// A header, and a row for each subgroup. A figure that a subgroup lacks is an empty field.
std::string to_csv(const subgroup_result& result);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/subgroups_csv.hpp>
#endif
