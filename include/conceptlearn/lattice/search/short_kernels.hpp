// The loops over a table of at most 64 rows, in which a column or an extent is one word.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/simd/word_lanes.hpp>

namespace conceptlearn::detail {

/// The weight of every subset of each four rows.
struct weight_sums {
  std::array<word, std::size_t{16} * 16> sums{};
  std::size_t group_count = 0;

  /// Reads up to three words past the end of `weights`.
  void assign(std::span<const word> weights) {
    group_count = (weights.size() + 3) / 4;
    for (std::size_t g = 0; g < group_count; ++g) {
      word* const sum = &sums[16 * g];
      const word* const group_weights = &weights[4 * g];
      const std::array<word, 4> low{0, group_weights[0], group_weights[1],
                                    group_weights[0] + group_weights[1]};
      const std::array<word, 4> high{0, group_weights[2], group_weights[3],
                                     group_weights[2] + group_weights[3]};
#pragma GCC unroll 16
      for (std::size_t s = 0; s < 16; ++s) sum[s] = low[s % 4] + high[s / 4];
    }
  }
};

/// Returns the mask of the extents whose support exceeds `max_infrequent`.
struct frequency_test {
  word max_infrequent = 0;
  const weight_sums* weights = nullptr;  ///< If null, the rows are counted.

  template <class Tag>
  [[gnu::always_inline]] unsigned operator()(const word_lanes<Tag>& extents) const {
    if (weights == nullptr) return extents.has_more_bits_than(max_infrequent);
    word_lanes<Tag> rest = extents;
    word_lanes<Tag> total = word_lanes<Tag>::broadcast(0);
    for (std::size_t g = 0; g < weights->group_count; ++g, rest = rest >> 4U)
      total = total + rest.look_up(&weights->sums[16 * g]);
    return total.exceeds(word_lanes<Tag>::broadcast(max_infrequent));
  }
};

template <class Tag>
struct short_kernels {
  using vector = word_lanes<Tag>;

  /// For each extent, the number of these columns that include it.
  [[gnu::always_inline]] static vector count_supersets(const vector& extents,
                                                       std::span<const word> columns) {
    vector count = vector::broadcast(0);
    for (const word column : columns)
      count = count.increment_if_includes(vector::broadcast(column), extents);
    return count;
  }

  /// Appends each intersection of a column with `extent` that is frequent, includes `common_rows`,
  /// and is a proper subset of `extent`.
  [[gnu::always_inline]] static word* restrict_columns(word extent, word common_rows,
                                                       std::span<const word> columns,
                                                       frequency_test is_frequent, word* out) {
    const vector rows = vector::broadcast(extent);
    for (std::size_t c = 0; c < columns.size(); c += vector::width) {
      const vector part = vector::load(&columns[c]) & rows;
      out = part.compress_store(out, is_frequent(part) & ~part.includes(rows) &
                                         part.includes(vector::broadcast(common_rows)) &
                                         vector::make_active_mask(columns.size() - c));
    }
    return out;
  }

  /// Removes the candidates that an excluded column includes, and returns their new end. The last
  /// few columns have the highest support and remove the most, so they are tested first.
  [[gnu::always_inline]] static word* remove_excluded(word* first, word* last,
                                                      std::span<const word> excluded) {
    for (std::size_t group_size = 16; !excluded.empty() && last != first; group_size *= 2) {
      const std::span<const word> group = excluded.last(std::min(group_size, excluded.size()));
      excluded = excluded.first(excluded.size() - group.size());
      const std::span<const word> candidates(first, std::exchange(last, first));
      for (std::size_t i = 0; i < candidates.size(); i += vector::width) {
        const vector extents = vector::load(&candidates[i]);
        last = extents.compress_store(
            last, vector::broadcast(1).exceeds(count_supersets(extents, group)) &
                      vector::make_active_mask(candidates.size() - i));
      }
    }
    return last;
  }

