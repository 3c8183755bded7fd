// What differs between databases. In a pattern, `{0}` is a cell's trimmed text unless stated.
#pragma once

#include <cstdint>
#include <string_view>

namespace conceptlearn::detail::sql {

/// How a query names a row's converted cells without adding them to its result.
enum class cell_binding : std::uint8_t { scalar_subquery, lateral_join, json_table };

/// The defaults are valid in SQLite, PostgreSQL and DuckDB alike.
struct dialect_syntax {
  cell_binding binding = cell_binding::scalar_subquery;
  char identifier_quote = '"';
  /// Whether a name that could be written without quotes must be in lower case within them.
  bool folds_names = true;
  /// Whether a column with capitals is looked up as written, and then in lower case.
  bool looks_up_names = false;
  /// Whether the server's settings decide a literal's backslashes and character set.
  bool needs_introducer = false;
  /// Ends a subquery, so that its expressions are not copied into each of their uses.
  std::string_view optimization_fence = "\nLIMIT 1 OFFSET 0";
  /// The same for the common table expression `{0}` with the query `{1}`.
  std::string_view materialized_table = "{0} AS MATERIALIZED (\n{1}\n)";

  std::string_view double_type = "DOUBLE PRECISION";
  std::string_view bigint_type = "BIGINT";
  std::string_view greatest_function{};  ///< Empty if there is none.
  /// The item of the list `{1}` with the index `{0}`, from 0. If it is empty, CASE serves, whose
  /// operand DuckDB copies for each WHEN.
  std::string_view list_item{};

  /// `{0}` is the column.
  std::string_view text = "CAST({0} AS TEXT)";
  /// `spaces` is a constant of the query.
  std::string_view trimmed_text = "TRIM({0}, spaces)";
  /// Drops a text column's collation. SQLite has no collation "C", but ignores it in a subquery.
  std::string_view exact_text = "(SELECT {0} COLLATE \"C\")";
  /// NUL stands for a line feed, as in `quote_text`. Clients drop a carriage return before one.
  std::string_view spaces{"' \r\t\0'", 6};
  std::string_view has_zero_fraction =
      "{0} LIKE '%0' AND LTRIM(RTRIM({0}, '0'), '-0123456789') = '.'";
  std::string_view without_zero_fraction = "RTRIM(RTRIM({0}, '0'), '.')";

