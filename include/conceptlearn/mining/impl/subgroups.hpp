#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>

#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/mining/discovery/subgroup_describer.hpp>
#include <conceptlearn/mining/subgroups.hpp>
#include <conceptlearn/rules/learn_options.hpp>

namespace conceptlearn {
namespace detail {

[[gnu::cold]] inline void validate_subgroup_table(const dataset& data) {
  static_cast<void>(data.schema().target());  // Throws if there is none.
  if (!data.weights().empty())
    throw option_error(diagnostic_code::unsupported_option,
                       "subgroups take no `weights`, which have no significance test; use `counts` "
                       "if a row stands for several observations");
  double count = data.counts().empty() ? static_cast<double>(data.size()) : 0;
  for (const double row_count : data.counts()) count += row_count;
  if (count == 0) throw input_error(diagnostic_code::empty_table, "there are no rows to search");
  if (data.size() >= std::size_t{1} << 31U || count > search_target::max_observation_count)
    throw limit_error(
        diagnostic_code::limit_exceeded,
        "subgroups take fewer than 2^31 rows and at most {} observations, got {} and {}",
        search_target::max_observation_count, data.size(), count);
}

/// `missing_code` for a numeric target.
[[gnu::cold]] inline code resolve_positive_class(const dataset& data,
                                                 const subgroup_options& options) {
  const attribute& target = data.schema().target();
  if (data.is_regression()) {
    if (!options.positive) return missing_code;
    throw option_error(diagnostic_code::unsupported_option, {.column = target.name()},
                       "`positive` needs classes, but '{}' is numeric; set `task = "
                       "task::classification`",
                       target.name());
  }
  const code positive = find_positive_class(data, {.positive = options.positive});
  if (positive != missing_code) return positive;
  if (target.values().size() == 1) return 0;
  throw option_error(diagnostic_code::invalid_option, {.column = target.name()},
                     "'{}' has {} classes, so `positive` must name one, such as '{}'",
                     target.name(), target.values().size(), target.values().front());
}

[[gnu::cold]] inline quality_measure resolve_quality(const dataset& data,
                                                     const subgroup_options& options) {
  const quality_measure default_measure =
      data.is_regression() ? quality_measure::mean_shift : quality_measure::binomial;
  const quality_measure measure = options.quality.value_or(default_measure);
  if (measure == default_measure || measure == quality_measure::wracc) return measure;
  throw option_error(diagnostic_code::unsupported_option,
                     "`quality` must be {} or wracc for {}, got {}", to_string(default_measure),
                     data.is_regression() ? "a numeric target" : "a class", to_string(measure));
}

inline double resolve_min_support(const subgroup_options& options, const subgroup_result& result) {
  constexpr std::size_t mean_shift_count = 30;
  constexpr double mean_shift_share = 0.05;
  std::size_t count = 1;
  if (options.min_support)
    count = options.min_support->to_count(result.rows);
  else if (result.quality == quality_measure::mean_shift)
    count = std::min(mean_shift_count, round_up_share(mean_shift_share, result.rows));
  return static_cast<double>(std::clamp<std::size_t>(count, 1, result.rows + 1));
}

[[gnu::cold]] inline notice make_early_end_notice(const subgroup_finder& finder,
                                                  const subgroup_options& options) {
  if (finder.is_stopped())
    return make_notice(diagnostic_code::stopped, {},
                       "the search was stopped early; these are the subgroups found so far");
  return make_notice(diagnostic_code::budget_exhausted, {},
                     "the search ran out of its `budget` of {} steps, so it may have missed better "
                     "subgroups of {} or more conditions; raise it, or lower `max_conditions`",
                     options.budget, *finder.unfinished_length());
}

}  // namespace detail

CONCEPTLEARN_INLINE subgroup_result find_subgroups(const dataset& data,
                                                   const subgroup_options& options) {
  validate_options(options);
  detail::validate_subgroup_table(data);
  const code positive = detail::resolve_positive_class(data, options);
  const detail::target_statistics statistics(data, positive);
  subgroup overall;
  statistics.measure_rows(bitset::full(data.size()), overall);
  subgroup_result result{.target = data.schema().target().name(),
                         .lower = options.lower,
                         .quality = detail::resolve_quality(data, options),
                         .rows = overall.covers,
                         .mean = overall.mean};
  if (positive != missing_code) result.positive = data.schema().classes()[positive];

  const detail::search_target target(data, positive, options.lower);
  if (target.mean() == 0 || target.mean() == target.max_value()) return result;
  const detail::selector_space space(data, options);
  const detail::quality_function quality(result.quality, target, space.size());
  result.condition_penalty = quality.condition_penalty();

  const detail::subgroup_describer describer(space, quality, statistics, result.mean,
                                             options.max_conditions);
  detail::subgroup_finder finder(space, quality, detail::resolve_min_support(options, result),
                                 options);
  finder.run([&](const detail::found_subgroup& found) {
    result.subgroups.push_back(describer.describe_subgroup(found));
  });
  detail::stable_sort(result.subgroups, std::greater{}, &subgroup::quality);
  result.exact = !finder.unfinished_length();
  if (!result.exact) result.notices.push_back(detail::make_early_end_notice(finder, options));
  return result;
}

}  // namespace conceptlearn
