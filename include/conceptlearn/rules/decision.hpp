// The exact integer arithmetic that turns a set's matching rules into its answer. The library and
// every export use these numbers, so they agree on every row.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn {

/// A set predicts the class with the highest total plus offset, which has the least expected cost.
struct decision_rule {
  /// By class. All are 0 without costs.
  std::vector<std::int32_t> offsets{};
  /// Every class index; a tie goes to the earliest. It is ascending without costs, and always for
  /// two classes.
  std::vector<code> tie_order{};

  /// `totals` has a value for each class.
  [[nodiscard]] code select_class(const std::int32_t* totals) const {
    code best_class = 0;
    std::int32_t best_total = std::numeric_limits<std::int32_t>::min();
    for (const code k : tie_order) {
      const std::int32_t total = totals[k] + offsets[k];
      best_class = total > best_total ? k : best_class;
      best_total = total > best_total ? total : best_total;
    }
    return best_class;
  }
};

/// A regression adds its values as integers, in units of their last decimal digit. No sum reaches
/// 2^53, so the order of the additions does not matter, even in doubles.
struct value_scale {
  // Powers of ten, of which at least one is 1.
  double multiplier = 1;
  double divisor = 1;

  [[nodiscard]] std::int64_t to_integer(double value) const {
    return std::llround(value * divisor / multiplier);
  }
  [[nodiscard]] double to_value(std::int64_t sum) const {
    return static_cast<double>(sum) * multiplier / divisor;
  }
};

}  // namespace conceptlearn
