// The options of subgroup discovery.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/core/support_threshold.hpp>

namespace conceptlearn {

/// `binomial` and `mean_shift` are log-likelihood ratios less a penalty for each condition, so a
/// condition must gain more than the best of all conditions gains on noise.
enum class quality_measure : std::uint8_t {
  binomial,    ///< For a class: rows * KL(rate inside, overall rate).
  mean_shift,  ///< For a numeric target: rows * (mean inside - overall mean)^2 / (2 * variance).
  wracc,       ///< The share of rows * (rate or mean inside - overall). It favors large subgroups.
};

constexpr std::string_view to_string(quality_measure measure) {
  if (measure == quality_measure::wracc) return "wracc";
  return measure == quality_measure::binomial ? "binomial" : "mean_shift";
}

struct subgroup_options {
  /// The class whose rate is measured; by default the rarer of two.
  std::optional<std::string> positive{};
  /// The most subgroups to list.
  std::size_t top = 10;
  /// In each subgroup. A two-sided range counts two.
  std::size_t max_conditions = 3;
  /// By default 1 row. Outliers decide the mean of few rows, so for `mean_shift` it is 30 rows, or
  /// 5% if that is fewer.
  std::optional<support_threshold> min_support{};
  /// By default `binomial` for a class and `mean_shift` for a numeric target.
  std::optional<quality_measure> quality{};
  /// Finds a rate or mean below the overall one.
  bool lower = false;
  /// No `!=` and no `is missing`. Numeric columns keep their thresholds.
  bool equality_only = false;
  /// Lists the plain top k. By default each subgroup is the best on the rows that those found
  /// before it do not cover, and is left out if under 10% of its rows are new, or if its Jaccard
  /// index with a listed one is above 0.5.
  bool keep_variations = false;
  /// The thresholds of each numeric column; by default 16 to 256, more for a smaller search.
  std::optional<std::size_t> max_cuts{};
  /// The most work, in steps of 1 to 3 nanoseconds. Past it, the search is greedy.
  std::size_t budget = 20'000'000'000;
  /// The search uses one thread.
  run_options run{};
};

/// Throws `option_error` if a value is out of range. `find_subgroups` calls it; a program can call
/// it earlier, before it reads a large table.
[[gnu::cold]] void validate_options(const subgroup_options& options);

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::quality_measure> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/subgroup_options.hpp>
#endif
