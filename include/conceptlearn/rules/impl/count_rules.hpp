#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/inference/batch_engine.hpp>

namespace conceptlearn {
namespace detail {

inline std::size_t round_count(double count) {
  constexpr double max_count = 1e19;  // Below 2^64.
  return static_cast<std::size_t>(std::round(count < max_count ? count : max_count));
}

/// `count_rules` for a regression or for rows with counts. `class_map` is empty in a regression.
inline std::vector<rule_counts> sum_rule_counts(const rule_model& model, const dataset& data,
                                                std::span<const code> class_map) {
  const compiled_model& compiled = get_compiled_model(model);
  block_reader reader(compiled, model.schema(), data, best_instruction_set());
  std::vector<double> covers(compiled.outcomes.size());
  std::vector<double> correct(covers.size());
  for (std::size_t first_row = 0; first_row < data.size(); first_row += block_rows) {
    reader.select_block(first_row);
    const row_block<bucket>* const columns = reader.load_columns(compiled.columns.size());
    row_block<double> counts{};
    row_block<code> labels{};
    for (std::size_t i = 0; i < reader.block_size(); ++i) {
      counts[i] = data.counts().empty() ? 1 : data.counts()[first_row + i];
      labels[i] = class_map.empty() ? missing_code : class_map[data.labels()[first_row + i]];
    }
    row_block<double> unmatched_counts = counts;
    for (std::size_t r = 0; r < covers.size(); ++r) {
      const row_mask matches = match_rule(compiled.get_tests(r), columns);
      const bool is_exclusive = compiled.is_list || r == compiled.rule_count;
      const row_block<double>& available = is_exclusive ? unmatched_counts : counts;
      const code label = compiled.outcomes[r].class_index;
      double block_covers = 0;
      double block_correct = 0;
      for (std::size_t i = 0; i < block_rows; ++i) {
        const double count = available[i] * (matches[i] & 1);
        block_covers += count;
        block_correct += count * static_cast<int>(labels[i] == label);
        unmatched_counts[i] *= 1 + matches[i];
      }
      covers[r] += block_covers;
      correct[r] += block_correct;
    }
  }
  std::vector<rule_counts> result(covers.size());
  for (std::size_t r = 0; r < result.size(); ++r)
    result[r] = {round_count(covers[r]), round_count(correct[r])};
  return result;
}

}  // namespace detail

CONCEPTLEARN_INLINE std::vector<rule_counts> count_rules(const rule_model& model,
                                                         const dataset& data) {
  if (model.is_regression()) return detail::sum_rule_counts(model, data, {});
  if (data.is_regression())
    throw input_error(diagnostic_code::invalid_target,
                      "the model predicts a class, but the target '{}' is a number",
                      data.schema().target().name());
  const std::vector<code> class_map = detail::map_classes(data.schema(), model.schema().target());
  if (!data.counts().empty()) return detail::sum_rule_counts(model, data, class_map);
  return detail::batch_engine(detail::get_compiled_model(model), model.schema(), data)
      .score_labelled_rows(data.labels(), class_map);
}

CONCEPTLEARN_INLINE rule_model recount(rule_model model, const dataset& data) {
  const std::vector<rule_counts> counts = count_rules(model, data);
  const std::vector<code> class_map =
      model.is_regression() ? std::vector<code>()
                            : detail::map_classes(data.schema(), model.schema().target());
  const auto labels = class_map.empty() ? std::span<const code>() : data.labels();
  double row_count = 0;
  std::vector<double> class_sums(model.classes().size());
  for (std::size_t row = 0; row < data.size(); ++row) {
    const double count = data.counts().empty() ? 1 : data.counts()[row];
    row_count += count;
    if (!labels.empty() && class_map[labels[row]] != missing_code)
      class_sums[class_map[labels[row]]] += count;
  }
  std::vector<std::size_t> class_counts(class_sums.size());
  for (std::size_t k = 0; k < class_counts.size(); ++k)
    class_counts[k] = detail::round_count(class_sums[k]);
  model.set_counts(counts, detail::round_count(row_count), std::move(class_counts));
  return model;
}

}  // namespace conceptlearn
