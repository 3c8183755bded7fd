#include <cstdint>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/data/columns.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;

namespace {

enum class carrier : std::uint8_t { post, courier };
enum class wrapping : std::uint8_t { paper, box };

const char* format_as(wrapping kind) { return kind == wrapping::box ? "box" : "paper"; }

struct parcel {
  std::string town;
  std::optional<double> mass;
  bool late;
};

}  // namespace

TEST_CASE("Structs become a dataset once their members are named") {
  const std::vector<parcel> parcels{{"Bath", 1.5, false}, {"Wells", std::nullopt, true}};
  const auto columns =
      cl::columns(cl::column("town", &parcel::town), cl::column("mass", &parcel::mass),
                  cl::column("late", &parcel::late));

  CHECK(support::format_cells(cl::make_dataset(parcels, columns)) ==
        "town:text|mass:number|late\n"
        "Bath|1.5|false\n"
        "Wells|?|true\n");
  CHECK(columns.make_instance(parcels[0])["mass"] == 1.5);
  CHECK(columns.make_instance(parcels[1])["mass"].is_missing());
}

TEST_CASE("A column may be a function, and gives numbers or text by its type") {
  const auto columns = cl::columns(
      cl::column("int", [](int n) { return n; }),
      cl::column("char", [](int n) { return static_cast<char>('a' + n); }),
      cl::column("enum", [](int n) { return n == 0 ? carrier::post : carrier::courier; }),
      cl::column("c_string", [](int n) { return n == 0 ? "zero" : nullptr; }),
      cl::column("class", [](int n) { return 10 * n; }));
  CHECK(support::format_cells(cl::make_dataset(std::list{0, 1}, columns)) ==
        "int:number|char:text|enum:text|c_string:text|class\n"
        "0|a|0|zero|0\n"
        "1|b|1|?|10\n");
}

TEST_CASE("The class of structs is the last column, a named one or none") {
  const std::vector<parcel> parcels{{"Bath", 1.5, false}};
  const auto columns =
      cl::columns(cl::column("town", &parcel::town), cl::column("late", &parcel::late));
  CHECK(cl::make_dataset(parcels, columns, {.target = "Town"}).label(0) == "Bath");
  CHECK(cl::make_dataset(parcels, columns, {.has_target = false}).schema().size() == 2);
  CHECK_THROWS_WITH(cl::make_dataset(parcels, columns, {.target = "lat"}),
                    "the target 'lat' is not a column; the nearest is 'late'");
}

TEST_CASE("A floating-point target is a number, and an integer one is a number on request") {
  const std::vector<parcel> parcels{{"Bath", 1.5, false}};
  const auto columns =
      cl::columns(cl::column("late", &parcel::late), cl::column("mass", &parcel::mass));
  CHECK(cl::make_dataset(parcels, columns).targets()[0] == 1.5);
  CHECK(cl::make_dataset(parcels, columns, {.task = cl::task::classification}).label(0) == "1.5");
  CHECK_THROWS_WITH(
      cl::make_dataset(parcels, columns, {.target = "late", .task = cl::task::regression}),
      contains_text("needs numbers, but the target 'late'"));
  const auto lengths = cl::columns(
      cl::column("length", [](const parcel& row) { return std::string(row.town).size(); }));
  CHECK(cl::make_dataset(parcels, lengths).label(0) == "4");
  CHECK(cl::make_dataset(parcels, lengths, {.task = cl::task::regression}).targets()[0] == 4);
  CHECK(cl::make_dataset(parcels, columns, {.target = "late"}).label(0) == "false");
}

TEST_CASE("An enum takes its names from format_as, and one with no names gets a notice") {
  const cl::dataset data = cl::make_dataset(
      std::list{0}, cl::columns(cl::column("wrapping", [](int) { return wrapping::box; }),
                                cl::column("carrier", [](int) { return carrier::courier; })));
  CHECK(support::format_cells(data) == "wrapping:text|carrier\nbox|1\n");
  REQUIRE(data.notices().size() == 1);
  CHECK_THAT(data.notices()[0].message, contains_text("'carrier' is an enum with no names"));
  CHECK(data.notices()[0].code == cl::diagnostic_code::unnamed_enum);
}

TEST_CASE("A cell reads an enum, an optional and a null C string as a column does") {
  CHECK(cl::cell(wrapping::box) == "box");
  CHECK(cl::cell(std::optional(carrier::courier)) == "1");
  CHECK(cl::cell(std::optional<wrapping>()).is_missing());
  CHECK(cl::cell(static_cast<const char*>(nullptr)).is_missing());
}
