// A rule's score from the sums of its rows' gradients and Hessians, and its penalty.
#pragma once

#include <cmath>
#include <concepts>
#include <variant>

#include <conceptlearn/core/simd/float_lanes.hpp>
#include <conceptlearn/rules/compact/search/gradient_sample.hpp>

namespace conceptlearn::detail {

// The members are in the sample's unit. No formula may add to a product, which some instruction
// sets would fuse and so round differently.

/// The gain of one Newton step on the rule's weight and on the base.
struct newton_gain {
  float twice_unit;
  float smoothing;  ///< The L2 regularization.
  float hessian_sum;
  /// Infinite to damp rules on a few rows that a classifier is sure, and wrong, about; else 0.
  float max_damping;

  float operator()(float gradient, float hessian, float penalty) const {
    const float curvature = std::abs(hessian * (hessian_sum - hessian) * (1 / hessian_sum));
    const float damping = lane_clamp(std::abs(gradient), 0, max_damping);
    return gradient * std::abs(gradient) / ((curvature + smoothing + damping) * twice_unit) -
           penalty;
  }
};

/// The m-estimate of the rule's precision, less the class's share. The Hessian is the row's weight.
struct precision_gain {
  float penalty_per_unit;
  float smoothing;

  float operator()(float gradient, float hessian, float penalty) const {
    return (gradient - penalty / penalty_per_unit) / (hessian + smoothing);
  }
};

/// The sum of the gradients, where each is what the model gains if the rule matches that row.
struct linear_gain {
  float unit;
  float smoothing = 0x1p30F;  ///< So large that values are ranked by their gradients alone.

  float operator()(float gradient, float /*hessian*/, float penalty) const {
    return gradient / unit - penalty;
  }
};

using search_objective = std::variant<newton_gain, precision_gain, linear_gain>;

float compute_score(const std::regular_invocable<float, float, float> auto& objective,
                    gradient_pair sums, float penalty) {
  return objective(static_cast<float>(get_gradient(sums)), static_cast<float>(get_hessian(sums)),
                   penalty);
}

inline float compute_score(const search_objective& objective, gradient_pair sums, float penalty) {
  if (const auto* newton = std::get_if<newton_gain>(&objective))
    return compute_score(*newton, sums, penalty);
  if (const auto* precision = std::get_if<precision_gain>(&objective))
    return compute_score(*precision, sums, penalty);
  return compute_score(*std::get_if<linear_gain>(&objective), sums, penalty);
}

}  // namespace conceptlearn::detail
