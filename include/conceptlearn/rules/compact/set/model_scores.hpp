// A rule set's current fit to the training rows.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/search/penalties.hpp>
#include <conceptlearn/rules/compact/set/loss.hpp>

namespace conceptlearn::detail {

/// How well a model fits, in nats and in weight.
struct fit_summary {
  double loss = 0;
  double misclassified = 0;
};

/// With more than two classes: for each row and class, e to the power of the score, up to a factor
/// for the row. Otherwise there is a single output, and this holds the states of the second label.
class model_scores {
 public:
  explicit model_scores(const binned_table& table)
      : rows_(&table.rows()), instructions_(table.instructions()), stride_(rows_->padded_size()) {
    if (rows_->is_regression()) {
      scores_ = rows_->targets;
    } else if (is_single_output()) {
      scores_.assign(stride_, 1);
    } else {
      scores_.assign(stride_ * rows_->class_count(), 1);
      sums_.assign(stride_, static_cast<double>(rows_->class_count()));
    }
  }

  [[nodiscard]] bool is_single_output() const { return rows_->class_count() == 2; }

  /// The states of the loss, as the rules of `label` see them.
  void load_states(code label, std::span<float> states) const {
    if (is_single_output()) {
      std::copy(scores_.begin(), scores_.end(), states.begin());
      return;
    }
    dispatch(instructions_,
             [scores = &scores_[label * stride_], sums = sums_.data(), states](auto /*tag*/) {
               CONCEPTLEARN_INDEPENDENT_ITERATIONS
               for (std::size_t i = 0, size = pad_to_lanes(states.size()); i < size; ++i)
                 states[i] = scores[i] / subtract_score(sums[i], scores[i]);
             });
  }

  /// Takes `states` as they are after the encoded `shift`.
  void store_states(code label, std::span<const float> states, float shift) {
    const auto store_single = [&]<row_loss Loss>(Loss /*loss*/) {
      CONCEPTLEARN_INDEPENDENT_ITERATIONS
      for (std::size_t i = 0, size = pad_to_lanes(states.size()); i < size; ++i)
        scores_[i] = Loss::shift_state(states[i], shift);
    };
    if (is_single_output()) {
      rows_->is_regression() ? store_single(squared_loss{}) : store_single(softmax_loss{});
      return;
    }
    dispatch(instructions_, [scores = &scores_[label * stride_], sums = sums_.data(), states,
                             shift](auto /*tag*/) {
      CONCEPTLEARN_INDEPENDENT_ITERATIONS
      for (std::size_t i = 0, size = pad_to_lanes(states.size()); i < size; ++i) {
        const float others = subtract_score(sums[i], scores[i]);
        const float score = states[i] * shift * others;
        scores[i] = score;
        sums[i] = static_cast<double>(others) + score;
      }
    });
  }

  /// Turns each row's scores into probabilities, which keeps them within a float's range.
  void normalise_scores() {
    if (rows_->is_regression()) return;
    if (is_single_output()) {
      for (float& odds : scores_) odds = lane_clamp(odds, min_probability, 1 / min_probability);
      return;
    }
    dispatch(instructions_, [this](auto /*tag*/) {
      for (std::size_t first = 0; first < stride_; first += word_bits) {
        std::array<float, word_bits> scales;
        std::array<double, word_bits> sums{};
        for (std::size_t i = 0; i < word_bits; ++i)
          scales[i] = 1 / static_cast<float>(sums_[first + i]);
        for (std::size_t offset = first; offset < scores_.size(); offset += stride_) {
          float* const scores = scores_.data() + offset;
          for (std::size_t i = 0; i < word_bits; ++i) {
            scores[i] = lane_clamp(scores[i] * scales[i], min_probability, 1);
            sums[i] += scores[i];
          }
        }
        std::copy(sums.begin(), sums.end(), &sums_[first]);
      }
    });
  }

  [[nodiscard]] double get_probability(std::size_t row, code label) const {
    if (is_single_output()) return select_lane(label == 1, scores_[row], 1) / (1 + scores_[row]);
    return scores_[label * stride_ + row] / sums_[row];
  }

  /// What a row gains if a rule of `label` and `weight` matches it, rather than not.
  [[nodiscard]] double compute_benefit(std::size_t row, code label, double weight,
                                       bool is_matched) const {
    if (rows_->is_regression()) {
      const double residual =
          (label == increase_label ? 1.0 : -1.0) * scores_[row] + (is_matched ? weight : 0);
      return rows_->weights[row] * weight * (residual - weight / 2);
    }
    const double probability = std::min(get_probability(row, label), 1.0);
    const double others_loss = is_matched ? -std::log1p(probability * std::expm1(-weight))
                                          : std::log1p(probability * std::expm1(weight));
    return rows_->weights[row] * ((rows_->labels[row] == label ? weight : 0) - others_loss);
  }

  /// A classifier's errors are the weight that drawing each row's class from its probabilities
  /// would get wrong, estimated from a sample. A regression's are its squared residuals.
  [[nodiscard]] model_state estimate_state(const compact_parameters& parameters) const {
    constexpr std::size_t max_sample_rows = 4096;
    constexpr double min_variance = 1e-6;  // Above the rounding error of floats.
    const bool is_regression = rows_->is_regression();
    const std::size_t step = is_regression ? 1 : 1 + rows_->size() / max_sample_rows;
    dispersion_estimator estimator;
    double errors = 0;
    for (std::size_t row = 0; row < rows_->size(); row += step) {
      const double residual =
          is_regression ? scores_[row] : 1 - get_probability(row, rows_->labels[row]);
      errors += rows_->weights[row] * residual * (is_regression ? residual : 1);
      estimator.add_row(*rows_, row, residual);
    }
    errors = std::max(errors, 0.0) * static_cast<double>(step);
    if (!is_regression) return {errors, estimator.get_dispersion()};
    return {errors + parameters.variance_floor * rows_->total_weight,
            estimator.get_dispersion() * (errors / rows_->total_weight + min_variance)};
  }

  /// Of a classifier whose scores are normalised.
  [[nodiscard]] fit_summary summarise_fit() const {
    std::vector<float> top_scores(scores_.begin(),
                                  scores_.begin() + static_cast<std::ptrdiff_t>(stride_));
    for (std::size_t offset = stride_; offset < scores_.size(); offset += stride_)
      for (std::size_t row = 0; row < stride_; ++row)
        top_scores[row] = std::max(top_scores[row], scores_[offset + row]);
    fit_summary fit;
    for (std::size_t row = 0; row < rows_->size(); ++row) {
      const code label = rows_->labels[row];
      const auto probability = static_cast<float>(get_probability(row, label));
      const bool is_wrong = is_single_output() ? probability < 0.5F
                                               : scores_[label * stride_ + row] < top_scores[row];
      fit.loss -= rows_->weights[row] * std::log(probability);
      fit.misclassified += is_wrong ? rows_->weights[row] : 0;
    }
    return fit;
  }

 private:
  static constexpr float min_probability = 1e-14F;

  static float subtract_score(double sum, float score) {
    return lane_clamp(static_cast<float>(sum - score), score * min_probability, 1e30F);
  }

  const training_rows* rows_;
  instruction_set instructions_;
  std::size_t stride_;
  std::vector<float> scores_;
  std::vector<double> sums_;
};

}  // namespace conceptlearn::detail
