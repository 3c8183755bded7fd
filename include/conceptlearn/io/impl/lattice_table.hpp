#pragma once

#include <utility>

#include <conceptlearn/io/lattice_table.hpp>
#include <conceptlearn/io/table/build_dataset.hpp>
#include <conceptlearn/io/table/parse/open_rows.hpp>
#include <conceptlearn/io/text/streams.hpp>
#include <conceptlearn/lattice/scaling.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE dataset read_lattice_table(std::istream& in, table_options options,
                                               const scaling_options& scaling) {
  options.row_names = true;
  if (scaling.object_names && !scaling.object_names->empty())
    options.keep.push_back(*scaling.object_names);
  if (!options.target.empty() && options.task == task::automatic)
    options.task = task::classification;
  detail::text_source source(in, options.skip_rows);
  const auto rows = detail::open_rows(source, options);
  if (!options.has_target || !options.target.empty()) return detail::build_dataset(*rows, options);
  return detail::build_dataset_with_optional_target(
      *rows, options, [&](const dataset& table) { return is_cross_table(table, scaling); });
}

CONCEPTLEARN_INLINE dataset parse_lattice_table(std::string_view text, table_options options,
                                                const scaling_options& scaling) {
  detail::text_stream in(text);
  return read_lattice_table(in, std::move(options), scaling);
}

}  // namespace conceptlearn
