// ARFF as a header of declared columns, and rows that may be sparse or weighted.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/parse/arff_tokens.hpp>
#include <conceptlearn/io/table/parse/column_finder.hpp>

namespace conceptlearn::detail {

/// Whether the first line that is not a comment declares a relation or an attribute.
[[gnu::cold]] inline bool has_arff_header(std::string_view text) {
  for (text = trim(text); text.starts_with('%');)
    text = trim(text.substr(get_first_line(text).size()));
  const std::string_view keyword = text.substr(0, text.find_first_of(" \t\r\n"));
  return is_same_name(keyword, "@relation") || is_same_name(keyword, "@attribute");
}

class arff_rows final : public row_source {
 public:
  [[gnu::cold]] arff_rows(text_source& source, const table_options& options)
      : row_source(source), is_scoring_data_(options.like.has_value()) {
    if (options.separator || options.decimal || !options.header)
      throw option_error(diagnostic_code::unsupported_option,
                         "ARFF does not take `separator`, `decimal` or `header = false`");
    read_header();
    if (!is_scoring_data_) check_sparse_limit(count_sparse_rows_ahead());
  }

  void read_block(std::vector<source_row>& rows) override {
    rows.clear();
    cells_.clear();
    while (rows.empty() && buffer_line()) {
      while (cells_.size() < block_cells) {
        std::optional<arff_tokens> tokens = tokenize_line();
        if (!tokens) break;
        if (!tokens->is_at_end()) rows.push_back(read_row(*tokens));
      }
    }
    unescaped_.append(text_padding, '\n');
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].cells = &cells_[i * width()];
  }

 private:
  static constexpr std::size_t block_cells = std::size_t{1} << 18U;

  /// The size of the first buffered line with its line end, or 0 if it is incomplete.
  [[nodiscard]] std::size_t measure_line() const {
    const std::string_view text = source_.text();
    std::string_view remaining = text;
    // A CR in the last byte may be the first half of a CRLF.
    const bool is_complete = take_line(remaining).size() + 1 < text.size() || source_.is_last();
    return is_complete ? text.size() - remaining.size() : 0;
  }

  /// Buffers at least one complete line, unless the text has ended. Invalidates earlier words.
  bool buffer_line() {
    if (measure_line() == 0) source_.fill(text_block_size);
    while (measure_line() == 0 && !source_.is_last()) source_.grow();
    unescaped_.clear();
    unescaped_.reserve(source_.text().size() + text_padding);
    return !source_.check_end();
  }

  /// Scans the first MiB, so that a short file of too many cells is rejected early.
  std::size_t count_sparse_rows_ahead() {
    source_.fill(16 * text_block_size);
    std::size_t rows = 0;
    for (std::size_t offset = 0;
         (offset = source_.text().find("\n{", offset)) != std::string_view::npos; ++offset)
      ++rows;
    return rows;
  }

  void check_sparse_limit(std::size_t rows) const {
    if (rows * width() > table_limits::sparse_cells)
      throw limit_error(
          diagnostic_code::limit_exceeded,
          "the sparse rows have more than the limit of {} cells; save fewer attributes",
          table_limits::sparse_cells);
  }

  std::optional<arff_tokens> tokenize_line() {
    const std::string_view text = source_.text().substr(0, measure_line());
    if (text.empty()) return std::nullopt;
    const std::size_t line = source_.line();
    source_.consume(text.size(), 1);
    return arff_tokens(source_.find_skipped_line(line) == line ? "" : text, line, unescaped_);
  }

  [[gnu::cold]] void read_header() {
    while (buffer_line()) {
      arff_tokens tokens = *tokenize_line();
      if (tokens.is_at_end()) continue;
      const std::string_view keyword = tokens.expect_word("@relation, @attribute or @data");
      if (is_same_name(keyword, "@data")) {
        if (width() == 0)
          throw_at(diagnostic_code::syntax_error, {tokens.line()},
                   "no @attribute comes before @data");
        tokens.expect_end();
        return;
      }
      if (is_same_name(keyword, "@attribute")) {
        read_attribute(tokens);
      } else if (to_ascii_lower(keyword).starts_with("@output")) {  // KEEL's dialect.
        assign_roles(tokens, column_role::target);
      } else if (to_ascii_lower(keyword).starts_with("@input")) {
        for (source_column& column : header_.columns)
          if (column.role != column_role::target) exclude(column, "@inputs does not list it");
        assign_roles(tokens, column_role::attribute);
      } else if (!is_same_name(keyword, "@relation")) {
        throw_at(diagnostic_code::syntax_error, {tokens.line()},
                 "expected @relation, @attribute or @data, but found '{}'",
                 format_excerpt(keyword));
      }
    }
    throw input_error(diagnostic_code::empty_table,
                      "the table has no rows: there is no @data line");
  }

