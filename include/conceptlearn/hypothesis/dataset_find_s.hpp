// Find-S on a dataset: exact values for nominal columns, ranges for numeric ones.
//
// Guarantee: the same hypothesis as generalising row by row.
// Cost: about one pass over the cells, which both finds the hypothesis and tests the negative
// examples. A column is dropped as soon as it is ?.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>
#include <utility>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/hypothesis/dynamic_hypothesis.hpp>
#include <conceptlearn/hypothesis/find_s.hpp>

namespace conceptlearn {

/// Row numbers in ascending order, at one bit a row: listing millions would take longer than
/// Find-S.
class row_set {
 public:
  row_set() = default;
  explicit row_set(bitset rows) : rows_(std::move(rows)) {}

  [[nodiscard]] bitset::iterator begin() const { return rows_.begin(); }
  [[nodiscard]] bitset::iterator end() const { return rows_.end(); }
  [[nodiscard]] std::size_t front() const { return *begin(); }
  [[nodiscard]] std::size_t size() const { return rows_.count(); }
  [[nodiscard]] bool empty() const { return rows_.none(); }

 private:
  bitset rows_;
};

/// Rows of the class `positive` are the positive examples; all others are negative.
find_s_result<dynamic_hypothesis, row_set> find_s(const dataset& data, std::string_view positive);

/// Calls `on_row(row, h)` with the hypothesis after each row.
void find_s_trace(const dataset& data, std::string_view positive,
                  std::invocable<std::size_t, const dynamic_hypothesis&> auto on_row) {
  const code positive_code = detail::find_example_class(data, positive, "Find-S");
  auto h = dynamic_hypothesis::most_specific(data.schema());
  for (std::size_t row = 0; row < data.size(); ++row) {
    if (data.labels()[row] == positive_code) h.generalize(data[row]);
    on_row(row, std::as_const(h));
  }
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/hypothesis/impl/dataset_find_s.hpp>
#endif
