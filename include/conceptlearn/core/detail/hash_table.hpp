// The library's one hash table. It numbers distinct keys in order of insertion; the caller stores
// the keys, in whatever layout suits them.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>

namespace conceptlearn::detail {

/// 2^64 divided by the golden ratio: the multiplier of Fibonacci hashing.
inline constexpr std::uint64_t hash_multiplier = 0x9E3779B97F4A7C15U;

/// Folds `value` into `hash`. The top bits of the result are the best mixed.
constexpr std::uint64_t combine_hash(std::uint64_t hash, std::uint64_t value) {
  return (std::rotl(hash, 29) ^ value) * hash_multiplier;
}

/// Open addressing with linear probing, on the top bits of the hash.
class hash_table {
 public:
  static constexpr std::uint32_t not_found = std::numeric_limits<std::uint32_t>::max();

  /// A collision costs a mispredicted branch, so the table stays sparse below `sparse_slot_count`.
  /// The default fits in the L1 cache.
  explicit hash_table(std::size_t expected_size = 0, std::uint32_t sparse_slot_count = 4096)
      : sparse_slot_count_(sparse_slot_count) {
    allocate_slots(std::bit_ceil(std::max<std::size_t>(2 * expected_size + 2, 16)));
  }

  [[nodiscard]] std::uint32_t size() const { return size_; }

  /// The index of the key with this hash for which `is_equal(index)` holds, or `not_found`.
  [[nodiscard, gnu::always_inline]] std::uint32_t find(
      std::uint64_t hash, std::predicate<std::uint32_t> auto is_equal) const {
    for (std::size_t slot = hash >> shift_;; slot = (slot + 1) & (slots_.size() - 1))
      if (const std::uint32_t index = slots_[slot]; index == not_found || is_equal(index))
        return index;
  }

  /// Returns the slot that `find` tries first.
  [[nodiscard]] std::uint32_t prefetch_slot(std::uint64_t hash) const {
    __builtin_prefetch(&slots_[hash >> shift_]);
    return static_cast<std::uint32_t>(hash >> shift_);
  }
  /// `not_found` for an empty slot.
  [[nodiscard]] std::uint32_t get_index(std::uint32_t slot) const { return slots_[slot]; }

  /// Adds a key that is absent, and returns its index. On growth, `get_hash(index)` must give the
  /// hash of each earlier key.
  [[gnu::noinline]] std::uint32_t insert(std::uint64_t hash,
                                         function_ref<std::uint64_t(std::uint32_t)> get_hash) {
    if ((size_ + std::size_t{1}) * (slots_.size() < sparse_slot_count_ ? 16 : 2) > slots_.size()) {
      allocate_slots(2 * slots_.size());
      for (std::uint32_t index = 0; index < size_; ++index) store(get_hash(index), index);
    }
    store(hash, size_);
    return size_++;
  }

 private:
  void allocate_slots(std::size_t slot_count) {
    slots_.assign(slot_count, not_found);
    shift_ = std::countl_zero(std::uint64_t{slot_count - 1});
  }

  void store(std::uint64_t hash, std::uint32_t index) {
    std::size_t slot = hash >> shift_;
    while (slots_[slot] != not_found) slot = (slot + 1) & (slots_.size() - 1);
    slots_[slot] = index;
  }

  std::vector<std::uint32_t> slots_;
  std::uint32_t sparse_slot_count_;
  std::uint32_t size_ = 0;
  int shift_ = 0;
};

}  // namespace conceptlearn::detail
