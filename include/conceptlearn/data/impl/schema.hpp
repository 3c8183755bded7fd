#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/schema.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE schema::schema(std::vector<attribute> attributes,
                                   std::optional<attribute> target)
    : attributes_(std::move(attributes)), target_(std::move(target)), by_name_(size()) {
  const auto throw_duplicate = [](const std::string& name) {
    throw input_error(diagnostic_code::duplicate_column, {.column = name},
                      "two columns are named '{}'", name);
  };
  const auto order = detail::compute_sort_order(size(), [this](std::uint32_t a, std::uint32_t b) {
    return detail::is_name_less(attributes_[a].name(), attributes_[b].name());
  });
  for (std::size_t i = 0; i < size(); ++i) {
    by_name_[i] = order[i];
    const std::string& name = attributes_[order[i]].name();
    if (i + 1 < size() && detail::is_same_name(name, attributes_[order[i + 1]].name()))
      throw_duplicate(name);
  }
  if (!target_) return;
  if (find(target_->name())) throw_duplicate(target_->name());
}

CONCEPTLEARN_INLINE std::optional<std::size_t> schema::find(std::string_view name) const {
  const auto found = std::partition_point(by_name_.begin(), by_name_.end(), [&](std::size_t index) {
    return detail::is_name_less(attributes_[index].name(), name);
  });
  if (found == by_name_.end() || !detail::is_same_name(attributes_[*found].name(), name))
    return std::nullopt;
  return *found;
}

CONCEPTLEARN_INLINE std::size_t schema::index_of(std::string_view name) const {
  if (const auto found = find(name)) return *found;
  throw_unknown_column(name);
}

CONCEPTLEARN_INLINE bool schema::operator==(const schema& other) const {
  return attributes_ == other.attributes_ && target_ == other.target_;
}

[[gnu::cold]] CONCEPTLEARN_INLINE void schema::throw_missing_target() {
  throw input_error(diagnostic_code::invalid_target, "the table has no target column");
}

[[gnu::cold]] CONCEPTLEARN_INLINE void schema::throw_unknown_column(std::string_view name) const {
  std::vector<std::string> names(size());
  for (std::size_t i = 0; i < size(); ++i) names[i] = attributes_[i].name();
  throw input_error(diagnostic_code::unknown_column, {.column = std::string(name)},
                    "there is no column '{}'{}", name, detail::format_name_suggestion(name, names));
}

[[gnu::cold]] CONCEPTLEARN_INLINE void detail::require_classes(const schema& columns,
                                                               std::string_view algorithm) {
  if (columns.is_regression())
    throw option_error(
        diagnostic_code::invalid_target, {.column = columns.target().name()},
        "{} needs classes, but the target '{}' is numeric; name another `target`, or "
        "pass `task = task::classification`",
        algorithm, columns.target().name());
}

}  // namespace conceptlearn