  [[gnu::always_inline]] static bool has_superset_column(word extent,
                                                         std::span<const word> columns) {
    for (std::size_t c = 0; c < columns.size(); c += vector::width)
      if ((vector::load(&columns[c]).includes(vector::broadcast(extent)) &
           vector::make_active_mask(columns.size() - c)) != 0)
        return true;
    return false;
  }

  /// Keeps the columns that no other includes, by ascending support, and returns their new end.
  [[gnu::always_inline]] static word* keep_maximal(std::span<word> columns,
                                                   std::vector<word>& scratch) {
    std::array<std::uint32_t, word_bits + 2>
        offsets{};  // By the number of rows that a column lacks.
    for (const word column : columns) ++offsets[popcount(Tag{}, ~column) + 1];
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    word* const sorted = ensure_capacity(scratch, columns.size());
    for (const word column : columns) sorted[offsets[popcount(Tag{}, ~column)]++] = column;
    word* const first = columns.data();
    word* end = first;
    for (const word column : std::span(sorted, columns.size()))
      if (!has_superset_column(column, {first, end})) *end++ = column;
    std::reverse(first, end);
    return end;
  }

  /// Close-by-One, a column at a time. Returns the concepts below the table's concept.
  [[gnu::always_inline]] static std::span<const word> sweep(std::span<const word> columns,
                                                            std::size_t excluded_count,
                                                            frequency_test is_frequent,
                                                            std::vector<word>& buffer) {
    // A few excluded columns are tested along with the candidate ones, and the others only on
    // the extents that pass.
    constexpr std::size_t max_eager_count = 24;
    const std::size_t deferred_count =
        excluded_count - std::min<std::size_t>(excluded_count, max_eager_count);
    std::size_t size = 1;
    ensure_capacity(buffer, 1)[0] = ~word{0};
    for (std::size_t c = excluded_count; c < columns.size(); ++c) {
      word* const concepts = ensure_capacity(buffer, 3 * size + lane_padding);
      word* const parents = concepts + 2 * size + lane_padding;
      word* const last_parent = select_parents(columns[c], {concepts, size}, is_frequent, parents);
      word* const end = append_children({parents, last_parent},
                                        columns.subspan(deferred_count, c + 1 - deferred_count),
                                        excluded_count - deferred_count, concepts + size);
      size = static_cast<std::size_t>(
          remove_excluded(concepts + size, end, columns.first(deferred_count)) - concepts);
    }
    return {buffer.data() + 1, size - 1};
  }

  /// Appends the extents whose intersection with `column` is frequent and a proper subset.
  [[gnu::always_inline]] static word* select_parents(word column, std::span<const word> extents,
                                                     frequency_test is_frequent, word* out) {
    const vector rows = vector::broadcast(column);
    for (std::size_t i = 0; i < extents.size(); i += vector::width) {
      const vector chunk = vector::load(&extents[i]);
      out = chunk.compress_store(out, is_frequent(chunk & rows) & ~rows.includes(chunk) &
                                          vector::make_active_mask(extents.size() - i));
    }
    return out;
  }

  /// Appends each parent's intersection with the last column, unless it fails the canonicity test:
  /// more of the earlier columns include the child than include its parent.
  [[gnu::always_inline]] static word* append_children(std::span<const word> parents,
                                                      std::span<const word> columns,
                                                      std::size_t excluded_count, word* out) {
    const vector rows = vector::broadcast(columns.back());
    const std::span<const word> earlier = columns.first(columns.size() - 1);
    for (std::size_t i = 0; i < parents.size(); i += vector::width) {
      const vector parent = vector::load(&parents[i]);
      const vector child = parent & rows;
      const unsigned is_duplicate =
          count_supersets(child, earlier)
              .exceeds(count_supersets(parent, earlier.subspan(excluded_count)));
      out = child.compress_store(out, ~is_duplicate & vector::make_active_mask(parents.size() - i));
    }
    return out;
  }
};

}  // namespace conceptlearn::detail
