// Exported SQL runs in real databases. SQLite is always tested; tests/databases starts the others
// and names their clients in the environment.
#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/io/sql.hpp>

#include "io/export_scenario.hpp"
#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

namespace {

using cl::sql_dialect;

struct database {
  std::string client;  ///< A command that runs standard input and prints bare, separated fields.
  sql_dialect native_dialect;
  std::string_view text_from_hex;
  std::string_view text_to_hex;
  std::string_view text_type;  ///< With a collation that ignores case, where there is one.
  sql_dialect dialect = native_dialect;

  /// The fields that `script` prints, separated by spaces.
  [[nodiscard]] std::string run(std::string_view script) const {
    support::temporary_directory directory;
    directory.write("script.sql", "DROP TABLE IF EXISTS data;\n" + std::string(script));
    std::string output = directory.run_command(client + " <script.sql");
    std::ranges::replace_if(output, [](char c) { return c == '|' || c == '\t' || c == '\n'; }, ' ');
    return output;
  }

  [[nodiscard]] std::string quote_name(std::string_view name) const {
    const char quote = native_dialect == sql_dialect::mysql ? '`' : '"';
    std::string quoted(1, quote);
    for (const char c : name) quoted.append(c == quote ? 2 : 1, c);
    return quoted + quote;
  }

  /// Selects `columns` from the model's query, in the order of `id`.
  [[nodiscard]] std::string format_select(std::string_view columns, const cl::rule_model& model,
                                          cl::sql_options options = {}) const {
    options.dialect = dialect;
    std::string query = cl::to_sql(model, options);
    query.resize(query.rfind(';'));
    return fmt::format("SELECT {} FROM ({}) AS scored ORDER BY id;\n", columns, query);
  }

  /// The predictions, with - for NULL, for a table of an id and `columns`.
  [[nodiscard]] std::string predict(const cl::rule_model& model, std::string_view columns,
                                    const std::vector<std::string>& rows,
                                    bool with_probabilities = false) const {
    std::string script = fmt::format("CREATE TABLE data (id INTEGER, {});\n", columns);
    for (std::size_t id = 0; id < rows.size(); ++id)
      script += fmt::format("INSERT INTO data VALUES ({}, {});\n", id, rows[id]);
    return run(script + format_select("COALESCE(prediction, '-')", model,
                                      {.probabilities = with_probabilities}));
  }
};

/// Each available database, with its own dialect and with the portable one if that runs there.
std::vector<database> list_databases() {
  const auto get_client = [](const char* variable) -> std::string {
    const char* const client = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): one thread.
    return client == nullptr ? "" : client;
  };
  std::vector<database> databases;
  for (database next : {database{"sqlite3 -bail -init /dev/null :memory:", sql_dialect::sqlite,
                                 "CAST(x'{}' AS TEXT)", "HEX({})", "TEXT COLLATE NOCASE"},
                        database{get_client("CONCEPTLEARN_POSTGRES"), sql_dialect::postgres,
                                 "CONVERT_FROM('\\x{}', 'UTF8')",
                                 "UPPER(ENCODE(CONVERT_TO({}, 'UTF8'), 'hex'))", "TEXT"},
                        database{get_client("CONCEPTLEARN_DUCKDB"), sql_dialect::duckdb,
                                 "DECODE(UNHEX('{}'))", "HEX({})", "TEXT COLLATE NOCASE"},
                        database{get_client("CONCEPTLEARN_MYSQL"), sql_dialect::mysql,
                                 "_utf8mb4 X'{}'", "HEX({})", "TEXT COLLATE utf8mb4_general_ci"}}) {
    if (next.client.empty()) continue;
    databases.push_back(next);
    next.dialect = sql_dialect::portable;
    if (next.native_dialect != sql_dialect::mysql) databases.push_back(next);
  }
  return databases;
}

/// With each column's natural type or, as a CSV import gives it, with only text.
std::string format_table(const database& target, const std::vector<export_scenario::row>& rows,
                         bool is_all_text) {
  const auto columns = export_scenario::make_columns();
  std::string script = "CREATE TABLE data (id INTEGER";
  for (const auto& [attribute, type, cells] : columns) {
    std::string sql_type = is_all_text || type == "TEXT" ? std::string(target.text_type) : type;
    if (sql_type == "TIMESTAMP(6)" && target.dialect == sql_dialect::mysql)
      sql_type = "DATETIME(6)";
    script += fmt::format(
        ", {} {}", attribute.name() == "Width" ? "Width" : target.quote_name(attribute.name()),
        sql_type);
  }
  script += ");\nINSERT INTO data VALUES";
  for (std::size_t id = 0; id < rows.size(); ++id) {
    script += fmt::format("{}\n({}", id == 0 ? "" : ",", id);
    for (std::size_t c = 0; c < columns.size(); ++c) {
      const std::string& text = rows[id][c];
      if (text.empty() && !is_all_text) {
        script += ", NULL";
      } else if (columns[c].sql_type == "TEXT") {
        script += ", " + fmt::format(fmt::runtime(target.text_from_hex),
                                     export_scenario::format_bytes("{:02X}", text));
      } else {
        script += ", '" + text + '\'';
      }
    }
    script += ')';
  }
  return script + ";\n";
}

