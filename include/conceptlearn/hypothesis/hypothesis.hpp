// A conjunction of constraints on the user's own types, checked at compile time.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/constraint.hpp>

namespace conceptlearn {
namespace detail {

/// The generality order, from the join: `a < b` when b covers more than a.
template <class Hypothesis>
constexpr std::partial_ordering compare_generality(const Hypothesis& a, const Hypothesis& b) {
  if (a == b) return std::partial_ordering::equivalent;
  const Hypothesis joined = a.join(b);
  if (joined == b) return std::partial_ordering::less;
  return joined == a ? std::partial_ordering::greater : std::partial_ordering::unordered;
}

}  // namespace detail

/// One constraint for each attribute. It starts as {ϕ, ϕ, ...}, which covers nothing.
/// Pass `std::nullopt` for a missing cell.
template <constraint... Constraints>
class hypothesis {
 public:
  template <constraint C>
  using cell_for = std::optional<typename C::value_type>;
  using instance_type = std::tuple<cell_for<Constraints>...>;

  constexpr hypothesis() = default;
  constexpr explicit hypothesis(Constraints... constraints)
      : constraints_(std::move(constraints)...) {}

  /// {?, ?, ...}, which covers everything.
  [[nodiscard]] static constexpr hypothesis any() { return hypothesis(Constraints::any()...); }

  [[nodiscard]] constexpr const std::tuple<Constraints...>& constraints() const {
    return constraints_;
  }

  [[nodiscard]] constexpr bool covers(const cell_for<Constraints>&... cells) const {
    return std::apply(
        [&](const Constraints&... constraints) {
          return ((cells ? constraints.covers(*cells) : covers_missing(constraints)) && ...);
        },
        constraints_);
  }

  /// The smallest change that covers the instance. A missing cell makes its attribute ?.
  constexpr void generalize(const cell_for<Constraints>&... cells) {
    if (!covers(cells...))
      *this = join(hypothesis((cells ? Constraints::only(*cells) : Constraints::any())...));
  }

  /// The most specific hypothesis that is at least as general as both.
  [[nodiscard]] constexpr hypothesis join(const hypothesis& other) const {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return hypothesis(std::get<I>(constraints_).join(std::get<I>(other.constraints_))...);
    }(std::index_sequence_for<Constraints...>{});
  }

  friend constexpr bool operator==(const hypothesis&, const hypothesis&) = default;

  /// `a <= b` when b is at least as general as a on every attribute.
  friend constexpr std::partial_ordering operator<=>(const hypothesis& a, const hypothesis& b) {
    return detail::compare_generality(a, b);
  }

  friend std::string to_string(const hypothesis& h) {
    std::string members;
    std::apply(
        [&](const Constraints&... constraints) {
          ((members += detail::format_text(", {}", constraints)), ...);
        },
        h.constraints_);
    return detail::format_text("{{{}}}", members.erase(0, 2));
  }

 private:
  std::tuple<Constraints...> constraints_;
};

}  // namespace conceptlearn

template <class... Constraints>
struct fmt::formatter<conceptlearn::hypothesis<Constraints...>>
    : conceptlearn::detail::text_formatter {};
