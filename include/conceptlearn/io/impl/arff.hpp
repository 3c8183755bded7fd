#pragma once

#include <conceptlearn/io/arff.hpp>
#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/table/build_dataset.hpp>
#include <conceptlearn/io/table/parse/arff_rows.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE dataset read_arff(std::istream& in, const table_options& options) {
  detail::text_source source(in, options.skip_rows);
  detail::arff_rows rows(source, options);
  return detail::build_dataset(rows, options);
}

CONCEPTLEARN_INLINE dataset read_arff(const std::filesystem::path& path,
                                      const table_options& options) {
  return detail::read_file(path, [&](std::istream& in) { return read_arff(in, options); });
}

CONCEPTLEARN_INLINE dataset parse_arff(std::string_view text, const table_options& options) {
  detail::text_stream in(text);
  return read_arff(in, options);
}

}  // namespace conceptlearn
