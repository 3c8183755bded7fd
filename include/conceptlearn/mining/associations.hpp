// Association rules (Agrawal, Imielinski and Swami 1993). A context's objects are the baskets, and
// its attributes the items. The algorithm is in itemset/association_miner.hpp.
#pragma once

#include <concepts>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/mining/association_rule.hpp>
#include <conceptlearn/mining/mining_result.hpp>

namespace conceptlearn {

struct association_list {
  std::vector<association_rule> rules{};
  /// False if the progress callback stopped the run.
  bool complete = true;
};

association_list find_associations(const context& source, const association_options& options = {});

namespace detail {
mining_result visit_associations(const context& source, const association_options& options,
                                 function_ref<flow(const association_rule&)> visit);
}  // namespace detail

/// The visitor runs on the caller's thread, and may return a `flow`. Copy a rule to keep it.
template <std::invocable<const association_rule&> Visitor>
mining_result for_each_association(const context& source, Visitor&& visitor,
                                   const association_options& options = {}) {
  return detail::visit_associations(source, options, [&](const association_rule& rule) {
    return detail::call_visitor(visitor, rule);
  });
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/associations.hpp>
#endif
