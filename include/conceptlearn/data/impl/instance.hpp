#pragma once

#include <utility>

#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/instance.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE instance::instance(std::initializer_list<entry> entries) : entries_(entries) {}

CONCEPTLEARN_INLINE instance::instance(std::vector<entry> entries) : entries_(std::move(entries)) {}

CONCEPTLEARN_INLINE cell instance::operator[](std::string_view name) const {
  const entry* const found = find(name);
  return found == nullptr ? cell{} : found->value;
}

CONCEPTLEARN_INLINE cell instance::at(std::string_view name, std::size_t index_hint) const {
  const bool is_at_hint =
      index_hint < entries_.size() && detail::is_same_name(entries_[index_hint].name, name);
  return is_at_hint ? entries_[index_hint].value : (*this)[name];
}

CONCEPTLEARN_INLINE const instance::entry* instance::find(std::string_view name) const {
  for (const entry& candidate : entries_)
    if (detail::is_same_name(candidate.name, name)) return &candidate;
  return nullptr;
}

CONCEPTLEARN_INLINE void detail::check_column_names(const instance& row, const schema& columns) {
  for (const instance::entry& entry : row.entries())
    if (!columns.has_target() || !is_same_name(entry.name, columns.target().name()))
      static_cast<void>(columns.index_of(entry.name));
}

}  // namespace conceptlearn
