#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <utility>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/lattice/basis/premise_search.hpp>
#include <conceptlearn/lattice/formal_concept.hpp>
#include <conceptlearn/lattice/implications.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::string to_string(const implication& rule) {
  return detail::format_text(
      "{} -> {} (support {})",
      detail::format_attribute_set(rule.context, detail::to_list(rule.premise)),
      detail::format_attribute_set(rule.context, detail::to_list(rule.conclusion)), rule.support);
}

CONCEPTLEARN_INLINE bitset implication_basis::closure(bitset attributes) const {
  for (bool has_grown = true; std::exchange(has_grown, false);)
    for (const implication& rule : implications)
      if (rule.premise.is_subset_of(attributes) && !rule.conclusion.is_subset_of(attributes)) {
        attributes |= rule.conclusion;
        has_grown = true;
      }
  return attributes;
}

CONCEPTLEARN_INLINE implication_basis canonical_basis(const context& source,
                                                      const enumeration_options& options) {
  implication_basis basis;
  const std::size_t min_support = options.min_support.to_count(source.object_count());
  if (source.object_count() < min_support) return basis;
  const detail::attribute_ranks ranks(source, min_support);
  const auto to_attributes = [&](const bitset& rank_set) {
    return detail::to_bitset(ranks.to_attributes(detail::to_list(rank_set)),
                             source.attribute_count());
  };
  const bitset frequent_attributes = to_attributes(bitset::full(ranks.size()));
  const auto add_implication = [&](const bitset& premise, const bitset& closure,
                                   std::size_t support) {
    bitset attributes = to_attributes(premise);
    // A premise of no objects implies everything, which is long to convert member by member.
    bitset conclusion =
        support == 0 ? frequent_attributes - attributes : to_attributes(closure - premise);
    basis.implications.push_back({source, std::move(attributes), std::move(conclusion), support});
  };
  basis.complete = detail::run_until_stopped(
      [&] { detail::premise_search(source, ranks, options).run(add_implication); });
  detail::stable_sort(basis.implications, std::greater{}, &implication::support);
  return basis;
}

}  // namespace conceptlearn
