// A set of small integers, sized at run time.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <span>
#include <vector>

namespace conceptlearn {

using word = std::uint64_t;
inline constexpr std::size_t word_bits = 64;

constexpr std::size_t count_words(std::size_t bits) { return (bits + word_bits - 1) / word_bits; }

/// A subset of 0 to `size() - 1`. Iterating gives its members in ascending order. Binary operations
/// need equal sizes.
class bitset {
 public:
  class iterator {
   public:
    using value_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using reference = std::size_t;
    using pointer = void;
    using iterator_category = std::forward_iterator_tag;

    iterator() = default;
    iterator(std::span<const word> words, std::size_t index) : words_(words), index_(index) {
      skip_empty_words();
    }

    std::size_t operator*() const {
      return index_ * word_bits + static_cast<std::size_t>(std::countr_zero(remaining_bits_));
    }
    iterator& operator++() {
      remaining_bits_ &= remaining_bits_ - 1;
      if (remaining_bits_ == 0) {
        ++index_;
        skip_empty_words();
      }
      return *this;
    }
    iterator operator++(int) {
      const iterator previous = *this;
      ++*this;
      return previous;
    }
    bool operator==(const iterator& other) const {
      return index_ == other.index_ && remaining_bits_ == other.remaining_bits_;
    }

   private:
    void skip_empty_words() {
      while (index_ < words_.size() && words_[index_] == 0) ++index_;
      remaining_bits_ = index_ < words_.size() ? words_[index_] : 0;
    }

    std::span<const word> words_;
    std::size_t index_ = 0;
    word remaining_bits_ = 0;
  };

  bitset() = default;
  explicit bitset(std::size_t size) : size_(size), words_(count_words(size)) {}
  bitset(std::size_t size, std::initializer_list<std::size_t> members) : bitset(size) {
    for (const std::size_t member : members) insert(member);
  }

  [[nodiscard]] static bitset full(std::size_t size) {
    bitset all(size);
    for (word& bits : all.words_) bits = ~word{0};
    if (size % word_bits != 0) all.words_.back() = bit(size) - 1;
    return all;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const word> words() const { return words_; }
  /// Bits at and past `size()` must stay zero.
  [[nodiscard]] std::span<word> words() { return words_; }
  [[nodiscard]] iterator begin() const { return {words_, 0}; }
  [[nodiscard]] iterator end() const { return {words_, words_.size()}; }

  [[nodiscard]] bool contains(std::size_t member) const {
    assert(member < size_);
    return (words_[member / word_bits] & bit(member)) != 0;
  }
  void insert(std::size_t member) {
    assert(member < size_);
    words_[member / word_bits] |= bit(member);
  }
  void erase(std::size_t member) {
    assert(member < size_);
    words_[member / word_bits] &= ~bit(member);
  }

  [[nodiscard]] std::size_t count() const {
    std::size_t total = 0;
    for (const word bits : words_) total += static_cast<std::size_t>(std::popcount(bits));
    return total;
  }
  [[nodiscard]] bool none() const {
    return std::all_of(words_.begin(), words_.end(), [](word bits) { return bits == 0; });
  }
  [[nodiscard]] bool is_subset_of(const bitset& other) const {
    return std::equal(words_.begin(), words_.end(), other.words_.begin(), other.words_.end(),
                      [](word a, word b) { return (a & ~b) == 0; });
  }

  bitset& operator&=(const bitset& other) {
    return combine(other, [](word a, word b) { return a & b; });
  }
  bitset& operator|=(const bitset& other) {
    return combine(other, [](word a, word b) { return a | b; });
  }
  bitset& operator-=(const bitset& other) {
    return combine(other, [](word a, word b) { return a & ~b; });
  }
  friend bitset operator&(bitset a, const bitset& b) { return std::move(a &= b); }
  friend bitset operator|(bitset a, const bitset& b) { return std::move(a |= b); }
  friend bitset operator-(bitset a, const bitset& b) { return std::move(a -= b); }

  /// A total order for sorting and maps; it is not inclusion.
  friend std::strong_ordering operator<=>(const bitset&, const bitset&) = default;

 private:
  static constexpr word bit(std::size_t member) { return word{1} << (member % word_bits); }

  bitset& combine(const bitset& other, std::invocable<word, word> auto operation) {
    assert(size_ == other.size_);
    std::transform(words_.begin(), words_.end(), other.words_.begin(), words_.begin(), operation);
    return *this;
  }

  std::size_t size_ = 0;
  std::vector<word> words_;
};

}  // namespace conceptlearn
