// The fit of one class on every training row: a working copy to try its rules on.
//
// A rule's work is proportional to the rows that it matches. The other rows move only with the
// base, which is kept aside as one number, and their sums are the total less the rule's.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/set/model_scores.hpp>
#include <conceptlearn/rules/compact/table/row_list.hpp>

namespace conceptlearn::detail {

struct gradient_sum {
  double gradient = 0;
  double hessian = 0;

  friend gradient_sum operator+(gradient_sum a, gradient_sum b) {
    return {a.gradient + b.gradient, a.hessian + b.hessian};
  }
  friend gradient_sum operator-(gradient_sum a, gradient_sum b) {
    return {a.gradient - b.gradient, std::max(a.hessian - b.hessian, 0.0)};
  }

  /// The sums after a change of score, if the loss is quadratic.
  [[nodiscard]] gradient_sum extrapolate(double shift) const {
    return {gradient - hessian * shift, hessian};
  }
};

/// Over the rows that a rule matches, and over the others.
struct split_gradients {
  gradient_sum inside;
  gradient_sum outside;
};

/// A change of a class's score on the rows that a rule matches, and on the others.
struct score_shift {
  double inside = 0;
  double outside = 0;

  [[nodiscard]] double weight() const { return inside - outside; }
  [[nodiscard]] double length() const { return std::max(std::abs(inside), std::abs(outside)); }
};

class label_scores {
 public:
  explicit label_scores(const binned_table& table)
      : table_(&table),
        rows_(&table.rows()),
        states_(rows_->padded_size()),
        signed_weights_(states_.size()),
        list_(rows_->size(), table.instructions()),
        selected_states_(make_scratch_array<float>(states_.size())),
        selected_weights_(make_scratch_array<float>(states_.size())) {}

  [[nodiscard]] bool is_regression() const { return rows_->is_regression(); }

  void load_label(const model_scores& scores, code label) {
    select_label(label);
    scores.load_states(label_, states_);
    base_shift_ = 0;
    total_.reset();
  }

  /// With a single output this needs no `load_label`: the first label's scores are minus the
  /// second's.
  void select_label(code label) {
    const bool is_mirrored = rows_->class_count() == 2 && label == 0;
    if (total_ && is_mirrored != (sign_ < 0)) total_->gradient *= -1;
    if (const code output = is_mirrored ? 1 : label; std::exchange(label_, output) != output)
      sign_weights();
    sign_ = is_mirrored ? -1 : 1;
  }

  void store_label(model_scores& scores) const {
    scores.store_states(label_, states_, encode_shift(0));
  }

  /// Over all rows.
  gradient_sum get_total() {
    if (!total_) {
      total_ = sum_all_rows(0);
      extrapolated_shift_ = 0;
    }
    return *total_;
  }

  void shift_base(double shift) {
    base_shift_ += sign_ * shift;
    extrapolated_shift_ += std::abs(shift);
    if (total_) total_ = total_->extrapolate(shift);
    if (!is_nearly_quadratic(extrapolated_shift_)) total_.reset();
  }

  /// Chooses the rows that the next two functions take as inside.
  void select_cover(const bitset& cover) {
    selected_rows_ = list_.list_rows(cover, cover);
    std::size_t i = 0;
#pragma GCC unroll 4
    for (const std::uint32_t row : selected_rows_) {
      selected_states_[i] = states_[row];
      selected_weights_[i++] = signed_weights_[row];
    }
    for (; i % lane_count != 0; ++i) selected_states_[i] = selected_weights_[i] = 0;
    selected_sum_ = sum_selected_rows(0);
  }

  /// The sums that `shift` would leave.
  split_gradients sum_gradients(score_shift shift = {}) {
    return {shift.inside == 0 ? selected_sum_ : sum_selected_rows(shift.inside),
            is_nearly_quadratic(shift.outside)
                ? (get_total() - selected_sum_).extrapolate(shift.outside)
                : sum_all_rows(shift.outside) - sum_selected_rows(shift.outside)};
  }

  /// It ends the selection.
  void apply_shift(score_shift shift) {
    if (total_) total_ = *total_ - selected_sum_ + sum_selected_rows(shift.weight());
    const auto shift_rows = [&]<row_loss Loss>(Loss /*loss*/) {
      const float change = Loss::encode_shift(sign_ * shift.weight());
      for (const std::uint32_t row : selected_rows_)
        states_[row] = Loss::shift_state(states_[row], change);
    };
    is_regression() ? shift_rows(squared_loss{}) : shift_rows(softmax_loss{});
    if (!is_nearly_quadratic(shift.outside)) total_.reset();
    shift_base(shift.outside);
  }

  /// A regression's residuals are clipped to `max_residual`, so that the search ignores outliers.
  void compute_gradients(gradient_sample& sample, float max_residual) const {
    if (is_regression()) {
      compute_gradients<squared_loss>(sample, [=](float residual) {
        return std::copysign(lane_clamp(std::abs(residual), 0, max_residual), residual);
      });
    } else {
      compute_gradients<softmax_loss>(sample, [](float odds) { return odds; });
    }
  }

