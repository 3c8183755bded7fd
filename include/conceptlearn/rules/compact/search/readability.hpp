// What a set's rule must be for a person to believe it: an exception to the typical row, whose
// class is more frequent in its rows than overall.
//
// Lift is required. The rest are penalties, which a clean concept overcomes.
#pragma once

#include <algorithm>
#include <cmath>

#include <conceptlearn/rules/compact/search/search_space.hpp>

namespace conceptlearn::detail {

/// `gain` less `penalty` and the penalties for how the rule reads; `min_score` if it has no lift.
inline double compute_readable_score(const search_space& space, std::span<const literal> body,
                                     const bitset& cover, code label, double gain, double penalty) {
  const compact_parameters& parameters = space.parameters();
  const training_rows& rows = space.table().rows();
  const auto [weight, class_weight] = space.table().sum_weights(cover, label);
  const double share = weight / rows.total_weight;
  const double class_share = rows.class_weights[label] / rows.total_weight;
  const double variance = class_share * (1 - class_share) * space.table().initial_dispersion();
  if (!rows.is_regression() &&
      class_weight - weight * class_share <=
          parameters.min_lift_z_score * std::sqrt(variance * weight * std::max(1 - share, 0.0)))
    return min_score;
  // With more classes one of them is the typical row's, and needs its rules.
  if (rows.class_count() > 2) return gain - penalty;

  if (!body.empty() && space.table().matches_typical_row(body)) {
    gain -= penalty * parameters.typical_rule_penalty;
    if (share > parameters.min_broad_share)
      gain = std::min(gain, gain * parameters.typical_rule_factor);
  }
  return gain - penalty * (1 + (rows.is_regression() ? 0 : share * parameters.cover_penalty));
}

}  // namespace conceptlearn::detail
