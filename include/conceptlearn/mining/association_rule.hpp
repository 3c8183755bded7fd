// An association rule as a value, and the options that select rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/core/support_threshold.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/mining/mining_result.hpp>

namespace conceptlearn {

/// Objects that have all of `antecedent` tend to have all of `consequent`. Prints
/// "{jam} -> {milk} (support 2, confidence 1.000, lift 1.25, leverage 0.08)".
struct association_rule {
  conceptlearn::context context;
  /// The context's attributes, in ascending order. The two are disjoint and not empty.
  std::vector<std::uint32_t> antecedent{};
  std::vector<std::uint32_t> consequent{};
  std::size_t support = 0;  ///< The number of objects that have both sides.
  std::size_t antecedent_support = 0;
  std::size_t consequent_support = 0;

  /// P(both).
  [[nodiscard]] double relative_support() const { return divide(support, context.object_count()); }
  /// P(consequent | antecedent).
  [[nodiscard]] double confidence() const { return divide(support, antecedent_support); }
  /// P(both) / (P(antecedent) P(consequent)): 1 if the sides are independent.
  [[nodiscard]] double lift() const {
    return divide(support * context.object_count(), antecedent_support * consequent_support);
  }
  /// P(both) - P(antecedent) P(consequent): 0 if the sides are independent.
  [[nodiscard]] double leverage() const {
    const std::size_t total = context.object_count();
    const std::size_t observed = support * total;
    const std::size_t expected = antecedent_support * consequent_support;
    return observed >= expected ? divide(observed - expected, total * total)
                                : -divide(expected - observed, total * total);
  }

 private:
  /// One division of exact integers, so that equal measures tie.
  static double divide(std::size_t numerator, std::size_t denominator) {
    return static_cast<double>(numerator) / static_cast<double>(denominator);
  }
};

std::string to_string(const association_rule& rule);

enum class association_measure : std::uint8_t { support, confidence, lift, leverage };

struct association_options {
  /// Of both sides together. A rule that no object has is never listed.
  support_threshold min_support = 0.01;
  double min_confidence = 0.5;
  double min_lift = 0;
  /// By default the rules are all those with one item in the consequent. With this, a consequent
  /// has any size, and a rule is left out if another of the same support and confidence concludes
  /// as much from as little.
  bool non_redundant = false;
  /// Of both sides together.
  std::size_t min_items = 2;
  std::size_t max_items = SIZE_MAX;
  /// Unless a list is empty, the rule, or that side of it, has one of its items.
  std::vector<std::string> items{};
  std::vector<std::string> antecedent_items{};
  std::vector<std::string> consequent_items{};
  /// In descending order. Unsorted rules stream in constant memory.
  std::optional<association_measure> sort_by{};
  /// Only so many, by `sort_by` or else by lift.
  std::optional<std::size_t> top{};
  /// More rules than this, before `top`, are a `limit_error`.
  std::size_t max_results = default_max_results;
  run_options run{};
};

namespace detail {
/// "support 2, confidence 1.000, lift 1.25, leverage 0.08".
std::string format_association_measures(const association_rule& rule);
}  // namespace detail

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::association_rule> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/association_rule.hpp>
#endif
