// Conceptual scaling (Ganter and Wille, Formal Concept Analysis, 1999): a table becomes a context.
//
// A missing cell has no feature, and the class column is left out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/features.hpp>

namespace conceptlearn {

enum class scale : std::uint8_t {
  marks,         ///< One attribute, named as the column, for the cells that hold a mark.
  nominal,       ///< `= v` for each value.
  ordinal,       ///< `<= v` for each value but the greatest.
  interordinal,  ///< `<= v` and `> v` for each value but the greatest.
  bins,          ///< `u < x <= v` between neighbouring cuts of a numeric column: one for each row.
};

struct column_scale {
  std::string column{};
  scale kind = scale::nominal;
  /// A text column's values from least to greatest; the two ordinal scales need it.
  std::vector<std::string> order{};
  /// Where bins and the two ordinal scales cut a numeric column. By default bins are cut at
  /// `max_cuts` quantiles, and the others at each value. For dates, these are the `seconds` of
  /// `parse_iso_time`.
  std::vector<double> cuts{};
};

/// By default, a table of nothing but marks and blanks is a cross table. In any other, text is
/// nominal and numbers have `default_numeric_scale`.
struct scaling_options {
  std::vector<column_scale> columns{};
  /// The scale of every column that is not in `columns`; bins and the ordinal ones leave text
  /// nominal.
  std::optional<scale> others{};
  /// The maximum number of cuts, at quantiles, of a numeric column whose scale is not given.
  std::size_t max_cuts = 3;
  /// The column that names the objects. By default the first, if it is text that never repeats.
  std::optional<std::string> object_names{};
  /// Association rules need `bins`: with the ordinal scales, one item of a column implies another.
  scale default_numeric_scale = scale::interordinal;
};

struct scaled_context {
  conceptlearn::context context;
  /// What each attribute of the context means.
  std::vector<condition> features;

  /// The hypothesis that covers exactly the rows that have this intent.
  [[nodiscard]] dynamic_hypothesis hypothesis(const bitset& intent) const;
};

/// Whether every column without a scale in `options`, except the one that names the objects, holds
/// only marks and blanks.
bool is_cross_table(const dataset& table, const scaling_options& options = {});

/// Object i is row i, so a table with counts is an `option_error`: use `dataset::expand_counts`.
scaled_context scale_table(const dataset& table, const scaling_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/scaling.hpp>
#endif
