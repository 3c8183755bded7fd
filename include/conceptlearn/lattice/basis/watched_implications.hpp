// Closure under implications. Each implication watches one attribute that the set lacks, as a
// clause does in a SAT solver, so backtracking costs nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/lattice/basis/premise_trie.hpp>

namespace conceptlearn::detail {

inline constexpr std::uint32_t no_attribute = std::numeric_limits<std::uint32_t>::max();

/// The first member of `part` that `whole` lacks.
inline std::uint32_t find_first_missing(const word* part, std::span<const word> whole) {
  for (std::size_t w = 0; w < whole.size(); ++w)
    if (const word absent = part[w] & ~whole[w]; absent != 0)
      return static_cast<std::uint32_t>(w * word_bits + find_lowest_bit(absent));
  return no_attribute;
}

/// Closes a growing set under implications. The set may be reset to any state that it had when a
/// call of `extend` succeeded.
class watched_implications {
 public:
  explicit watched_implications(std::size_t width)
      : word_count_(count_words(width)), watchers_(width) {}

  /// `newest` is a member of the premise that the last call of `extend` added.
  void add(const bitset& premise, const bitset& closure, std::uint32_t newest) {
    watchers_[newest].push_back(sets_.size());
    short_premises_.add(premise, sets_.size());
    for (const word bits : premise.words()) sets_.push_back(bits);
    for (const word bits : closure.words()) sets_.push_back(bits);
  }

  /// Adds `first`, and then all that follows, to a closed set. Stops if an attribute below
  /// `min_attribute` follows, and returns it.
  std::uint32_t extend(bitset& set, std::uint32_t first, std::uint32_t min_attribute) {
    set.insert(first);
    pending_.assign(1, first);
    while (!pending_.empty()) {
      std::vector<std::size_t>& watchers = watchers_[pending_.back()];
      pending_.pop_back();
      for (std::size_t i = watchers.size(); i-- > 0;) {
        const word* const premise = &sets_[watchers[i]];
        if (const std::uint32_t absent = find_first_missing(premise, set.words());
            absent != no_attribute) {
          watchers_[absent].push_back(watchers[i]);
          watchers[i] = watchers.back();
          watchers.pop_back();
          continue;
        }
        for (std::uint32_t next = 0;
             (next = find_first_missing(premise + word_count_, set.words())) != no_attribute;) {
          if (next < min_attribute) return next;
          set.insert(next);
          pending_.push_back(next);
        }
      }
    }
    return no_attribute;
  }

  /// As `extend`, for a set that will not be extended again. `members` lists the set in ascending
  /// order. Its time does not depend on the number of watchers, which in a sparse context nearly
  /// all fail to apply. Returns nullopt, and leaves `set` unspecified, if it outgrows the trie.
  std::optional<std::uint32_t> extend_small_set(bitset& set, index_span members,
                                                std::uint32_t first, std::uint32_t min_attribute) {
    pending_.assign(members.begin(), members.end());
    std::uint32_t next = first;
    const auto implies_more = [&](std::size_t offset) {
      next = find_first_missing(&sets_[offset + word_count_], set.words());
      return next != no_attribute;
    };
    do {
      if (next < min_attribute) return next;
      if (pending_.size() == premise_trie::max_set_size) return std::nullopt;
      set.insert(next);
      pending_.insert(std::lower_bound(pending_.begin(), pending_.end(), next), next);
    } while (short_premises_.has_implication(pending_, implies_more));
    return no_attribute;
  }

 private:
  std::size_t word_count_;
  std::vector<word> sets_;                          ///< Each premise, and then its closure.
  std::vector<std::vector<std::size_t>> watchers_;  ///< By attribute, offsets in `sets_`.
  premise_trie short_premises_;
  std::vector<std::uint32_t> pending_;
};

}  // namespace conceptlearn::detail
