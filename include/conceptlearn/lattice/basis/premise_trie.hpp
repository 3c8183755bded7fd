// Finds the short premises that a small set includes, in a time that does not grow with their
// number: a set-trie whose edges are in a hash table.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

class premise_trie {
 public:
  /// A query visits up to 2 to this power nodes.
  static constexpr std::size_t max_set_size = 8;

  /// Ignores a premise of more than `max_set_size` attributes.
  void add(const bitset& premise, std::size_t implication) {
    if (premise.count() > max_set_size) return;
    word prefix = root;
    std::uint32_t node = 0;
    for (const std::size_t attribute : premise) {
      const word edge = prefix | attribute;
      node = find_node(edge);
      if (node == hash_table::not_found) {
        node = table_.insert(edge * hash_multiplier, [&](std::uint32_t index) {
          return nodes_[index].edge * hash_multiplier;
        });
        nodes_.push_back({edge});
      }
      prefix = to_prefix(node);
    }
    nodes_[node].implication = implication;
  }

  /// Whether `test` holds for an implication whose premise is a subset of `members`, which are in
  /// ascending order. The frequent attributes are tried first: their few premises stay in the
  /// cache.
  template <std::predicate<std::size_t> Test>
  [[nodiscard]] bool has_implication(index_span members, const Test& test,
                                     word prefix = root) const {
    for (std::size_t i = members.size(); i-- > 0;) {
      const std::uint32_t node = find_node(prefix | members[i]);
      if (node == hash_table::not_found) continue;
      if ((nodes_[node].implication != no_implication && test(nodes_[node].implication)) ||
          has_implication(members.subspan(i + 1), test, to_prefix(node)))
        return true;
    }
    return false;
  }

 private:
  static constexpr word root = 0;
  static constexpr std::size_t no_implication = std::numeric_limits<std::size_t>::max();

  struct trie_node {
    word edge;  ///< Its parent's prefix, and its attribute in the low half.
    std::size_t implication = no_implication;
  };

  static word to_prefix(std::uint32_t node) { return (word{node} + 1) << 32U; }

  [[nodiscard]] std::uint32_t find_node(word edge) const {
    return table_.find(edge * hash_multiplier,
                       [&](std::uint32_t node) { return nodes_[node].edge == edge; });
  }

  hash_table table_;
  std::vector<trie_node> nodes_;
};

}  // namespace conceptlearn::detail
