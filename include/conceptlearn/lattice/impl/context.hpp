#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/search/distinct_rows.hpp>

namespace conceptlearn {

namespace detail {

/// `noun` is "object" or "attribute".
inline void check_bitset_size(const bitset& set, std::size_t expected_size, std::string_view noun) {
  if (set.size() != expected_size)
    throw input_error(diagnostic_code::size_mismatch, "bitset size {} does not match {}_count {}",
                      set.size(), noun, expected_size);
}

inline void validate_context_parts(const context::parts& table) {
  context::check_size(table.rows.size(), table.attributes.size());
  if (!table.objects.empty() && table.objects.size() != table.rows.size())
    throw input_error(diagnostic_code::size_mismatch, "there are {} for {}",
                      format_count(table.objects.size(), "object name"),
                      format_count(table.rows.size(), "row"));
  for (std::size_t object = 0; object < table.rows.size(); ++object) {
    const index_span row = table.rows[object];
    std::uint32_t inversions = 0;
    for (std::size_t i = 1; i < row.size(); ++i) inversions += row[i - 1] >= row[i] ? 1U : 0U;
    if (inversions != 0 || (!row.empty() && row.back() >= table.attributes.size()))
      throw input_error(diagnostic_code::invalid_argument,
                        "row {} must list attributes below {} in ascending order", object + 1,
                        table.attributes.size());
  }
}

[[gnu::cold]] inline context::parts number_attributes(
    std::initializer_list<context::named_row> rows) {
  context::parts table;
  text_dictionary names;
  for (const context::named_row& row : rows) {
    std::vector<std::uint32_t> indices;
    for (const std::string& name : row.attributes) {
      indices.push_back(names.insert(name));
      if (indices.back() == table.attributes.size()) table.attributes.push_back(name);
    }
    sort_unique(indices);
    for (const std::uint32_t index : indices) table.rows.items.push_back(index);
    table.rows.end_list();
    table.objects.push_back(row.object);
  }
  return table;
}

[[gnu::cold]] CONCEPTLEARN_INLINE bitset
find_context_names(std::span<const std::string> names, std::span<const std::string> known_names,
                   std::string_view noun) {
  bitset indices(known_names.size());
  for (const std::string& name : names) {
    std::size_t index = 0;
    while (index < known_names.size() && known_names[index] != name) ++index;
    if (index == known_names.size())
      throw input_error(diagnostic_code::unknown_value, "there is no {} '{}'{}", noun, name,
                        format_name_suggestion(name, known_names));
    indices.insert(index);
  }
  return indices;
}

inline bitset find_first_occurrences(const index_lists& lists) {
  return to_bitset(find_distinct_rows(lists, lists.size())->objects, lists.size());
}

/// Of distinct `lists`, those that are not the intersection of their proper supersets.
inline bitset find_irreducible_lists(const index_lists& lists, const index_lists& lists_by_item) {
  bitset irreducible(lists.size());
  const std::vector all_lists = list_indices(lists.size());
  const std::vector all_items = list_indices(lists_by_item.size());
  for (std::size_t i = 0; i < lists.size(); ++i) {
    const index_span list = lists[i];
    index_span candidates = all_lists;
    for (const std::uint32_t item : list)
      if (lists_by_item[item].size() < candidates.size()) candidates = lists_by_item[item];
    std::vector<std::uint32_t> storage;
    index_span intersection = all_items;
    for (const std::uint32_t candidate : candidates) {
      if (intersection.size() == list.size()) break;
      const index_span superset = lists[candidate];
      if (superset.size() <= list.size() || !is_sublist(list, superset)) continue;
      std::vector<std::uint32_t> common(superset.size());
      common.erase(std::set_intersection(intersection.begin(), intersection.end(), superset.begin(),
                                         superset.end(), common.begin()),
                   common.end());
      intersection = storage = std::move(common);
    }
    if (intersection.size() != list.size()) irreducible.insert(i);
  }
  return irreducible;
}

}  // namespace detail

/// The columns are built on first use, because enumeration does not need them.
struct context::indexed_parts : parts {
  explicit indexed_parts(parts table) : parts(std::move(table)) {}

  /// Whether the column takes no more memory as bits than as 32-bit indices.
  [[nodiscard]] bool is_dense(std::size_t attribute) const {
    return columns[attribute].size() * 32 >= rows.size();
  }

