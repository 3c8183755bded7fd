// How a table is read, and how large it may be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/data/schema.hpp>

namespace conceptlearn {

/// Of a date such as `01/02/2024`.
enum class date_order : std::uint8_t { month_first, day_first };

struct table_options {
  /// The column to predict; by default the last one that has no other role.
  std::string target{};
  /// False for a table with no class column: one to predict on, or to build a lattice from.
  bool has_target = true;
  /// A column of row weights.
  std::string weights{};
  /// Columns to leave out.
  std::vector<std::string> ignore{};
  /// Columns to keep although they look like ids or free text.
  std::vector<std::string> keep{};
  /// Columns to read as numbers, whatever they look like.
  std::vector<std::string> numeric{};
  /// Columns to read as text, whatever they look like.
  std::vector<std::string> text{};
  /// Markers of a missing cell, besides an empty one and "?".
  std::vector<std::string> missing{};
  /// CSV's field separator; by default whichever of tab, `;`, `,` and `|` fits the first rows.
  std::optional<char> separator{};
  /// `.` or `,`; by default each column's numbers decide.
  std::optional<char> decimal{};
  /// Without a header, CSV's columns are named column1, column2 and so on.
  bool header = true;
  /// The file's physical lines to leave out, by number from 1.
  std::vector<std::size_t> skip_rows{};
  /// Keeps a first column that names the rows, even if it has no name itself.
  bool row_names = false;
  /// For scoring: only this schema's columns are read, with its types, and all must be there.
  /// `scoring_schema(model)` has just those that a model's rules test.
  std::optional<schema> like{};
  /// `automatic` takes a target of many different numbers as regression. With `like`, the schema's
  /// target decides instead.
  conceptlearn::task task = task::automatic;
  /// A column of how many observations each row stands for, as in a frequency table.
  std::string counts{};
  /// By default each column's dates decide.
  std::optional<date_order> dates{};
  /// Reads the table as it stands: the first line is the header, no row or column is left out, and
  /// a text such as `NA` is missing only among numbers and dates.
  bool verbatim = false;
};

/// A reader throws `limit_error` as soon as its input passes one of these.
namespace table_limits {
inline constexpr std::size_t rows = 500'000'000;
inline constexpr std::size_t columns = 100'000;
inline constexpr std::size_t cells = 2'000'000'000;
/// Of the sparse rows of ARFF, which a dataset stores in full however short their text is.
inline constexpr std::size_t sparse_cells = 250'000'000;
inline constexpr std::size_t classes = 1'000;
inline constexpr std::size_t distinct_texts = 1'000'000;  ///< In one column.
inline constexpr std::size_t field_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t row_bytes = std::size_t{16} << 20U;
}  // namespace table_limits

}  // namespace conceptlearn
