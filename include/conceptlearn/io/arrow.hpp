// Imports a table through Apache Arrow's C interfaces, with no dependency on an Arrow library.
//
// The dataset is that of the same table as CSV, and refers to none of the producer's memory. Each
// function takes ownership of its structs, and releases each exactly once, even if it throws.
// conceptlearn.hpp omits this header, since it declares those structs in the global namespace.
#pragma once

#include <span>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/arrow/c_interface.hpp>
#include <conceptlearn/io/table_options.hpp>

namespace conceptlearn {

dataset read_arrow(ArrowArrayStream* stream, const table_options& options = {});

/// `schema` is a struct with a field for each column, as a record batch's is.
dataset read_arrow(ArrowSchema* schema, std::span<ArrowArray> batches,
                   const table_options& options = {});

inline dataset read_arrow(ArrowSchema* schema, ArrowArray* batch,
                          const table_options& options = {}) {
  return read_arrow(schema, std::span(batch, batch == nullptr ? 0 : 1), options);
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/arrow.hpp>
#endif
