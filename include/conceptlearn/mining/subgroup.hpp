// A subgroup, and the result of a search for subgroups.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>
#include <conceptlearn/mining/subgroup_options.hpp>

namespace conceptlearn {

struct confidence_interval {
  double low = 0;
  double high = 0;
};

/// A row with a count stands for that many rows in every figure.
struct subgroup {
  static constexpr double significance_level = 0.05;

  dynamic_hypothesis body{};
  std::size_t covers = 0;
  /// Those of its rows that no subgroup found before it covers; all with `keep_variations`.
  std::size_t new_covers = 0;
  /// Its rows of the positive class; 0 for a numeric target.
  std::size_t positives = 0;
  /// The rate of the positive class, or the mean of a numeric target.
  double mean = 0;
  /// `mean` over the overall mean; none if the target has a negative value.
  std::optional<double> lift{};
  /// 95%, for `mean`, with no allowance for the search; none for one row of a numeric target.
  std::optional<confidence_interval> interval{};
  double quality = 0;
  /// Of its new rows, multiplied by the number of conjunctions that the search could choose from.
  double p_value = 1;

  /// If the target is independent of the columns, the probability that any subgroup of a result is
  /// significant is at most `significance_level`.
  [[nodiscard]] bool is_significant() const { return p_value < significance_level; }
};

struct subgroup_result {
  /// By descending quality, which is above 0.
  std::vector<subgroup> subgroups{};
  /// False if the budget or the progress callback ended the search; `notices` then says which.
  bool exact = true;
  std::vector<notice> notices{};

  std::string target{};
  std::optional<std::string> positive{};  ///< None for a numeric target.
  bool lower = false;
  quality_measure quality{};
  /// What each condition subtracts from a quality.
  double condition_penalty = 0;
  std::size_t rows = 0;
  /// The overall rate or mean.
  double mean = 0;
};

/// The indices of the rows that `group` covers, for `dataset::select`. `data` may be another table
/// with the columns that it tests.
std::vector<std::size_t> find_covered_rows(const dataset& data, const subgroup& group);

/// "host = h17 and load > 0.8".
std::string to_string(const subgroup& group);

/// A table with a line for each subgroup.
std::string to_string(const subgroup_result& result);

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::subgroup> : conceptlearn::detail::text_formatter {};
template <>
struct fmt::formatter<conceptlearn::subgroup_result> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/subgroup.hpp>
#endif
