// Reads a dataset as a model's buckets, a block of rows at a time.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/core/simd/dispatch.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/inference/batch_kernels.hpp>
#include <conceptlearn/rules/inference/compiled_model.hpp>
#include <conceptlearn/rules/prediction.hpp>

namespace conceptlearn::detail {

inline std::size_t count_missing_cells(const series& cells) {
  std::size_t count = 0;
  for (const double number : cells.numbers()) count += std::isnan(number) ? 1U : 0U;
  for (const code value : cells.stored_codes().words()) count += value == missing_code ? 1U : 0U;
  for (const std::uint8_t byte : cells.stored_codes().bytes()) count += byte == 0 ? 1U : 0U;
  return count;
}

class block_reader {
 public:
  /// Columns are found by name, and read as the kinds in `model_schema`. `model` and `data` must
  /// outlive the reader.
  // Not cold: GCC would optimize the loops that follow its call for size.
  [[gnu::noinline]] block_reader(const compiled_model& model, const schema& model_schema,
                                 const dataset& data, instruction_set instructions)
      : row_count_(data.size()),
        instructions_(instructions),
        sources_(model.columns.size()),
        buckets_(model.columns.size()) {
    for (std::size_t c = 0; c < sources_.size(); ++c) {
      const bucketed_column& column = model.columns[c];
      sources_[c].bind(column, model_schema[column.attribute_index], data);
      has_unseen_ |= !sources_[c].unseen_codes.none() || column.is_never_missing;
    }
  }

  [[nodiscard]] std::size_t row_count() const { return row_count_; }
  [[nodiscard]] instruction_set instructions() const { return instructions_; }
  /// The rows in the current block; the lanes after them are padding.
  [[nodiscard]] std::size_t block_size() const { return block_size_; }

  void select_block(std::size_t first_row) {
    first_row_ = first_row;
    selected_rows_ = nullptr;
    block_size_ = std::min(block_rows, row_count_ - first_row);
    loaded_count_ = 0;
  }

  /// Makes a block of `rows`, which must stay valid while it is used.
  void select_rows(std::span<const std::size_t> rows) {
    selected_rows_ = rows.data();
    block_size_ = rows.size();
    loaded_count_ = 0;
  }

  /// The block's buckets by column, of which the first `column_count` are valid.
  const row_block<bucket>* load_columns(std::size_t column_count) {
    for (; loaded_count_ < column_count; ++loaded_count_) {
      column_source& source = sources_[loaded_count_];
      load_column(source, buckets_[loaded_count_]);
      if (source.is_never_missing && selected_rows_ == nullptr &&
          !has_missing_bucket(buckets_[loaded_count_]))
        source.complete_row_count += block_size_;
    }
    return buckets_.data();
  }

  /// Replaces `cells` with those of `row` whose value is not in the training data.
  void list_unseen_cells(std::size_t row, std::vector<instance::entry>& cells) const {
    cells.clear();
    if (!has_unseen_) return;
    for (const column_source& source : sources_)
      if (source.is_unseen(row) || source.is_unexpectedly_missing(row))
        cells.push_back({source.cells->name(), (*source.cells)[row]});
  }

  [[nodiscard]] std::vector<unseen_values> summarize_unseen() const {
    std::vector<unseen_values> summary;
    for (const column_source& source : sources_) {
      unseen_values unseen{source.cells->name()};
      if (!source.unseen_codes.none())
        for (std::size_t row = 0; row < row_count_; ++row)
          if (source.is_unseen(row) && unseen.rows++ == 0)
            unseen.example = (*source.cells)[row].text();
      if (unseen.rows > 0) summary.push_back(unseen);
      if (!source.is_never_missing || source.complete_row_count == row_count_) continue;
      const std::size_t missing_count = count_missing_cells(*source.cells);
      if (missing_count > 0) summary.push_back({source.cells->name(), "?", missing_count});
    }
    return summary;
  }

 private:
  /// Up to these sizes a vectorized linear scan is faster than a search or a lookup for each row.
  static constexpr std::size_t max_scanned_thresholds = 64;
  static constexpr std::size_t max_scanned_categories = 12;
  static constexpr std::size_t cache_line_bytes = 64;

  struct column_source {
    const series* cells = nullptr;
    std::unique_ptr<series> converted;  ///< Owns `cells` if the dataset has another kind.
    std::span<const double> thresholds;
    std::vector<bucket> bucket_by_code;  ///< At `code + 1`, which wraps to 0 for a missing cell.
    bitset unseen_codes;                 ///< Of size 0 if every value is known.
    bool is_never_missing = false;       ///< In training.
    /// The rows of the loaded blocks that had no missing cell; if that is all, none is counted.
    std::size_t complete_row_count = 0;

