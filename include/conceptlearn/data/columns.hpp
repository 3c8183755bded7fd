// The user's own structs as a table: name the members once, then learn from and predict on them.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <ranges>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/data/structs/member_series.hpp>
#include <conceptlearn/data/structs/member_value.hpp>

namespace conceptlearn {

/// A name and a member pointer or function. Numbers and `std::chrono` times are numeric; text,
/// bool, char, enums and whatever fmt prints are nominal; an empty `std::optional` is a missing
/// cell.
template <class Member>
struct column {
  column(std::string column_name, Member column_member)
      : name(std::move(column_name)), member(std::move(column_member)) {}

  std::string name;
  Member member;
};

template <class Member, class Row>
concept column_of = std::invocable<const Member&, const Row&> &&
                    detail::member_value<detail::member_value_t<Member, Row>>;

/// `cl::columns(cl::column("color", &seed::color), cl::column("mass", &seed::mass))`.
template <class... Members>
class columns {
 public:
  explicit columns(column<Members>... definitions) : columns_(std::move(definitions)...) {}

  /// Calls `visit(index, column)` for each column in order.
  template <class Visit>
    requires(std::invocable<Visit&, std::size_t, const column<Members>&> && ...)
  void for_each(Visit visit) const {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (visit(I, std::get<I>(columns_)), ...);
    }(std::index_sequence_for<Members...>{});
  }

  /// Calls `visit(column)` for the column at `index`.
  template <class Visit>
    requires(std::invocable<Visit&, const column<Members>&> && ...)
  void visit_at(std::size_t index, Visit visit) const {
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      static_cast<void>(((index == I && (visit(std::get<I>(columns_)), true)) || ...));
    }(std::index_sequence_for<Members...>{});
  }

  template <class Row>
    requires(column_of<Members, Row> && ...)
  [[nodiscard]] instance make_instance(const Row& row) const {
    std::vector<instance::entry> entries;
    for_each([&]<class Member>(std::size_t, const column<Member>& source) {
      entries.push_back({source.name, detail::make_member_cell(std::invoke(source.member, row))});
    });
    return instance(std::move(entries));
  }

 private:
  std::tuple<column<Members>...> columns_;
};

struct struct_options {
  /// The column to predict; by default the last.
  std::string target{};
  /// False for rows that are only to be predicted.
  bool has_target = true;
  /// `automatic` takes a floating-point target as regression, and any other as classes.
  conceptlearn::task task = task::automatic;
};

namespace detail {

/// The index of the class column in `names`, or `names.size()` if `has_target` is false.
std::size_t find_target_index(std::span<const std::string> names, const struct_options& options);
notice make_unnamed_enum_notice(const std::string& name);

}  // namespace detail

template <std::ranges::forward_range Rows, column_of<std::ranges::range_value_t<Rows>>... Members>
dataset make_dataset(const Rows& rows, const columns<Members...>& definitions,
                     const struct_options& options = {}) {
  std::vector<std::string> names;
  definitions.for_each([&](std::size_t, const auto& source) { names.push_back(source.name); });
  const std::size_t target_index = detail::find_target_index(names, options);

  dataset::parts parts;
  definitions.for_each([&]<class Member>(std::size_t index, const column<Member>& source) {
    using value_type = detail::member_value_t<Member, std::ranges::range_value_t<Rows>>;
    if constexpr (detail::unnamed_enum<value_type>)
      parts.notices.push_back(detail::make_unnamed_enum_notice(source.name));
    if (index != target_index) {
      parts.columns.push_back(detail::make_series(source.name, rows, source.member));
    } else {
      parts.labels = detail::make_target_series(source.name, rows, source.member, options.task);
    }
  });
  return dataset(std::move(parts));
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/columns.hpp>
#endif
