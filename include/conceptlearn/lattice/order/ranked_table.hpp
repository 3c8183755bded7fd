// Computes the extents of stored intents.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <conceptlearn/core/simd/word_lanes.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

/// A context's rows and columns, with its attributes ranked by ascending support.
class ranked_table {
 public:
  ranked_table(index_lists rows, std::size_t width)
      : rows_(std::move(rows)),
        columns_(transpose_lists(rows_, width)),
        bits_(std::min(width, get_max_bitset_count()), bitset(rows_.size())) {
    for (std::size_t rank = 0; rank < width; ++rank)
      for (const std::uint32_t object : columns_[rank]) bits_[rank % bits_.size()].insert(object);
  }

  [[nodiscard]] const index_lists& rows() const { return rows_; }
  [[nodiscard]] const index_lists& columns() const { return columns_; }
  [[nodiscard]] bool shares_bits() const { return bits_.size() < columns_.size(); }
  [[nodiscard]] const word* bits(std::size_t rank) const {
    return bits_[rank % bits_.size()].words().data();
  }

  /// Copies to `buffer` the `objects` that have the attribute.
  index_span filter_objects(std::uint32_t rank, index_span objects,
                            std::vector<std::uint32_t>& buffer) const {
    const word* const column = bits(rank);
    std::uint32_t* const first = ensure_capacity(buffer, objects.size());
    std::uint32_t* end = first;
    for (const std::uint32_t object : objects) {
      *end = object;
      end += (column[object / word_bits] >> (object % word_bits)) & 1U;
    }
    if (shares_bits())
      end = std::remove_if(first, end, [&](std::uint32_t object) {
        const index_span row = rows_[object];
        return !std::binary_search(row.begin(), row.end(), rank);
      });
    return {first, end};
  }

 private:
  /// Keeps the bitsets within the memory of the lists. Above this many, several columns share a
  /// bitset, and a set bit is checked against the row.
  [[nodiscard]] std::size_t get_max_bitset_count() const {
    return std::max<std::size_t>(1024, 32 * rows_.items.size() / (rows_.size() + 1));
  }

  index_lists rows_;
  index_lists columns_;
  std::vector<bitset> bits_;
};

/// Computes extents by caching those of the prefixes that consecutive intents share.
class extent_cursor {
 public:
  explicit extent_cursor(const ranked_table& table)
      : table_(&table), all_objects_(list_indices(table.rows().size())) {}

  index_span compute_extent(index_span intent, std::size_t support) {
    if (prefixes_.size() < intent.size()) prefixes_.resize(intent.size());
    index_span extent = all_objects_;
    for (std::size_t depth = 0; extent.size() != support; ++depth) {
      prefix& level = prefixes_[depth];
      if (depth >= cached_depth_ || level.last_rank != intent[depth]) {
        level.last_rank = intent[depth];
        level.extent = depth == 0 ? table_->columns()[level.last_rank]
                                  : table_->filter_objects(level.last_rank, extent, level.buffer);
        cached_depth_ = depth + 1;
      }
      extent = level.extent;
    }
    return extent;
  }

 private:
  struct prefix {
    std::uint32_t last_rank = 0;
    index_span extent;
    std::vector<std::uint32_t> buffer;
  };

  const ranked_table* table_;
  std::vector<std::uint32_t> all_objects_;
  std::vector<prefix> prefixes_;
  std::size_t cached_depth_ = 0;
};

}  // namespace conceptlearn::detail