/// The columns that `check_answers` reads.
std::string format_answer_columns(const database& target, const cl::rule_model& model,
                                  bool with_probabilities) {
  const bool is_sqlite = target.native_dialect == sql_dialect::sqlite;
  if (model.is_regression()) return is_sqlite ? "QUOTE(prediction)" : "prediction";
  std::string columns = fmt::format(fmt::runtime(target.text_to_hex), "prediction");
  const auto append_classes = [&](const std::string& prefix) {
    // A class whose name differs from an earlier one only in case, or ends in a space, has its
    // number too.
    for (std::size_t k = 0; const std::string& name : model.classes())
      columns += ", " + target.quote_name(fmt::format(
                            fmt::runtime(name == "a" || name == "a " ? "{0}{1} #{2}" : "{0}{1}"),
                            prefix, name, ++k));
  };
  if (!with_probabilities) return columns;
  if (model.form() == cl::form::list) {
    columns += ", prediction_rule";
  } else if (model.classes().size() == 2) {
    columns += ", prediction_score";
  } else {
    append_classes("prediction_score_");
  }
  append_classes("probability_");
  return columns;
}

cl::rule_model parse_rule(std::string_view condition, std::string_view declarations = "") {
  return cl::parse_model(fmt::format(
      "conceptlearn model 1\nform: list\ntarget: y\nif {} then hit\notherwise miss\n{}end\n",
      condition, declarations));
}

}  // namespace

TEST_CASE("Exported SQL adds a column of predictions to a table", "[sql]") {
  for (const database& target : list_databases())
    CHECK(target.run("CREATE TABLE data (plan TEXT, calls INTEGER);"
                     "INSERT INTO data VALUES ('pro', 5), ('basic', 5), ('basic', 3);\n" +
                     cl::to_sql(support::make_plan_list(), {.dialect = target.dialect})) ==
          "pro 5 stays basic 5 leaves basic 3 stays ");
}

TEST_CASE("SQL gives predict's class, score and probabilities for every row", "[sql]") {
  const bool is_all_text = GENERATE(false, true);
  support::random_generator random(is_all_text ? 2 : 1);
  const auto rows = export_scenario::make_rows(random, 120);
  const cl::dataset data = export_scenario::read_rows(rows);
  const auto models = export_scenario::make_models(random, data);
  for (const database& target : list_databases()) {
    std::string script = format_table(target, rows, is_all_text);
    for (const bool with_probabilities : {false, true})
      for (const cl::rule_model& model : models)
        script +=
            target.format_select(format_answer_columns(target, model, with_probabilities), model,
                                 {.probabilities = with_probabilities && !model.is_regression()});
    CAPTURE(is_all_text, target.client, target.dialect);
    std::istringstream output(target.run(script));
    for (const bool with_probabilities : {false, true})
      for (std::size_t model_index = 0; model_index < models.size(); ++model_index) {
        CAPTURE(with_probabilities, model_index);
        export_scenario::check_answers(output, models[model_index], data, with_probabilities,
                                       1e-14);
      }
  }
}

TEST_CASE("SQL gives no prediction for a row with a malformed number or date", "[sql]") {
  cl::model_parts three_classes = support::make_plan_parts(cl::form::set);
  three_classes.schema =
      cl::schema({cl::attribute::nominal("plan"), cl::attribute::numeric("calls")},
                 cl::attribute::nominal("churn", {"leaves", "stays", "waits"}));
  three_classes.base.push_back(0);
  cl::model_parts dates = parse_rule("x > 2").parts();
  dates.schema =
      cl::schema({cl::attribute::numeric("x", cl::temporal_kind::date)}, dates.schema.target());
  std::vector<std::string> rows;
  for (const char* calls :
       {"12,5", "many", "4 calls", "1 234", "4.5.6", "-", "1-2", "e5", "1e", "4", "3"})
    rows.push_back(fmt::format("'basic', '{}'", calls));

  for (const database& target : list_databases()) {
    CAPTURE(target.client, target.dialect);
    for (const auto& model :
         {support::make_plan_list(), support::make_plan_set(), cl::rule_model(three_classes)})
      for (const bool with_probabilities : {false, true})
        CHECK(target.predict(model, "plan TEXT, calls TEXT", rows, with_probabilities) ==
              "- - - - - - - - - leaves stays ");
    CHECK(target.predict(cl::rule_model(dates), "x TEXT",
                         {"'09/04/2026'", "'1775692800'", "'2026-04-09'"}) == "- - hit ");
  }
}

