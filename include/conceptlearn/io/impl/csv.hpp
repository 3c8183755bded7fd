#pragma once

#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/table/build_dataset.hpp>
#include <conceptlearn/io/table/parse/csv_rows.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE dataset read_csv(std::istream& in, const table_options& options) {
  detail::text_source source(in, options.skip_rows);
  detail::csv_rows rows(source, options);
  return detail::build_dataset(rows, options);
}

CONCEPTLEARN_INLINE dataset read_csv(const std::filesystem::path& path,
                                     const table_options& options) {
  return detail::read_file(path, [&](std::istream& in) { return read_csv(in, options); });
}

CONCEPTLEARN_INLINE dataset parse_csv(std::string_view text, const table_options& options) {
  detail::text_stream in(text);
  return read_csv(in, options);
}

}  // namespace conceptlearn
