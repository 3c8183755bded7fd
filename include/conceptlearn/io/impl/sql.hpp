#pragma once

#include <array>
#include <cstddef>
#include <string>

#include <conceptlearn/io/export/sql_query.hpp>
#include <conceptlearn/io/sql.hpp>

namespace conceptlearn {

[[gnu::cold]] CONCEPTLEARN_INLINE std::string to_sql(const rule_model& model,
                                                     const sql_options& options) {
  namespace sql = detail::sql;
  if (options.probabilities && model.is_regression())
    throw option_error(diagnostic_code::unsupported_option,
                       "a regression has no `probabilities`, only a predicted value");
  constexpr std::array syntaxes{&sql::portable_syntax, &sql::sqlite_syntax, &sql::postgres_syntax,
                                &sql::duckdb_syntax, &sql::mysql_syntax};
  const sql::dialect_syntax& syntax = *syntaxes.at(static_cast<std::size_t>(options.dialect));
  const sql::query_writer writer(model, syntax, sql::format_table_name(options.table, syntax));
  return sql::finish_query(writer.format_query(options.probabilities));
}

}  // namespace conceptlearn
