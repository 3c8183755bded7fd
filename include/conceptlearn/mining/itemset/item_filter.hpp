// The filters on the items, the support and the size of a result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/support_threshold.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/mining/itemset/itemset_search.hpp>

namespace conceptlearn::detail {

/// Accepts a list that has one of the named items, and any list if none is named.
class item_filter {
 public:
  item_filter(const context& source, const std::vector<std::string>& names)
      : items_(find_context_names(names, source.attribute_names(), "item")),
        accepts_all_(names.empty()) {}

  [[nodiscard]] bool accepts(index_span items) const {
    if (accepts_all_) return true;
    std::size_t index = 0;
    while (index < items.size() && !items_.contains(items[index])) ++index;
    return index < items.size();
  }

  /// Whether it accepts an itemset at or below the node.
  [[nodiscard]] bool accepts_descendant(const itemset_node& node) const {
    return accepts(node.prefix) || accepts(node.perfect_extensions) ||
           accepts(node.table->items().subspan(node.table->excluded_count));
  }

  /// Whether it accepts an item that can extend an itemset at or below the node.
  [[nodiscard]] bool accepts_extension(const itemset_node& node) const {
    return accepts(node.perfect_extensions) || accepts(node.implied_items) ||
           accepts(node.table->items());
  }

 private:
  bitset items_;
  bool accepts_all_;
};

/// At least 1: a result that no object has is never listed.
inline std::size_t resolve_min_support(const support_threshold& min_support,
                                       const context& source) {
  return std::max<std::size_t>(min_support.to_count(source.object_count()), 1);
}

[[gnu::cold]] inline void validate_item_counts(std::size_t min_items, std::size_t max_items,
                                               std::size_t least_max_items) {
  if (max_items < least_max_items)
    throw option_error(diagnostic_code::invalid_option, "`max_items` must be at least {}, got {}",
                       least_max_items, max_items);
  if (min_items > max_items)
    throw option_error(diagnostic_code::invalid_option,
                       "`min_items` must be at most `max_items`, {}, got {}", max_items, min_items);
}

}  // namespace conceptlearn::detail
