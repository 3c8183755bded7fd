// Reads all of a table's rows into a dataset. Declared apart from its definition, so that separate
// compilation builds the column inference once for all formats.
#pragma once

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table/parse/row_source.hpp>

namespace conceptlearn::detail {

dataset build_dataset(row_source& rows, const table_options& options);

/// The table without a target if `is_unlabelled` holds for that dataset or its last column is
/// a quantity, or else with one.
dataset build_dataset_with_optional_target(row_source& rows, const table_options& options,
                                           function_ref<bool(const dataset&)> is_unlabelled);

}  // namespace conceptlearn::detail

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/build_dataset.hpp>
#endif
