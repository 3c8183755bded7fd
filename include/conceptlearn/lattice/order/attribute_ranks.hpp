// A context's frequent attributes, renumbered by ascending support. In that order, extents shrink
// fastest as attributes are added.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

struct attribute_ranks {
  static constexpr std::uint32_t infrequent = std::numeric_limits<std::uint32_t>::max();

  attribute_ranks(const context& source, std::size_t min_support)
      : rank_by_attribute(source.attribute_count(), infrequent) {
    std::vector<std::size_t> supports(source.attribute_count());
    for (const std::uint32_t attribute : source.rows().items) ++supports[attribute];
    std::vector<keyed_index> frequent;
    for (std::uint32_t attribute = 0; attribute < supports.size(); ++attribute)
      if (supports[attribute] >= min_support) frequent.push_back({supports[attribute], attribute});
    sort_by_key(frequent);
    for (const keyed_index& item : frequent) {
      rank_by_attribute[item.index] = static_cast<std::uint32_t>(size());
      attribute_by_rank.push_back(item.index);
    }
  }

  [[nodiscard]] std::size_t size() const { return attribute_by_rank.size(); }

  /// Adds a list to `lists`: the ranks of the frequent ones among these attributes, in rising
  /// order.
  void append_ranks(index_span attributes, index_lists& lists) const {
    for (const std::uint32_t attribute : attributes)
      if (rank_by_attribute[attribute] != infrequent)
        lists.items.push_back(rank_by_attribute[attribute]);
    sort_indices(std::span(lists.items).subspan(lists.starts.back()), size());
    lists.end_list();
  }

  [[nodiscard]] index_lists to_ranks(const index_lists& lists) const {
    index_lists result;
    result.items.reserve(lists.items.size());
    for (std::size_t i = 0; i < lists.size(); ++i) append_ranks(lists[i], result);
    return result;
  }

  /// The attributes of these ranks, in ascending order.
  [[nodiscard]] std::vector<std::uint32_t> to_attributes(index_span ranks) const {
    std::vector<std::uint32_t> result(ranks.size());
    for (std::size_t i = 0; i < ranks.size(); ++i) result[i] = attribute_by_rank[ranks[i]];
    sort_indices(result, rank_by_attribute.size());
    return result;
  }

  std::vector<std::uint32_t> attribute_by_rank;
  std::vector<std::uint32_t> rank_by_attribute;
};

}  // namespace conceptlearn::detail
