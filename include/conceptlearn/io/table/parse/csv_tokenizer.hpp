// Splits CSV text into records and fields (RFC 4180, with any line end and spaces around fields).
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/parse/csv_scanner.hpp>
#include <conceptlearn/io/table/parse/text_source.hpp>

namespace conceptlearn::detail {

/// The number of fields up to the last that is not empty.
inline std::size_t measure_used_width(std::span<const std::string_view> fields) {
  std::size_t width = fields.size();
  while (width > 0 && fields[width - 1].empty()) --width;
  return width;
}

class csv_tokenizer {
 public:
  struct record {
    std::size_t first = 0;  ///< Its first field's index in `fields()`.
    std::size_t size = 0;
    std::size_t line = 0;
  };

  /// A block's fields stay in the cache, yet each column of a wide table gets a run of cells.
  static constexpr std::size_t block_fields = 4096;
  static constexpr std::size_t min_block_rows = 128;

  /// If `is_aligned`, a run of separators and tabs counts as one separator.
  csv_tokenizer(text_source& source, char separator, bool is_aligned = false)
      : source_(&source), separator_(separator), is_aligned_(is_aligned) {}

  [[nodiscard]] char separator() const { return separator_; }

  /// For a field of `fields()`, unless it has escapes or spaces inside its quotes.
  static bool is_quoted(std::string_view field) { return *std::to_address(field.end()) == '"'; }

  /// Finds a block of complete records in the source's text, and does not consume it. If it throws,
  /// the records before the error remain.
  [[gnu::noinline]] void split() {
    const std::string_view text = source_->text();
    records_.clear();
    unescaped_.clear();
    unescaped_.reserve(text.size() + text_padding);  // Fields point into it, so it must not move.
    end_ = text.data() + text.size();
    line_ = source_->line();

    csv_scanner scanner(text, separator_, is_aligned_ ? '\t' : separator_);
    const char* start = std::to_address(text.begin());
    std::size_t skipped_line = source_->find_skipped_line(line_);
    std::size_t row_count = 0;
    for (std::size_t first = 0;
         start < end_ && (first < block_fields || row_count < min_block_rows);) {
      const std::size_t line = line_;
      std::size_t size = 0;
      const char* delimiter =
          line == skipped_line ? skip_line(scanner) : split_record(scanner, start, first, size);
      if (*delimiter == '\r' && delimiter[1] == '\n') delimiter = scanner.find_next();
      if (delimiter >= end_ && !source_->is_last()) {
        line_ = line;
        break;
      }
      if (is_aligned_) size = remove_padding({first, size});
      if (std::cmp_greater(delimiter - start, table_limits::field_bytes))
        check_field_sizes({first, size, line});
      if (line != skipped_line) records_.emplace_back() = {first, size, line};
      if (line_ >= skipped_line) skipped_line = pass_skipped_line(line);
      ++line_;
      if (row_count < min_block_rows && measure_used_width(fields({first, size})) > 0) ++row_count;
      first += size;
      start = std::min(delimiter + 1, end_);
    }
    block_bytes_ = static_cast<std::size_t>(start - text.data());
    unescaped_.append(text_padding, '\n');
  }

  /// Consumes the block and splits the next, for rows of `width` fields. False at the end.
  [[gnu::noinline]] bool read_next_block(std::size_t width) {
    const std::size_t buffer_size =
        std::clamp<std::size_t>(256 * width, text_block_size, 1U << 21U);
    records_.clear();
    while (records_.empty()) {
      if (block_bytes_ > 0) source_->consume(block_bytes_, line_ - source_->line());
      block_bytes_ = 0;
      if (source_->text().size() < buffer_size / 4) source_->fill(buffer_size);
      if (source_->check_end()) return false;
      split();
      check_skipped_lines();
      if (block_bytes_ == 0) source_->grow();
    }
    return true;
  }

  /// Throws if `split` found a skipped line inside a quoted cell.
  void check_skipped_lines() const {
    if (!partly_skipped_row_) return;
    const auto [first, last] = *partly_skipped_row_;
    const std::size_t line = source_->find_skipped_line(first + 1);
    throw input_error(diagnostic_code::invalid_option, {line},
                      "`skip_rows` names line {}, which is inside a quoted cell of the row on "
                      "lines {}-{}; it counts the file's physical lines, not a spreadsheet's "
                      "rows, and {} leaves this row out",
                      line, first, last, format_skip_rows(first, last));
  }

  [[nodiscard]] std::span<const record> records() const { return records_; }

  /// Unquoted, trimmed and padded.
  [[nodiscard]] std::span<std::string_view> fields(const record& row) {
    return std::span(fields_).subspan(row.first, row.size);
  }

 private:
  // Whatever takes the scanner is inlined, which keeps it in registers.
  [[gnu::always_inline]] static const char* skip_line(csv_scanner& scanner) {
    const char* delimiter = scanner.find_next();
    while (!is_line_end(*delimiter)) delimiter = scanner.find_next();
    return delimiter;
  }

