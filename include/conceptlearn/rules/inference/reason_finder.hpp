// Splits the difference between a row's score and a typical row's among the columns.
//
// A set's rule contributes its weight times (whether it matches - the share of rows that it
// matches). Each rule that a list tests contributes the change in the answer's expected
// probability. A match is credited equally to the rule's columns, and a failure to the columns that
// failed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/rules/inference/row_predictions.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn::detail {

class reason_finder {
 public:
  struct column_contribution {
    const std::string* name;
    double contribution;
  };

  /// `model` must outlive the finder.
  [[gnu::cold]] explicit reason_finder(const rule_model& model)
      : model_(&model),
        compiled_(&get_compiled_model(model)),
        match_rates_(model.rules().size(), unknown_match_rate),
        rules_by_class_(std::max<std::size_t>(compiled_->class_count, 1)),
        contributions_(compiled_->columns.size()),
        checkpoints_(compiled_->class_count) {
    const model_parts& parts = model.parts();
    // In a list, a rule's rate is among the rows that reach it.
    std::size_t row_count = parts.row_count;
    if (compiled_->is_list) row_count = parts.otherwise.counts.value_or(rule_counts{}).covers;
    for (std::size_t r = parts.rules.size(); r-- > 0;) {
      const std::size_t covers = parts.rules[r].counts.value_or(rule_counts{}).covers;
      if (compiled_->is_list) row_count += covers;
      if (parts.rules[r].counts && row_count > 0)
        match_rates_[r] =
            std::min(static_cast<double>(covers) / static_cast<double>(row_count), 1.0);
      if (compiled_->get_tests(r).empty()) match_rates_[r] = 1;
      rules_by_class_[compiled_->outcomes[r].class_index].push_back(r);
    }
  }

  /// The largest positive contributions, in descending order, valid until the next call.
  std::span<const column_contribution> find_reasons(const bucket* buckets, const prediction& result,
                                                    std::size_t max_count) {
    for (double& contribution : contributions_) contribution = 0;
    if (compiled_->is_list) {
      add_list_rules(buckets, result);
    } else if (model_->is_regression()) {
      add_regression_rules(buckets);
    } else if (const code runner_up = find_runner_up(compiled_->decision, result);
               runner_up != result.class_index) {
      for (const std::size_t r : rules_by_class_[result.class_index])
        add_set_rule(r, compiled_->outcomes[r].points, buckets);
      for (const std::size_t r : rules_by_class_[runner_up])
        add_set_rule(r, -compiled_->outcomes[r].points, buckets);
    }
    reasons_.clear();
    while (reasons_.size() < max_count && !contributions_.empty()) {
      const auto largest = std::max_element(contributions_.begin(), contributions_.end());
      if (!(*largest > 0)) break;
      const auto& column =
          compiled_->columns[static_cast<std::size_t>(largest - contributions_.begin())];
      reasons_.push_back({&model_->schema()[column.attribute_index].name(), *largest});
      *largest = 0;
    }
    return reasons_;
  }

 private:
  static constexpr double unknown_match_rate = 0.5;
  static constexpr std::uint32_t no_column = ~std::uint32_t{0};
  /// A checkpoint for every rule would take rules times classes doubles.
  static constexpr std::size_t checkpoint_interval = 16;

  /// Adds `if_matched` or `if_failed` to the responsible columns, and returns which it added.
  double add_rule(std::size_t rule_index, double if_matched, double if_failed,
                  const bucket* buckets) {
    const std::span<const bucket_test> tests = compiled_->get_tests(rule_index);
    // A column's tests are adjacent. Whether one passes is unpredictable, so nothing branches on
    // it.
    if (is_responsible_.size() < tests.size()) is_responsible_.resize(tests.size());
    double* const is_responsible = is_responsible_.data();
    std::uint32_t responsible_count = 0;
    for (std::uint32_t last_column = no_column, i = 0; const bucket_test& test : tests) {
      const auto fails = static_cast<std::uint32_t>(!test.passes(buckets[test.column]));
      const std::uint32_t is_new = fails & static_cast<std::uint32_t>(test.column != last_column);
      last_column ^= (last_column ^ test.column) & -fails;
      is_responsible[i++] = is_new;
      responsible_count += is_new;
    }
    const bool is_match = responsible_count == 0;
    for (std::size_t i = 0; is_match && i < tests.size(); ++i) {
      const bool is_new = i == 0 || tests[i].column != tests[i - 1].column;
      is_responsible[i] = is_new ? 1 : 0;
      responsible_count += is_new ? 1U : 0U;
    }
    const double contribution = is_match ? if_matched : if_failed;
    const double share = contribution / std::max(responsible_count, 1U);
    for (std::size_t i = 0; i < tests.size(); ++i)
      contributions_[tests[i].column] += share * is_responsible[i];
    return contribution;
  }

  double add_set_rule(std::size_t rule_index, double weight, const bucket* buckets) {
    const double rate = match_rates_[rule_index];
    return add_rule(rule_index, weight * (1 - rate), -weight * rate, buckets);
  }

  /// The answer's direction is the side of the typical value that it lies on.
  void add_regression_rules(const bucket* buckets) {
    double difference = 0;
    for (std::size_t r = 0; r < compiled_->rule_count; ++r)
      difference += add_set_rule(r, model_->rules()[r].value, buckets);
    if (difference < 0)
      for (double& contribution : contributions_) contribution = -contribution;
  }

  [[nodiscard]] double get_probability(std::size_t rule_index, code class_index) const {
    const sparse_probabilities sparse = compiled_->probabilities[rule_index];
    for (std::size_t i = sparse.first_listed; i < sparse.end_listed; ++i)
      if (compiled_->listed_probabilities[i].class_index == class_index)
        return compiled_->listed_probabilities[i].probability;
    return sparse.unlisted;
  }

  /// At `i`: the class's expected probability in the rows that reach rule `i *
  /// checkpoint_interval`, or the default.
  const std::vector<double>& get_checkpoints(code class_index) {
    std::vector<double>& checkpoints = checkpoints_[class_index];
    if (!checkpoints.empty()) return checkpoints;
    double expected = get_probability(compiled_->rule_count, class_index);
    checkpoints.assign(compiled_->rule_count / checkpoint_interval + 2, expected);
    for (std::size_t r = compiled_->rule_count; r-- > 0;) {
      expected += match_rates_[r] * (get_probability(r, class_index) - expected);
      checkpoints[r / checkpoint_interval] = expected;
    }
    return checkpoints;
  }

  void add_list_rules(const bucket* buckets, const prediction& result) {
    const std::size_t first_match = result.fired.empty() ? compiled_->rule_count : result.fired[0];
    const std::size_t checkpoint = first_match / checkpoint_interval + 1;
    double expected_later = get_checkpoints(result.class_index)[checkpoint];
    for (std::size_t r = std::min(checkpoint * checkpoint_interval, compiled_->rule_count);
         r-- > 0;) {
      const double lift = get_probability(r, result.class_index) - expected_later;
      if (r <= first_match) add_set_rule(r, lift, buckets);
      expected_later += match_rates_[r] * lift;
    }
  }

  const rule_model* model_;
  const compiled_model* compiled_;
  std::vector<double> match_rates_;
  std::vector<std::vector<std::size_t>> rules_by_class_;
  std::vector<double> contributions_;   ///< By compiled column.
  std::vector<double> is_responsible_;  ///< By test of a rule: 1 once for each such column, or 0.
  /// By class, the result of `get_checkpoints`; empty until it is needed.
  std::vector<std::vector<double>> checkpoints_;
  std::vector<column_contribution> reasons_;
};

}  // namespace conceptlearn::detail
