// A constraint that generalises along a tree of values: oak, then broadleaf, then tree, then ?.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/exact.hpp>

namespace conceptlearn {

/// `ParentOf(value)` is the parent of `value`, or nothing for a child of ?.
template <class T, auto ParentOf>
  requires std::is_invocable_r_v<std::optional<T>, decltype(ParentOf), const T&>
class taxonomy {
 public:
  using value_type = T;

  constexpr taxonomy() = default;
  [[nodiscard]] static constexpr taxonomy any() { return taxonomy(exact<T>::any()); }
  [[nodiscard]] static constexpr taxonomy only(T value) {
    return taxonomy(exact<T>::only(std::move(value)));
  }

  /// Nothing for ϕ and ?.
  [[nodiscard]] constexpr const std::optional<T>& value() const { return node_.value(); }

  [[nodiscard]] constexpr bool covers(const T& value) const {
    for (std::optional<T> ancestor = value; ancestor; ancestor = ParentOf(*ancestor))
      if (node_.covers(*ancestor)) return true;
    return false;
  }

  [[nodiscard]] constexpr taxonomy parent() const {
    if (value())
      if (const std::optional<T> ancestor = ParentOf(*value())) return only(*ancestor);
    return any();
  }

  /// The lowest common ancestor.
  [[nodiscard]] constexpr taxonomy join(const taxonomy& other) const {
    if (!value() || !other.value()) return taxonomy(node_.join(other.node_));
    taxonomy ancestor = *this;
    while (!ancestor.covers(*other.value())) ancestor = ancestor.parent();
    return ancestor;
  }

  friend constexpr bool operator==(const taxonomy&, const taxonomy&) = default;

  friend std::string to_string(const taxonomy& c) { return to_string(c.node_); }

 private:
  constexpr explicit taxonomy(exact<T> node) : node_(std::move(node)) {}

  exact<T> node_;
};

}  // namespace conceptlearn

template <class T, auto ParentOf>
struct fmt::formatter<conceptlearn::taxonomy<T, ParentOf>> : conceptlearn::detail::text_formatter {
};
