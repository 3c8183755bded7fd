// The rows that one search sees, with their gradients and Hessians as integers.
//
// Rows are drawn in proportion to their gradients and then scaled up, as in minimal variance
// sampling (Ibragimov and Gusev, 2019). Integers add exactly, in any order.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/table/binned_table.hpp>

namespace conceptlearn::detail {

/// A signed gradient in the high half, and a Hessian, never negative, in the low half. Gradients
/// are of the log-likelihood, so a rule gains where they are positive.
using gradient_pair = std::int64_t;

constexpr gradient_pair make_gradient_pair(std::int32_t gradient, std::int32_t hessian) {
  return static_cast<gradient_pair>(std::uint64_t{static_cast<std::uint32_t>(gradient)} << 32U |
                                    static_cast<std::uint32_t>(hessian));
}
constexpr std::int32_t get_gradient(gradient_pair pair) {
  return static_cast<std::int32_t>(pair >> 32U);
}
constexpr std::int32_t get_hessian(gradient_pair pair) { return static_cast<std::int32_t>(pair); }

class gradient_sample {
 public:
  explicit gradient_sample(const binned_table& table)
      : table_(&table),
        gradients_(table.rows().padded_size()),
        hessians_(gradients_.size()),
        pairs_(gradients_.size()) {}

  /// The caller fills these for every row before `draw_rows`, with zeros for rows to leave out.
  [[nodiscard]] std::span<float> gradients() { return gradients_; }
  [[nodiscard]] std::span<float> hessians() { return hessians_; }

  [[nodiscard]] const bitset& rows() const { return rows_; }
  [[nodiscard]] std::span<const gradient_pair> pairs() const { return pairs_; }
  /// The integer that stands for 1.
  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] double hessian_sum() const { return hessian_sum_; }

  /// Fills in each of `rows` its weight of `label` beyond `share`, with its weight as the Hessian.
  void fill_class_gradients(const bitset& rows, code label, float share) {
    const training_rows& all = table_->rows();
    dispatch(
        table_->instructions(),
        [=, words = rows.words().data(), labels = all.labels.data(), weights = all.weights.data(),
         gradients = std::span(gradients_), hessians = hessians_.data()](auto /*tag*/) {
          for (std::size_t first = 0; first < gradients.size(); first += lane_count) {
            const lane_members members(words, first);
            CONCEPTLEARN_INDEPENDENT_ITERATIONS
#pragma GCC unroll 1
            for (std::size_t i = 0; i < lane_count; ++i) {
              hessians[first + i] = members.choose(i, weights[first + i], 0);
              gradients[first + i] =
                  hessians[first + i] * (static_cast<float>(labels[first + i] == label) - share);
            }
          }
        });
  }

  /// Keeps about `max_rows` at most, and fewer if many gradients are below `min_gradient`. The draw
  /// depends only on `seed` and the row's index.
  void draw_rows(std::size_t max_rows, double min_gradient, std::uint32_t seed) {
    const auto [gradient_sum, hessian_sum] = sum_magnitudes();
    hessian_sum_ = hessian_sum;
    // A row with a large Hessian and no gradient must be drawn too, or it would scale up
    // unboundedly.
    const double hessian_share = std::min(0.5, 0.25 * (gradient_sum + tiny) / (hessian_sum + tiny));
    const double threshold =
        std::max({min_gradient, gradient_sum / static_cast<double>(max_rows), tiny});
    unit_ = max_sum /
            (std::max(gradient_sum, hessian_sum) + overflow_margin * threshold / hessian_share);
    rows_ = table_->all_rows();
    dispatch(table_->instructions(), [gradients = gradients_.data(), hessians = hessians_.data(),
                                      pairs = pairs_.data(), words = rows_.words(), seed,
                                      unit = static_cast<float>(unit_),
                                      share = static_cast<float>(hessian_share),
                                      per_threshold = static_cast<float>(1 / threshold)](auto tag) {
      for (std::size_t w = 0; w < words.size(); ++w) {
        byte_flags is_drawn;
        const auto start = static_cast<std::uint32_t>(w * word_bits) + seed;
        CONCEPTLEARN_INDEPENDENT_ITERATIONS
        for (std::uint32_t i = 0; i < word_bits; ++i) {
          const float gradient = gradients[w * word_bits + i];
          const float hessian = hessians[w * word_bits + i];
          const float probability =
              lane_clamp(std::abs(gradient), hessian * share, HUGE_VALF) * per_threshold;
          const float scale = unit / lane_clamp(probability, 0x1p-24F, 1);
          // A golden-ratio sequence spreads the draws evenly over the rows.
          const auto draw = static_cast<std::int32_t>(((start + i) * 0x9E3779B9U) >> 8U);
          is_drawn[i] = flag(static_cast<float>(draw) * 0x1p-24F < probability);
          pairs[w * word_bits + i] = make_gradient_pair(static_cast<std::int32_t>(gradient * scale),
                                                        static_cast<std::int32_t>(hessian * scale));
        }
        words[w] &= pack_flags(tag, is_drawn);
      }
    });
  }

 private:
  /// The expected sums are scaled to this, an eighth of what each half of a pair can hold.
  static constexpr double max_sum = 0x1p28;
  /// Allows for so many of the most scaled-up rows beyond the expected sums.
  static constexpr double overflow_margin = 16;
  static constexpr double tiny = 1e-12;

  [[nodiscard]] std::pair<double, double> sum_magnitudes() const {
    return dispatch(table_->instructions(), [this](auto /*tag*/) {
      float_lanes gradient_sums{};
      float_lanes hessian_sums{};
      for (std::size_t first = 0; first < gradients_.size(); first += lane_count) {
#pragma GCC unroll 1
        for (std::size_t i = 0; i < lane_count; ++i) {
          gradient_sums[i] += std::abs(gradients_[first + i]);
          hessian_sums[i] += hessians_[first + i];
        }
      }
      return std::pair(lane_sum(gradient_sums), lane_sum(hessian_sums));
    });
  }

  const binned_table* table_;
  std::vector<float> gradients_;
  std::vector<float> hessians_;
  std::vector<gradient_pair> pairs_;
  bitset rows_;
  double unit_ = 1;
  double hessian_sum_ = 0;
};

}  // namespace conceptlearn::detail
