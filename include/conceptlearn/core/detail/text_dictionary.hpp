// Numbers distinct strings in order of insertion.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>

namespace conceptlearn::detail {

/// A string of up to 16 bytes is compared as two words, with no loop.
class text_dictionary {
 public:
  static constexpr std::uint32_t not_found = hash_table::not_found;

  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  [[nodiscard]] std::string_view operator[](std::size_t index) const {
    return {bytes_.data() + entries_[index].offset, entries_[index].size};
  }

  /// The index of `text`, or `not_found`.
  [[nodiscard]] std::uint32_t find(std::string_view text) const {
    return find(text, make_key(text));
  }

  /// The index of `text`, which is added if it is absent.
  std::uint32_t insert(std::string_view text) { return insert(text, make_key(text)); }

  /// As `insert`, with no branch on the size: 8 bytes from the start of `text` must be readable.
  [[gnu::always_inline]] std::uint32_t insert_padded(std::string_view text) {
    return insert(text, make_padded_key(text));
  }

  /// Inserts `get_text(i)` for each i of `indices`, and stores its index there. The texts must be
  /// padded, and have no NUL.
  template <std::invocable<std::size_t> GetText>
  [[gnu::always_inline]] void insert_batch(std::span<std::uint32_t> indices, GetText get_text) {
    if (size() > max_cached_size) {  // The cache misses of each pass overlap.
      for (std::size_t i = 0; i < indices.size(); ++i)
        indices[i] = table_.prefetch_slot(compute_hash(get_text(i), make_padded_key(get_text(i))));
      for (const std::uint32_t slot : indices) prefetch_entry(table_.get_index(slot));
    }
    if (has_long_text_) {
      for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = insert_padded(get_text(i));
    } else {
      for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = insert_short(get_text(i));
    }
  }

 private:
  static constexpr std::size_t word_size = sizeof(std::uint64_t);
  /// A table has a dictionary for each column, and they share the cache.
  static constexpr std::uint32_t sparse_slot_count = 1024;
  static constexpr std::size_t min_capacity = 16;  // Most columns then allocate once.
  static constexpr std::size_t max_cached_size = 2048;
  static constexpr std::uint64_t no_word = 0xFF00;  // No text without a NUL has this one.

  static constexpr auto masks = [] {
    std::array<std::uint64_t, word_size + 1> by_size{};
    for (std::size_t size = 1; size <= word_size; ++size)
      by_size[size] = by_size[size - 1] << 8U | 0xFFU;
    return by_size;
  }();

  /// The first and the last 8 bytes, which overlap in a short string.
  struct key {
    std::uint64_t head;
    std::uint64_t tail;
  };
  struct entry {
    key ends;
    std::size_t offset;
    std::size_t size;
  };

  static std::uint64_t load_word(std::string_view text, std::size_t offset) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + offset, word_size);
    return word;
  }

  [[gnu::always_inline]] static key make_padded_key(std::string_view text) {
    static_assert(std::endian::native == std::endian::little);
    const std::size_t head_size = std::min(text.size(), word_size);
    return {load_word(text, 0) & masks[head_size],
            load_word(text, text.size() - head_size) & masks[head_size]};
  }

  /// Overlapping loads replace a loop over the bytes, whose length a processor cannot predict.
  static key make_key(std::string_view text) {
    const auto load_byte = [&](std::size_t offset) {
      return std::uint64_t{static_cast<unsigned char>(text[offset])} << (8 * offset);
    };
    const auto load_half = [&](std::size_t offset) {
      std::uint32_t half = 0;
      std::memcpy(&half, text.data() + offset, sizeof half);
      return std::uint64_t{half};
    };
    const std::size_t size = text.size();
    if (size < sizeof(std::uint32_t)) {
      const std::uint64_t word =
          size == 0 ? 0 : load_byte(0) | load_byte(size / 2) | load_byte(size - 1);
      return {word, word};
    }
    const std::size_t last_half = size - sizeof(std::uint32_t);
    const std::size_t step = std::min(last_half, sizeof(std::uint32_t));
    return {load_half(0) | load_half(step) << (8 * step),
            load_half(last_half - step) | load_half(last_half) << (8 * step)};
  }

  static std::uint64_t compute_hash(std::string_view text, key ends) {
    std::uint64_t hash = combine_hash(text.size(), ends.head);
    for (std::size_t offset = word_size; offset + word_size < text.size(); offset += word_size)
      hash = combine_hash(hash, load_word(text, offset));
    return combine_hash(hash, ends.tail);
  }

  [[nodiscard, gnu::always_inline]] std::uint32_t find(std::string_view text, key ends) const {
    return table_.find(compute_hash(text, ends), [&](std::uint32_t index) {
      const entry& stored = entries_[index];
      return stored.ends.head == ends.head && stored.ends.tail == ends.tail &&
             stored.size == text.size() && (text.size() <= 2 * word_size || (*this)[index] == text);
    });
  }

  [[gnu::always_inline]] std::uint32_t insert(std::string_view text, key ends) {
    const std::uint32_t index = find(text, ends);
    return index == not_found ? append(text, ends) : index;
  }

  /// Faster than `insert` for a text of at most 8 bytes.
  [[gnu::always_inline]] std::uint32_t insert_short(std::string_view text) {
    if (text.size() > word_size) return insert(text);
    const std::uint64_t word = load_word(text, 0) & masks[text.size()];
    const std::uint32_t index =
        table_.find(compute_hash(text, {word, word}),
                    [&](std::uint32_t other) { return words_[other] == word; });
    return index == not_found ? append(text, {word, word}) : index;
  }

  [[gnu::always_inline]] void prefetch_entry(std::size_t index) const {
    index = std::min(index, size());
    __builtin_prefetch(has_long_text_ ? static_cast<const void*>(entries_.data() + index)
                                      : words_.data() + index);
  }

  [[gnu::noinline]] std::uint32_t append(std::string_view text, key ends) {
    entries_.reserve(min_capacity);
    words_.reserve(min_capacity);
    entries_.push_back({ends, bytes_.size(), text.size()});
    bytes_ += text;
    const bool is_short = text.size() <= word_size;
    words_.push_back(is_short && !text.ends_with('\0') ? ends.head : no_word);
    has_long_text_ = has_long_text_ || !is_short;
    return table_.insert(compute_hash(text, ends), [this](std::uint32_t index) {
      return compute_hash((*this)[index], entries_[index].ends);
    });
  }

  hash_table table_{min_capacity, sparse_slot_count};
  std::vector<entry> entries_;
  std::string bytes_;
  /// A short text as a word, which a lookup compares in a quarter of an entry's space; otherwise
  /// `no_word`.
  std::vector<std::uint64_t> words_;
  bool has_long_text_ = false;
};

}  // namespace conceptlearn::detail
