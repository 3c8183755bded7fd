// The best weight for one rule, with every other rule fixed.
//
// Newton's method moves the class's score inside and outside the rule together, so that the class's
// base follows the rule.
#pragma once

#include <algorithm>
#include <cmath>

#include <conceptlearn/rules/compact/set/label_scores.hpp>

namespace conceptlearn::detail {

/// A pseudo-Huber penalty on a rule's weight: L2 near 0, and linear above `limit`. With L2 alone it
/// would pay to split a strong rule into near copies.
struct weight_prior {
  double l2_regularization = 0;
  double limit = 1;

  [[nodiscard]] double compute_penalty(double weight) const {
    return l2_regularization * limit * limit * (compute_growth(weight) - 1);
  }
  /// The L2 regularization that has the same gradient at `weight`.
  [[nodiscard]] double get_local_l2(double weight) const {
    return l2_regularization / compute_growth(weight);
  }

 private:
  [[nodiscard]] double compute_growth(double weight) const {
    return std::sqrt(1 + weight * weight / (limit * limit));
  }
};

inline constexpr int max_newton_steps = 12;
/// Over so short a step the loss is all but quadratic.
inline constexpr double converged_step = 0.3;

struct weight_fit {
  score_shift shift{};
  double gain = 0;
};

/// One step from `sums`, for a rule whose weight is `weight`. A classifier's long step is cut
/// short, since its Hessians say little about what lies far away.
inline score_shift compute_newton_step(const label_scores& scores, const split_gradients& sums,
                                       double weight, const weight_prior& prior) {
  constexpr double min_hessian = 0.01;
  constexpr double max_step = 1.5;
  const double l2 = prior.get_local_l2(weight);
  const double hessian_inside = sums.inside.hessian + min_hessian;
  const double hessian_outside = sums.outside.hessian + min_hessian;
  const double gradient_inside = sums.inside.gradient - l2 * weight;
  const double gradient_outside = sums.outside.gradient + l2 * weight;
  const double shared = l2 * (gradient_inside + gradient_outside);
  const double determinant =
      hessian_inside * hessian_outside + l2 * (hessian_inside + hessian_outside);
  const score_shift step{(gradient_inside * hessian_outside + shared) / determinant,
                         (gradient_outside * hessian_inside + shared) / determinant};
  const double scale = scores.is_regression() ? 1 : max_step / std::max(step.length(), max_step);
  return {step.inside * scale, step.outside * scale};
}

/// The log-likelihood gained over a step, from the derivatives at its two ends.
inline double integrate_gain(gradient_sum from, gradient_sum to, double step) {
  return step * (from.gradient + to.gradient) / 2 + step * step * (to.hessian - from.hessian) / 12;
}

/// Moves the base of `scores` to its best value, and returns the change.
inline double fit_base(label_scores& scores) {
  double shift = 0;
  for (int step_count = 0; step_count < max_newton_steps; ++step_count) {
    const double step = compute_newton_step(scores, {scores.get_total(), {}}, 0, {}).inside;
    scores.shift_base(step);
    shift += step;
    if (std::abs(step) < converged_step) break;
  }
  return shift;
}

/// For a rule that `scores` does not yet include. Its `cover` stays selected.
inline weight_fit fit_rule_weight(label_scores& scores, const bitset& cover,
                                  const weight_prior& prior) {
  weight_fit fit;
  scores.select_cover(cover);
  split_gradients sums = scores.sum_gradients();
  for (int step_count = 0; step_count < max_newton_steps; ++step_count) {
    const score_shift step = compute_newton_step(scores, sums, fit.shift.weight(), prior);
    fit.shift = {fit.shift.inside + step.inside, fit.shift.outside + step.outside};
    const bool is_last = step.length() < converged_step;
    const split_gradients next = is_last || scores.is_regression()
                                     ? split_gradients{sums.inside.extrapolate(step.inside),
                                                       sums.outside.extrapolate(step.outside)}
                                     : scores.sum_gradients(fit.shift);
    fit.gain += integrate_gain(sums.inside, next.inside, step.inside) +
                integrate_gain(sums.outside, next.outside, step.outside);
    if (is_last) break;
    sums = next;
  }
  fit.gain -= prior.compute_penalty(fit.shift.weight());
  return fit;
}

}  // namespace conceptlearn::detail
