// Turns `init_model` into the rules that learning starts from.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/search/search_space.hpp>
#include <conceptlearn/rules/compact/set/weighted_set.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn::detail {

inline constexpr double nats_per_point = std::numbers::ln2 / points_per_doubling;

inline code get_initial_label(const binned_table& table, const rule& initial) {
  if (table.rows().is_regression()) return initial.value < 0 ? decrease_label : increase_label;
  return table.data().schema().target().code_of(initial.label);
}

inline std::vector<candidate_rule> make_initial_rules(const search_space& space) {
  std::vector<candidate_rule> rules;
  if (space.options().init_model)
    for (const rule& initial : space.options().init_model->rules())
      rules.push_back(
          make_initial_rule(space.table(), initial, get_initial_label(space.table(), initial)));
  return rules;
}

/// The constrained column on which the rule points the wrong way, or null.
[[gnu::cold]] inline const condition* find_monotone_violation(const search_space& space,
                                                              const weighted_rule& rule) {
  const int sign = space.get_sign(rule.label) * (rule.weight < 0 ? -1 : 1);
  for (const condition& test : rule.initial->body.conditions()) {
    const int direction = get_monotone_direction(space.options(), test.attribute) * sign;
    if (direction == 0) continue;
    const auto& range = std::get<number_range>(test.allowed);
    if (direction > 0 ? range.high().has_value() : range.low().has_value()) return &test;
  }
  return nullptr;
}

/// The rules' weights start frozen, except where only the conditions are fixed or there are no
/// points.
inline weighted_set make_initial_set(const search_space& space) {
  constexpr double start_weight = 1e-3;  // Refitting removes a rule with no weight.
  constexpr double max_weight = 30;      // More is as certain, and would overflow the odds.
  const training_rows& rows = space.table().rows();
  weighted_set set(space.table());
  for (candidate_rule& candidate : make_initial_rules(space)) {
    const rule& initial = *candidate.initial;
    weighted_rule added{std::move(candidate)};
    added.weight = rows.is_regression()
                       ? std::abs(initial.value) / rows.target_scale
                       : std::clamp(initial.points * nats_per_point, -max_weight, max_weight);
    added.is_frozen =
        added.is_fixed() ? initial.fixed == fixed_parts::conditions_and_points : added.weight != 0;
    added.is_signed = added.is_fixed() && !space.is_monotone();
    if (const condition* violation = find_monotone_violation(space, added)) {
      if (!added.is_fixed()) continue;
      throw option_error(diagnostic_code::invalid_option, {.column = violation->attribute},
                         "a fixed rule of `init_model` is not monotone in '{}' as `increasing` or "
                         "`decreasing` requires",
                         violation->attribute);
    }
    const double weight = added.weight == 0 && !added.is_frozen ? start_weight : added.weight;
    set.add_rule(std::move(added), {.inside = weight});
    set.normalise_scores();
  }
  if (!set.rules().empty()) set.fit_bases();
  return set;
}

}  // namespace conceptlearn::detail
