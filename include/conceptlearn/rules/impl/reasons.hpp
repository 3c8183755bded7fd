#pragma once

#include <cstddef>
#include <vector>

#include <conceptlearn/rules/inference/reason_finder.hpp>
#include <conceptlearn/rules/inference/row_predictions.hpp>
#include <conceptlearn/rules/reasons.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::vector<reason> find_reasons(const rule_model& model, const instance& row,
                                                     std::size_t max_count) {
  const detail::compiled_model& compiled = detail::get_compiled_model(model);
  prediction result;
  const auto buckets = detail::find_row_buckets(compiled, model.schema(), row, result.unseen);
  detail::fill_prediction(compiled, model.classes(), buckets.data(), result);
  detail::reason_finder finder(model);
  std::vector<reason> reasons;
  for (const auto& [name, contribution] : finder.find_reasons(buckets.data(), result, max_count))
    reasons.push_back({*name, contribution});
  return reasons;
}

}  // namespace conceptlearn