    [[gnu::cold]] void bind(const bucketed_column& column, const attribute& trained,
                            const dataset& data) {
      cells = &data.column(trained.name());
      if (cells->attribute().kind() != trained.kind()) {
        std::vector<cell> values(cells->size());
        for (std::size_t row = 0; row < values.size(); ++row) values[row] = (*cells)[row];
        converted = std::make_unique<series>(
            trained.is_numeric() ? trained : attribute::nominal(trained.name()), values);
        cells = converted.get();
      }
      thresholds = column.thresholds;
      is_never_missing = column.is_never_missing;
      const auto domain = cells->attribute().values();
      bucket_by_code = std::vector<bucket>(domain.size() + 1);
      for (std::size_t value = 0; value < domain.size(); ++value)
        bucket_by_code[value + 1] = column.find_bucket(domain[value]);
      if (trained.values().empty() || domain.data() == trained.values().data()) return;
      unseen_codes = bitset(domain.size());
      for (std::size_t value = 0; value < domain.size(); ++value)
        if (column.is_unseen(domain[value])) unseen_codes.insert(value);
    }

    [[nodiscard]] bool is_unseen(std::size_t row) const {
      if (unseen_codes.size() == 0) return false;
      const code value = cells->stored_codes()[row];
      return value != missing_code && unseen_codes.contains(value);
    }

    [[nodiscard]] bool is_unexpectedly_missing(std::size_t row) const {
      if (!is_never_missing) return false;
      return cells->attribute().is_numeric() ? std::isnan(cells->numbers()[row])
                                             : cells->stored_codes()[row] == missing_code;
    }
  };

  [[gnu::noinline]] void load_column(const column_source& source, row_block<bucket>& buckets) {
    if (source.cells->attribute().is_numeric()) {
      const double* const numbers = gather_block(source.cells->numbers(), number_buffer_);
      if (source.thresholds.size() > max_scanned_thresholds) {
        search_thresholds(source.thresholds, numbers, buckets);
      } else {
        dispatch(instructions_,
                 [&](auto /*tag*/) { scan_thresholds(source.thresholds, numbers, buckets); });
      }
      return;
    }
    const code* const codes = gather_codes(source.cells->stored_codes());
    if (source.bucket_by_code.size() > max_scanned_categories) {
      for (std::size_t i = 0; i < block_rows; ++i) buckets[i] = source.bucket_by_code[codes[i] + 1];
    } else {
      dispatch(instructions_,
               [&](auto /*tag*/) { scan_categories(source.bucket_by_code, codes, buckets); });
    }
  }

  const code* gather_codes(const code_vector& codes) {
    if (codes.bytes().empty()) return gather_block(codes.words(), code_buffer_);
    row_block<std::uint8_t> bytes;  // A local copy cannot alias the codes, so the loop vectorizes.
    std::copy_n(gather_block(codes.bytes(), byte_buffer_), block_rows, bytes.data());
    for (std::size_t i = 0; i < block_rows; ++i) code_buffer_[i] = bytes[i] - code{1};
    return code_buffer_.data();
  }

  /// The block's cells: in `cells` if they are contiguous and fill it, else copied to `buffer`.
  template <class T>
  const T* gather_block(std::span<const T> cells, row_block<T>& buffer) const {
    if (selected_rows_ == nullptr && block_size_ == block_rows) {
      // The hardware prefetcher does not track many columns at once.
      if (first_row_ + 2 * block_rows <= row_count_)
        for (std::size_t i = 0; i < block_rows; i += cache_line_bytes / sizeof(T))
          __builtin_prefetch(&cells[first_row_ + block_rows + i]);
      return &cells[first_row_];
    }
    for (std::size_t i = 0; i < block_size_; ++i)
      buffer[i] = cells[selected_rows_ != nullptr ? selected_rows_[i] : first_row_ + i];
    std::fill(buffer.data() + block_size_, buffer.data() + block_rows, buffer.front());
    return buffer.data();
  }

  /// The rows' binary searches are interleaved, which hides the latency of each step.
  static void search_thresholds(std::span<const double> thresholds, const double* numbers,
                                row_block<bucket>& buckets) {
    row_block<std::size_t> ranks{};
    for (std::size_t size = thresholds.size() + 1; size > 1; size -= size / 2)
      for (std::size_t i = 0; i < block_rows; ++i)
        ranks[i] += compute_search_step(&thresholds[ranks[i]], size / 2, numbers[i]);
    for (std::size_t i = 0; i < block_rows; ++i)
      buckets[i] = std::isnan(numbers[i]) ? missing_bucket : static_cast<bucket>(ranks[i] + 1);
  }

  row_block<double> number_buffer_{};
  row_block<code> code_buffer_{};
  row_block<std::uint8_t> byte_buffer_{};
  std::size_t row_count_;
  instruction_set instructions_;
  bool has_unseen_ = false;
  std::vector<column_source> sources_;
  std::vector<row_block<bucket>> buckets_;
  std::size_t first_row_ = 0;
  const std::size_t* selected_rows_ = nullptr;
  std::size_t block_size_ = 0;
  std::size_t loaded_count_ = 0;
};

}  // namespace conceptlearn::detail
