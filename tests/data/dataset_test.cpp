#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/data/dataset.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;

TEST_CASE("A dataset is written as names and rows, with the class last") {
  const cl::dataset weather({"sky", "wind", "enjoy"},
                            {{"sunny", 3, "yes"}, {"rainy", cl::missing, "no"}, {"?", 7.5, "yes"}});

  CHECK(weather.size() == 3);
  CHECK(weather.column("sky").attribute().is_nominal());
  CHECK(weather.column("wind").attribute().is_numeric());
  CHECK(weather[0]["wind"] == 3);
  CHECK(weather[1]["wind"].is_missing());
  CHECK(weather[2]["sky"].is_missing());
  CHECK(weather.label(1) == "no");
}

TEST_CASE("A cell is a number, a text or missing") {
  CHECK(cl::cell(12).text() == "12");
  CHECK(cl::cell("1.2e1").number() == 12);
  CHECK(!cl::cell("twelve").number());
  CHECK(cl::cell(true) == "true");
  CHECK(cl::cell('a') == "a");
  CHECK(cl::cell(std::optional(2.5)) == 2.5);
  for (const cl::cell& value : {cl::cell(""), cl::cell("?"), cl::cell(std::nan("")),
                                cl::cell(cl::missing), cl::cell(std::optional<std::string>())})
    CHECK(value.is_missing());
}

TEST_CASE("Columns are found by name, whatever its case") {
  const cl::dataset data({"Pressure", "state"}, {{1, "ok"}});
  CHECK(data.column("PRESSURE").name() == "Pressure");
  CHECK(data[0]["pressure"] == 1);
  CHECK(data[0]["other"].is_missing());
  CHECK_THROWS_WITH(data.column("presure"), contains_text("the nearest is 'Pressure'"));
}

TEST_CASE("Codes do not depend on the order of the rows") {
  const cl::dataset forward({"tree", "class"}, {{"pine", "b"}, {"elm", "a"}});
  const cl::dataset backward({"tree", "class"}, {{"elm", "a"}, {"pine", "b"}});
  CHECK(forward.schema() == backward.schema());
  CHECK(forward.column("tree").codes()[0] == backward.column("tree").codes()[1]);
}

TEST_CASE("A declared domain keeps unused values and rejects others") {
  const cl::schema declared({cl::attribute::nominal("tree", {"pine", "oak", "elm"})},
                            cl::attribute::nominal("class"));
  CHECK(cl::dataset(declared, {{"oak", "a"}}).column(0).attribute().values().size() == 3);
  CHECK_THROWS_WITH(cl::dataset(declared, {{"oka", "a"}}),
                    "column 'tree' has no value 'oka'; the nearest is 'oak'");
}

TEST_CASE("A column of codes may list its values in any order") {
  const auto column =
      cl::series::nominal("c", {"z", "?", "a", "z"}, {0, 1, 2, 3, cl::missing_code});
  CHECK(support::format_cells(cl::dataset({.columns = {column}})) ==
        "c:text|\nz|\n?|\na|\nz|\n?|\n");
  CHECK_THROWS_AS(cl::series::nominal("c", {"a"}, {1}), cl::input_error);
}

TEST_CASE("A selection keeps the schema, the given row order and the weights") {
  cl::dataset data({"x", "class"}, {{1, "a"}, {2, "b"}, {3, "c"}});
  data.set_weights({10, 20, 30});
  const cl::dataset selection = data.select(std::array<std::size_t, 2>{2, 0});
  CHECK(support::format_cells(selection) == "x:number|class\n3|c\n1|a\n");
  CHECK(selection.schema() == data.schema());
  CHECK(selection.weights()[0] == 30);
}

TEST_CASE("A malformed dataset is rejected with the cause") {
  CHECK_THROWS_WITH(cl::dataset({"x", "class"}, {{1, "a"}, {2}}), "row 2 has 1 cell, not 2");
  CHECK_THROWS_WITH(cl::dataset({"x", "class"}, {{1, "a"}, {2, "?"}}), "row 2 has no class");
  CHECK_THROWS_WITH(cl::dataset({"x", "X", "class"}, {}), contains_text("two columns are named"));
  CHECK_THROWS_WITH(cl::dataset({"x", "X"}, {}), contains_text("two columns are named"));
  CHECK_THROWS_WITH(cl::dataset(cl::schema({cl::attribute::numeric("x")}), {{"tall"}}),
                    "column 'x' holds numbers, but got 'tall'");
  CHECK_THROWS_WITH(
      cl::dataset({.columns = {cl::series::numeric("x", {1}), cl::series::numeric("y", {1, 2})}}),
      "column 'y' has 2 rows, not 1");
}

TEST_CASE("An error carries a code and its column") {
  try {
    static_cast<void>(cl::dataset(cl::schema({cl::attribute::numeric("height")}), {{"tall"}}));
    FAIL("text was accepted in a numeric column");
  } catch (const cl::input_error& error) {
    CHECK(error.code() == cl::diagnostic_code::type_mismatch);
    CHECK(error.column() == "height");
  }
}

TEST_CASE("A negative or NaN weight is rejected by its row, and changes nothing") {
  cl::dataset data({"x", "class"}, {{1, "a"}, {2, "b"}});
  const double weight = GENERATE(-1.0, std::nan(""), std::numeric_limits<double>::infinity());
  CHECK_THROWS_WITH(data.set_weights({1, weight}), contains_text("row 2 has the weight"));
  CHECK_THROWS_WITH(data.set_weights({1}), contains_text("1 weight for 2 rows"));
  CHECK(data.weights().empty());
}

TEST_CASE("An unknown name gets the nearest only if it is similar, and otherwise a short list") {
  const auto find_code = [](std::string_view value, std::vector<std::string> domain) {
    return cl::attribute::nominal("c", std::move(domain)).code_of(value);
  };
  CHECK_THROWS_WITH(find_code("age", {"name", "temp"}),
                    contains_text("the known ones are 'name', 'temp'"));
  CHECK_THROWS_WITH(find_code("age", {"age in years", "name"}),
                    contains_text("nearest is 'age in years'"));
  CHECK_THROWS_WITH(find_code("age", {std::string(200, 'x'), "mean age", "max Age"}),
                    contains_text("it is a part of 'max Age', 'mean age'"));
  CHECK_THROWS_WITH(find_code("age", {std::string(200, 'x')}), "column 'c' has no value 'age'");
}