  std::once_flag index_flag;
  index_lists columns;
  std::vector<bitset> dense_columns;
};

CONCEPTLEARN_INLINE context::context() : context(parts{}) {}

CONCEPTLEARN_INLINE context::context(parts table)
    : parts_(std::make_shared<indexed_parts>(std::move(table))) {
  detail::validate_context_parts(*parts_);
}

CONCEPTLEARN_INLINE context::context(std::initializer_list<named_row> rows)
    : context(detail::number_attributes(rows)) {}

CONCEPTLEARN_INLINE context context::from_extents(std::size_t object_count,
                                                  std::vector<std::string> attributes,
                                                  std::span<const bitset> extents,
                                                  std::vector<std::string> objects) {
  check_size(object_count, attributes.size());
  if (extents.size() != attributes.size())
    throw input_error(diagnostic_code::size_mismatch, "there are {} for {}",
                      detail::format_count(extents.size(), "extent"),
                      detail::format_count(attributes.size(), "attribute"));
  for (const bitset& extent : extents) detail::check_bitset_size(extent, object_count, "object");
  return context(parts{std::move(objects), std::move(attributes),
                       detail::transpose_lists(extents, object_count)});
}

CONCEPTLEARN_INLINE void context::check_size(std::size_t object_count,
                                             std::size_t attribute_count) {
  if (object_count > max_objects)
    throw limit_error(diagnostic_code::limit_exceeded, "a context has at most {} objects, got {}",
                      max_objects, object_count);
  if (attribute_count > max_attributes)
    throw limit_error(diagnostic_code::limit_exceeded,
                      "a context has at most {} attributes, got {}", max_attributes,
                      attribute_count);
}

CONCEPTLEARN_INLINE std::string context::object_name(std::size_t object) const {
  return has_object_names() ? parts_->objects.at(object) : std::to_string(object + 1);
}

CONCEPTLEARN_INLINE bitset context::attributes(const std::vector<std::string>& names) const {
  return detail::find_context_names(names, attribute_names(), "attribute");
}

CONCEPTLEARN_INLINE bitset context::objects(const std::vector<std::string>& names) const {
  return detail::find_context_names(names, list_object_names(), "object");
}

CONCEPTLEARN_INLINE const index_lists& context::columns() const {
  return get_indexed_parts().columns;
}

CONCEPTLEARN_INLINE bool context::has(std::size_t object, std::size_t attribute) const {
  const index_span row = rows()[object];
  return std::binary_search(row.begin(), row.end(), attribute);
}

CONCEPTLEARN_INLINE bitset context::intent_of(const bitset& object_set) const {
  detail::check_bitset_size(object_set, object_count(), "object");
  if (object_set.none()) return bitset::full(attribute_count());
  const indexed_parts& table = get_indexed_parts();
  const auto is_common = [&](std::size_t attribute) {
    if (table.is_dense(attribute)) return object_set.is_subset_of(table.dense_columns[attribute]);
    return std::all_of(object_set.begin(), object_set.end(),
                       [&](std::size_t object) { return has(object, attribute); });
  };
  bitset intent(attribute_count());
  for (const std::uint32_t attribute : rows()[*object_set.begin()])
    if (is_common(attribute)) intent.insert(attribute);
  return intent;
}

CONCEPTLEARN_INLINE bitset context::extent_of(const bitset& attribute_set) const {
  detail::check_bitset_size(attribute_set, attribute_count(), "attribute");
  return extent_of(detail::to_list(attribute_set));
}

CONCEPTLEARN_INLINE bitset context::extent_of(index_span attribute_list) const {
  if (attribute_list.empty()) return bitset::full(object_count());
  const indexed_parts& table = get_indexed_parts();
  std::uint32_t rarest = attribute_list.front();
  for (const std::uint32_t attribute : attribute_list)
    if (table.columns[attribute].size() < table.columns[rarest].size()) rarest = attribute;
  if (table.is_dense(rarest)) {
    bitset extent = table.dense_columns[rarest];
    for (const std::uint32_t attribute : attribute_list) extent &= table.dense_columns[attribute];
    return extent;
  }
  bitset extent(object_count());
  for (const std::uint32_t object : table.columns[rarest])
    if (detail::is_sublist(attribute_list, rows()[object])) extent.insert(object);
  return extent;
}

CONCEPTLEARN_INLINE bitset context::closure(const bitset& attribute_set) const {
  return intent_of(extent_of(attribute_set));
}

CONCEPTLEARN_INLINE context context::transposed() const {
  return context(parts{parts_->attributes, list_object_names(), columns()});
}

CONCEPTLEARN_INLINE context context::subcontext(const bitset& object_set,
                                                const bitset& attribute_set) const {
  detail::check_bitset_size(object_set, object_count(), "object");
  detail::check_bitset_size(attribute_set, attribute_count(), "attribute");
  parts table;
  std::vector<std::uint32_t> new_indices(attribute_count());
  for (const std::size_t attribute : attribute_set) {
    new_indices[attribute] = static_cast<std::uint32_t>(table.attributes.size());
    table.attributes.push_back(attribute_name(attribute));
  }
  for (const std::size_t object : object_set) {
    table.objects.push_back(object_name(object));
    for (const std::uint32_t attribute : rows()[object])
      if (attribute_set.contains(attribute)) table.rows.items.push_back(new_indices[attribute]);
    table.rows.end_list();
  }
  return context(std::move(table));
}

CONCEPTLEARN_INLINE context context::clarified() const {
  return subcontext(detail::find_first_occurrences(rows()),
                    detail::find_first_occurrences(columns()));
}

CONCEPTLEARN_INLINE context context::reduced() const {
  const context distinct = clarified();
  return distinct.subcontext(detail::find_irreducible_lists(distinct.rows(), distinct.columns()),
                             detail::find_irreducible_lists(distinct.columns(), distinct.rows()));
}

CONCEPTLEARN_INLINE bool context::operator==(const context& other) const {
  return rows() == other.rows() && parts_->attributes == other.parts_->attributes &&
         list_object_names() == other.list_object_names();
}

CONCEPTLEARN_INLINE const context::indexed_parts& context::get_indexed_parts() const {
  auto& table = static_cast<indexed_parts&>(*parts_);
  std::call_once(table.index_flag, [&] {
    table.columns = detail::transpose_lists(rows(), attribute_count());
    table.dense_columns.resize(attribute_count());
    for (std::size_t attribute = 0; attribute < attribute_count(); ++attribute)
      if (table.is_dense(attribute))
        table.dense_columns[attribute] =
            detail::to_bitset(table.columns[attribute], object_count());
  });
  return table;
}

CONCEPTLEARN_INLINE std::vector<std::string> context::list_object_names() const {
  std::vector<std::string> names(object_count());
  for (std::size_t object = 0; object < names.size(); ++object) names[object] = object_name(object);
  return names;
}

}  // namespace conceptlearn
