// Contingency tables in which the totals of every selector are the difference of two slots.
//
// An axis has a slot for missing cells, one for each code, one for all the codes, and one that
// stays zero. The slots of a numeric column are cumulative.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <conceptlearn/mining/discovery/search_target.hpp>
#include <conceptlearn/mining/discovery/selector_space.hpp>

namespace conceptlearn::detail {

/// `missing_code` wraps around to slot 0.
constexpr std::uint32_t to_slot(code value) { return value + 1; }

inline std::size_t count_slots(const selector_column& column) { return column.code_count() + 3; }

struct slot_difference {
  std::uint32_t added;
  std::uint32_t subtracted;

  slot_difference(const selector& test, const selector_column& column) {
    const auto all_codes = static_cast<std::uint32_t>(column.code_count() + 1);
    const bool is_complement = test.op == relation::unequal || test.op == relation::above;
    const std::uint32_t slot = test.op == relation::is_missing ? 0 : to_slot(test.value);
    added = is_complement ? all_codes : slot;
    subtracted = is_complement ? slot : all_codes + 1;
  }

  [[nodiscard]] row_totals get_totals(const row_totals* axis) const {
    return axis[added] - axis[subtracted];
  }

  /// Restricts `table`, whose first axis is the selector's column, to the selector's rows.
  void slice_table(const row_totals* table, std::span<row_totals> slice) const {
    const row_totals* const minuend = table + added * slice.size();
    const row_totals* const subtrahend = table + subtracted * slice.size();
    for (std::size_t i = 0; i < slice.size(); ++i) slice[i] = minuend[i] - subtrahend[i];
  }
};

/// Completes the axis of `column`, whose consecutive slots are `stride` apart, once `table` has the
/// totals of each code.
inline void accumulate_axis(std::span<row_totals> table, const selector_column& column,
                            std::size_t stride) {
  const std::size_t code_count = column.code_count();
  const bool is_cumulative = column.is_ordered();
  for (std::size_t start = 0; start < table.size(); start += (code_count + 3) * stride) {
    row_totals* const axis = table.data() + start;
    for (std::size_t slot = 1; slot <= code_count; ++slot) {
      const row_totals* const source = axis + slot * stride;
      row_totals* const target = axis + ((is_cumulative ? slot : code_count) + 1) * stride;
      for (std::size_t i = 0; i < stride; ++i) target[i] += source[i];
    }
  }
}

}  // namespace conceptlearn::detail
