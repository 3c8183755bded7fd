// A model in the form that both prediction engines run on.
//
// The values that the rules mention split each column into numbered buckets, and every condition
// becomes a few range tests on the bucket. The row engine ANDs one mask of rules for each column;
// the batch engine runs the range tests on vectors of buckets.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/rules/decision.hpp>
#include <conceptlearn/rules/inference/value_matcher.hpp>

namespace conceptlearn::detail {

using bucket = std::uint16_t;
inline constexpr bucket missing_bucket = 0;
/// In a nominal column, the bucket of all the values that no rule mentions.
inline constexpr bucket other_bucket = 1;

/// Passes the buckets `first` to `first + width`. The range may wrap around, to exclude a gap.
struct bucket_test {
  std::uint32_t column;
  bucket first;
  bucket width;

  [[nodiscard]] bool passes(bucket value) const {
    return static_cast<bucket>(value - first) <= width;
  }
};

/// One step of a binary search: `count` if that many thresholds are below `number`, else 0.
/// Compilers would turn a conditional expression here into an unpredictable branch.
inline std::size_t compute_search_step(const double* thresholds, std::size_t count, double number) {
  return count & -static_cast<std::size_t>(thresholds[count - 1] < number);
}

struct bucketed_column {
  std::size_t attribute_index = 0;   ///< In the model's schema.
  std::vector<double> thresholds{};  ///< A number's bucket is 1 + how many of these are below it.
  value_matcher known_values{};      ///< The training values, then the others that rules mention.
  /// For each known value. Values that every condition treats alike share a bucket.
  std::vector<bucket> bucket_by_value{};
  std::size_t trained_value_count = 0;  ///< 0 if the model does not list the training values.
  bool is_never_missing = false;        ///< In training.
  std::size_t bucket_count = 0;
  std::vector<word> passing_rules{};  ///< For each 64 rules, a mask for each bucket.
  word testing_rules = 0;             ///< Of the first 64, those that test this column.
  word resolved_rules = 0;            ///< Of the first 64, those that test no later column.

  /// Of the rules in word `word_index`, those whose conditions on this column pass.
  [[nodiscard]] word get_passing_rules(bucket value, std::size_t word_index = 0) const {
    return passing_rules[word_index * bucket_count + value];
  }

  [[nodiscard]] bucket find_bucket(double number) const {
    std::size_t rank = 0;
    for (std::size_t size = thresholds.size() + 1; size > 1; size -= size / 2)
      rank += compute_search_step(&thresholds[rank], size / 2, number);
    return std::isnan(number) ? missing_bucket : static_cast<bucket>(rank + 1);
  }

  [[nodiscard]] bucket find_bucket(std::string_view text) const {
    const code index = known_values.find(text);
    if (index != missing_code) return bucket_by_value[index];
    return is_missing_text(text) ? missing_bucket : other_bucket;
  }

  /// Whether training is known not to have seen `text`, which is not missing.
  [[nodiscard]] bool is_unseen(std::string_view text) const {
    return trained_value_count != 0 && known_values.find(text) >= trained_value_count;
  }
};

struct rule_outcome {
  std::uint32_t class_index = 0;
  std::int32_t points = 0;  ///< In a set.
  std::int64_t amount = 0;  ///< In a regression, in units of the model's scale.
};

/// A list rule's probabilities: `unlisted` for every class but those in a range of `listed`.
struct sparse_probabilities {
  double unlisted;
  std::size_t first_listed;
  std::size_t end_listed;
};

struct listed_probability {
  code class_index;
  double probability;
};

struct compiled_model {
  bool is_list = true;
  std::size_t rule_count = 0;
  std::size_t class_count = 0;  ///< 0 in a regression.
  /// Only those that some rule tests, in the order of their first use.
  std::vector<bucketed_column> columns{};
  /// A bit for each rule. In a list the default follows them, as a rule that always matches.
  bitset all_rules{};
  std::vector<bucket_test> tests{};
  /// At `r`: how many tests the first `r` rules have, and how many columns they use.
  std::vector<std::size_t> test_offsets{};
  std::vector<std::size_t> used_column_counts{};
  std::vector<rule_outcome> outcomes{};  ///< For each rule, and last for the default.
  std::vector<std::int32_t> base{};      ///< In a set: each class's initial points.
  decision_rule decision{};
  value_scale scale{};  ///< In a regression, whose base is the default's amount.
  std::vector<sparse_probabilities> probabilities{};  ///< In a list, for each outcome.
  std::vector<listed_probability> listed_probabilities{};

  [[nodiscard]] std::span<const bucket_test> get_tests(std::size_t rule_index) const {
    return {tests.data() + test_offsets[rule_index], tests.data() + test_offsets[rule_index + 1]};
  }
};

}  // namespace conceptlearn::detail
