// A constraint on a column that is named at run time.
#pragma once

#include <string>
#include <variant>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/cell.hpp>
#include <conceptlearn/hypothesis/exact.hpp>
#include <conceptlearn/hypothesis/interval.hpp>
#include <conceptlearn/hypothesis/value_set.hpp>

namespace conceptlearn {

using text_set = value_set<std::string>;
using number_range = interval<double>;

/// `{"island", text_set::only("Dream")}` or `{"mass", number_range::above(4000)}`. Sets and ranges
/// express every rule; Find-S and the version space use exact values too.
struct condition {
  std::string attribute;
  std::variant<text_set, number_range, exact<cell>> allowed;
  /// Whether a range is of dates or timestamps, which decides how it prints and parses cells.
  temporal_kind temporal = temporal_kind::none;

  [[nodiscard]] bool covers(const cell& value) const;
  /// Whether it is ?, which is no condition at all.
  [[nodiscard]] bool is_any() const;
  /// Whether it is ϕ.
  [[nodiscard]] bool covers_nothing() const;

  /// The smallest change that covers `value`; a missing cell makes it ?.
  void generalize(const cell& value);

  /// The most specific condition that covers both, which must be of one kind.
  [[nodiscard]] condition join(const condition& other) const;
  /// The intersection of two sets or two ranges.
  [[nodiscard]] condition meet(const condition& other) const;

  bool operator==(const condition& other) const;
};

namespace detail {

/// The constraint alone, such as `green` or `[2026-04-09, inf)`.
std::string format_constraint(const condition& source);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/condition.hpp>
#endif
