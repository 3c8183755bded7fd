// A table's column types and counts, to check that it was read correctly.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn {

struct value_count {
  std::string value{};
  std::size_t row_count = 0;
};

struct column_summary {
  std::string name{};
  attribute_kind kind = attribute_kind::nominal;
  std::size_t distinct_count = 0;
  std::size_t missing_count = 0;
  double min = 0;                           ///< Of a numeric column that has values.
  double max = 0;                           ///< Of a numeric column that has values.
  std::vector<value_count> value_counts{};  ///< Of a nominal column: the most frequent first.
  temporal_kind temporal = temporal_kind::none;
  std::string unit{};
};

struct table_summary {
  std::size_t row_count = 0;
  std::vector<column_summary> columns{};
  std::optional<column_summary> target{};
  std::vector<notice> notices{};
};

column_summary summarize(const series& column);
table_summary summarize(const dataset& data);

std::string to_string(const table_summary& table);

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::table_summary> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/table_summary.hpp>
#endif
