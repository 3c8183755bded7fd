// The options that choose a table's target, weights and columns, and the limits of a table.
#include <algorithm>

#include <conceptlearn/io/table.hpp>
#include <conceptlearn/io/table_summary.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::format_cells;
using support::format_notices;
using support::generate_table_text;

TEST_CASE("Options choose the target, the weights and the columns, whatever their case") {
  const std::string text = "a,Kind,b,w\n1,x,7,2\n2,y,8,0.5\n";
  const auto table =
      cl::parse_table(text, {.target = "KIND", .weights = "W", .ignore = {"A"}, .text = {"b"}});
  CHECK(format_cells(table) == "b:text|Kind\n7|x\n8|y\n");
  CHECK(table.weights()[1] == 0.5);
  CHECK(cl::parse_table(text, {.weights = "w", .ignore = {"b"}}).schema().target().name() ==
        "Kind");
  CHECK(cl::parse_table(text, {.has_target = false}).columns().size() == 4);
  CHECK_THROWS_WITH(cl::parse_table(text, {.target = "kinds"}), contains_text("nearest is 'Kind'"));
  CHECK_THROWS_AS(cl::parse_table(text, {.target = "w", .weights = "w"}), cl::option_error);
  CHECK_THROWS_AS(cl::parse_table(text, {.numeric = {"a"}, .text = {"a"}}), cl::option_error);
}

TEST_CASE("A negative or absent weight is an error that names the row") {
  const std::string weight = GENERATE("-1", "NaN", "");
  CHECK_THROWS_WITH(cl::parse_table("w,c\n1,a\n\n" + weight + ",b\n", {.weights = "w"}),
                    contains_text("line 4, column 'w': row 2"));
}

TEST_CASE("A last column that is mostly empty may not be the class") {
  CHECK_THAT(format_notices(cl::parse_table("a,class,remarks\n1,x,\n2,y,late\n3,x,\n")),
             contains_text("2 rows with no class in column 'remarks' are skipped; `target`"));
}

TEST_CASE("Verbatim reading leaves no row or column out") {
  const std::string text =
      generate_table_text(
          ",id,name,mass,class", 30,
          [](std::size_t i) { return fmt::format("{0},{0},name {0},2,c{1}", i, i % 2); }) +
      "30,30,Total,60,c0\n";
  CHECK_THROWS_WITH(cl::parse_table(text), contains_text("`verbatim`"));
  const auto table = cl::parse_table(text, {.verbatim = true});
  CHECK(table.size() == 31);
  CHECK_THAT(format_cells(table),
             contains_text("column1:number|id:number|name:text|mass:number|class\n"));
  CHECK_THROWS_WITH(cl::parse_table("a,c\n1,x\n2,\n", {.verbatim = true}), contains_text("line 3"));
  CHECK(cl::parse_table("a,c\n1,x\n,\n", {.has_target = false, .verbatim = true}).size() == 2);
}

TEST_CASE("`task` overrides the kind of a numeric target") {
  const auto prices =
      cl::parse_table("a,price\nx,$1.5\ny,NA\nz,$3\n", {.task = cl::task::regression});
  CHECK(std::ranges::equal(prices.targets(), std::vector{1.5, 3.0}));
  CHECK_THAT(to_string(cl::summarize(prices)),
             contains_text("target: price (regression)\n2 different values, 1.5 to 3 $"));
  CHECK_THROWS_WITH(cl::parse_table("a,y\n1,low\n", {.task = cl::task::regression}),
                    contains_text("'low' is not a number"));
  const std::string text =
      generate_table_text("a,y", 900, [](std::size_t i) { return fmt::format("k,{}.5", i); });
  CHECK(cl::parse_table(text).targets()[899] == 899.5);
  CHECK(cl::parse_table(text, {.task = cl::task::classification}).label(899) == "899.5");
  const cl::schema regression({}, cl::attribute::numeric("y"));
  CHECK(cl::parse_table("a,y\n1,2\n", {.like = regression}).targets()[0] == 2);
}

TEST_CASE("A column of counts makes a frequency table") {
  const auto table =
      cl::parse_table("deck,fate,n\nupper,saved,140\nlower,,5\nlower,lost,4\n", {.counts = "N"});
  CHECK(format_cells(table) == "deck:text|fate\nupper|saved\nlower|lost\n");
  CHECK(std::ranges::equal(table.counts(), std::vector{140.0, 4.0}));
  CHECK_THROWS_WITH(cl::parse_table("n,c\n1.5,a\n", {.counts = "n"}),
                    contains_text("line 2, column 'n': row 1 has the count 1.5"));
}

TEST_CASE("A target of class codes is read, and a continuous one is a regression") {
  const auto target = [](std::size_t rows, std::size_t classes, double step) {
    return generate_table_text("a,y", rows, [=](std::size_t i) {
      return fmt::format("{},{}", i % 7, step * static_cast<double>(i % classes));
    });
  };
  CHECK(cl::parse_table(target(10, 10, 1.5)).schema().classes().size() == 10);
  CHECK(cl::parse_table(target(400, 40, 3)).schema().classes().size() == 40);
  CHECK(cl::parse_table(target(1000, 200, 1)).schema().classes().size() == 200);
  CHECK(cl::parse_table(target(60, 60, 1)).is_regression());
  CHECK(cl::parse_table(target(900, 90, 0.1)).is_regression());
  CHECK(cl::parse_table(target(3000, 3000, 0.1)).is_regression());
  CHECK(cl::parse_table(target(900, 90, 25), {.text = {"y"}}).schema().classes().size() == 90);
}

TEST_CASE("Equal numbers are one class, and NA among them is no class") {
  const auto table = cl::parse_table("a,y\np,1.0\nq,1\nr,NA\ns,+2\n");
  CHECK(format_cells(table) == "a:text|y\np|1\nq|1\ns|+2\n");
  CHECK_THAT(format_notices(table), contains_text("1 row with no class"));
}

TEST_CASE("Five thousand columns and fifty thousand categories are within the limits") {
  std::string names;
  std::string cells;
  for (int j = 0; j < 5'000; ++j) {
    names += fmt::format("column number {},", j);
    cells += "1.5,";
  }
  CHECK(cl::parse_table(names + "class\n" + cells + "a\n").columns().size() == 5'000);
  const auto table = cl::parse_table(generate_table_text(
      "k,class", 250'000, [](std::size_t i) { return fmt::format("k{},a", i % 50'000); }));
  CHECK(table.column(0).attribute().values().size() == 50'000);
}

TEST_CASE("A table past a limit is rejected") {
  namespace limits = cl::table_limits;
  const auto check_rejected = [](const std::string& text, const std::string& message) {
    CHECK_THROWS_WITH(cl::parse_table(text, {.separator = ','}),
                      contains_text("limit") && contains_text(message));
  };
  check_rejected(std::string(limits::columns, ',') + "\n", "100000 columns");
  check_rejected("a,b\n" + std::string(limits::field_bytes + 1, 'x') + ",y\n",
                 "line 2, column 1: a field");
  check_rejected(std::string(limits::row_bytes + 9, 'x'), "a row is longer");
  check_rejected(generate_table_text("a,b", limits::classes + 1,
                                     [](std::size_t i) { return fmt::format("1,c{}", i); }),
                 "1000 classes");
}

TEST_CASE("Whether a target is a regression depends on all its rows, not on the first") {
  const auto sorted = cl::parse_table(
      generate_table_text("a,y", 6'000, [](std::size_t i) { return fmt::format("k,{}", i / 3); }));
  CHECK(sorted.is_regression());
}
