// Groups the equal rows of a context.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

struct distinct_rows {
  std::vector<std::uint32_t> objects;  ///< The first object with each row.
  std::vector<word> weights;           ///< The number of objects with each row.
};

inline std::uint64_t hash_row(index_span row) {
  std::uint64_t hash = 0;
  for (const std::uint32_t attribute : row) hash = combine_hash(hash, attribute + 1);
  return hash;
}

/// Returns nullopt as soon as there are more than `max_count`.
inline std::optional<distinct_rows> find_distinct_rows(const index_lists& rows,
                                                       std::size_t max_count) {
  hash_table table(max_count);
  distinct_rows distinct;
  for (std::uint32_t object = 0; object < rows.size(); ++object) {
    const index_span row = rows[object];
    const std::uint64_t hash = hash_row(row);
    std::uint32_t index = table.find(hash, [&](std::uint32_t i) {
      const index_span other = rows[distinct.objects[i]];
      return other.size() == row.size() &&
             std::equal(row.data(), row.data() + row.size(), other.data());
    });
    if (index == hash_table::not_found) {
      if (table.size() == max_count) return std::nullopt;
      index =
          table.insert(hash, [&](std::uint32_t i) { return hash_row(rows[distinct.objects[i]]); });
      distinct.objects.push_back(object);
      distinct.weights.push_back(0);
    }
    ++distinct.weights[index];
  }
  return distinct;
}

}  // namespace conceptlearn::detail
