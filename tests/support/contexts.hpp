// Contexts for tests, and their concepts by brute force.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/lattice/context.hpp>

#include "support/random.hpp"

namespace support {

inline conceptlearn::context make_crockery_context() {
  return {{"cup", {"hollow", "handle"}}, {"mug", {"hollow", "large"}}, {"jar", {"hollow"}}};
}

conceptlearn::context make_context(std::size_t objects, std::size_t attributes,
                                   std::predicate<std::size_t, std::size_t> auto has) {
  conceptlearn::context::parts parts;
  for (std::size_t a = 0; a < attributes; ++a) parts.attributes.push_back(std::to_string(a));
  for (std::size_t object = 0; object < objects; ++object) {
    for (std::uint32_t a = 0; a < attributes; ++a)
      if (has(object, a)) parts.rows.items.push_back(a);
    parts.rows.end_list();
  }
  return conceptlearn::context(std::move(parts));
}

/// All crosses but the diagonal: every set of attributes is closed.
inline conceptlearn::context make_contranominal_context(std::size_t size) {
  return make_context(size, size, [](std::size_t o, std::size_t a) { return o != a; });
}

/// Its lattice is one chain.
inline conceptlearn::context make_chain_context(std::size_t size) {
  return make_context(size, size, [](std::size_t o, std::size_t a) { return a <= o; });
}

/// Random crosses. With `has_edge_cases`, some rows and some columns are empty, full or repeated.
inline conceptlearn::context make_random_context(random_generator& random, std::size_t objects,
                                                 std::size_t attributes, double density,
                                                 bool has_edge_cases = true) {
  enum class kind : std::uint8_t { empty, full, repeated, plain };
  const auto draw_kinds = [&](std::size_t count) {
    std::vector lines(count, kind::plain);
    for (std::size_t n = has_edge_cases && count > 1 ? random.draw_below(4) : 0; n > 0; --n)
      lines[random.draw_between(1, count - 1)] = static_cast<kind>(random.draw_below(3));
    return lines;
  };
  const std::vector rows = draw_kinds(objects);
  const std::vector columns = draw_kinds(attributes);
  std::vector<bool> row(attributes);
  return make_context(objects, attributes, [&](std::size_t o, std::size_t a) -> bool {
    if (rows[o] == kind::repeated) return row[a];
    if (columns[a] == kind::repeated) return row[a] = row[a - 1];
    if (columns[a] != kind::plain) return row[a] = columns[a] == kind::full;
    return row[a] = rows[o] == kind::plain ? random.draw_bernoulli(density) : rows[o] == kind::full;
  });
}

/// Each frequent intent and its extent. The extents are the intersections of the columns.
inline std::map<conceptlearn::bitset, conceptlearn::bitset> find_concepts_by_brute_force(
    const conceptlearn::context& source, std::size_t min_support = 0) {
  using conceptlearn::bitset;
  // Tests are not optimized, and there `memcmp` is much faster than the bitset's own order.
  const auto is_less = [size = conceptlearn::count_words(source.object_count()) *
                               sizeof(std::uint64_t)](const bitset& a, const bitset& b) {
    return size > 0 && std::memcmp(a.words().data(), b.words().data(), size) < 0;
  };
  std::set<bitset, decltype(is_less)> extents(is_less);
  if (source.object_count() >= min_support) extents.insert(bitset::full(source.object_count()));
  std::vector<bitset> columns;
  for (std::size_t a = 0; a < source.attribute_count(); ++a) {
    columns.push_back(conceptlearn::detail::to_bitset(source.columns()[a], source.object_count()));
    bitset part;
    for (const bitset& extent : extents) {
      part = extent;
      part &= columns[a];
      if (min_support == 0 || part.count() >= min_support) extents.insert(part);
    }
  }
  std::map<bitset, bitset> concepts;
  for (const bitset& extent : extents) {
    bitset intent(columns.size());
    for (std::size_t a = 0; a < columns.size(); ++a)
      if (extent.is_subset_of(columns[a])) intent.insert(a);
    concepts[intent] = extent;
  }
  return concepts;
}

/// All the subsets of 0 to `size - 1`, each after those that it includes.
inline std::vector<conceptlearn::bitset> list_subsets(std::size_t size) {
  std::vector subsets(std::size_t{1} << size, conceptlearn::bitset(size));
  for (std::size_t bits = 1; bits < subsets.size(); ++bits) subsets[bits].words()[0] = bits;
  return subsets;
}

}  // namespace support