  /// Whether `{0}` matches the regular expression `{1}`; empty if there is no such operator.
  std::string_view matches_regex{};
  /// The WHEN clauses that convert text to a number; `{1}` is the column. Going through text gives
  /// a 32-bit 1.6 the value 1.6. SQLite, where `'a' LIKE 'A'`, prints only 15 digits by default.
  std::string_view number_clauses =
      "WHEN SUBSTR(LTRIM({0}, '+-.'), 1, 1) BETWEEN '0' AND '9' THEN\n"
      "  CAST(CASE WHEN 'a' LIKE 'A' THEN FORMAT('%!.20e', {1}) ELSE {0} END AS DOUBLE PRECISION)\n"
      "WHEN {0} LIKE '-inf%' THEN -1e308 WHEN {0} LIKE '%inf%' THEN 1e308";
  /// ISO text as seconds since 1970. `{1}` is `seconds_and_offset`. The days are counted in years
  /// that start in March; `* 5243 >> 19` divides by 100.
  std::string_view epoch_seconds =
      "CAST(86400 AS BIGINT) * (CAST(SUBSTR({0}, 9, 2) AS INTEGER) - 719469\n"
      "  + (((CAST(SUBSTR({0}, 6, 2) AS INTEGER) + 9) % 12 * 979 + 15) >> 5)\n"
      "  + (((CAST(SUBSTR({0}, 1, 4) AS INTEGER) - CAST(SUBSTR({0}, 6, 2) < '03' AS INTEGER))"
      " * 1461) >> 2)\n"
      "  - (((((CAST(SUBSTR({0}, 1, 4) AS INTEGER) - CAST(SUBSTR({0}, 6, 2) < '03' AS INTEGER))"
      " * 5243) >> 19) * 3 + 3) >> 2))\n"
      "+ 3600 * CAST('0' || SUBSTR({0}, 12, 2) AS INTEGER)"
      " + 60 * CAST('0' || SUBSTR({0}, 15, 2) AS INTEGER)\n{1}";
};

/// Adds the seconds of `{0}` and subtracts its UTC offset. `{1}` is the offset's text, and `{2}` is
/// its value as the signed integer hhmm.
inline constexpr std::string_view seconds_and_offset =
    "- 36 * {2}\n- 24 * ({2} % 100)\n"
    "+ CAST('0' || SUBSTR(REPLACE(SUBSTR({0}, 12), {1}, ''), 7, 9) AS DOUBLE PRECISION)";
inline constexpr std::string_view offset_text = "LTRIM(SUBSTR({0}, 12), '0123456789:. ')";
/// `{0}` is `offset_text`.
inline constexpr std::string_view offset_number =
    "CAST(SUBSTR(REPLACE(LTRIM({0}, 'z'), ':', '') || '00000', 1, 5) AS INTEGER)";

inline constexpr dialect_syntax portable_syntax{};

inline constexpr dialect_syntax sqlite_syntax{
    .folds_names = false,
    .double_type = "REAL",
    .greatest_function = "MAX",
    .exact_text = "{0} COLLATE BINARY",
    .spaces = "CHAR(32, 9, 13, 10)",
    .number_clauses =
        "WHEN LTRIM({0}, '+-.') GLOB '[0-9]*' THEN CAST({1} AS REAL)\n"
        "WHEN {0} LIKE '%inf%' THEN CAST(REPLACE({0}, 'inf', '9e999') AS REAL)",
    .epoch_seconds = "STRFTIME('%s', UPPER(SUBSTR({0}, 1, 16)))\n{1}"};

inline constexpr dialect_syntax postgres_syntax{
    .binding = cell_binding::lateral_join,
    .looks_up_names = true,
    .optimization_fence = "\nOFFSET 0",
    .greatest_function = "GREATEST",
    .list_item = "(ARRAY[{1}])[1 + {0}]",
    .exact_text = "{0} COLLATE \"C\"",
    .spaces = R"(E' \t\r\n')",
    .matches_regex = "{0} ~ {1}",
    .number_clauses = "WHEN {0} ~ '^[-+.]*([0-9]|inf)' THEN CAST({0} AS DOUBLE PRECISION)",
    .epoch_seconds =
        "CAST(EXTRACT(EPOCH FROM CAST(CASE WHEN {0} ~ ':.*[-+z]' THEN {0} ELSE {0} || ' z' END\n"
        "  AS TIMESTAMPTZ)) AS DOUBLE PRECISION)"};

inline constexpr dialect_syntax duckdb_syntax{
    .binding = cell_binding::lateral_join,
    .folds_names = false,
    .optimization_fence = "",
    .materialized_table = "{0} AS (\n{1}\n)",
    .double_type = "DOUBLE",
    .greatest_function = "GREATEST",
    .list_item = "[{1}][1 + {0}]",
    .exact_text = "{0} COLLATE \"C\"",
    .spaces = "' ' || CHR(9) || CHR(13) || CHR(10)",
    .matches_regex = "REGEXP_MATCHES({0}, {1})",
    .number_clauses = "WHEN REGEXP_MATCHES({0}, '^[-+.]*([0-9]|inf)') THEN CAST({0} AS DOUBLE)",
    .epoch_seconds = "EPOCH(CAST(UPPER(SUBSTR({0}, 1, 16)) AS TIMESTAMP))\n{1}"};

inline constexpr dialect_syntax mysql_syntax{
    .binding = cell_binding::json_table,
    .identifier_quote = '`',
    .folds_names = false,
    .needs_introducer = true,
    .materialized_table = "{0} AS (\n{1}\n  LIMIT 18446744073709551615\n)",
    .double_type = "DOUBLE",
    .bigint_type = "SIGNED",
    .greatest_function = "GREATEST",
    .list_item = "ELT(1 + {0}, {1})",
    .text = "CAST({0} AS CHAR CHARACTER SET utf8mb4)",
    .trimmed_text = "REGEXP_REPLACE({0}, '^[[:space:]]+|[[:space:]]+$', '')",
    .exact_text = "{0}",
    .has_zero_fraction = "{0} REGEXP '^-?[0-9]+[.]0+$'",
    .without_zero_fraction = "SUBSTRING_INDEX({0}, '.', 1)",
    .matches_regex = "{0} REGEXP {1}",
    // The text of a FLOAT has only 6 digits.
    .number_clauses =
        "WHEN {0} REGEXP '^[-+.]*[0-9]' THEN\n"
        "  IF(CAST({0} AS FLOAT) = {1}, CAST({0} AS DOUBLE), CAST({1} AS DOUBLE))\n"
        "WHEN {0} LIKE '-inf%' THEN -1e308 WHEN {0} LIKE '%inf%' THEN 1e308",
    .epoch_seconds =
        "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UPPER(REGEXP_SUBSTR({0}, '^.{{10}}[t 0-9:.]*')))"
        " / 1e6\n"
        "- TIME_TO_SEC(CAST(RPAD(REPLACE(REGEXP_REPLACE({0}, '^.{{10}}[t 0-9:.]*z?', ''), ':', ''),"
        " 7, '0') AS SIGNED))"};

}  // namespace conceptlearn::detail::sql