  static void exclude(source_column& column, std::string_view reason) {
    column.role = column_role::unused;
    column.exclusion_reason = reason;
  }

  [[gnu::cold]] void assign_roles(arff_tokens& tokens, column_role role) {
    const column_finder finder(header_);
    while (const auto name = tokens.read_word()) header_.columns[finder[*name]].role = role;
  }

  [[gnu::cold]] void read_attribute(arff_tokens& tokens) {
    if (width() == table_limits::columns)
      throw_limit_error(tokens.line(), "there are more", table_limits::columns, "columns");
    source_column column{std::string(tokens.expect_word("the attribute's name"))};
    column.is_literal = true;
    std::string sparse_default = "0";
    if (tokens.accept('{')) {
      std::vector<std::string> values;
      while (const auto value = tokens.read_word()) values.emplace_back(*value);
      tokens.expect('}');
      sparse_default = values.empty() ? "?" : values.front();
      column.declared = attribute::nominal(column.name, std::move(values));
    } else {
      const std::string_view word = tokens.expect_word("the attribute's type");
      const std::string type = to_ascii_lower(word.substr(0, word.find('[')));
      if (type == "numeric" || type == "real" || type == "integer") {
        column.declared = attribute::numeric(column.name);
      } else if (type == "date") {
        column.declared = attribute::numeric(column.name, temporal_kind::date);
        column.date_pattern = tokens.read_word().value_or("");
        sparse_default = '?';
      } else if (type == "string") {
        column.declared = attribute::nominal(column.name);
        exclude(column, "it is a string attribute");
        sparse_default = '?';
      } else {
        throw_at(
            diagnostic_code::unsupported_format, {tokens.line(), column.name},
            "the type '{}' cannot be read; use numeric, string, date or a list of values in braces",
            format_excerpt(type));
      }
    }
    header_.columns.push_back(std::move(column));
    padded_sparse_defaults_.push_back(sparse_default.append(8, '\n'));
  }

  source_row read_row(arff_tokens& tokens) {
    const std::size_t first = cells_.size();
    if (tokens.accept('{')) {
      read_sparse_cells(tokens);
    } else {
      while (const auto cell = tokens.read_word()) {
        cells_.push_back(*cell == "<null>" ? cell->substr(0, 0) : *cell);  // KEEL's marker.
        if (cells_.size() - first > width()) break;
      }
    }
    if (const std::size_t count = cells_.size() - first; count != width())
      throw input_error(
          diagnostic_code::ragged_row, {tokens.line()},
          "line {0} has {1} values than the {2} declared; correct it, or leave it out with {3}",
          tokens.line(), count < width() ? "fewer" : "more", format_count(width(), "attribute"),
          format_skip_rows(tokens.line()));
    source_row row{.line = tokens.line()};
    if (tokens.accept('{')) {
      const std::string_view weight = tokens.expect_word("the row's weight");
      row.weight = parse_number(weight).value_or(-1);
      if (row.weight < 0)
        throw_at(diagnostic_code::invalid_weight, {row.line},
                 "the row has the weight '{}'; a weight must be a number, 0 or more",
                 format_excerpt(weight));
      tokens.expect('}');
    }
    tokens.expect_end();
    return row;
  }

  /// A cell that a sparse row does not list is 0, or its attribute's first declared value.
  void read_sparse_cells(arff_tokens& tokens) {
    if (!is_scoring_data_) check_sparse_limit(++sparse_row_count_);
    const std::size_t first = cells_.size();
    for (const std::string& padded : padded_sparse_defaults_)
      cells_.emplace_back(padded.data(), padded.size() - 8);
    for (std::size_t min_index = 0; const auto index_text = tokens.read_word();) {
      std::size_t index = 0;
      const char* const last = index_text->data() + index_text->size();
      const auto [end, status] = std::from_chars(std::to_address(index_text->begin()), last, index);
      if (status != std::errc{} || end != last || index < min_index || index >= width())
        throw_at(diagnostic_code::syntax_error, {tokens.line()},
                 "'{}' is not an attribute's index; in a sparse row they rise from 0 to at most {}",
                 format_excerpt(*index_text), width() - 1);
      cells_[first + index] = tokens.expect_word("a value");
      min_index = index + 1;
    }
    tokens.expect('}');
  }

  bool is_scoring_data_;  ///< If so it may be streamed, and can be of any length.
  std::size_t sparse_row_count_ = 0;
  std::vector<std::string> padded_sparse_defaults_;
  std::vector<std::string_view> cells_;
  std::string unescaped_;
};

}  // namespace conceptlearn::detail
