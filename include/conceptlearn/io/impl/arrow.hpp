#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/io/arrow.hpp>
#include <conceptlearn/io/arrow/arrow_series.hpp>
#include <conceptlearn/io/table/table_assembler.hpp>

namespace conceptlearn {
namespace detail {

/// Releases the live ones of some Arrow structs at the end of a scope.
template <class T>
class release_guard {
 public:
  explicit release_guard(std::span<T> items) : items_(items) {}
  explicit release_guard(T* item) : items_(item, item == nullptr ? 0 : 1) {}
  release_guard(const release_guard&) = delete;
  release_guard& operator=(const release_guard&) = delete;
  ~release_guard() {
    for (T& item : items_)
      if (item.release != nullptr) item.release(&item);
  }

  void reset(std::span<T> items) { items_ = items; }

 private:
  std::span<T> items_;
};

template <class T>
void require_live(const T* item, std::string_view name) {
  if (item == nullptr || item->release == nullptr)
    throw input_error(diagnostic_code::invalid_argument, "the Arrow {} is null or already released",
                      name);
}

inline void check_stream_status(ArrowArrayStream& stream, int status) {
  if (status == 0) return;
  const char* const message = stream.get_last_error(&stream);
  throw input_error(diagnostic_code::read_failed, "the Arrow stream failed with error {}: {}",
                    status, message == nullptr ? "no message" : message);
}

[[gnu::cold]] inline table_header make_arrow_header(const ArrowSchema& schema) {
  if (schema.format == nullptr || std::string_view(schema.format) != "+s")
    throw input_error(
        diagnostic_code::unsupported_format,
        "the Arrow schema must be a struct of columns, with the format '+s', got '{}'",
        schema.format == nullptr ? "" : schema.format);
  table_header header;
  for (const ArrowSchema* const field :
       std::span(schema.children, static_cast<std::size_t>(schema.n_children))) {
    const bool has_name = field->name != nullptr && *field->name != '\0';
    header.columns.push_back(
        {.name = has_name ? field->name : format_text("column{}", header.columns.size() + 1)});
  }
  return header;
}

inline std::size_t count_arrow_rows(const ArrowSchema& schema,
                                    std::span<const ArrowArray> batches) {
  std::size_t row_count = 0;
  for (const ArrowArray& batch : batches) {
    require_live(&batch, "batch");
    if (batch.n_children != schema.n_children || batch.length < 0 || batch.offset < 0)
      throw input_error(
          diagnostic_code::size_mismatch,
          "an Arrow batch has {} columns and {} rows at offset {}, but its schema has {} columns",
          batch.n_children, batch.length, batch.offset, schema.n_children);
    row_count += static_cast<std::size_t>(batch.length);
  }
  return row_count;
}

inline void check_arrow_size(std::size_t row_count, std::size_t column_count) {
  if (row_count > table_limits::rows || column_count > table_limits::columns ||
      row_count * column_count > table_limits::cells)
    throw limit_error(diagnostic_code::limit_exceeded,
                      "the table has more than the limit of {} rows, {} columns or {} cells",
                      table_limits::rows, table_limits::columns, table_limits::cells);
}

inline dataset import_batches(const ArrowSchema& schema, std::span<const ArrowArray> batches,
                              const table_options& options) {
  const table_header header = make_arrow_header(schema);
  const std::size_t row_count = count_arrow_rows(schema, batches);
  check_arrow_size(row_count, header.columns.size());
  if (row_count == 0 || header.columns.empty())
    throw input_error(diagnostic_code::empty_table, "the table has no rows or no columns");

  std::vector<notice> notices;
  const std::vector<planned_column> plan = plan_columns(header, options, notices);
  std::vector<std::optional<series>> columns(plan.size());
  for (std::size_t j = 0; j < plan.size(); ++j)
    if (plan[j].role != column_role::unused)
      columns[j] =
          import_series({plan[j].name, *schema.children[j], batches, j}, plan[j], options, notices);
  // A model with no rules reads no column, yet it predicts for each row.
  if (options.like && options.like->size() == 0 && !options.has_target)
    return dataset({.columns = {series::numeric("", std::vector<double>(row_count))}});
  table_assembler assembler(options, std::move(notices));
  for (std::size_t j = 0; j < plan.size(); ++j)
    if (auto& column = columns[j]) assembler.add(plan[j], std::move(*column));
  return std::move(assembler).finish();
}

}  // namespace detail

CONCEPTLEARN_INLINE dataset read_arrow(ArrowSchema* schema, std::span<ArrowArray> batches,
                                       const table_options& options) {
  const detail::release_guard schema_guard(schema);
  const detail::release_guard batch_guard(batches);
  detail::require_live(schema, "schema");
  return detail::import_batches(*schema, batches, options);
}

CONCEPTLEARN_INLINE dataset read_arrow(ArrowArrayStream* stream, const table_options& options) {
  const detail::release_guard stream_guard(stream);
  detail::require_live(stream, "stream");
  ArrowSchema schema{};
  detail::check_stream_status(*stream, stream->get_schema(stream, &schema));
  const detail::release_guard schema_guard(&schema);
  detail::require_live(&schema, "schema");

  // All batches are kept, so that each column is allocated once.
  std::vector<ArrowArray> batches;
  detail::release_guard<ArrowArray> batch_guard(nullptr);
  for (std::size_t row_count = 0;;) {
    ArrowArray batch{};
    detail::check_stream_status(*stream, stream->get_next(stream, &batch));
    if (batch.release == nullptr) break;
    const detail::release_guard next_guard(&batch);
    batches.push_back(batch);
    batch.release = nullptr;  // This is how the interface moves a struct.
    batch_guard.reset(batches);
    row_count += detail::count_arrow_rows(schema, {&batches.back(), 1});
    detail::check_arrow_size(row_count, static_cast<std::size_t>(schema.n_children));
  }
  return detail::import_batches(schema, batches, options);
}

}  // namespace conceptlearn
