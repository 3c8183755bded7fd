#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/rules/inference/batch_engine.hpp>
#include <conceptlearn/rules/inference/model_compiler.hpp>
#include <conceptlearn/rules/inference/row_predictions.hpp>
#include <conceptlearn/rules/rule_model.hpp>
#include <conceptlearn/rules/validation/model_validation.hpp>

namespace conceptlearn {
namespace detail {

inline bitset find_used_attributes(const rule_model& model) {
  bitset used(model.schema().size());
  for (const bucketed_column& column : get_compiled_model(model).columns)
    used.insert(column.attribute_index);
  return used;
}

CONCEPTLEARN_INLINE const value_matcher& make_value_matcher(const rule_model& model,
                                                            std::string_view column) {
  const std::size_t attribute_index = model.schema().index_of(column);
  for (const bucketed_column& tested : get_compiled_model(model).columns)
    if (tested.attribute_index == attribute_index) return tested.known_values;
  throw input_error(diagnostic_code::unknown_column, {.column = std::string(column)},
                    "no rule tests '{}'", column);
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE rule_model::rule_model(model_parts parts)
    : parts_(std::move(parts)) {
  detail::normalize_model(parts_);
  compiled_ = std::make_shared<const detail::compiled_model>(detail::compile_model(parts_));

  // Models are shared, and the values of an unused column may be personal data.
  const bitset used = detail::find_used_attributes(*this);
  std::vector<attribute> columns;
  for (const attribute& column : schema().attributes()) {
    const bool keeps_values = column.is_numeric() || used.contains(columns.size());
    columns.push_back(keeps_values ? column : attribute::nominal(column.name()));
  }
  parts_.schema = conceptlearn::schema(std::move(columns), schema().target());

  bitset never_missing(schema().size());
  for (const detail::bucketed_column& column : compiled_->columns)
    if (column.is_never_missing) never_missing.insert(column.attribute_index);
  parts_.never_missing.clear();
  for (const std::size_t index : never_missing)
    parts_.never_missing.push_back(schema()[index].name());
}

CONCEPTLEARN_INLINE const decision_rule& rule_model::decision() const {
  return compiled_->decision;
}

CONCEPTLEARN_INLINE const value_scale& rule_model::scale() const { return compiled_->scale; }

CONCEPTLEARN_INLINE std::vector<double> rule_model::rule_probabilities(
    std::size_t rule_index) const {
  if (rule_index >= compiled_->probabilities.size())
    throw input_error(diagnostic_code::invalid_argument,
                      "rule_index must be that of a list's rule or default, got {}", rule_index);
  std::vector<double> probabilities(classes().size());
  detail::compute_list_probabilities(*compiled_, rule_index, probabilities.data());
  return probabilities;
}

CONCEPTLEARN_INLINE std::size_t rule_model::condition_count() const {
  std::size_t count = 0;
  for (const rule& current : rules()) count += count_conditions(current.body);
  return count;
}

CONCEPTLEARN_INLINE std::vector<attribute> rule_model::used_attributes() const {
  std::vector<attribute> attributes;
  for (const std::size_t index : detail::find_used_attributes(*this))
    attributes.push_back(schema()[index]);
  return attributes;
}

CONCEPTLEARN_INLINE prediction rule_model::predict(const instance& row) const {
  prediction result;
  const auto buckets = detail::find_row_buckets(*compiled_, schema(), row, result.unseen);
  detail::fill_prediction(*compiled_, classes(), buckets.data(), result);
  detail::fill_probabilities(*compiled_, result);
  return result;
}

CONCEPTLEARN_INLINE predictions rule_model::predict_all(const dataset& data,
                                                        instruction_set max_instructions) const {
  detail::batch_engine engine(*compiled_, schema(), data, max_instructions);
  predictions results{schema().target()};
  if (is_regression()) {
    results.values = engine.predict_values();
  } else {
    results.classes = engine.predict_classes();
  }
  results.unseen = engine.reader().summarize_unseen();
  return results;
}

CONCEPTLEARN_INLINE std::vector<unseen_values> rule_model::predict_probabilities(
    const dataset& data, std::span<double> output) const {
  if (is_regression())
    throw input_error(diagnostic_code::invalid_target, "a regression has no probabilities");
  if (output.size() != data.size() * classes().size())
    throw input_error(diagnostic_code::size_mismatch,
                      "output size {} does not match {} rows times {} classes", output.size(),
                      data.size(), classes().size());
  detail::batch_engine engine(*compiled_, schema(), data);
  engine.predict_probabilities(output.data());
  return engine.reader().summarize_unseen();
}

CONCEPTLEARN_INLINE std::vector<unseen_values> rule_model::visit_predictions(
    const dataset& data, detail::function_ref<void(std::size_t, const prediction&)> visit) const {
  return detail::visit_row_predictions(*compiled_, schema(), data, detail::prediction_fields::all,
                                       [&](std::size_t row, const detail::bucket* /*buckets*/,
                                           const prediction& result) { visit(row, result); });
}

CONCEPTLEARN_INLINE void rule_model::set_counts(std::span<const rule_counts> counts,
                                                std::size_t row_count,
                                                std::vector<std::size_t> class_counts) {
  if (counts.size() != rules().size() + 1)
    throw input_error(diagnostic_code::size_mismatch,
                      "counts size {} does not match {} rules and the default", counts.size(),
                      rules().size());
  detail::validate_class_vector(class_counts.size(), "class_counts", parts_);
  parts_.row_count = row_count;
  parts_.class_counts = std::move(class_counts);
  for (std::size_t r = 0; r < rules().size(); ++r) parts_.rules[r].counts = counts[r];
  if (form() == conceptlearn::form::list) parts_.otherwise.counts = counts.back();
}

CONCEPTLEARN_INLINE bool rule_model::operator==(const rule_model& other) const {
  if (parts_.provenance == other.parts_.provenance) return parts_ == other.parts_;
  model_parts aligned = parts_;
  aligned.provenance = other.parts_.provenance;
  return aligned == other.parts_;
}

}  // namespace conceptlearn