  /// The square of a regression's self-normalised sum of gradients over the selected rows. It is at
  /// most their number, however heavy the tails of the residuals.
  [[nodiscard]] double compute_squared_t_score() const {
    double sum = 0;
    double squares = 1e-30;
    for (const std::uint32_t row : selected_rows_) {
      const double gradient = rows_->weights[row] * (states_[row] - base_shift_);
      sum += gradient;
      squares += gradient * gradient / rows_->observations[row];
    }
    return sum * sum / squares;
  }

 private:
  struct row_arrays {
    const float* states;
    const float* signed_weights;
    std::size_t size;  ///< The arrays are padded to whole lanes with rows of no weight.
  };

  void sign_weights() {
    dispatch(table_->instructions(),
             [out = std::span(signed_weights_), weights = rows_->weights.data(),
              labels = rows_->labels.data(), label = label_](auto /*tag*/) {
               CONCEPTLEARN_INDEPENDENT_ITERATIONS
               for (std::size_t i = 0, size = pad_to_lanes(out.size()); i < size; ++i)
                 out[i] = select_lane(labels[i] == label, weights[i], -weights[i]);
             });
  }

  /// Within this shift, extrapolating a classifier's gradient errs by under 0.5% of its Hessian.
  [[nodiscard]] bool is_nearly_quadratic(double shift) const {
    constexpr double max_shift = 0.1;
    return is_regression() || std::abs(shift) < max_shift;
  }

  /// With the base that is kept aside.
  [[nodiscard]] float encode_shift(double shift) const {
    shift = base_shift_ + sign_ * shift;
    return is_regression() ? squared_loss::encode_shift(shift) : softmax_loss::encode_shift(shift);
  }

  [[nodiscard]] gradient_sum sum_all_rows(double shift) const {
    return sum_rows({states_.data(), signed_weights_.data(), rows_->size()}, shift);
  }
  [[nodiscard]] gradient_sum sum_selected_rows(double shift) const {
    return sum_rows({selected_states_.get(), selected_weights_.get(), selected_rows_.size()},
                    shift);
  }
  [[nodiscard]] gradient_sum sum_rows(row_arrays rows, double shift) const {
    const gradient_sum sum = is_regression() ? sum_rows<squared_loss>(rows, encode_shift(shift))
                                             : sum_rows<softmax_loss>(rows, encode_shift(shift));
    return {sign_ * sum.gradient, sum.hessian};
  }

  template <row_loss Loss>
  [[nodiscard]] gradient_sum sum_rows(row_arrays rows, float shift) const {
    constexpr std::size_t rows_per_sum = 1024;  // Longer sums of floats would lose the small terms.
    return dispatch(table_->instructions(), [rows, shift](auto /*tag*/) {
      gradient_sum sum;
      for (std::size_t first = 0; first < rows.size;) {
        float_lanes gradients{};
        float_lanes hessians{};
        for (const std::size_t last = std::min(first + rows_per_sum, rows.size); first < last;
             first += lane_count) {
#pragma GCC unroll 1
          for (std::size_t i = 0; i < lane_count; ++i) {
            const row_gradient row = Loss::compute_gradient(
                Loss::shift_state(rows.states[first + i], shift), rows.signed_weights[first + i]);
            gradients[i] += row.gradient;
            hessians[i] += row.hessian;
          }
        }
        sum = sum + gradient_sum{lane_sum(gradients), lane_sum(hessians)};
      }
      return sum;
    });
  }

  template <row_loss Loss>
  void compute_gradients(gradient_sample& sample,
                         std::regular_invocable<float> auto clip_state) const {
    dispatch(table_->instructions(),
             [clip_state, sign = sign_, shift = encode_shift(0), states = std::span(states_),
              signed_weights = signed_weights_.data(), gradients = sample.gradients().data(),
              hessians = sample.hessians().data()](auto /*tag*/) {
               CONCEPTLEARN_INDEPENDENT_ITERATIONS
               for (std::size_t i = 0, size = pad_to_lanes(states.size()); i < size; ++i) {
                 const row_gradient row = Loss::compute_gradient(
                     clip_state(Loss::shift_state(states[i], shift)), signed_weights[i]);
                 gradients[i] = sign * row.gradient;
                 hessians[i] = row.hessian;
               }
             });
  }

  const binned_table* table_;
  const training_rows* rows_;
  code label_ = missing_code;
  float sign_ = 1;
  std::vector<float> states_;
  std::vector<float> signed_weights_;  // Negative in the rows of other classes.
  double base_shift_ = 0;              // Not yet in `states_`.
  std::optional<gradient_sum> total_;
  double extrapolated_shift_ = 0;  // Since `total_` was summed.

  row_list list_;
  std::span<const std::uint32_t> selected_rows_;
  scratch_array<float> selected_states_;
  scratch_array<float> selected_weights_;
  gradient_sum selected_sum_;
};

}  // namespace conceptlearn::detail