  /// Stores the record's fields from index `first` on, counts them in `size`, and returns its end.
  [[gnu::always_inline]] const char* split_record(csv_scanner& scanner, const char* start,
                                                  std::size_t first, std::size_t& size) {
    const char separator = separator_;
    for (;; ensure_capacity(first, size)) {
      std::string_view* const fields = fields_.data() + first;
      for (const std::size_t capacity = std::min(fields_.size() - first, table_limits::columns);
           size < capacity;) {
        const char* delimiter = scanner.find_next();
        std::string_view field(start, delimiter);
        if (*delimiter == '"') field = split_at_quote(scanner, start, delimiter, size + 1);
        fields[size++] = trim_field(field);
        if (*delimiter != separator && is_line_end(*delimiter)) return delimiter;
        start = delimiter + 1;
      }
    }
  }

  /// Returns the number of fields that remain.
  [[gnu::noinline]] std::size_t remove_padding(const record& row) {
    const auto is_padding = [](std::string_view field) {
      return field.empty() && !is_quoted(field);
    };
    const auto all = fields(row);
    return static_cast<std::size_t>(std::remove_if(all.begin(), all.end(), is_padding) -
                                    all.begin());
  }

  /// For a record from `first_line` to `line_` that has a skipped line. Returns the next one.
  [[gnu::cold]] std::size_t pass_skipped_line(std::size_t first_line) {
    if (!partly_skipped_row_ && line_ > first_line) partly_skipped_row_ = {first_line, line_};
    return source_->find_skipped_line(line_ + 1);
  }

  [[gnu::noinline]] void ensure_capacity(std::size_t first, std::size_t size) {
    if (size == table_limits::columns)
      throw_limit_error(line_, "there are more", table_limits::columns, "columns");
    fields_.reserve(std::min(source_->text().size(), 2 * block_fields));
    fields_.resize(first + size + 512);
  }

  [[gnu::always_inline]] static std::string_view trim_field(std::string_view field) {
    const auto may_be_whitespace = [](char c) { return static_cast<signed char>(c) <= ' '; };
    return !field.empty() && (may_be_whitespace(field.front()) || may_be_whitespace(field.back()))
               ? trim(field)
               : field;
  }

  [[gnu::always_inline]] static const char* find_field_end(csv_scanner& scanner) {
    const char* delimiter = scanner.find_next();
    while (*delimiter == '"') delimiter = scanner.find_next();
    return delimiter;
  }

  /// Returns a field that has a quote, and moves `delimiter` from that quote to the field's end.
  [[gnu::always_inline]] std::string_view split_at_quote(csv_scanner& scanner, const char* start,
                                                         const char*& delimiter,
                                                         std::size_t column) {
    const char* const quote = delimiter;
    if (start != quote && !trim({start, quote}).empty()) {  // An ordinary character, as in 3" pipe.
      delimiter = find_field_end(scanner);
      return {start, delimiter};
    }
    const std::size_t opening_line = line_;
    bool is_escaped = false;
    const char* close = scanner.find_next();
    for (; close < end_ && (*close != '"' || close[1] == '"'); close = scanner.find_next()) {
      is_escaped = is_escaped || *close == '"' || *close == '\r';
      if (*close == '"') scanner.find_next();
      if (*close == '\n' || (*close == '\r' && close[1] != '\n')) ++line_;
    }
    if (close >= end_) {
      if (source_->is_last() || std::cmp_greater(close - quote, table_limits::field_bytes))
        throw_quote_error(opening_line, column, {quote + 1, end_}, "; close or remove it");
      delimiter = end_;
      return {};
    }
    delimiter = find_field_end(scanner);
    if (delimiter != close + 1 && (delimiter < end_ || source_->is_last()) &&
        !trim({close + 1, delimiter}).empty())
      throw_quote_error(
          opening_line, column, {quote + 1, delimiter},
          " at the end of a field; close it, and write a quote inside quotes as \"\"");
    return is_escaped ? unescape({quote + 1, close}) : std::string_view(quote + 1, close);
  }

  [[noreturn, gnu::cold]] static void throw_quote_error(std::size_t line, std::size_t column,
                                                        std::string_view following_text,
                                                        std::string_view remedy) {
    throw input_error(diagnostic_code::unclosed_quote, {line},
                      "line {}, column {}: the quote before '{}' is not closed{}", line, column,
                      format_excerpt(following_text), remedy);
  }

  /// Halves doubled quotes, and makes every line end a line feed.
  [[gnu::noinline]] std::string_view unescape(std::string_view field) {
    const std::size_t first = unescaped_.size();
    for (std::size_t offset = 0; offset < field.size(); ++offset) {
      unescaped_ += field[offset] == '\r' ? '\n' : field[offset];
      if (field[offset] == '"' || field.substr(offset, 2) == "\r\n") ++offset;
    }
    return std::string_view(unescaped_).substr(first);
  }

  [[gnu::cold]] void check_field_sizes(record row) {
    for (std::size_t j = 0; j < row.size; ++j)
      if (fields(row)[j].size() > table_limits::field_bytes)
        throw limit_error(diagnostic_code::limit_exceeded, {row.line},
                          "line {}, column {}: a field is longer than the limit of {} bytes",
                          row.line, j + 1, table_limits::field_bytes);
  }

  text_source* source_;
  std::vector<std::string_view> fields_;  ///< Only ever grows; the records say what is in use.
  std::optional<std::pair<std::size_t, std::size_t>> partly_skipped_row_;  ///< Its line range.
  std::vector<record> records_;
  std::string unescaped_;
  const char* end_ = nullptr;
  std::size_t line_ = 1;
  std::size_t block_bytes_ = 0;
  char separator_;
  bool is_aligned_;
};

}  // namespace conceptlearn::detail
