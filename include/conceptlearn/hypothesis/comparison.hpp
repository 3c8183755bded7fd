// A hypothesis as simple comparisons, which is how it prints, saves and exports.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>

namespace conceptlearn {

enum class relation : std::uint8_t {
  equal,
  unequal,
  at_most,
  above,
  below,
  at_least,
  in,
  is_missing
};

constexpr std::string_view to_string(relation op) {
  constexpr std::array<std::string_view, 8> symbols{"=", "!=", "<=", ">",
                                                    "<", ">=", "in", "is missing"};
  return symbols.at(static_cast<std::size_t>(op));
}

/// One printed test. A missing cell passes only `is_missing`.
struct comparison {
  std::string attribute;
  relation op;
  std::vector<cell> values{};  ///< None for `is_missing`, several for `in`, else one.
};

/// The body of one of a model's rules, as a conjunction of comparisons.
std::vector<comparison> to_comparisons(const dynamic_hypothesis& body);

namespace detail {

/// Whether `source` is a set, a range or "is missing", and so equals its comparisons.
bool has_comparisons(const condition& source);
void append_comparisons(const condition& source, std::vector<comparison>& comparisons);

}  // namespace detail
}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::relation> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/comparison.hpp>
#endif
