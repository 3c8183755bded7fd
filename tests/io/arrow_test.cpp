#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/io/arrow.hpp>
#include <conceptlearn/io/arrow/arrow_cells.hpp>
#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "support/arrow_producer.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

using support::make_batch;
using support::make_boolean_array;
using support::make_primitive_array;
using support::make_string_array;
using support::mock_array;

/// Checks the releases too, whether or not the import throws.
cl::dataset import_stream(std::vector<mock_array> batches, const cl::table_options& options = {}) {
  support::arrow_producer producer(std::move(batches));
  ArrowArrayStream stream = producer.export_stream();
  try {
    cl::dataset data = cl::read_arrow(&stream, options);
    CHECK(producer.has_released_each_once());
    return data;
  } catch (const cl::error&) {
    CHECK(producer.has_released_each_once());
    throw;
  }
}

/// "numeric: 1 2 ?".
std::string describe_import(const mock_array& column, cl::table_options options = {}) {
  options.has_target = false;
  const cl::dataset data = import_stream({make_batch({column})}, options);
  std::string text = data.schema()[0].is_numeric() ? "numeric:" : "nominal:";
  for (std::size_t row = 0; row < data.size(); ++row) text += ' ' + data.column(0)[row].text();
  return text;
}

template <class T>
std::string describe_import(const std::string& format, const std::vector<T>& values) {
  return describe_import(make_primitive_array("x", format, values));
}

}  // namespace

