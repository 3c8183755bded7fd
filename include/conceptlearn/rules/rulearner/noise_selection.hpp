// Chooses the Rulearner's noise by stratified cross-validation on the training rows.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/rules/rulearner/prepared_table.hpp>

namespace conceptlearn::detail {

/// By class, and then by a hash of the cells: a shuffle that ignores the row and column order.
[[gnu::cold]] inline std::vector<keyed_index> shuffle_within_classes(const dataset& data) {
  std::vector<keyed_index> order(data.size());
  for (const std::size_t index : data.schema().by_name()) {
    const series& column = data.column(index);
    for (std::size_t row = 0; row < column.stored_codes().size(); ++row)
      order[row].key = combine_hash(order[row].key, column.stored_codes()[row]);
    for (std::size_t row = 0; row < column.numbers().size(); ++row) {
      const double number = column.numbers()[row];
      const std::uint64_t bits = std::isnan(number) ? 0 : to_sort_key(number);
      order[row].key = combine_hash(combine_hash(order[row].key, bits >> 32U), bits);
    }
  }
  for (std::uint32_t row = 0; row < order.size(); ++row) order[row].index = row;
  sort_by_key(order);
  for (keyed_index& item : order) item.key = data.labels()[item.index];
  sort_by_key(order);
  return order;
}

/// The candidate with the most correct predictions; on a tie the largest, which gives the fewest
/// rules. Nothing if `options.run.on_progress` stops the run.
[[gnu::cold]] inline std::optional<double> select_noise(const dataset& data,
                                                        learn_options options) {
  constexpr std::array candidates{0.0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3};
  constexpr std::size_t fold_count = 5;
  // This many validation rows measure an accuracy to within a point; further folds are skipped.
  constexpr std::size_t max_validated_count = 2500;
  if (data.size() < fold_count) return 0;

  const std::vector<keyed_index> order = shuffle_within_classes(data);
  std::array<std::size_t, candidates.size()> correct_counts{};
  for (std::size_t fold = 0, validated_count = 0;
       fold < fold_count && validated_count < max_validated_count; ++fold) {
    std::vector<std::size_t> training_rows;
    std::vector<std::size_t> validation_rows;
    for (std::size_t i = 0; i < order.size(); ++i)
      (i % fold_count == fold ? validation_rows : training_rows).push_back(order[i].index);
    const dataset training = data.select(training_rows);
    const dataset validation = data.select(validation_rows);
    const prepared_table table(training);
    for (std::size_t k = 0; k < candidates.size(); ++k) {
      options.noise = candidates[k];
      model_parts parts = table.learn(options, search_effort::reduced);
      if (parts.completion == completion::stopped) return std::nullopt;
      const predictions predicted = rule_model(std::move(parts)).predict(validation);
      for (std::size_t row = 0; row < validation.size(); ++row)
        if (predicted.classes[row] == validation.labels()[row]) ++correct_counts[k];
    }
    validated_count += validation.size();
  }
  std::size_t best = 0;
  for (std::size_t k = 0; k < candidates.size(); ++k)
    if (correct_counts[k] >= correct_counts[best]) best = k;
  return candidates[best];
}

}  // namespace conceptlearn::detail
