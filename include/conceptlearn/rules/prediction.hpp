// The results of prediction.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/data/attribute.hpp>
#include <conceptlearn/data/instance.hpp>

namespace conceptlearn {

/// The prediction for one row. Vectors by class follow the model's `classes()`.
struct prediction {
  std::string label{};
  code class_index = 0;
  std::vector<double> probabilities{};  ///< They sum to 1. Costs do not change them.
  std::vector<std::int32_t> totals{};   ///< In a set: each class's points.
  /// Indices into the model's `rules()`. In a list: the first match, or none for the default.
  std::vector<std::size_t> fired{};
  /// Cells that a rule tests and whose value is not in the training data. That includes a missing
  /// cell in a column that had none.
  std::vector<instance::entry> unseen{};
  /// In a regression. `label` is then its text, and there are no probabilities.
  double value = 0;

  [[nodiscard]] double probability() const { return probabilities.at(class_index); }
};

inline const std::string& to_string(const prediction& result) { return result.label; }

/// The rows of one column whose value is not in the training data. It passes != and fails =.
struct unseen_values {
  std::string column{};
  std::string example{};  ///< "?" if the rows are those with a missing cell.
  std::size_t rows = 0;
};

std::string to_string(const unseen_values& unseen);

/// The predicted classes of a dataset, or in a regression its values.
struct predictions {
  attribute target;
  std::vector<code> classes{};
  std::vector<unseen_values> unseen{};
  std::vector<double> values{};

  [[nodiscard]] std::size_t size() const { return classes.size() + values.size(); }
  /// The name of a row's class.
  [[nodiscard]] const std::string& operator[](std::size_t row) const {
    return target.values()[classes.at(row)];
  }
};

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::prediction> : conceptlearn::detail::text_formatter {};
template <>
struct fmt::formatter<conceptlearn::unseen_values> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/prediction.hpp>
#endif
