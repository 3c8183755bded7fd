// The conditional table of a search node: its extent, and the attributes that are still relevant.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

/// A column key is one word that sorts by support: the support in the high half, and the
/// parent's column in the low half.
constexpr word make_column_key(word support, std::size_t column) { return support << 32U | column; }
constexpr std::size_t get_key_support(word key) { return key >> 32U; }
constexpr std::uint32_t get_key_column(word key) { return static_cast<std::uint32_t>(key); }

/// The keys of one vector of columns, starting at column `first`.
template <class Tag>
[[gnu::always_inline]] inline word_lanes<Tag> make_column_keys(const word_lanes<Tag>& supports,
                                                               std::size_t first) {
  static constexpr std::array<word, lane_padding> offsets{0, 1, 2, 3, 4, 5, 6, 7};
  return (supports << 32U) + word_lanes<Tag>::load(offsets.data()) +
         word_lanes<Tag>::broadcast(first);
}

/// A node's columns are the excluded attributes, then the candidates by ascending support. A
/// concept with an excluded attribute belongs to another branch. Child i adds candidate i to the
/// intent and excludes the columns before it.
struct node_header {
  std::size_t row_count = 0;
  std::size_t excluded_count = 0;
  std::size_t width = 0;
  /// By column. In a `bit_table`, an excluded column's support may be too low.
  std::vector<word> column_keys;
  std::vector<std::uint32_t> attributes;  ///< By candidate column, the context's index.

  [[nodiscard]] std::size_t candidate_count() const { return width - excluded_count; }
  [[nodiscard]] std::size_t support(std::size_t column) const {
    return get_key_support(column_keys[column]);
  }
  [[nodiscard]] std::uint32_t attribute(std::size_t column) const {
    return attributes[column - excluded_count];
  }

  void inherit_attributes(const node_header& parent) {
    std::uint32_t* const out = ensure_capacity(attributes, candidate_count());
    for (std::size_t c = excluded_count; c < width; ++c)
      out[c - excluded_count] = parent.attribute(get_key_column(column_keys[c]));
  }
};

/// A bit for each cell. A stripe holds 64 rows, as a word for each column. Some rows may be all
/// zero.
struct bit_table : node_header {
  std::vector<word> bits;
  std::size_t stride = 0;
  /// By row, its number of objects; empty if each is 1. Supports in the header count rows.
  std::vector<word> weights;

  [[nodiscard]] bool is_weighted() const { return !weights.empty(); }
  [[nodiscard]] std::size_t stripe_count() const { return count_words(row_count); }
  [[nodiscard]] const word* stripe(std::size_t s) const { return bits.data() + s * stride; }
  [[nodiscard]] word* stripe(std::size_t s) { return bits.data() + s * stride; }

  /// Allocates the header's rows and columns, and one extra stripe.
  void allocate() {
    stride = (width + lane_padding - 1) / lane_padding * lane_padding;
    ensure_capacity(bits, (stripe_count() + 1) * stride);
  }
};

}  // namespace conceptlearn::detail
