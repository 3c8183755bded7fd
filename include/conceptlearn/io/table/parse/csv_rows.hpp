// CSV as a header and rows of equal width.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include <conceptlearn/io/table/parse/csv_header.hpp>

namespace conceptlearn::detail {

class csv_rows final : public row_source {
 public:
  [[gnu::cold]] csv_rows(text_source& source, const table_options& options)
      : row_source(source),
        sample_(sample_csv(source, options)),
        keeps_empty_rows_(options.verbatim || (options.like && !options.has_target)) {
    sample_.tokenizer.check_skipped_lines();
    header_ = read_csv_header(sample_, options, record_index_);
    for (std::size_t j = 0; j < width(); ++j) {
      if (header_.columns[j].is_literal) quoted_columns_.push_back(j);
      if (options.header && !options.verbatim && width() > 1)
        names_.emplace_back(header_.columns[j].name);
    }
    empty_row_.assign(width(), empty_cell);
  }

  void read_block(std::vector<source_row>& rows) override {
    for (rows.clear(); rows.empty(); append_rows(rows)) {
      if (record_index_ < sample_.tokenizer.records().size()) continue;
      record_index_ = 0;
      if (!sample_.tokenizer.read_next_block(width())) return;
    }
  }

 private:
  /// Appends the remaining records of the block, or stops within a long run of blank lines.
  void append_rows(std::vector<source_row>& rows) {
    csv_tokenizer& tokenizer = sample_.tokenizer;
    rows.reserve(tokenizer.records().size());
    for (const auto records = tokenizer.records(); record_index_ < records.size();
         ++record_index_) {
      const std::size_t line = records[record_index_].line;
      const auto fields = tokenizer.fields(records[record_index_]);
      const std::size_t used_width = measure_used_width(fields);
      if (used_width == 0 && !is_empty_row(fields)) continue;
      for (; pending_blank_lines_ > 0; --pending_blank_lines_) {
        if (rows.size() >= csv_tokenizer::block_fields) return;
        rows.push_back({empty_row_.data(), line - pending_blank_lines_});
      }
      if (used_width > 0) prepare_row(line, fields, used_width);
      rows.emplace_back() = {used_width > 0 ? fields.data() : empty_row_.data(), line};
    }
  }

  /// For a record with no value. A blank line is a row only of a table with one column, and only
  /// once a later row shows that it is inside the table and not below it.
  [[gnu::noinline]] bool is_empty_row(std::span<const std::string_view> fields) {
    if (!keeps_empty_rows_ || fields.empty()) return false;
    if (fields.size() > 1 || csv_tokenizer::is_quoted(fields[0])) return true;
    if (width() == 1) ++pending_blank_lines_;
    return false;
  }

  [[gnu::always_inline]] void prepare_row(std::size_t line, std::span<std::string_view> fields,
                                          std::size_t used_width) const {
    if (fields.size() < empty_row_.size() || used_width > empty_row_.size())
      throw_ragged_row_error(line, fields.size() < width() ? fields : fields.first(used_width));
    for (const std::size_t j : quoted_columns_)
      if (!csv_tokenizer::is_quoted(fields[j]) && is_text_marker(fields[j])) fields[j] = empty_cell;
    if (!names_.empty() && is_copy(fields, names_))
      throw input_error(diagnostic_code::non_data_row, {line},
                        "line {} repeats line {}, the header; leave it out with {}, or if there "
                        "is no header, pass `header = false`",
                        line, header_.line, format_skip_rows(line));
  }

  [[noreturn, gnu::cold]] void throw_ragged_row_error(
      std::size_t line, std::span<const std::string_view> fields) const {
    const std::string& name = header_.columns[std::min(fields.size(), width() - 1)].name;
    throw input_error(
        diagnostic_code::ragged_row, {line, name},
        "line {} has {}, but the table has {}: {}; correct it, or leave it out with {}", line,
        format_count(fields.size(), "field"), format_count(width(), "column"),
        fields.size() < width()
            ? format_text("it ends before column '{}'", format_excerpt(name))
            : format_text("'{}' comes after column '{}' (a separator in a field needs quotes)",
                          format_excerpt(fields.back()), format_excerpt(name)),
        format_skip_rows(line));
  }

  csv_sample sample_;
  std::vector<std::size_t> quoted_columns_;  ///< In these, only a bare marker is a missing cell.
  std::vector<std::string_view> names_;      ///< Of a header that no row may repeat.
  std::vector<std::string_view> empty_row_;
  std::size_t record_index_ = 0;
  std::size_t pending_blank_lines_ = 0;
  bool keeps_empty_rows_;
};

}  // namespace conceptlearn::detail
