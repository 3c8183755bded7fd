// A model's predictions for a table of any length, as CSV, in constant memory.
#pragma once

#include <concepts>
#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/io/table.hpp>
#include <conceptlearn/rules/rule_model.hpp>
#include <conceptlearn/rules/rule_text.hpp>

namespace conceptlearn {

/// The target and the columns that the rules test: a value for `table_options::like`.
schema scoring_schema(const rule_model& model);

/// The columns that follow `prediction`, in this order.
struct scoring_options {
  /// `probability_<class>` for each class.
  bool probabilities = false;
  /// `explanation`: what decided the answer, as `explain` gives it.
  bool explain = false;
  /// Input columns to copy, such as a key.
  std::vector<std::string> carry{};
  table_options table{};
  /// `reason_1` to `reason_N`, before the carried columns: the names that `find_reasons` gives,
  /// then empty cells.
  std::size_t reasons = 0;
};

namespace detail {
std::vector<notice> write_predictions(const rule_model& model, std::istream& input,
                                      const scoring_options& options,
                                      function_ref<void(std::string_view)> write);
}  // namespace detail

/// Passes the CSV to `write` in chunks: a header, then a row for each row of `input`. Returns the
/// reader's notices, and one for each column that is empty or has values unseen in training.
std::vector<notice> score_table(const rule_model& model, std::istream& input,
                                const scoring_options& options,
                                std::invocable<std::string_view> auto write) {
  return detail::write_predictions(model, input, options,
                                   [&](std::string_view chunk) { write(chunk); });
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/score_table.hpp>
#endif
