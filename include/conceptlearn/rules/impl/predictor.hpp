#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/rules/predictor.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline member_binding bind_member(const bucketed_column& column,
                                                const attribute& trained,
                                                std::span<const std::string> member_names) {
  std::size_t index = 0;
  while (index < member_names.size() && !is_same_name(member_names[index], trained.name())) ++index;
  if (index == member_names.size())
    throw input_error(diagnostic_code::unknown_column, {.column = trained.name()},
                      "the rules test '{}', which is not among the columns{}", trained.name(),
                      format_name_suggestion(trained.name(), member_names));

  member_binding binding{index, trained.is_numeric(), &column, &trained};
  binding.cache = std::make_shared<member_binding::bucket_cache>();
  return binding;
}

[[gnu::cold]] CONCEPTLEARN_INLINE void bound_model::throw_wrong_task() const {
  throw input_error(
      diagnostic_code::invalid_target, "the model predicts {}",
      classes.empty() ? "a number, not a class; call value(row)" : "a class, not a number");
}

[[gnu::cold]] CONCEPTLEARN_INLINE void bound_model::throw_wrong_size(std::size_t size) const {
  throw input_error(diagnostic_code::size_mismatch,
                    "output size {} does not match the class count {}", size, classes.size());
}

[[gnu::cold]] CONCEPTLEARN_INLINE bound_model
bind_model(rule_model model, std::span<const std::string> member_names) {
  // The table has an entry for each subset of the rules, and at this size still fits the L1 cache.
  constexpr std::size_t max_tabulated_rules = 12;
  constexpr std::size_t max_tabulated_probabilities = std::size_t{1} << 14U;

  bound_model bound{std::make_shared<const rule_model>(std::move(model))};
  const compiled_model& compiled = get_compiled_model(*bound.model);
  bound.compiled = &compiled;
  bound.classes = bound.model->classes();
  bound.is_list = compiled.is_list;
  bound.first_rules = compiled.all_rules.size() == 0 ? 0 : compiled.all_rules.words().front();
  for (const bucketed_column& column : compiled.columns)
    bound.bindings.push_back(
        bind_member(column, bound.model->schema()[column.attribute_index], member_names));
  if (compiled.rule_count > max_tabulated_rules || compiled.class_count == 0) return bound;

  const word mask_count = word{1} << compiled.rule_count;
  const word default_bit = bound.first_rules & mask_count;
  std::vector<std::int32_t> totals(compiled.class_count);
  std::vector<double>& probabilities = bound.probabilities_by_matches;
  if (mask_count * totals.size() <= max_tabulated_probabilities)
    probabilities.resize(mask_count * totals.size());
  for (word matches = 0; matches < mask_count; ++matches)
    bound.class_by_matches.push_back(decide_class(
        compiled, [&](std::size_t /*word_index*/) { return matches | default_bit; }, totals.data(),
        probabilities.empty() ? nullptr : &probabilities[matches * totals.size()]));
  bound.tabulated_rules = mask_count - 1;
  return bound;
}

}  // namespace conceptlearn::detail
