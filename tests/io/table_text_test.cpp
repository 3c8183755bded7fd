// Text columns: near-equal values, ids and free text.
#include <algorithm>

#include <conceptlearn/io/table.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::format_cells;
using support::format_notices;
using support::generate_table_text;
using support::make_column_csv;

TEST_CASE(
    "Values that differ in case, spacing, width or by a full stop are kept apart, with a notice") {
  const std::string variant = GENERATE("Sunny", "sunny.", "sun ny", "Ｓｕｎｎｙ");
  const auto table = cl::parse_table(make_column_csv({"sunny", "sunny", variant}));
  CHECK(table.column(0).attribute().values().size() == 2);
  CHECK(table.notices()[0].column == "x");
  CHECK_THAT(format_notices(table), contains_text(fmt::format("'{}' (1 row)", variant)));
  CHECK(cl::parse_table("a,c\n1,hid\n2,hId\n").schema().classes().size() == 2);
}

TEST_CASE("Every group of near-equal values in the class column is named") {
  CHECK(cl::parse_table("a,c\n1,Yes\n1,Yes\n1,yes\n1,YES\n2,No\n2,no\n").notices()[0].message ==
        "column 'c' keeps apart 'No' (1 row) / 'no' (1 row), and 'Yes' (2 rows) / 'YES' (1 row) / "
        "'yes' (1 row); if they mean the same, spell them alike in the file");
}

TEST_CASE("An id is known by its name, or by serial numbers that no measurement would have") {
  const auto notices = [](const std::string& name, std::size_t rows, std::size_t first,
                          std::size_t step) {
    return format_notices(
        cl::parse_table(generate_table_text(name + ",k,class", rows, [=](std::size_t i) {
          return fmt::format("{},{},c{}", first + step * (i * 7 % rows), i % 3, i % 2);
        })));
  };
  for (const char* name : {"Kunden-Nr", "Customer No.", "Customer number", "Account", "Order#",
                           "productKey", "Kundennummer"})
    CHECK_THAT(notices(name, 40, 5, 3), contains_text("is left out"));
  for (const char* name : {"Number of staff", "casino", "no_of_nodes"})
    CHECK_THAT(notices(name, 40, 5, 3), !contains_text(name));
  CHECK_THAT(notices("Kunde", 40, 110'000, 1), contains_text("is left out"));
  CHECK_THAT(notices("Kunde", 1'000, 1, 1), contains_text(R"(`ignore = {"Kunde"}`)"));
  CHECK_THAT(notices("year", 40, 1980, 1),
             contains_text(R"(`ignore = {"year"}`)") && !contains_text("left out"));
}

TEST_CASE("A measurement with an id's name is kept, and a short table's row number is not") {
  const std::string name = GENERATE("NO", "Reynolds number", "glycemic index");
  CHECK(cl::parse_table(generate_table_text(name + ",k,class", 60,
                                            [](std::size_t i) {
                                              return fmt::format("{},{},c{}", 3 + (i * i), i % 3,
                                                                 i % 2);
                                            }))
            .columns()
            .size() == 2);
  const std::string text = GENERATE("Sl.No,sky,go\n0,sun,y\n1,rain,n\n2,sun,y\n",
                                    "ID,sky,go\nE1,sun,y\nE2,rain,n\nE3,sun,y\n");
  CHECK(format_cells(cl::parse_table(text)) == "sky:text|go\nsun|y\nrain|n\nsun|y\n");
}

TEST_CASE("Text is kept as long as its values repeat, however many they are") {
  const auto read =
      cl::parse_table(generate_table_text("postcode,kind,zip,class", 5'000, [](std::size_t i) {
        return fmt::format("P{},{},{:05},c{}", i % 2'000,
                           i < 200 ? fmt::format("rare {}", i % 20) : "usual", i, i % 2);
      }));
  CHECK(read.column("postcode").attribute().values().size() == 2'000);
  CHECK(read.column("kind").attribute().values().size() == 21);
  REQUIRE(read.notices().size() == 1);
  CHECK_THAT(format_notices(read), contains_text(R"(`keep = {"zip"}`)"));
}

TEST_CASE("Ids and free text are left out of a table of dozens of rows, unless they are kept") {
  const auto row = [](std::size_t i) {
    return fmt::format("{0},{0},name {0},{0},{0}.5,c{1}", i, i % 2);
  };
  const std::string header = ",CustomerId,name,acid,id_score,class";
  const auto table = cl::parse_table(generate_table_text(header, 60, row));
  CHECK_THAT(format_cells(table), contains_text("acid:number|id_score:number|class\n"));
  CHECK(table.columns().size() == 2);
  CHECK_THAT(format_notices(table), contains_text(R"(`keep = {"CustomerId"}`)") &&
                                        contains_text(R"(`keep = {"name"}`)") &&
                                        contains_text("first column"));
  CHECK(cl::parse_table(generate_table_text(header, 60, row), {.keep = {"name", "customerid"}})
            .columns()
            .size() == 4);
  CHECK(cl::parse_table(generate_table_text(header, 14, row)).schema().find("name"));
}

TEST_CASE("In a short table, row numbers start at 0 or 1") {
  CHECK(cl::parse_table("NO,sky,go\n11,sun,y\n13,rain,n\n12,sun,y\n").schema().find("NO"));
  const auto tennis = cl::parse_table(generate_table_text("Day,sky,go", 14, [](std::size_t i) {
    return fmt::format("D{},s{},c{}", i + 1, i % 3, i % 2);
  }));
  CHECK_THAT(format_notices(tennis), contains_text("'Day' is left out"));
}

TEST_CASE("A column of few values takes a byte for each cell, and reads as any other") {
  const std::size_t value_count = GENERATE(255U, 256U);
  const auto table = cl::parse_table(generate_table_text("k,class", 2'000, [=](std::size_t i) {
    return fmt::format("k{:03},a", i * 7 % value_count);
  }));
  const cl::series& column = table.column(0);
  CHECK(column.stored_codes().bytes().empty() == (value_count > 255));
  std::vector<cl::code> expected(table.size());
  for (std::size_t i = 0; i < expected.size(); ++i)
    expected[i] = static_cast<cl::code>(i * 7 % value_count);
  CHECK(std::ranges::equal(column.codes(), expected));
  CHECK(column.select(std::vector<std::size_t>{36})[0] == "k252");
}
