// Chooses the side of a context to work on. The transpose has the same lattice, upside down.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

/// The search and the edges take time with the pairs of crosses that share a row. Of evenly spread
/// crosses, the side with fewer columns has fewer pairs; a few frequent columns can reverse that.
inline bool is_transpose_cheaper(const index_lists& rows, std::size_t column_count) {
  constexpr std::size_t min_cross_count = 1000;  // Below this, both sides are quick.
  constexpr double min_pair_ratio = 2;           // Pays for converting the results.
  if (rows.items.size() < min_cross_count) return false;
  const auto square = [](std::size_t count) {
    return static_cast<double>(count) * static_cast<double>(count);
  };
  double row_pairs = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) row_pairs += square(rows[row].size());
  // Equal columns would have the fewest pairs, so most tall contexts need no pass over the crosses.
  if (row_pairs * static_cast<double>(column_count) <= min_pair_ratio * square(rows.items.size()))
    return false;
  std::vector<std::uint32_t> supports(column_count);
  for (const std::uint32_t column : rows.items) ++supports[column];
  double column_pairs = 0;
  for (const std::uint32_t support : supports) column_pairs += square(support);
  return row_pairs > min_pair_ratio * column_pairs;
}

/// A search of the transpose cannot prune by support, so it serves only a whole lattice.
inline bool should_search_transpose(const context& source, std::size_t min_support) {
  return min_support <= 1 && is_transpose_cheaper(source.rows(), source.attribute_count());
}

/// `context::transposed` without the names.
inline context transpose_crosses(const context& source) {
  return context({.attributes = std::vector<std::string>(source.object_count()),
                  .rows = transpose_lists(source.rows(), source.attribute_count())});
}

}  // namespace conceptlearn::detail
