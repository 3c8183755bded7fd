// The sums over labelled rows from which a classifier's figures follow. Those of folds add up.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/evaluate/metrics/ranking.hpp>
#include <conceptlearn/evaluate/metrics/row_sizes.hpp>
#include <conceptlearn/rules/inference/batch_engine.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn::detail {

inline constexpr std::size_t calibration_bin_count = 10;

/// Class indices are those of `classes`, which holds the model's and the data's.
struct class_sums {
  struct bin_sums {
    row_size size;
    double predicted = 0;
    double observed = 0;
  };

  /// `positive_class` may be `missing_code`.
  class_sums(attribute all_classes, code positive_class)
      : classes(std::move(all_classes)), positive(positive_class) {
    if (size() > max_model_classes)
      throw limit_error(diagnostic_code::limit_exceeded,
                        "an evaluation has at most {} classes, got {}", max_model_classes, size());
    confusion.resize(size() * size());
    costs.assign(size(), 1);
    rankings.resize(size());
  }

  [[nodiscard]] std::size_t size() const { return classes.values().size(); }

  attribute classes;
  code positive;
  std::vector<row_size> confusion;  ///< At `actual * size() + predicted`.
  std::vector<double> costs;
  double log_loss = 0;
  double brier = 0;
  std::array<bin_sums, calibration_bin_count> bins{};
  /// By class and descending probability; with a positive class, for it alone.
  std::vector<std::vector<score_group>> rankings;
};

/// Fills `class_sums` from one model's predictions on one dataset.
class class_scorer {
 public:
  /// The arguments must outlive the scorer. `sums` must be new.
  [[gnu::cold]] class_scorer(const rule_model& model, const dataset& data, class_sums& sums)
      : data_(&data),
        sums_(&sums),
        labels_(data.labels()),
        data_to_model_(map_classes(data.schema(), model.schema().target())),
        engine_(get_compiled_model(model), model.schema(), data),
        histograms_(model.classes().size()) {
    for (code k = 0; k < model.classes().size(); ++k) {
      model_to_sums_.push_back(sums.classes.code_of(model.classes()[k]));
      sums.costs[model_to_sums_[k]] = model.cost(k);
      if (model_to_sums_[k] == sums.positive) positive_ = k;
    }
    for (code k = 0; k < data_to_model_.size(); ++k)
      data_to_sums_.push_back(data_to_model_[k] != missing_code
                                  ? model_to_sums_[data_to_model_[k]]
                                  : sums.classes.find(data.schema().classes()[k]).value_or(0));
  }

  struct model_statistics {
    std::vector<rule_counts> counts;  ///< With each row counted once.
    std::vector<unseen_values> unseen;
  };

  model_statistics score_rows() {
    const auto add = [&](std::size_t row, code predicted, std::span<const double> probabilities) {
      add_row(row, predicted, probabilities);
    };
    model_statistics statistics{visit_rows(add), engine_.reader().summarize_unseen()};
    if (positive_ == missing_code) {
      rank_all_classes();
    } else {
      sums_->rankings[sums_->positive] = histograms_[positive_].sort_groups();
    }
    return statistics;
  }

 private:
  std::vector<rule_counts> visit_rows(const batch_engine::row_visitor& visit) {
    return engine_.score_labelled_rows(labels_, data_to_model_, &visit);
  }

  void add_row(std::size_t row, code predicted, std::span<const double> probabilities) {
    constexpr double min_probability = 1e-15;  // Keeps the log-loss finite.
    const row_size size = get_row_size(*data_, row);
    if (size.count == 0) return;
    sums_->confusion[data_to_sums_[labels_[row]] * sums_->size() + model_to_sums_[predicted]] +=
        size;
    const code actual = data_to_model_[labels_[row]];
    const double actual_probability = actual == missing_code ? 0 : probabilities[actual];
    sums_->log_loss -= size.weight * std::log(std::max(actual_probability, min_probability));

    if (positive_ != missing_code) {
      const double probability = probabilities[positive_];
      const double outcome = actual == positive_ ? 1 : 0;
      sums_->brier += size.weight * (probability - outcome) * (probability - outcome);
      histograms_[positive_].add({probability, size.weight * outcome, size.weight * (1 - outcome)});
      add_to_bin(size, probability, outcome);
      return;
    }
    code top = 0;
    double squares = 0;
    for (code k = 0; k < probabilities.size(); ++k) {
      squares += probabilities[k] * probabilities[k];
      if (probabilities[k] > probabilities[top]) top = k;
    }
    sums_->brier += size.weight * (squares - 2 * actual_probability + 1);
    if (actual != missing_code) histograms_[actual].add({actual_probability, size.weight, 0});
    add_to_bin(size, probabilities[top], actual == top ? 1 : 0);
  }

  void add_to_bin(const row_size& size, double probability, double outcome) {
    std::size_t index = 0;
    for (std::size_t edge = 1; edge < calibration_bin_count; ++edge)
      index += probability > static_cast<double>(edge) / calibration_bin_count ? 1U : 0U;
    class_sums::bin_sums& bin = sums_->bins[index];
    bin.size += size;
    bin.predicted += size.weight * probability;
    bin.observed += size.weight * outcome;
  }

  /// A second pass, once each class's positive rows are known.
  void rank_all_classes() {
    std::vector<merged_ranking> rankings;
    rankings.reserve(histograms_.size());
    for (const score_histogram& positives : histograms_)
      rankings.emplace_back(positives.sort_groups());
    const auto add = [&](std::size_t row, code /*predicted*/,
                         std::span<const double> probabilities) {
      const double weight = get_row_size(*data_, row).weight;
      for (code k = 0; k < probabilities.size() && weight > 0; ++k)
        if (k != data_to_model_[labels_[row]]) rankings[k].add_negative(probabilities[k], weight);
    };
    visit_rows(add);
    for (std::size_t k = 0; k < rankings.size(); ++k)
      sums_->rankings[model_to_sums_[k]].assign(rankings[k].groups().begin(),
                                                rankings[k].groups().end());
  }

  const dataset* data_;
  class_sums* sums_;
  std::span<const code> labels_;
  std::vector<code> data_to_model_;
  std::vector<code> data_to_sums_;
  std::vector<code> model_to_sums_;
  code positive_ = missing_code;  ///< In the model.
  batch_engine engine_;
  std::vector<score_histogram> histograms_;  ///< By the model's class.
};

}  // namespace conceptlearn::detail
