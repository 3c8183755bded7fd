// Turns a learned set or list into a model, with points and values rounded for reading.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/initial_model.hpp>
#include <conceptlearn/rules/compact/list/decision_list.hpp>
#include <conceptlearn/rules/compact/search/threshold_refinement.hpp>

namespace conceptlearn::detail {

inline std::int32_t to_points(double nats) {
  return static_cast<std::int32_t>(std::lround(nats / nats_per_point));
}

/// Whether the set is the initial model, apart from its base.
inline bool is_initial_set(const search_space& space, const weighted_set& set) {
  const std::optional<rule_model>& initial = space.options().init_model;
  return initial && initial->form() == form::set && initial->rules().size() == set.rules().size() &&
         initial->schema().target() == space.table().data().schema().target() &&
         std::all_of(set.rules().begin(), set.rules().end(),
                     [](const weighted_rule& rule) { return rule.is_frozen; });
}

/// Each class's rules together, the strongest first.
[[gnu::cold]] inline model_parts build_classifier(const search_space& space,
                                                  const weighted_set& set) {
  const binned_table& table = space.table();
  model_parts parts{.schema = table.data().schema(), .form = form::set};
  const double min_base = *std::min_element(set.base().begin(), set.base().end());
  for (const double base : set.base()) parts.base.push_back(to_points(base - min_base));
  for (const weighted_rule& source : set.rules()) {
    rule& added = parts.rules.emplace_back(make_model_rule(table, source));
    added.label = parts.schema.classes()[source.label];
    if (!source.is_frozen)
      added.points =
          source.is_fixed() ? to_points(source.weight) : std::max(1, to_points(source.weight));
  }
  detail::stable_sort(parts.rules, [](const rule& a, const rule& b) {
    return a.label != b.label ? a.label < b.label : a.points > b.points;
  });

  if (!is_initial_set(space, set)) return parts;
  // A change of the base that is within its error would only flip the decisions at the cut-off.
  const std::vector<std::int32_t>& initial_base = space.options().init_model->parts().base;
  for (std::size_t k = 1; k < parts.base.size(); ++k) {
    const double standard_error =
        std::sqrt(1 / table.rows().class_weights[k] + 1 / table.rows().class_weights[0]);
    const std::int32_t change = parts.base[k] - parts.base[0] - (initial_base[k] - initial_base[0]);
    if (std::abs(change) > 1 + 2 * standard_error / nats_per_point) return parts;
  }
  parts.base = initial_base;
  return parts;
}

/// Clipped targets are no outliers if a rule singles them out. Returns what to add to each rule.
[[gnu::cold]] inline std::vector<double> restore_clipped_targets(
    const binned_table& table, std::span<const weighted_rule> rules) {
  const training_rows& rows = table.rows();
  std::vector<double> clipped_amounts(rows.size());
  bitset clipped_rows(rows.size());
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double target = table.data().targets()[rows.source_rows[row]];
    clipped_amounts[row] = target - std::clamp(target, rows.min_target, rows.max_target);
    if (clipped_amounts[row] != 0) clipped_rows.insert(row);
  }
  std::vector<double> additions(rules.size());
  for (std::size_t r = 0; r < rules.size(); ++r) {
    if (rules[r].is_frozen || 2 * (rules[r].cover & clipped_rows).count() <= rules[r].cover.count())
      continue;
    double weight = 0;
    for (const std::size_t row : rules[r].cover) {
      additions[r] += rows.weights[row] * clipped_amounts[row];
      weight += rows.weights[row];
    }
    additions[r] /= weight;
    for (const std::size_t row : rules[r].cover) clipped_amounts[row] -= additions[r];
  }
  return additions;
}

/// The rules that raise the prediction first, the largest first.
[[gnu::cold]] inline model_parts build_regressor(const search_space& space, weighted_set& set) {
  constexpr double steps_per_deviation = 30;  // Rounding to these adds little to the residuals.
  constexpr double min_relative_step = 1e-3;
  const training_rows& rows = space.table().rows();
  const double deviation =
      std::sqrt(set.get_scores().estimate_state(space.parameters()).dispersion);
  const double max_step =
      rows.target_scale * std::max(deviation / steps_per_deviation, min_relative_step);
  const int exponent = static_cast<int>(std::floor(std::log10(max_step)));
  const auto round_value = [&](double value) {
    return make_decimal(std::round(value / make_decimal(1, exponent)), exponent) + 0.0;
  };

  model_parts parts{.schema = space.table().data().schema(), .form = form::set};
  parts.base_value = rows.target_mean +
                     (set.base()[increase_label] - set.base()[decrease_label]) * rows.target_scale;
  if (rows.min_target < rows.max_target) parts.base_value = round_value(parts.base_value);
  const std::vector<double> additions = restore_clipped_targets(space.table(), set.rules());
  for (std::size_t r = 0; r < set.rules().size(); ++r) {
    const weighted_rule& source = set.rules()[r];
    rule added = make_model_rule(space.table(), source);
    if (!source.is_frozen)
      added.value = round_value(source.weight * rows.target_scale * space.get_sign(source.label) +
                                additions[r]);
    if (added.value != 0 || source.is_fixed()) parts.rules.push_back(std::move(added));
  }
  detail::stable_sort(parts.rules, std::greater{}, &rule::value);
  return parts;
}

[[gnu::cold]] inline model_parts build_list(const binned_table& table, const decision_list& list) {
  model_parts parts{.schema = table.data().schema(), .form = form::list};
  const auto set_outcome = [&](rule& added, const list_leaf& leaf) {
    if (added.fixed == fixed_parts::conditions_and_points) return;
    added.label = parts.schema.classes()[leaf.label];
    added.other_probabilities.clear();
    added.probability = compute_list_probability(
        leaf.correct_weight, leaf.weight - leaf.correct_weight, table.rows().class_count());
  };
  bitset reaching_rows = table.all_rows();
  for (std::size_t r = 0; r < list.rules().size(); ++r) {
    candidate_rule source = list.rules()[r];
    source.cover &= reaching_rows;
    set_outcome(parts.rules.emplace_back(make_model_rule(table, source)), list.leaves()[r]);
    reaching_rows -= source.cover;
  }
  set_outcome(parts.otherwise, list.leaves().back());
  return parts;
}

}  // namespace conceptlearn::detail
