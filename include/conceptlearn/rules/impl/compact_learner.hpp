#pragma once

#include <cstddef>
#include <utility>

#include <conceptlearn/rules/compact/form_selection.hpp>
#include <conceptlearn/rules/compact_learner.hpp>
#include <conceptlearn/rules/finish_model.hpp>

namespace conceptlearn {
namespace detail {

/// The rows that a classifier gets wrong, if they are few enough to learn from all of them.
inline bitset find_required_rows(const rule_model& model, const dataset& data,
                                 std::size_t max_count) {
  const std::vector<code> predicted = model.predict(data).classes;
  const std::span<const code> labels = data.labels();
  bitset rows(data.size());
  for (std::size_t row = 0; row < data.size(); ++row)
    if (predicted[row] != labels[row]) rows.insert(row);
  return rows.count() <= max_count ? rows : bitset();
}

CONCEPTLEARN_INLINE rule_model learn_compact_model(const dataset& data,
                                                   const learn_options& options,
                                                   const compact_parameters& parameters) {
  validate_request(data, options, learner::compact);
  model_parts parts = learn_compact_parts(data, options, parameters, nullptr);

  // A sample may have too few rows of a rare exception for it to be found.
  const std::size_t max_rows = get_max_training_rows(data, parameters);
  if (data.size() > max_rows && !data.is_regression() && parts.completion == completion::complete) {
    const bitset required_rows =
        find_required_rows(rule_model(parts), data, get_max_required_rows(data, parameters));
    if (!required_rows.none()) {
      model_parts second = learn_compact_parts(data, options, parameters, &required_rows);
      if (second.completion == completion::complete)
        parts = std::move(second);
      else
        parts.completion = completion::stopped;
    }
  }
  return finish_model(std::move(parts), data, options);
}

}  // namespace detail

CONCEPTLEARN_INLINE rule_model compact_rules(const dataset& data, const learn_options& options) {
  return detail::learn_compact_model(data, options, {});
}

}  // namespace conceptlearn
