#pragma once

#include <vector>

#include <conceptlearn/core/instruction_set.hpp>
#include <conceptlearn/core/simd/dispatch.hpp>
#include <conceptlearn/hypothesis/dataset_find_s.hpp>
#include <conceptlearn/hypothesis/scan/find_s_scan.hpp>

namespace conceptlearn {
namespace detail {

inline condition find_column_condition(find_s_scan& scan, const series& column) {
  const instruction_set set = best_instruction_set();
  if (column.attribute().is_numeric()) {
    const auto range =
        dispatch(set, [&](auto /*tag*/) { return scan.scan_column(column.numbers()); });
    return {column.name(),
            range ? number_range::between(range->low, range->high) : number_range::any(),
            column.attribute().temporal()};
  }
  const code_vector& codes = column.stored_codes();
  const bool has_one_value = dispatch(set, [&](auto /*tag*/) {
    return codes.bytes().empty() ? scan.scan_column(codes.words()).has_value()
                                 : scan.scan_column(codes.bytes()).has_value();
  });
  return {column.name(), has_one_value ? exact<cell>::only(column[scan.get_first_positive()])
                                       : exact<cell>::any()};
}

}  // namespace detail

CONCEPTLEARN_INLINE find_s_result<dynamic_hypothesis, row_set> find_s(const dataset& data,
                                                                      std::string_view positive) {
  const code positive_code = detail::find_example_class(data, positive, "Find-S");
  auto scan = detail::dispatch(best_instruction_set(), [&](auto /*tag*/) {
    return detail::find_s_scan(data.labels(), positive_code);
  });
  if (!scan.has_positives()) return {dynamic_hypothesis::most_specific(data.schema())};

  std::vector<condition> conditions;
  for (const series& column : data.columns())
    conditions.push_back(detail::find_column_condition(scan, column));
  return {dynamic_hypothesis(std::move(conditions)), row_set(scan.covered())};
}

}  // namespace conceptlearn
