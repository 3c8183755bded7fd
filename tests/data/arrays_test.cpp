#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/data/arrays.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "support/catch.hpp"

namespace cl = conceptlearn;

static_assert(cl::borrowed_array<std::vector<double>&, double> &&
                  !cl::borrowed_array<std::vector<double>, double>,
              "A view of a temporary would dangle.");

TEST_CASE("A column of doubles is not copied, and other ranges are") {
  const std::vector<double> mass{1.5, std::nan(""), 3};
  const cl::dataset data = cl::make_dataset(
      {cl::view_column("mass", mass), cl::copy_column("count", std::array{1, 2, 3}),
       cl::copy_column("town", std::vector<std::optional<std::string>>{"Bath", {}, "Ely"})},
      "late", std::vector{true, false, true});

  CHECK(data.column("mass").numbers().data() == mass.data());
  CHECK(data[1]["mass"].is_missing());
  CHECK(data[2]["count"] == 3);
  CHECK(data[1]["town"].is_missing());
  CHECK(data.label(1) == "false");
  CHECK(data.select(std::array<std::size_t, 1>{2})[0]["mass"] == 3);
}

TEST_CASE("A matrix gives the same columns in either layout and precision") {
  constexpr std::size_t row_count = 600;
  std::vector<double> by_row(2 * row_count);
  std::vector<double> by_column(2 * row_count);
  for (std::size_t i = 0; i < by_row.size(); ++i)
    by_row[i] = by_column[(i % 2 * row_count) + (i / 2)] = static_cast<double>(i);
  const std::vector<float> floats_by_row(by_row.begin(), by_row.end());
  const std::vector<float> floats_by_column(by_column.begin(), by_column.end());

  using enum cl::matrix_layout;
  const std::vector<std::string> names{"x", "y"};
  for (const auto& columns :
       {cl::view_matrix(by_row, names, row_major), cl::view_matrix(by_column, names, column_major),
        cl::view_matrix(floats_by_row, names, row_major),
        cl::view_matrix(floats_by_column, names, column_major)}) {
    std::vector<double> joined;
    for (const cl::series& column : columns)
      joined.insert(joined.end(), column.numbers().begin(), column.numbers().end());
    CHECK(joined == by_column);
  }
  CHECK(cl::view_matrix(by_column, names, column_major)[1].numbers().data() ==
        &by_column[row_count]);
}

TEST_CASE("Arrays of different lengths are rejected") {
  const std::array numbers{1.0, 2.0, 3.0};
  CHECK_THROWS_WITH(cl::view_matrix(numbers, {"x", "y"}, cl::matrix_layout::row_major),
                    "a matrix of 3 numbers cannot have the 2 columns of `names`");
  CHECK_THROWS_WITH(cl::make_dataset({cl::view_column("x", numbers)}, "y", std::array{0, 1}),
                    "column 'x' has 3 rows, not 2");
}

TEST_CASE("The type of the targets chooses the task, unless one is requested") {
  const std::array numbers{1.0, 2.0};
  CHECK(cl::make_dataset({}, "y", numbers).is_regression());
  CHECK(cl::make_dataset({}, "y", numbers, cl::task::classification).label(1) == "2");
  CHECK(cl::make_dataset({}, "y", std::array{1, 2}).label(1) == "2");
  CHECK(cl::make_dataset({}, "y", std::array{1, 2}, cl::task::regression).is_regression());
  CHECK_THROWS_WITH(cl::make_dataset({}, "y", std::array{std::nan("")}, cl::task::classification),
                    "row 1 has no class");

  CHECK(cl::dataset({"x", "y"}, {{1, 2}, {2, 2.5}}).is_regression());
  CHECK_FALSE(cl::dataset({"x", "y"}, {{1, 2}, {2, 3}}).is_regression());
  CHECK(cl::dataset({"x", "y"}, {{1, 2}, {2, 3}}, cl::task::regression).is_regression());
}

TEST_CASE("Integer targets that look like quantities need a task") {
  std::vector<int> prices(300);
  std::vector<int> codes(300);
  for (std::size_t row = 0; row < prices.size(); ++row) {
    prices[row] = static_cast<int>(row % 100 * 50);
    codes[row] = static_cast<int>(row % 100);
  }
  CHECK_THROWS_WITH(cl::make_dataset({}, "price", prices),
                    contains_text("100 different integers") && contains_text("task::regression"));
  CHECK_FALSE(cl::make_dataset({}, "price", prices, cl::task::classification).is_regression());
  CHECK(cl::make_dataset({}, "code", codes).schema().classes().size() == 100);
}

TEST_CASE("A model outlives the arrays that it was learned from, and predicts on others") {
  const cl::rule_model model = [] {
    std::vector<double> x;
    std::vector<int> is_high;
    for (int i = 0; i < 100; ++i) {
      x.push_back(i);
      is_high.push_back(i > 60 ? 1 : 0);
    }
    return cl::learn_rules(cl::make_dataset({cl::view_column("x", x)}, "is_high", is_high));
  }();
  const std::array rows{10.0F, 90.0F};
  const auto predicted =
      model.predict(cl::make_dataset(cl::view_matrix(rows, {"x"}, cl::matrix_layout::row_major)));
  CHECK(predicted.classes == std::vector<cl::code>{0, 1});
}
