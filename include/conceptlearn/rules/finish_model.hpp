// The last step of every learner: what turns rules into a model that can be audited and shipped.
#pragma once

#include <cstdint>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/learn_options.hpp>

namespace conceptlearn {

/// A hash of the names, cells, weights and counts, whatever the order of the rows and columns. It
/// identifies a table; it is not cryptographic.
std::uint64_t hash_dataset(const dataset& data);

namespace detail {

/// Applies the costs, and records the counts and the provenance. `parts` must have been learned
/// from `data`, with each of a list's rules naming its most probable class.
rule_model finish_model(model_parts parts, const dataset& data, const learn_options& options);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/finish_model.hpp>
#endif