TEST_CASE("SQL finds a capitalised column, and fails if there is none", "[sql]") {
  const cl::rule_model model = parse_rule("Age > 3");
  for (const database& target : list_databases()) {
    CAPTURE(target.client, target.dialect);
    CHECK(target.predict(model, "Age INTEGER", {"1", "5", "NULL"}) == "miss hit miss ");
    if (target.native_dialect != sql_dialect::postgres || target.dialect == sql_dialect::postgres)
      CHECK(target.predict(model, target.quote_name("Age") + " INTEGER", {"1", "5", "NULL"}) ==
            "miss hit miss ");
    CHECK_THROWS(target.predict(model, "height INTEGER", {"1"}));
  }
}

TEST_CASE("SQL selects from a table in a schema", "[sql]") {
  const cl::rule_model model = parse_rule("x > 3");
  for (const database& target : list_databases())
    CHECK(target.run(fmt::format(
              "{0}; DROP TABLE IF EXISTS sales.Customers;"
              "CREATE TABLE sales.Customers (id INTEGER, x INTEGER);"
              "INSERT INTO sales.Customers VALUES (1, 5);\n{1}",
              target.native_dialect == sql_dialect::sqlite ? "ATTACH ':memory:' AS sales"
                                                           : "CREATE SCHEMA IF NOT EXISTS sales",
              target.format_select("prediction", model, {.table = "sales.Customers"}))) == "hit ");

  CHECK_THAT(cl::to_sql(model, {.table = R"(my data."Q1.""26""")"}),
             contains_text(R"(FROM "my data"."Q1.""26""" AS)"));
  for (const char* table : {"", "sales.", "\"open", "\"a\"b"})
    CHECK_THROWS_AS(cl::to_sql(model, {.table = table}), cl::option_error);
}

TEST_CASE("SQL keeps the spaces of a model whose values have them", "[sql]") {
  for (const database& target : list_databases())
    CHECK(target.predict(parse_rule("x = \"a \""), "x TEXT", {"'a '", "'a'", "'a  '"}) ==
          "hit miss miss ");
}

TEST_CASE("SQL matches a boolean column with a model's yes among other values", "[sql]") {
  const cl::rule_model model = parse_rule("x = yes", "column x: text in {no, unknown, yes}\n");
  for (const database& target : list_databases())
    if (target.native_dialect == sql_dialect::postgres ||
        target.native_dialect == sql_dialect::duckdb)
      CHECK(target.predict(model, "x BOOLEAN", {"'yes'", "'no'"}) == "hit miss ");
}

TEST_CASE("SQL compares a time with a zone in UTC, whatever the session's zone", "[sql]") {
  cl::model_parts parts = parse_rule("x > 1775692800").parts();  // 2026-04-09.
  parts.schema = cl::schema({cl::attribute::numeric("x", cl::temporal_kind::timestamp)},
                            parts.schema.target());
  for (const database& target : list_databases())
    if (target.native_dialect == sql_dialect::postgres ||
        target.native_dialect == sql_dialect::duckdb)
      CHECK(target.predict(cl::rule_model(parts), "x TIMESTAMPTZ",
                           {"'2026-04-09 02:00:00+02'", "'2026-04-09 02:00:01+02'"}) ==
            "miss hit ");
}

TEST_CASE("SQL holds a thousand classes, thousands of rules and thousands of values", "[sql]") {
  const cl::rule_model many_classes = export_scenario::make_large_set(1000, 2200);
  const cl::rule_model many_values = export_scenario::make_large_value_sets();
  for (const database& target : list_databases()) {
    CAPTURE(target.client, target.dialect);
    CHECK(cl::to_sql(many_classes, {.dialect = target.dialect}).size() < 250'000);
    CHECK(target.predict(many_classes, "x INTEGER", {"77", "2100", "-1"}) == "c77 c999 c0 ");
    CHECK(target.predict(many_values, "x TEXT", {"'v9998'", "'v77'", "'w'", "NULL"}) ==
          "listed excluded other excluded ");
  }
}
