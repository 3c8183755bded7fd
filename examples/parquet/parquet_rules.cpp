// Learns rules from a Parquet file, which DuckDB decodes and hands over as Arrow.
#include <cstdio>
#include <exception>
#include <string>

#include <conceptlearn/rules/learn.hpp>

#include "duckdb_table.hpp"

namespace cl = conceptlearn;

int main(int argc, char** argv) try {
  if (argc != 2 && argc != 3) {
    std::fputs("usage: parquet_rules FILE.parquet [TARGET]\n", stderr);
    return 2;
  }
  duckdb_query_result rows("SELECT * FROM read_parquet(" + quote_sql_string(argv[1]) + ")");
  const cl::dataset table = rows.read({.target = argc == 3 ? argv[2] : ""});
  for (const cl::notice& warning : table.notices())
    fmt::print(stderr, "notice: {}\n", warning.message);
  fmt::print("{}", cl::learn_rules(table));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputs("\n", stderr);
  return 1;
}
