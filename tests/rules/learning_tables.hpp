// Generated tables for the learners' tests.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/rule_model.hpp>

#include "support/random.hpp"

namespace learning {

namespace cl = conceptlearn;
using row = std::vector<cl::cell>;

/// `count` rows, each made by `make_row()`.
cl::dataset generate_table(const std::vector<std::string>& names, std::size_t count,
                           std::invocable auto make_row) {
  cl::dataset::cell_rows rows;
  for (std::size_t i = 0; i < count; ++i) rows.push_back(make_row());
  return {names, rows};
}

struct repeated_row {
  std::size_t count;
  row cells;
};

inline cl::dataset repeat_rows(const std::vector<std::string>& names,
                               const std::vector<repeated_row>& patterns) {
  cl::dataset::cell_rows rows;
  for (const auto& [count, cells] : patterns) rows.insert(rows.end(), count, cells);
  return {names, rows};
}

struct table_shape {
  std::size_t row_count;
  std::size_t nominal_count;
  std::size_t numeric_count;
  std::size_t class_count;
};

/// The class follows the first and last columns, except in a random 20% of rows. 5% of cells are
/// missing.
inline cl::dataset generate_noisy_table(support::random_generator& random, table_shape shape) {
  std::vector<std::string> names;
  names.reserve(shape.nominal_count + shape.numeric_count + 1);
  for (std::size_t j = 0; j < shape.nominal_count + shape.numeric_count; ++j)
    names.push_back(fmt::format("c{}", j));
  names.emplace_back("class");
  return generate_table(names, shape.row_count, [&] {
    row cells;
    std::vector<std::size_t> levels;
    for (std::size_t j = 0; j + 1 < names.size(); ++j) {
      const std::size_t level = levels.emplace_back(random.draw_below(2 + j % 3));
      const double number = static_cast<double>(level * 100 + random.draw_below(100)) / 8 - 10;
      cells.push_back(j < shape.nominal_count ? cl::cell(fmt::format("v{}", level))
                                              : cl::cell(number));
      if (random.draw_bernoulli(0.05)) cells.back() = cl::missing;
    }
    const std::size_t label = random.draw_bernoulli(0.2) ? random.draw_below(shape.class_count)
                                                         : levels.front() + 2 * levels.back();
    cells.emplace_back(fmt::format("k{}", label % shape.class_count));
    return cells;
  });
}

/// All 432 robots of the first MONK's problem (Thrun and others, 1991).
inline cl::dataset make_monks_1() {
  return generate_table(
      {"head", "body", "smiling", "holding", "jacket", "tie", "friendly"}, 432,
      [next = 0U]() mutable {
        row cells;
        for (unsigned rest = next++; const unsigned values : {3U, 3U, 2U, 3U, 4U, 2U}) {
          cells.emplace_back(fmt::format("v{}", rest % values));
          rest /= values;
        }
        cells.emplace_back(cells[0] == cells[1] || cells[4].text() == "v0" ? "yes" : "no");
        return cells;
      });
}

/// The same table with its rows and its columns in another order.
inline cl::dataset shuffle_table(const cl::dataset& data, support::random_generator& random) {
  const std::vector<std::size_t> rows = random.draw_permutation(data.size());
  cl::dataset::parts parts;
  for (const std::size_t j : random.draw_permutation(data.schema().size()))
    parts.columns.push_back(data.column(j).select(rows));
  const auto classes = data.schema().classes();
  parts.labels =
      cl::series::nominal(data.schema().target().name(), {classes.begin(), classes.end()},
                          {data.labels().begin(), data.labels().end()})
          .select(rows);
  return cl::dataset(std::move(parts));
}

inline double compute_accuracy(const cl::rule_model& model, const cl::dataset& data) {
  const auto predictions = model.predict(data).classes;
  double correct_count = 0;
  for (std::size_t i = 0; i < data.size(); ++i)
    correct_count += model.classes()[predictions[i]] == data.label(i) ? 1 : 0;
  return correct_count / static_cast<double>(data.size());
}

}  // namespace learning
