// Counts of partial hypotheses, grouped by the negative examples that they still cover.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <conceptlearn/core/big_count.hpp>
#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/hash_table.hpp>

namespace conceptlearn::detail {

class state_counts {
 public:
  struct state {
    bitset covered_negatives;
    big_count count;
  };

  [[nodiscard]] const std::vector<state>& states() const { return states_; }

  void add_count(bitset covered_negatives, const big_count& count) {
    const std::uint64_t hash = compute_hash(covered_negatives);
    const std::uint32_t found = table_.find(hash, [&](std::uint32_t index) {
      return states_[index].covered_negatives == covered_negatives;
    });
    if (found != hash_table::not_found) {
      states_[found].count += count;
      return;
    }
    table_.insert(
        hash, [&](std::uint32_t index) { return compute_hash(states_[index].covered_negatives); });
    states_.push_back({std::move(covered_negatives), count});
  }

 private:
  static std::uint64_t compute_hash(const bitset& set) {
    std::uint64_t hash = 0;
    for (const word bits : set.words()) hash = combine_hash(hash, bits);
    return hash;
  }

  hash_table table_;
  std::vector<state> states_;
};

}  // namespace conceptlearn::detail
