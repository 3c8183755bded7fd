// Finds a lattice's node by its extent.
//
// An extent's key is a sum: its bits, taken 32 at a time, times random factors. So it can be
// accumulated by object or by word. The index is built only if no two nodes share a key, and is
// queried only for extents that it holds, so its answers are exact.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

class extent_index {
 public:
  /// Each call draws new factors.
  void draw_factors(std::size_t object_count) {
    factors_.resize(2 * count_words(object_count));
    for (word& factor : factors_) {  // SplitMix64
      factor = seed_ += hash_multiplier;
      factor = (factor ^ (factor >> 30U)) * 0xBF58476D1CE4E5B9U;
      factor = (factor ^ (factor >> 27U)) * 0x94D049BB133111EBU;
      factor ^= factor >> 31U;
    }
  }

  [[nodiscard]] word get_object_key(std::size_t object) const {
    return factors_[object / 32] << (object % 32);
  }
  [[nodiscard]] word compute_word_key(std::size_t word_index, word objects) const {
    return factors_[2 * word_index] * (objects & 0xFFFFFFFFU) +
           factors_[2 * word_index + 1] * (objects >> 32U);
  }
  [[nodiscard]] word compute_key(const auto& objects) const {
    word key = 0;
    for (const std::size_t object : objects) key += get_object_key(object);
    return key;
  }

  /// False if two nodes have the same key.
  bool assign(std::vector<word> node_keys) {
    node_keys_ = std::move(node_keys);
    table_ = hash_table(node_keys_.size());
    const auto get_hash = [this](std::uint32_t node) { return node_keys_[node] * hash_multiplier; };
    for (std::uint32_t node = 0; node < node_keys_.size(); ++node) {
      if (find_node(node_keys_[node]) != hash_table::not_found) return false;
      table_.insert(get_hash(node), get_hash);
    }
    return true;
  }

  [[nodiscard]] std::uint32_t find_node(word key) const {
    return table_.find(key * hash_multiplier,
                       [&](std::uint32_t node) { return node_keys_[node] == key; });
  }

 private:
  word seed_ = 0;
  std::vector<word> factors_;
  std::vector<word> node_keys_;
  hash_table table_;
};

}  // namespace conceptlearn::detail
