// Delimited text whose lines may have any number of fields.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/io/table/parse/csv_sample.hpp>

namespace conceptlearn::detail {

using record_fields = std::span<const std::string_view>;

/// The number of buffered records that the separator splits.
[[gnu::cold]] inline std::size_t count_split_records(text_source& source, char separator) {
  const csv_sample sample(source, separator);  // A real error recurs in reading.
  std::size_t count = 0;
  for (const sample_row& row : sample.rows) count += row.fields.size() > 1 ? 1U : 0U;
  return count;
}

/// A table's separator is found by its rows' equal widths, which baskets lack.
[[gnu::cold]] inline char find_basket_separator(text_source& source, std::optional<char> given) {
  if (const auto separator = resolve_separator(source, given)) return *separator;
  while (!source.is_last() && source.text().find_first_of("\r\n") == std::string_view::npos)
    source.grow();
  char best = ' ';
  std::size_t best_count = 0;
  for (const char separator : {'\t', ';', ',', '|'})
    if (const std::size_t count = count_split_records(source, separator); count > best_count) {
      best = separator;
      best_count = count;
    }
  return best;
}

/// Calls `visit(fields, line)` for each record that has a field which is not empty.
inline void for_each_record(text_source& source, char separator,
                            function_ref<void(record_fields, std::size_t)> visit) {
  for (csv_tokenizer tokenizer(source, separator); tokenizer.read_next_block(1);)
    for (const csv_tokenizer::record& record : tokenizer.records())
      if (measure_used_width(tokenizer.fields(record)) > 0)
        visit(tokenizer.fields(record), record.line);
}

}  // namespace conceptlearn::detail
