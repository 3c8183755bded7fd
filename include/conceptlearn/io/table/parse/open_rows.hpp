// Detects whether a table is CSV or ARFF.
#pragma once

#include <memory>

#include <conceptlearn/io/table/parse/arff_rows.hpp>
#include <conceptlearn/io/table/parse/csv_rows.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline std::unique_ptr<row_source> open_rows(text_source& source,
                                                           const table_options& options) {
  if (has_arff_header(source.text())) return std::make_unique<arff_rows>(source, options);
  return std::make_unique<csv_rows>(source, options);
}

}  // namespace conceptlearn::detail
