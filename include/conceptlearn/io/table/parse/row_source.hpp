// What every table format gives the builder: a header, and then rows of text in blocks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/table/parse/text_source.hpp>

namespace conceptlearn::detail {

/// An `unnamed` column may label the rows, or be the trace of a leading separator.
enum class column_role : std::uint8_t { unused, unnamed, attribute, weights, counts, target };

struct source_column {
  std::string name{};                   ///< Empty if the header gives none.
  std::optional<attribute> declared{};  ///< Its type and domain, if the file states them.
  column_role role = column_role::attribute;
  std::string_view exclusion_reason{};  ///< Why the file makes it `unused`.
  std::string date_pattern{};
  bool is_literal = false;   ///< Whether the file would not write a missing cell as `NA` or `nan`.
  bool is_optional = false;  ///< Whether it is only a trailing separator, if it has no value.
};

struct table_header {
  std::vector<source_column> columns{};
  std::size_t line = 0;  ///< The line of the names, if they are a row like the others.
  char separator = ',';
  std::vector<notice> notices{};
};

struct source_row {
  const std::string_view* cells = nullptr;  ///< One for each column, each of them padded.
  std::size_t line = 0;
  double weight = 1;
};

class row_source {
 public:
  explicit row_source(text_source& source) : source_(source) {}
  row_source(const row_source&) = delete;
  row_source& operator=(const row_source&) = delete;
  virtual ~row_source() = default;

  [[nodiscard]] const table_header& header() const { return header_; }
  [[nodiscard]] const text_source& source() const { return source_; }

  /// Replaces `rows`, whose cells last until the next call. It is empty only at the end.
  virtual void read_block(std::vector<source_row>& rows) = 0;

 protected:
  [[nodiscard]] std::size_t width() const { return header_.columns.size(); }

  text_source& source_;
  table_header header_;
};

/// The line that each row came from. It stores runs of consecutive lines, so most files take one
/// entry.
class line_index {
 public:
  void add(std::size_t line) {
    if (line != next_line_) runs_.push_back({size_, line});
    next_line_ = line + 1;
    ++size_;
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard, gnu::noinline]] std::size_t operator[](std::size_t row) const {
    const run_start& last = *std::prev(std::ranges::upper_bound(runs_, row, {}, &run_start::row));
    return last.line + (row - last.row);
  }

 private:
  struct run_start {
    std::size_t row;
    std::size_t line;
  };

  std::vector<run_start> runs_;
  std::size_t size_ = 0;
  std::size_t next_line_ = 0;
};

}  // namespace conceptlearn::detail
