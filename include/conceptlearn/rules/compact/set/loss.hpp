// The losses of a rule set. Each describes one row by one number, its state: for the class at hand,
// what the model predicts. No result is a bare product, which a sum might fuse with.
#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

#include <conceptlearn/core/simd/float_lanes.hpp>

namespace conceptlearn::detail {

/// The first derivative of a row's log-likelihood in its score, and minus the second.
struct row_gradient {
  float gradient;
  float hessian;
};

template <class Loss>
concept row_loss = requires(float number) {
  /// A change of score, in the form that `shift_state` takes.
  { Loss::encode_shift(double{}) } -> std::same_as<float>;
  { Loss::shift_state(number, number) } -> std::same_as<float>;
  /// From a state and the row's weight, which is negative if the row has another class.
  { Loss::compute_gradient(number, number) } -> std::same_as<row_gradient>;
};

/// As bit operations, since a compiler may not turn a choice between floats into vector code.
inline float select_lane(bool condition, float if_true, float if_false) {
  const std::uint32_t mask = condition ? ~0U : 0U;
  return std::bit_cast<float>((std::bit_cast<std::uint32_t>(if_true) & mask) |
                              (std::bit_cast<std::uint32_t>(if_false) & ~mask));
}

/// The state is the odds of the class against the others, so that no row needs an exponential.
struct softmax_loss {
  static float encode_shift(double shift) { return static_cast<float>(std::exp(shift)); }
  static float shift_state(float odds, float factor) { return odds * factor; }

  static row_gradient compute_gradient(float odds, float signed_weight) {
    const float weight = std::abs(signed_weight);
    const float complement = 1 / (1 + odds);
    const float expected = weight * complement * odds;
    return {select_lane(signed_weight > 0, weight * complement, -expected),
            std::abs(expected * complement)};
  }
};

/// The state is the residual.
struct squared_loss {
  static float encode_shift(double shift) { return static_cast<float>(shift); }
  static float shift_state(float residual, float shift) { return residual - shift; }

  static row_gradient compute_gradient(float residual, float signed_weight) {
    const float weight = std::abs(signed_weight);
    return {select_lane(weight > 0, weight * residual, 0), weight};
  }
};

}  // namespace conceptlearn::detail
