// A rule is a hypothesis and a class. Its body prints, saves and exports as simple comparisons.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/hypothesis/comparison.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>

namespace conceptlearn {

/// A list predicts with its first matching rule. In a set every matching rule adds points to its
/// class, and the class with the highest total is predicted.
enum class form : std::uint8_t { set, list };

constexpr std::string_view to_string(form model_form) {
  return model_form == form::set ? "set" : "list";
}

/// In a set, a difference of this many points doubles one class's odds against another.
inline constexpr int points_per_doubling = 10;

/// With these limits a total fits in 32 bits, and a rule's or a class's index in 16.
inline constexpr std::size_t max_model_rules = 20'000;
inline constexpr std::int32_t max_points = 100'000;
inline constexpr std::size_t max_model_classes = 4096;

/// The rows that a rule matches (in a list, first), and how many of them have its class. A row with
/// a count stands for that many.
struct rule_counts {
  std::size_t covers = 0;
  std::size_t correct = 0;

  friend bool operator==(const rule_counts&, const rule_counts&) = default;
};

/// What learning from an initial model must leave as it is.
enum class fixed_parts : std::uint8_t { none, conditions, conditions_and_points };

struct class_probability {
  std::string label;
  double probability = 0;

  friend bool operator==(const class_probability&, const class_probability&) = default;
};

struct rule {
  dynamic_hypothesis body{};
  std::string label{};                  ///< In a list, the class with the least expected cost.
  std::int32_t points = 0;              ///< In a set.
  double probability = 1;               ///< In a list: that of `label`.
  std::optional<rule_counts> counts{};  ///< On the training rows.
  double value = 0;  ///< In a regression: what it adds, in the target's unit. `label` is empty.
  fixed_parts fixed = fixed_parts::none;
  std::string comment{};  ///< It may have several lines.
  /// In a list. The classes that are not named here share the remaining probability equally.
  std::vector<class_probability> other_probabilities{};

  friend bool operator==(const rule&, const rule&) = default;
};

/// A two-sided range counts two, and `in` counts each of its values.
std::size_t count_conditions(const dynamic_hypothesis& body);

namespace detail {

/// The greatest double below `number`: `x < number` is `x <= get_previous_double(number)`.
double get_previous_double(double number);

/// A list rule's probability: Laplace-smoothed, rounded to 3 digits, and above `1 / class_count` so
/// that its label is the most probable class.
double compute_list_probability(double correct_weight, double incorrect_weight,
                                std::size_t class_count);

}  // namespace detail
}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::form> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/rule.hpp>
#endif