TEST_CASE("Arrow's numbers are imported") {
  CHECK(describe_import<std::int8_t>("c", {-128, 127}) == "numeric: -128 127");
  CHECK(describe_import<std::uint8_t>("C", {255}) == "numeric: 255");
  CHECK(describe_import<std::int16_t>("s", {-300}) == "numeric: -300");
  CHECK(describe_import<std::uint16_t>("S", {65535}) == "numeric: 65535");
  CHECK(describe_import<std::int32_t>("i", {-70000}) == "numeric: -70000");
  CHECK(describe_import<std::uint32_t>("I", {4'000'000'000}) == "numeric: 4000000000");
  CHECK(describe_import<std::int64_t>("l", {-5'000'000'000}) == "numeric: -5000000000");
  CHECK(describe_import<float>("f", {1.1F, -3e-30F}) == "numeric: 1.1 -3e-30");
  CHECK(describe_import<double>("g", {0.1, std::nan("")}) == "numeric: 0.1 ?");
  CHECK(describe_import<std::int32_t>("d:9,2,32", {-1999}) == "numeric: -19.99");
  CHECK(describe_import<std::int64_t>("d:18,-2,64", {7}) == "numeric: 700");
  CHECK(describe_import(
            make_primitive_array<std::int64_t>("x", "d:20,3", {1, 0, -12'345, -1}).slice(1, 1)) ==
        "numeric: -12.345");
  CHECK(describe_import({.name = "x", .format = "n", .length = 2}) == "numeric: ? ?");
}

TEST_CASE("Arrow's integers of over 15 digits stay distinct, as text") {
  CHECK(describe_import<std::uint64_t>(
            "L", {18'446'744'073'709'551'615U, 18'446'744'073'709'551'614U}) ==
        "nominal: 18446744073709551615 18446744073709551614");
}

TEST_CASE("An Arrow float becomes the double of its shortest decimal") {
  support::random_generator random(1);
  for (int i = 0; i < 20'000; ++i) {
    const float number =
        i % 2 == 0
            ? std::bit_cast<float>(static_cast<std::uint32_t>(random.draw_below(0x7F80'0000)))
            : static_cast<float>(random.draw_below(1'000'000)) / -1000;
    if (cl::detail::widen_as_decimal(number) != cl::cell(fmt::format("{}", number)).number())
      FAIL(fmt::format("{}", number));
  }
}

TEST_CASE("Arrow's dates and timestamps are imported in UTC") {
  CHECK(describe_import<std::int32_t>("tdD", {20552, -1}) == "numeric: 2026-04-09 1969-12-31");
  CHECK(describe_import<std::int64_t>("tdm", {86'400'000}) == "numeric: 1970-01-02");
  CHECK(describe_import<std::int64_t>("tss:", {61}) == "numeric: 1970-01-01T00:01:01");
  CHECK(describe_import<std::int64_t>("tsm:Asia/Tokyo", {-1}) ==
        "numeric: 1969-12-31T23:59:59.999");
  CHECK(describe_import<std::int64_t>("tsu:+02:00", {1}) == "numeric: 1970-01-01T00:00:00.000001");
  CHECK(describe_import<std::int64_t>("tsn:UTC", {1'775'692'800'123'456'789}) ==
        "numeric: 2026-04-09T00:00:00.123456");
  CHECK(describe_import(make_string_array("x", {"2026-04-09", ""})) == "numeric: 2026-04-09 ?");
}

TEST_CASE("Arrow's strings and booleans are nominal") {
  const std::vector<std::string> words{"null", "", "twelve bytes", "more than twelve bytes", "é"};
  for (const mock_array& column :
       {make_string_array("x", words), make_string_array<std::int64_t>("x", words),
        support::make_string_view_array("x", words)})
    CHECK(describe_import(mock_array(column).with_validity("01111")) ==
          "nominal: ? ? twelve bytes more than twelve bytes é");
  CHECK(describe_import(
            make_boolean_array("x", "0000000101").with_validity("1111111110").slice(7, 3)) ==
        "nominal: true false ?");
}

TEST_CASE("Each Arrow batch may have its own dictionary, and unused entries are no values") {
  const mock_array first =
      make_primitive_array<std::int8_t>("x", "c", {0, -9, 2, 0})
          .with_validity("1011")
          .with_dictionary(make_string_array("", {"-", "red", "unused", "null"})
                               .with_validity("1110")
                               .slice(1, 3));
  const mock_array second = make_primitive_array<std::int8_t>("x", "c", {0, 1})
                                .with_dictionary(make_string_array("", {"blue", "red"}));
  const cl::dataset data =
      import_stream({make_batch({first}), make_batch({second})}, {.has_target = false});
  CHECK(data.schema()[0] == cl::attribute::nominal("x", {"blue", "red"}));
  CHECK(std::vector(data.column(0).codes().begin(), data.column(0).codes().end()) ==
        std::vector<cl::code>{1, cl::missing_code, cl::missing_code, 1, 0, 1});

  CHECK(describe_import(make_primitive_array<std::uint16_t>("x", "S", {1, 0})
                            .with_dictionary(make_primitive_array<double>("", "g", {2.5, 4}))) ==
        "numeric: 4 2.5");
}

TEST_CASE("An Arrow batch's offset and nulls apply to all its columns") {
  const mock_array batch =
      make_batch({make_primitive_array<int>("x", "i", {0, 1, 2, 3, 4}).slice(1, 4)})
          .with_validity("1101");
  const cl::dataset data =
      import_stream({batch.slice(1, 3), batch.slice(0, 0)}, {.has_target = false});
  REQUIRE(data.size() == 3);
  CHECK((data[0]["x"] == 2 && data[1]["x"].is_missing() && data[2]["x"] == 4));
}

TEST_CASE("The reading options apply to Arrow") {
  const mock_array zip = make_primitive_array<int>("zip", "i", {1067, -999});
  CHECK(describe_import(zip, {.text = {"zip"}}) == "nominal: 1067 -999");
  CHECK(describe_import(zip, {.missing = {"-999"}}) == "numeric: 1067 ?");
  CHECK(describe_import(zip, {.like = cl::schema({cl::attribute::nominal("ZIP")})}) ==
        "nominal: 1067 -999");
  CHECK(describe_import(make_string_array("x", {"1.5", "n/a"}),
                        {.numeric = {"x"}, .missing = {"n/a"}}) == "numeric: 1.5 ?");
  CHECK_THROWS_WITH(
      describe_import(
          zip, {.like = cl::schema({cl::attribute::numeric("zip", cl::temporal_kind::date)})}),
      contains_text("column 'zip' must hold dates"));

  const mock_array batch = make_batch({zip, make_primitive_array<double>("w", "g", {0.5, 2}),
                                       make_primitive_array<int>("y", "i", {0, 1})});
  CHECK(import_stream({batch}, {.weights = "w"}).weights()[1] == 2);
  CHECK(import_stream({batch}).label(1) == "1");
  CHECK(import_stream({batch}, {.has_target = false, .like = cl::schema()}).size() == 2);
  CHECK(import_stream({batch}, {.target = "w", .task = cl::task::regression}).targets()[0] == 0.5);
}

TEST_CASE("An unsupported Arrow type is an error that names its column, unless that is ignored") {
  const mock_array batch =
      make_batch({{.name = "tags", .format = "+l", .length = 1}, make_boolean_array("y", "1")});
  CHECK_THROWS_WITH(import_stream({batch, batch}),
                    contains_text("column 'tags' has the Arrow format '+l'"));
  CHECK(import_stream({batch, batch}, {.ignore = {"tags"}}).size() == 2);
}

TEST_CASE("Malformed Arrow data is rejected, and still released") {
  const mock_array column = make_primitive_array<int>("x", "i", {0, 1});
  CHECK_THROWS_WITH(import_stream({column}), contains_text("must be a struct"));
  CHECK_THROWS_WITH(import_stream({make_batch({column}), make_batch({column, column})}),
                    contains_text("batch has 2 columns"));
  CHECK_THROWS_WITH(import_stream({make_batch({column}).slice(1, 2)}),
                    contains_text("fewer rows than its batch"));
  CHECK_THROWS_WITH(import_stream({make_batch({column}).slice(0, 0)}), contains_text("no rows"));
  CHECK_THROWS_WITH(
      describe_import(mock_array(column).with_dictionary(make_string_array("", {"a"}))),
      contains_text("outside its dictionary"));
  CHECK_THROWS_WITH(describe_import(make_string_array("x", {"\xFF"})), contains_text("not UTF-8"));
}

TEST_CASE("A failing Arrow stream reports its message, and its batches are released") {
  const mock_array batch = make_batch({make_boolean_array("y", "10")});
  support::arrow_producer producer({batch, batch, batch}, 2);
  ArrowArrayStream stream = producer.export_stream();
  CHECK_THROWS_WITH(cl::read_arrow(&stream), contains_text("the file is truncated"));
  CHECK_THROWS_WITH(cl::read_arrow(&stream), contains_text("already released"));
  CHECK(producer.has_released_each_once());
}

TEST_CASE("A single Arrow batch is imported and released") {
  support::arrow_producer producer({make_batch({make_boolean_array("y", "10")})});
  ArrowSchema schema = producer.export_schema();
  ArrowArray batch = producer.export_batch(0);
  CHECK(cl::read_arrow(&schema, &batch).label(1) == "false");
  CHECK(producer.has_released_each_once());
}

TEST_CASE("Arrow gives the model of the same table as CSV, however it is cut into batches") {
  constexpr std::size_t row_count = 3000;
  support::random_generator random(GENERATE(1, 2));
  std::vector<int> ids;
  std::vector<int> days;
  std::vector<float> loads;
  std::vector<std::string> systems;
  std::string validity;
  std::string failures;
  std::string csv = "id,day,load,os,failed\n";
  for (std::size_t row = 0; row < row_count; ++row) {
    ids.push_back(static_cast<int>(row));
    days.push_back(20'530 + static_cast<int>(random.draw_below(40)));
    loads.push_back(static_cast<float>(random.draw_below(30)) / 10);
    systems.emplace_back(random.draw_bernoulli(0.5) ? "ios" : "android");
    const bool has_load = random.draw_bernoulli(0.9);
    const bool failed =
        (days.back() > 20'552 && systems.back() == "ios") || (has_load && loads.back() > 2.35F);
    validity += has_load ? '1' : '0';
    failures += failed ? '1' : '0';
    csv += fmt::format("{},{},{},{},{}\n", row,
                       cl::format_iso_time(days.back() * 86'400.0, cl::temporal_kind::date),
                       has_load ? fmt::format("{}", loads.back()) : "", systems.back(), failed);
  }
  const mock_array table =
      make_batch({make_primitive_array("id", "i", ids), make_primitive_array("day", "tdD", days),
                  make_primitive_array("load", "f", loads).with_validity(validity),
                  make_string_array("os", systems), make_boolean_array("failed", failures)});
  const std::size_t cut = random.draw_below(900);
  const cl::dataset imported =
      import_stream({table.slice(0, cut), table.slice(cut, row_count - cut)});
  const cl::dataset expected = cl::parse_csv(csv);

  CHECK(imported.schema() == expected.schema());
  CHECK_FALSE(imported.schema().find("id"));
  CHECK(to_string(cl::learn_rules(imported)) == to_string(cl::learn_rules(expected)));
}
