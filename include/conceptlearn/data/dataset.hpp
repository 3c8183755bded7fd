// A table stored by column, with a class for each row if it is to be learned from.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/data/instance.hpp>
#include <conceptlearn/data/schema.hpp>
#include <conceptlearn/data/series.hpp>

namespace conceptlearn {

class dataset {
 public:
  using cell_rows = std::vector<std::vector<cell>>;

  /// The form that readers fill. `labels` is the target, nominal or numeric, with no missing cell.
  struct parts {
    std::vector<series> columns{};
    std::optional<series> labels{};
    std::vector<double> weights{};  ///< One for each row, or none.
    std::vector<notice> notices{};
    std::vector<double> counts{};  ///< One for each row, or none.
  };

  explicit dataset(parts contents);

  /// `{{"sky", "wind", "enjoy"}, {{"sunny", 3, "yes"}, {"rainy", missing, "no"}}}`. The last column
  /// is the target: by default classes, unless it holds only numbers and one has a fraction.
  /// Another column is temporal if it holds only times or ISO text, and numeric if it holds no
  /// text.
  dataset(const std::vector<std::string>& names, const cell_rows& rows,
          task requested = task::automatic);

  /// Each row has the attributes' cells and then, if the schema has a target, the class.
  dataset(const conceptlearn::schema& declared, const cell_rows& rows);

  [[nodiscard]] const conceptlearn::schema& schema() const { return schema_; }

  /// The number of rows.
  [[nodiscard]] std::size_t size() const {
    if (parts_.labels) return parts_.labels->size();
    return parts_.columns.empty() ? 0 : parts_.columns.front().size();
  }

  [[nodiscard]] std::span<const series> columns() const { return parts_.columns; }
  [[nodiscard]] const series& column(std::size_t index) const { return parts_.columns.at(index); }
  [[nodiscard]] const series& column(std::string_view name) const {
    return parts_.columns[schema_.index_of(name)];
  }

  /// Throws `input_error` if there is none.
  [[nodiscard]] const series& target_column() const {
    static_cast<void>(schema_.target());
    return *parts_.labels;  // NOLINT(bugprone-unchecked-optional-access)
  }

  [[nodiscard]] bool is_regression() const { return schema_.is_regression(); }

  /// Each row's numeric target; empty unless `is_regression()`.
  [[nodiscard]] std::span<const double> targets() const {
    return parts_.labels ? parts_.labels->numbers() : std::span<const double>();
  }

  /// Each row's class, as an index into `schema().classes()`; empty if `is_regression()`.
  [[nodiscard]] std::span<const code> labels() const { return target_column().codes(); }
  [[nodiscard]] const std::string& label(std::size_t row) const {
    return schema_.classes()[labels()[row]];
  }

  /// How much each row matters, as ratios. Empty when all matter alike.
  [[nodiscard]] std::span<const double> weights() const { return parts_.weights; }
  void set_weights(std::vector<double> weights);

  /// How many observations each row stands for, as in a frequency table. Empty when each is one.
  [[nodiscard]] std::span<const double> counts() const { return parts_.counts; }
  void set_counts(std::vector<double> counts);
  /// Each row as many times as its count, with no counts. Throws `limit_error` past 500 million
  /// cells.
  [[nodiscard]] dataset expand_counts() const;

  /// The reader's warnings, such as the columns that it dropped.
  [[nodiscard]] std::span<const notice> notices() const { return parts_.notices; }

  /// Throws `input_error` if no attribute has this name.
  void remove_column(std::string_view name);

  /// A row without its class.
  [[nodiscard]] instance operator[](std::size_t row) const;

  /// The given rows, in the given order, with the same schema.
  [[nodiscard]] dataset select(std::span<const std::size_t> rows) const;

 private:
  static conceptlearn::schema infer_schema(const std::vector<std::string>& names,
                                           const cell_rows& rows, task requested);
  static parts transpose_rows(const conceptlearn::schema& declared, const cell_rows& rows);

  void check_rows() const;
  void check_weights(std::span<const double> weights) const;
  void check_counts(std::span<const double> counts) const;

  parts parts_;
  conceptlearn::schema schema_;
};

namespace detail {

/// The code of the class `positive`, for an algorithm that takes each row as one example. Throws if
/// the target is numeric or a row's count is 0. `algorithm` starts the message.
code find_example_class(const dataset& data, std::string_view positive, std::string_view algorithm);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/dataset.hpp>
#endif
