// Lists of indices in one array (compressed sparse rows).
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/config.hpp>

namespace conceptlearn {

using index_span = std::span<const std::uint32_t>;

/// List i is `items[starts[i]]` up to `items[starts[i + 1]]`.
struct index_lists {
  std::vector<std::size_t> starts{0};
  std::vector<std::uint32_t> items{};

  [[nodiscard]] std::size_t size() const { return starts.size() - 1; }
  [[nodiscard]] index_span operator[](std::size_t list) const {
    return {items.data() + starts[list], starts[list + 1] - starts[list]};
  }

  /// Makes a list of the items added since the last one.
  void end_list() { starts.push_back(items.size()); }

  friend bool operator==(const index_lists&, const index_lists&) = default;
};

namespace detail {

/// For each item below `item_count`, the lists that contain it, in ascending order.
index_lists transpose_lists(const index_lists& lists, std::size_t item_count);
index_lists transpose_lists(std::span<const bitset> lists, std::size_t item_count);

/// 0 to `count - 1`.
std::vector<std::uint32_t> list_indices(std::size_t count);

/// Sorts distinct indices that are below `limit`.
void sort_indices(std::span<std::uint32_t> indices, std::size_t limit);

/// Both lists must be in ascending order.
bool is_sublist(index_span part, index_span whole);

/// The shorter list first, and lists of one size in lexicographic order.
bool is_shortlex_less(index_span a, index_span b);

void append_indices(std::vector<std::uint32_t>& list, index_span indices);

bitset to_bitset(index_span members, std::size_t size);
std::vector<std::uint32_t> to_list(const bitset& members);

}  // namespace detail

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/index_lists.hpp>
#endif
