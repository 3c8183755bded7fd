// The points of an evaluation's tables and curves. A spread is a standard deviation over folds.
#pragma once

#include <cstddef>
#include <optional>

namespace conceptlearn {

/// The result of flagging the rows whose probability of a class is at least `cutoff`.
struct operating_point {
  double cutoff = 0;
  double flagged = 0;  ///< The share of all rows.
  double precision = 0;
  double recall = 0;
  double false_positive_rate = 0;
  std::optional<double> cost{};  ///< The mean cost of a row; in `cutoffs`, with two classes.
  std::optional<double> precision_spread{};
  std::optional<double> recall_spread{};
};

/// The rows whose probability is above `low` (or 0) and at most `high`.
struct calibration_bin {
  double low = 0;
  double high = 0;
  std::size_t rows = 0;
  double predicted = 0;  ///< The mean probability.
  double observed = 0;   ///< The share that have the class.
  std::optional<double> observed_spread{};
};

}  // namespace conceptlearn
