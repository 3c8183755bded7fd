// What a constraint on one attribute is. Write a type like this to add a kind.
#pragma once

#include <concepts>
#include <string>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/temporal.hpp>

namespace conceptlearn {

/// The constraints of a kind form a lattice. `C{}` is ϕ, which covers nothing; `C::any()` is ?;
/// `C::only(v)` is the most specific one that covers v; `a.join(b)` is the most specific one that
/// covers all that a and b do. Generality and generalising follow from those.
template <class C>
concept constraint = std::regular<C> && requires(const C c, const typename C::value_type value) {
  { C::any() } -> std::same_as<C>;
  { C::only(value) } -> std::same_as<C>;
  { c.covers(value) } -> std::same_as<bool>;
  { c.join(c) } -> std::same_as<C>;
};

/// A kind whose constraints, ϕ apart, form a tree with ? at the root: `parent()` is the next more
/// general one. A version space needs this.
template <class C>
concept tree_constraint = constraint<C> && requires(const C c) {
  { c.parent() } -> std::same_as<C>;
};

template <constraint C>
constexpr bool at_least_as_general(const C& general, const C& specific) {
  return general.join(specific) == general;
}

/// Only ? covers a missing cell, unless the kind has its own `admits_missing()`.
template <constraint C>
constexpr bool covers_missing(const C& c) {
  if constexpr (requires { c.admits_missing(); }) {
    return c.admits_missing();
  } else {
    return c == C::any();
  }
}

namespace detail {

inline constexpr const char* no_value_symbol = "\xCF\x95";  // ϕ

template <class T>
std::string format_value(const T& value) {
  if constexpr (temporal_value<T>) {
    return format_iso_time(detail::to_epoch_seconds(value), temporal_kind_of<T>);
  } else {
    return detail::format_text("{}", detail::to_formattable(value));
  }
}

}  // namespace detail
}  // namespace conceptlearn
