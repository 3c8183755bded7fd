// The loops over a `bit_table`: counting within a column, testing inclusion, copying rows out.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include <conceptlearn/core/simd/bit_packer.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>
#include <conceptlearn/lattice/search/table.hpp>

namespace conceptlearn::detail {

/// A stripe that has some of a child's rows.
struct stripe_part {
  const word* columns;
  word rows;
};

using stripe_parts = std::span<const stripe_part>;

/// Appends the key of each column in [first, last) that has more than `max_infrequent` of these
/// rows.
template <class Tag>
[[gnu::always_inline]] inline word* append_frequent_columns(Tag /*tag*/, stripe_parts parts,
                                                            std::size_t first, std::size_t last,
                                                            word max_infrequent, word* out) {
  using vector = word_lanes<Tag>;
  for (std::size_t c = first; c < last; c += vector::width) {
    vector support = vector::broadcast(0);
    for (const auto [columns, rows] : parts)
      support = support + (vector::load(columns + c) & vector::broadcast(rows)).count_bits();
    out = make_column_keys(support, c)
              .compress_store(out, support.exceeds(vector::broadcast(max_infrequent)) &
                                       vector::make_active_mask(last - c));
  }
  return out;
}

/// With no vector popcount, it accumulates counts by byte, and sums the bytes before they overflow.
inline word* append_frequent_columns(portable_tag /*tag*/, stripe_parts parts, std::size_t first,
                                     std::size_t last, word max_infrequent, word* out) {
  for (std::size_t c = first; c < last; c += 2) {
    word_pair support{};
    for (std::size_t p = 0; p < parts.size();) {
      word_pair sums{};
      for (const std::size_t end = std::min(parts.size(), p + max_byte_popcount_terms); p < end;
           ++p)
        sums += popcount_bytes(load_pair(parts[p].columns + c) & parts[p].rows);
      support += sum_bytes(sums);
    }
    *out = make_column_key(support[0], c);
    out += support[0] > max_infrequent ? 1 : 0;
    *out = make_column_key(support[1], c + 1);
    out += (c + 1 < last ? support[1] : 0) > max_infrequent ? 1 : 0;
  }
  return out;
}

/// Whether one of the columns from `first` to `last` has all the rows of `column`.
template <class Tag>
[[gnu::always_inline]] inline bool has_superset_column(Tag /*tag*/, const bit_table& table,
                                                       std::size_t column, std::size_t first,
                                                       std::size_t last) {
  using vector = word_lanes<Tag>;
  const std::size_t stripe_count = table.stripe_count();
  // A stripe with at least two of its rows rejects most columns.
  const word* filter_stripe = table.stripe(0);
  for (std::size_t s = 1;
       s < stripe_count && (filter_stripe[column] & (filter_stripe[column] - 1)) == 0; ++s)
    filter_stripe = table.stripe(s);
  const vector filter_rows = vector::broadcast(filter_stripe[column]);
  for (std::size_t c = first; c < last; c += vector::width) {
    unsigned matches = vector::load(filter_stripe + c).includes(filter_rows);
    if (matches == 0) continue;
    matches &= vector::make_active_mask(last - c);
    for (std::size_t s = 0; matches != 0; ++s) {
      if (s == stripe_count) return true;
      matches &=
          vector::load(table.stripe(s) + c).includes(vector::broadcast(table.stripe(s)[column]));
    }
  }
  return false;
}

/// Calls `visit` with the weight of each row that has both columns.
void for_each_weight(const bit_table& table, std::size_t a, std::size_t b,
                     std::invocable<word> auto visit) {
  for (std::size_t s = 0; s < table.stripe_count(); ++s)
    for (word rest = table.stripe(s)[a] & table.stripe(s)[b]; rest != 0; rest &= rest - 1)
      visit(table.weights[s * word_bits + find_lowest_bit(rest)]);
}

inline word sum_weights(const bit_table& table, std::size_t a, std::size_t b) {
  word total = 0;
  for_each_weight(table, a, b, [&](word weight) { total += weight; });
  return total;
}

/// Fills a table whose header is set, with no gaps between the rows.
template <class Tag>
[[gnu::always_inline]] inline void pack_rows(Tag tag, stripe_parts parts, bit_table& child) {
  const std::size_t width = child.width;
  const std::size_t stride = child.stride;
  word* const column_keys = child.column_keys.data();
  column_keys[width] = 0;  // Columns are packed in pairs.
  std::fill_n(child.stripe(0), width, 0);
  std::size_t row_count = 0;
  for (const auto [source, rows] : parts) {
    word* const target = child.stripe(row_count / word_bits);
    const std::size_t shift = row_count % word_bits;
    const bit_packer<Tag> pack(rows);
    for (std::size_t c = 0; c < width; c += 2) {
      const word_pair packed =
          pack(source[get_key_column(column_keys[c])], source[get_key_column(column_keys[c + 1])]);
      store_pair(load_pair(target + c) | packed << shift, target + c);
      store_pair(packed >> 1U >> (word_bits - 1 - shift), target + stride + c);
    }
    row_count += popcount(tag, rows);
  }
}

/// The same, keeping each row at its bit position and clearing the others.
inline void copy_rows(stripe_parts parts, bit_table& child) {
  const std::span<const word> column_keys(child.column_keys.data(), child.width);
  for (std::size_t s = 0; s < parts.size(); ++s) {
    const auto [columns, rows] = parts[s];
    word* out = child.stripe(s);
    for (const word key : column_keys) *out++ = columns[get_key_column(key)] & rows;
  }
}

}  // namespace conceptlearn::detail
