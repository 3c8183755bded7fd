// The objects that are an extent by themselves: no other object has all their attributes.
//
// In a sparse context most columns of most tables hold one row. Finding these concepts separately
// lets the search drop all such columns, as it would at a minimum support of 2.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/simd/word_lanes.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

/// A one-word Bloom filter: a row can include another only if its signature does.
inline word compute_row_signature(index_span row) {
  word signature = 0;
  for (const word attribute : row) signature |= make_bit((attribute * hash_multiplier) >> 58U);
  return signature;
}

/// Whether the row of another object in `candidates` includes the row of `object`.
template <class Tag>
[[gnu::always_inline]] inline bool has_superset_row(Tag /*tag*/, const index_lists& rows,
                                                    std::uint32_t object, index_span candidates,
                                                    const word* signatures) {
  using vector = word_lanes<Tag>;
  const vector signature = vector::broadcast(compute_row_signature(rows[object]));
  for (std::size_t first = 0; first < candidates.size(); first += vector::width) {
    unsigned matches = vector::load(signatures + first).includes(signature);
    if (matches == 0) continue;
    for (matches &= vector::make_active_mask(candidates.size() - first); matches != 0;
         matches &= matches - 1) {
      const std::uint32_t candidate = candidates[first + find_lowest_bit(matches)];
      if (candidate != object && is_sublist(rows[object], rows[candidate])) return true;
    }
  }
  return false;
}

/// Compares each object with those that have its rarest attribute. Returns nullopt if that would
/// take longer than it saves. There must be two objects or more.
inline std::optional<std::vector<std::uint32_t>> find_singleton_extents(
    const context& source, instruction_set instructions) {
  const index_lists& rows = source.rows();
  const index_lists columns = transpose_lists(rows, source.attribute_count());
  std::vector<word> signatures(rows.size());
  std::vector<std::uint32_t> rarest(rows.size());
  std::size_t comparisons = 0;
  std::size_t pairs = 0;
  for (std::size_t object = 0; object < rows.size(); ++object) {
    const index_span row = rows[object];
    if (row.empty()) continue;
    signatures[object] = compute_row_signature(row);
    rarest[object] = row.front();
    for (const std::uint32_t attribute : row)
      if (columns[attribute].size() < columns[rarest[object]].size()) rarest[object] = attribute;
    comparisons += columns[rarest[object]].size();
    pairs += row.size() * row.size();
  }
  // The search would spend about this many signature comparisons on each pair of crosses in a row.
  constexpr std::size_t comparisons_per_pair = 32;
  if (comparisons / comparisons_per_pair > pairs) return std::nullopt;

  std::vector<std::uint32_t> singletons;
  std::vector<word> scratch;
  for (std::size_t attribute = 0; attribute < columns.size(); ++attribute) {
    const index_span candidates = columns[attribute];
    word* const candidate_signatures = ensure_capacity(scratch, candidates.size());
    for (std::size_t i = 0; i < candidates.size(); ++i)
      candidate_signatures[i] = signatures[candidates[i]];
    for (const std::uint32_t object : candidates)
      if (rarest[object] == attribute && !dispatch(instructions, [&](auto tag) {
            return has_superset_row(tag, rows, object, candidates, candidate_signatures);
          }))
        singletons.push_back(object);
  }
  return singletons;
}

}  // namespace conceptlearn::detail
