// Arrow data from a real producer.
#include <cstddef>
#include <string>

#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "../../examples/parquet/duckdb_table.hpp"
#include "support/catch.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

namespace {

/// Several batches with every kind of column, and nulls in each.
constexpr const char* create_table_sql = R"(
  CREATE TYPE platform AS ENUM ('unused', 'ios', 'android');
  CREATE TABLE events AS SELECT
    i + 100000 AS event_id,
    CASE WHEN i % 11 > 0 THEN DATE '2026-03-20' + (i * 7 % 40)::INTEGER END AS day,
    CASE WHEN i % 13 > 0 THEN TIMESTAMP '1969-12-31 23:00:00' + to_microseconds(i * 7919 % 997 * 9000001) END AS seen,
    CASE WHEN i % 17 > 0 THEN (CASE WHEN i % 3 = 0 THEN 'ios' ELSE 'android' END)::platform END AS os,
    CASE WHEN i % 19 > 0 THEN repeat('é', 1 + i % 9) END AS town,
    CASE WHEN i % 23 > 0 THEN (i % 200 - 100)::TINYINT END AS offset_8,
    CASE WHEN i % 29 > 0 THEN (i % 50)::UBIGINT END AS count_64,
    CASE WHEN i % 31 > 0 THEN (i % 37 / 10)::FLOAT END AS load,
    CASE WHEN i % 41 > 0 THEN i % 101 / 7 END AS ratio,
    CASE WHEN i % 43 > 0 THEN (i % 1000 / 100 - 5)::DECIMAL(20, 2) END AS price,
    CASE WHEN i % 47 > 0 THEN i % 5 = 0 END AS retried,
    coalesce((day > DATE '2026-04-09' AND os = 'ios') OR load > 3.25, false) AS failed
  FROM range(5000) AS numbers(i);)";

void check_equal_tables(const cl::dataset& actual, const cl::dataset& expected) {
  REQUIRE(actual.schema() == expected.schema());
  REQUIRE(actual.size() == expected.size());
  for (std::size_t row = 0; row < expected.size(); ++row) {
    if (actual.label(row) != expected.label(row)) FAIL("the class of row " << row);
    for (const cl::series& column : expected.columns())
      if (actual.column(column.name())[row] != column[row]) FAIL(column.name() << ", row " << row);
  }
}

}  // namespace

TEST_CASE("A DuckDB table, its Parquet file and its CSV file give the same dataset and model") {
  support::temporary_directory directory;
  const std::string csv = (directory.path() / "events.csv").string();
  const std::string parquet = (directory.path() / "events.parquet").string();
  const cl::dataset table =
      duckdb_query_result(
          fmt::format(
              "{} COPY events TO {} (HEADER); COPY events TO {} (FORMAT PARQUET); FROM events",
              create_table_sql, quote_sql_string(csv), quote_sql_string(parquet)))
          .read();
  const cl::dataset expected = cl::read_csv(csv);
  CHECK(expected.schema().size() == 10);  // All but the id and the target.
  check_equal_tables(table, expected);
  check_equal_tables(duckdb_query_result("FROM " + quote_sql_string(parquet)).read(), expected);

  CHECK(directory.run_command("'" PARQUET_RULES_PATH "' events.parquet 2>/dev/null") ==
        to_string(cl::learn_rules(expected)));
}

TEST_CASE("A DuckDB list column is an error that names it") {
  CHECK_THROWS_WITH(duckdb_query_result("SELECT [1, 2] AS tags, true AS y").read(),
                    contains_text("column 'tags'"));
}
