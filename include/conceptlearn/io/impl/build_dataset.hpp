#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/build_dataset.hpp>
#include <conceptlearn/io/table/table_builder.hpp>

namespace conceptlearn::detail {

[[gnu::noinline]] inline void add_all_rows(table_builder& builder, row_source& rows) {
  constexpr std::size_t min_estimate_rows = 256;  // Fewer give a poor mean row size.
  constexpr double capacity_margin = 1.1;  // Free, as memory that is never written is never mapped.
  std::vector<source_row> block;
  bool has_reserved = false;
  for (rows.read_block(block); !block.empty(); rows.read_block(block)) {
    // The estimate is for the consumed text, which may or may not include this block.
    const bool is_consumed = block.back().line < rows.source().line();
    const std::size_t row_count = builder.row_count() + (is_consumed ? block.size() : 0);
    if (row_count >= min_estimate_rows && !std::exchange(has_reserved, true))
      builder.reserve(static_cast<std::size_t>(capacity_margin * rows.source().estimate_growth() *
                                               static_cast<double>(row_count)));
    builder.add(block);
  }
}

CONCEPTLEARN_INLINE dataset build_dataset(row_source& rows, const table_options& options) {
  table_builder builder(rows.header(), options);
  add_all_rows(builder, rows);
  return builder.take_dataset();
}

CONCEPTLEARN_INLINE dataset
build_dataset_with_optional_target(row_source& rows, const table_options& options,
                                   function_ref<bool(const dataset&)> is_unlabelled) {
  table_options unlabelled_options = options;
  unlabelled_options.has_target = false;
  table_builder builder(rows.header(), unlabelled_options);
  add_all_rows(builder, rows);
  dataset unlabelled = table_builder(builder).take_dataset();
  if (is_unlabelled(unlabelled)) return unlabelled;
  builder.use_default_target();
  dataset labelled = builder.take_dataset();
  return std::move(labelled.is_regression() ? unlabelled : labelled);
}

}  // namespace conceptlearn::detail
