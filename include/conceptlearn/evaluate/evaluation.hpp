// How well rules predict labelled rows. A row counts by its weight times its count.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/evaluate/curves.hpp>
#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/rule_text.hpp>

namespace conceptlearn {

/// The figures of an evaluation that are single numbers.
enum class metric : std::uint8_t {
  accuracy,
  log_loss,
  auc,
  average_precision,
  brier,
  cost,
  r2,
  rmse,
  mae,
  rules,
  conditions
};

inline constexpr std::size_t metric_count = 11;

/// The name of the field, and of the JSON key.
constexpr std::string_view to_string(metric figure) {
  constexpr std::array<std::string_view, metric_count> names{
      "accuracy", "log_loss", "auc",   "average_precision", "brier", "cost", "r2",
      "rmse",     "mae",      "rules", "conditions"};
  return names.at(static_cast<std::size_t>(figure));
}

constexpr bool is_regression_metric(metric figure) {
  return figure == metric::r2 || figure == metric::rmse || figure == metric::mae;
}

/// A value for each metric; empty where it does not apply or is undefined.
struct metric_values {
  std::array<std::optional<double>, metric_count> values{};

  std::optional<double>& operator[](metric figure) {
    return values.at(static_cast<std::size_t>(figure));
  }
  std::optional<double> operator[](metric figure) const {
    return values.at(static_cast<std::size_t>(figure));
  }
};

struct evaluation {
  struct scored_rule {
    std::string text;
    rule_counts counts;
    std::string statement{};  ///< The rule as its model prints it, with these counts.
  };

  /// One class against the rest.
  struct class_scores {
    double cost = 1;  ///< Of missing one of its rows.
    std::optional<double> auc{};
    std::optional<double> average_precision{};
    /// A point for each probability, the highest first. Cross-validation keeps only the positive
    /// class's.
    std::vector<operating_point> curve{};
    std::optional<double> precision_spread{};
    std::optional<double> recall_spread{};
  };

  std::vector<std::string> classes{};  ///< The model's and the data's, in byte order.
  std::vector<std::vector<std::size_t>> confusion{};  ///< `[actual][predicted]`, in rows.
  double log_loss = 0;                  ///< The mean, in nats, with probabilities clipped at 1e-15.
  double rules = 0;                     ///< The mean over folds.
  double conditions = 0;                ///< The mean over folds.
  std::size_t folds = 0;                ///< 0 for one given model.
  bool exact = true;                    ///< False if a budget or a stop ended any learning early.
  std::vector<scored_rule> per_rule{};  ///< For one given model; the default comes last.
  std::vector<unseen_values> unseen{};  ///< For one given model.

  std::size_t row_count = 0;  ///< A row with a count stands for that many.
  /// `confusion` as sums of weights; empty if the data has none.
  std::vector<std::vector<double>> weighted_confusion{};
  /// The index of the class that the next five are about. Without one, `auc` and
  /// `average_precision` are means over the classes, `brier` is a sum over them, `calibration` is
  /// about each row's most probable class, and there are no `cutoffs`.
  std::optional<std::size_t> positive{};
  std::optional<double> auc{};                ///< The mean over folds.
  std::optional<double> average_precision{};  ///< The mean over folds.
  std::optional<double> brier{};
  std::vector<calibration_bin> calibration{};  ///< The bins that have rows, in ascending order.
  std::vector<operating_point> cutoffs{};      ///< At round probabilities, in ascending order.
  std::optional<double> cost{};                ///< The mean cost of a row, under the model's costs.
  std::vector<class_scores> per_class{};

  // A regression has these, and no classes.
  std::optional<double> r2{};  ///< Empty if the target is constant.
  std::optional<double> rmse{};
  std::optional<double> mae{};

  /// The figures of the best constant answer: the class frequencies, or the mean target. The mean
  /// is that of each fold's training rows, or for one given model that of the data.
  metric_values baselines{};
  std::vector<metric_values> per_fold{};
  /// The sample standard deviation of `per_fold`.
  metric_values spread{};
  std::vector<notice> notices{};

  [[nodiscard]] bool is_regression() const { return rmse.has_value(); }
  [[nodiscard]] metric_values metrics() const;
  [[nodiscard]] std::size_t rows_of(std::size_t class_index) const;
  [[nodiscard]] std::size_t rows() const { return row_count; }
  /// A cell of `weighted_confusion`, or without weights of `confusion`.
  [[nodiscard]] double get_weight(std::size_t actual, std::size_t predicted) const;
  [[nodiscard]] double accuracy() const;
  /// The accuracy of always predicting the majority class.
  [[nodiscard]] double baseline() const { return baselines[metric::accuracy].value_or(0); }
  /// Empty for a class that was never predicted.
  [[nodiscard]] std::optional<double> precision(std::size_t class_index) const;
  /// Empty for a class that has no rows.
  [[nodiscard]] std::optional<double> recall(std::size_t class_index) const;
};

/// Scores a model on new rows. Classes and columns are matched by name. Throws `input_error` if no
/// row has one of the model's classes.
evaluation evaluate(const rule_model& model, const dataset& data);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/evaluate/impl/evaluation.hpp>
#endif
