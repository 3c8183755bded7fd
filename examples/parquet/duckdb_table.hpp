// A DuckDB query's result as a dataset, through the Arrow C data interface.
#pragma once

#include <stdexcept>
#include <string>

#include <duckdb.h>

#include <conceptlearn/io/arrow.hpp>

/// Runs SQL statements in a new in-memory database.
class duckdb_query_result {
 public:
  explicit duckdb_query_result(const std::string& sql) {
    if (duckdb_open(nullptr, &handles_.database) == DuckDBError ||
        duckdb_connect(handles_.database, &handles_.connection) == DuckDBError)
      throw std::runtime_error("cannot open an in-memory DuckDB database");
    check_state(duckdb_query_arrow(handles_.connection, sql.c_str(), &handles_.result));
  }

  /// The rows of the last statement.
  conceptlearn::dataset read(const conceptlearn::table_options& options = {}) {
    // DuckDB's result is a stream in all but its type, so four callbacks make it one.
    ArrowArrayStream stream{
        .get_schema = [](ArrowArrayStream* self, ArrowSchema* out) -> int {
          return duckdb_query_arrow_schema(get_result(self),
                                           reinterpret_cast<duckdb_arrow_schema*>(&out));
        },
        .get_next = [](ArrowArrayStream* self, ArrowArray* out) -> int {
          out->release = nullptr;  // It stays so at the end.
          return duckdb_query_arrow_array(get_result(self),
                                          reinterpret_cast<duckdb_arrow_array*>(&out));
        },
        .get_last_error =
            [](ArrowArrayStream* self) { return duckdb_query_arrow_error(get_result(self)); },
        .release = [](ArrowArrayStream* self) { self->release = nullptr; },
        .private_data = handles_.result};
    return conceptlearn::read_arrow(&stream, options);
  }

 private:
  struct handles {
    duckdb_database database = nullptr;
    duckdb_connection connection = nullptr;
    duckdb_arrow result = nullptr;

    handles() = default;
    handles(const handles&) = delete;
    handles& operator=(const handles&) = delete;
    ~handles() {
      duckdb_destroy_arrow(&result);
      duckdb_disconnect(&connection);
      duckdb_close(&database);
    }
  };

  static duckdb_arrow get_result(ArrowArrayStream* stream) {
    return static_cast<duckdb_arrow>(stream->private_data);
  }

  void check_state(duckdb_state state) const {
    if (state == DuckDBError) throw std::runtime_error(duckdb_query_arrow_error(handles_.result));
  }

  handles handles_;
};

inline std::string quote_sql_string(const std::string& text) {
  std::string quoted = "'";
  for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
  return quoted + '\'';
}
