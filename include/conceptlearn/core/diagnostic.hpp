// What errors and notices have in common: a code for programs, and a location in the input.
//
// A message names an option in backticks, as C++ spells it: `max_rules` or `header = false`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace conceptlearn {

enum class diagnostic_code : std::uint8_t {
  // Options and arguments.
  invalid_option,      ///< A value is out of range.
  unsupported_option,  ///< The chosen algorithm cannot honour it.
  invalid_argument,
  unknown_column,
  unknown_value,  ///< A category or a class.

  // Limits.
  limit_exceeded,
  budget_exhausted,
  stopped,  ///< By a progress callback.

  // Files.
  read_failed,
  write_failed,
  invalid_encoding,
  unsupported_format,
  ambiguous_format,
  syntax_error,

  // Tables.
  empty_table,
  duplicate_column,
  size_mismatch,
  type_mismatch,
  invalid_target,
  invalid_weight,
  unnamed_enum,

  // Table files.
  unclosed_quote,
  ragged_row,
  invalid_header,
  non_data_row,  ///< A repeated header, units or totals.
  skipped_rows,
  ambiguous_number,  ///< Its value depends on the decimal separator.
  ambiguous_date,    ///< Its value depends on the order of day and month.
  removed_unit,
  mixed_units,
  near_equal_values,
  possible_id,
  excluded_column,
  all_missing_column,

  // Hypotheses and lattices.
  inconsistent_examples,

  // Models.
  invalid_model,
  empty_model,
  unreachable_rule,
  unseen_value,  ///< A category that is not in the training data.

  // Evaluation.
  copied_rows,
};

struct input_location {
  std::size_t line = 0;  ///< A file's physical line, from 1; 0 if there is none.
  std::string column{};  ///< A table column's name; empty if there is none.

  friend bool operator==(const input_location&, const input_location&) = default;
};

}  // namespace conceptlearn
