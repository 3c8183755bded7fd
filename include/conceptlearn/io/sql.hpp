// A model as one SELECT that adds the column `prediction` to a table.
#pragma once

#include <cstdint>
#include <string>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

/// `portable` runs in SQLite, PostgreSQL and DuckDB; `mysql` is also for MariaDB.
enum class sql_dialect : std::uint8_t { portable, sqlite, postgres, duckdb, mysql };

struct sql_options {
  /// Such as `customers` or `sales.customers`. A part in double quotes is taken exactly.
  std::string table = "data";
  sql_dialect dialect = sql_dialect::portable;
  /// Adds the score and, for each class, the column `probability_CLASS`.
  bool probabilities = false;
};

/// The query reads each cell as a CSV file would spell it, whatever the column's type. A row with a
/// malformed number or time, such as `12,5`, gets a NULL prediction.
std::string to_sql(const rule_model& model, const sql_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/sql.hpp>
#endif
