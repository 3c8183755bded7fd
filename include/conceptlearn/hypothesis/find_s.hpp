// Find-S on the user's own types (Mitchell, Machine Learning, 1997, section 2.4).
//
// Guarantee: the most specific hypothesis that covers every positive example, in any order.
// Cost: two passes over the examples. This header is cheap to compile; dataset_find_s.hpp takes
// tables.
#pragma once

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <vector>

#include <conceptlearn/hypothesis/exact.hpp>
#include <conceptlearn/hypothesis/hypothesis.hpp>
#include <conceptlearn/hypothesis/interval.hpp>
#include <conceptlearn/hypothesis/taxonomy.hpp>

namespace conceptlearn {
namespace detail {

// <functional> and <ranges> would double this header's compile time.
template <class Examples>
using example_t = decltype(*std::begin(std::declval<const Examples&>()));

template <class Member, class Examples>
concept member_of = std::is_invocable_v<const Member&, example_t<Examples>>;

template <class Member, class Example>
constexpr decltype(auto) read_member(const Member& member, const Example& example) {
  return std::apply(member, std::tie(example));
}

}  // namespace detail

template <class Hypothesis, class Indices = std::vector<std::size_t>>
struct find_s_result {
  Hypothesis hypothesis{};
  /// The negative examples that it covers, by index. If there is one, no conjunction fits.
  Indices covered_negatives{};

  [[nodiscard]] constexpr bool consistent() const { return covered_negatives.empty(); }
};

/// Merges partial results: `std::reduce(first, last, H{}, cl::join)`.
inline constexpr auto join = []<class Hypothesis>(const Hypothesis& a, const Hypothesis& b)
  requires requires { a.join(b); }
{ return a.join(b); };

/// `find_s<H>(seeds, &seed::poisonous, &seed::color, &seed::mass)`: the test for a positive
/// example, then a member or function for each constraint. To go one example at a time, call the
/// hypothesis's `generalize`.
template <class Hypothesis, class Examples, detail::member_of<Examples> IsPositive,
          detail::member_of<Examples>... Members>
constexpr find_s_result<Hypothesis> find_s(const Examples& examples, IsPositive is_positive,
                                           Members... members) {
  find_s_result<Hypothesis> result;
  for (const auto& example : examples)
    if (detail::read_member(is_positive, example))
      result.hypothesis.generalize(detail::read_member(members, example)...);

  for (std::size_t index = 0; const auto& example : examples) {
    if (!detail::read_member(is_positive, example) &&
        result.hypothesis.covers(detail::read_member(members, example)...))
      result.covered_negatives.push_back(index);
    ++index;
  }
  return result;
}

/// The hypothesis after each example.
template <class Hypothesis, class Examples, detail::member_of<Examples> IsPositive,
          detail::member_of<Examples>... Members>
constexpr std::vector<Hypothesis> find_s_trace(const Examples& examples, IsPositive is_positive,
                                               Members... members) {
  std::vector<Hypothesis> trace;
  for (Hypothesis h; const auto& example : examples) {
    if (detail::read_member(is_positive, example))
      h.generalize(detail::read_member(members, example)...);
    trace.push_back(h);
  }
  return trace;
}

}  // namespace conceptlearn
