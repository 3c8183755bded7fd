#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/finish_model.hpp>
#include <conceptlearn/rules/rulearner.hpp>
#include <conceptlearn/rules/rulearner/noise_selection.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::vector<condition> rulearner_features(const dataset& data) {
  detail::require_classes(data.schema(), "the Rulearner");
  return detail::make_rulearner_features(data);
}

CONCEPTLEARN_INLINE double choose_noise(const dataset& data, const learn_options& options) {
  detail::validate_rulearner_request(data, options);
  if (const std::optional<double> noise = detail::select_noise(data, options)) return *noise;
  throw limit_error(diagnostic_code::stopped, "stopped while choosing the noise");
}

CONCEPTLEARN_INLINE rule_model rulearner(const dataset& data, const learn_options& options) {
  detail::validate_rulearner_request(data, options);
  learn_options resolved = options;
  if (options.noise == auto_noise) {
    const std::optional<double> noise = detail::select_noise(data, options);
    resolved.noise = noise.value_or(0);
    // A stopped run still gives a model: one with no rules.
    if (!noise) resolved.run.on_progress = [](const progress& /*state*/) { return flow::stop; };
  }
  model_parts parts = detail::prepared_table(data).learn(resolved, detail::search_effort::full);
  resolved.learner = learner::rulearner;
  resolved.noise = options.noise;
  return detail::finish_model(std::move(parts), data, resolved);
}

}  // namespace conceptlearn
