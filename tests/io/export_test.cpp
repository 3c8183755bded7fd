// Exported C and C++ are compiled and run.
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/data/arrays.hpp>
#include <conceptlearn/io/c.hpp>
#include <conceptlearn/io/cpp.hpp>
#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/rules/predictor.hpp>

#include "io/export_scenario.hpp"
#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

namespace {

constexpr std::string_view c_flags = "-x c -std=c99";
constexpr std::string_view cpp_flags = "-x c++ -std=c++17 -fno-exceptions -Wold-style-cast";

/// What a program prints, built with the warnings and restrictions of a strict user.
std::string compile_and_run(const std::string& header, std::string_view source,
                            std::string_view flags = cpp_flags) {
  support::temporary_directory directory;
  directory.write("model.h", header);
  directory.write("main", fmt::format("#include <stdio.h>\n#include \"model.h\"\n{}\n", source));
  return directory.run_command(
      fmt::format(HOST_COMPILER
                  " {} -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Werror"
                  " main -o program && ./program",
                  flags));
}

std::string format_number_literal(double number, std::string_view suffix) {
  if (std::isnan(number)) return fmt::format("__builtin_nan{}(\"\")", suffix);
  if (std::isinf(number)) return fmt::format("{}__builtin_inf{}()", number < 0 ? "-" : "", suffix);
  return fmt::format("{:.17e}{}", number, suffix);
}

/// The array `rows`, with the members `cell_0` and so on. A 32-bit column's is a `float`.
std::string format_row_array(const std::vector<export_scenario::row>& rows,
                             const cl::dataset& data) {
  const auto columns = export_scenario::make_columns();
  std::string source = "static const struct sample {";
  std::vector<std::string> initializers(rows.size());
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const bool is_text = columns[c].attribute.is_nominal();
    const std::string_view suffix = columns[c].sql_type == "FLOAT4" ? "f" : "";
    const char* const number_type = suffix.empty() ? "double" : "float";
    source += fmt::format(" {} cell_{};", is_text ? "const char*" : number_type, c);
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const double number = data.column(columns[c].attribute.name())[r].number().value_or(NAN);
      if (is_text) {
        initializers[r] +=
            fmt::format("\"{}\", ", export_scenario::format_bytes("\\{:03o}", rows[r][c]));
      } else {
        initializers[r] += format_number_literal(number, suffix) + ", ";
      }
    }
  }
  source += "} rows[] = {\n";
  for (const std::string& initializer : initializers) source += '{' + initializer + "},\n";
  return source + "};\n";
}

/// A loop that prints what `check_answers` reads. `scope` starts each of the model's names.
std::string format_caller(const cl::rule_model& model, const std::string& scope, bool is_c) {
  std::string fields = is_c && model.used_attributes().empty() ? "0" : "";
  for (const cl::attribute& column : model.used_attributes())
    fields += fmt::format(
        fmt::runtime(is_c && column.name() == "Width" ? "{1}from_float(rows[i].cell_{0}), "
                                                      : "rows[i].cell_{0}, "),
        model.schema().index_of(column.name()), scope);
  std::string_view scores = R"(long scores[{0}class_count]; {0}predict_scores({1}, scores);
    for (int k = 0; k < {0}class_count; ++k) {{ printf(" %ld", scores[k]); }})";
  if (model.classes().size() == 2) scores = R"(printf(" %ld", {0}predict_score({1}));)";
  if (model.form() == cl::form::list) scores = R"(printf(" %d", {0}predict_rule({1}) + 1);)";
  const std::string statements =
      model.is_regression()
          ? R"(printf("%.17g", {0}predict({1}));)"
          : R"(for (const char* c = {0}predict({1}){2}; *c; ++c) {{ printf("%02X", *c & 255); }})" +
                std::string(scores) + R"(double p[{0}class_count];
    if ({0}predict_probabilities({1}, p) != {0}predict_index({1})) {{ return 1; }}
    for (int k = 0; k < {0}class_count; ++k) {{ printf(" %.17g", p[k]); }})";
  return fmt::format(
      "for (size_t i = 0; i < sizeof rows / sizeof rows[0]; ++i) {{\n"
      "  const {}row r = {{{}}};\n  {}\n  puts(\"\");\n}}\n",
      scope, fields,
      fmt::format(fmt::runtime(statements), scope, is_c ? "&r" : "r", is_c ? "" : ".data()"));
}

cl::rule_model make_date_model() {
  const double threshold = cl::parse_iso_time("2026-04-09").value_or(cl::time_value{}).seconds;
  return cl::rule_model(
      {.schema = cl::schema({cl::attribute::numeric("day", cl::temporal_kind::date)},
                            cl::attribute::nominal("y", {"after", "before"})),
       .rules = {{{{"day", cl::number_range::above(threshold)}}, "after"}},
       .otherwise = {.label = "before"}});
}

}  // namespace

TEST_CASE("Exported C++ is one header, and can predict at compile time") {
  CHECK(compile_and_run(cl::to_cpp(support::make_plan_list(), {.name_space = "churn"}), R"(
    static_assert(churn::predict({"pro", 5}) == "stays");
    static_assert(churn::predict_probabilities({"pro", 5})[1] == 0.9);
    int main() {
      churn::row customer;
      if (churn::is_missing(customer.calls)) customer.calls = 2;
      customer.calls += 3;
      puts(churn::predict(customer).data());
    })") == "leaves\n");
  CHECK_THROWS_AS(cl::to_cpp(support::make_plan_list(), {.name_space = "a; b"}), cl::option_error);
}

TEST_CASE("Exported C is one header that needs no library") {
  CHECK(compile_and_run(cl::to_c(support::make_plan_set(), {.prefix = "churn"}), R"(
    int main(void) {
      churn_row customer = churn_make_row();
      puts(churn_predict(&customer));
      customer.calls = 5;
      printf("%s %ld\n", churn_predict(&customer), churn_predict_score(&customer));
      return 0;
    })",
                        "-x c -std=c99 -ffreestanding") == "stays\nleaves -10\n");
  CHECK_THROWS_AS(cl::to_c(support::make_plan_list(), {.prefix = "a; b"}), cl::option_error);
}

TEST_CASE(
    "C and C++ give predict's class, score and probabilities for every row, to the last bit") {
  const bool is_c = GENERATE(false, true);
  support::random_generator random(is_c ? 3 : 4);
  const auto rows = export_scenario::make_rows(random, 200);
  const cl::dataset data = export_scenario::read_rows(rows);
  const auto models = export_scenario::make_models(random, data);
  std::string headers;
  std::string callers;
  for (std::size_t m = 0; m < models.size(); ++m) {
    const std::string name = fmt::format("model_{}", m);
    headers +=
        is_c ? cl::to_c(models[m], {.prefix = name}) : cl::to_cpp(models[m], {.name_space = name});
    callers += format_caller(models[m], name + (is_c ? "_" : "::"), is_c);
  }
  std::istringstream output(
      compile_and_run(headers, format_row_array(rows, data) + "int main(void) {\n" + callers + '}',
                      is_c ? c_flags : cpp_flags));
  for (std::size_t model_index = 0; model_index < models.size(); ++model_index) {
    CAPTURE(is_c, model_index);
    export_scenario::check_answers(output, models[model_index], data, true, 0);
  }
}

TEST_CASE("The library, like the exports, does not take a float for more than its decimal") {
  struct part {
    float width;
  };
  const cl::rule_model model = cl::parse_model(
      "conceptlearn model 1\nform: list\ntarget: y\nif width > 1.6 then big\notherwise small\nend");
  const std::vector widths{1.6F};
  CHECK(model.predict({{"width", 1.6F}}).label == "small");
  CHECK(cl::predictor(model, cl::columns(cl::column("width", &part::width)))(part{1.6F}) ==
        "small");
  CHECK(model.predict(cl::make_dataset(
            cl::view_matrix(widths, {"width"}, cl::matrix_layout::row_major)))[0] == "small");
}

TEST_CASE("C and C++ take dates from the calendar") {
  CHECK(compile_and_run(cl::to_cpp(make_date_model()), R"(using namespace std::chrono;
    static_assert(model::predict({2026y / April / 9}) == "before");
    static_assert(model::predict({2026y / April / 10}) == "after");
    static_assert(model::predict({sys_days(2026y / April / 9) + 1us}) == "after");
    static_assert(model::predict({}) == "before");
    int main() {})",
                        "-x c++ -std=c++20")
            .empty());
  CHECK(compile_and_run(cl::to_c(make_date_model()), R"(int main(void) {
      printf("%.2f %.0f", model_make_time(2026, 4, 9, 14, 30, 5.25), model_make_time(1900, 2, 28, 0, 0, 0));
    })",
                        c_flags) == "1775745005.25 -2203977600");
}

TEST_CASE("Under -ffast-math the library and the exports stop the build with the remedy") {
  const auto remedy = contains_text("add -fno-fast-math");
  const std::string library = fmt::format("#include \"{}/include/conceptlearn/core/config.hpp\"\n",
                                          std::filesystem::current_path().string());
  CHECK_THROWS_WITH(compile_and_run(library, "", "-x c++ -ffinite-math-only"), remedy);
  CHECK_THROWS_WITH(compile_and_run(cl::to_c(support::make_plan_set()), "", "-x c -O2 -ffast-math"),
                    remedy);
  CHECK_THROWS_WITH(
      compile_and_run(cl::to_cpp(support::make_plan_set()), "", "-x c++ -E -ffast-math"), remedy);
  CHECK(compile_and_run(library, "int main() {}", "-x c++ -ffast-math -fno-fast-math").empty());
}

TEST_CASE("In C++ a column of true and false takes a bool, and a text field lists its values") {
  const std::string header = cl::to_cpp(cl::parse_model(R"(conceptlearn model 1
form: list
target: state
if serviced is missing then unknown
if serviced != true and mode = run then worn
otherwise ok
column serviced: text in {false, true}
column mode: text in {idle, run}
end)"));
  CHECK_THAT(header, contains_text(R"(std::string_view mode{};  // "mode": "idle", "run")"));
  CHECK(compile_and_run(header, R"(
    static_assert(!std::is_assignable_v<decltype(model::row::serviced)&, const char*>);
    int main() {
      for (model::row r : {model::row{false, "run"}, model::row{true, "run"}, model::row{}})
        puts(model::predict(r).data());
    })") == "worn\nok\nunknown\n");
}

TEST_CASE("Columns whose names collide get fields of their own, each with its name in a comment") {
  const std::string header = cl::to_cpp(cl::parse_model(
      "conceptlearn model 1\nform: list\ntarget: t\n"
      "if \"a b\" > 1 and a-b > 1 and 2nd > 1 and int > 1 and 日本 > 1 and EOF > 1 and "
      "x\xE2\x80\xAE\xE2\x80\xAC > 1 then yes\notherwise no\nend"));
  CHECK_THAT(header, contains_text("column{};  // \"日本\""));
  CHECK_THAT(header, contains_text("x{};  // \"x<U+202E><U+202C>\""));
  CHECK(compile_and_run(header, R"(int main() {
      model::row r;
      r.a_b = r.a_b_2 = r.column_2nd = r.int_value = r.column = r.eof = r.x = 2;
      puts(model::predict(r).data());
    })") == "yes\n");
}

TEST_CASE("C and C++ hold thousands of rules, classes and values") {
  const cl::rule_model many_rules = export_scenario::make_large_set(1000, 5000);
  const cl::rule_model many_values = export_scenario::make_large_value_sets();
  CHECK(compile_and_run(cl::to_cpp(many_rules) + cl::to_cpp(many_values, {.name_space = "values"}),
                        R"(
    static_assert(model::predict({77}) == "c77" && model::predict({4999}) == "c999");
    static_assert(values::predict({"v9998"}) == "listed" && values::predict({"v77"}) == "excluded");
    int main() {})")
            .empty());
  CHECK(compile_and_run(cl::to_c(many_values), R"(int main(void) {
      const model_row rows[] = {{"v0"}, {"v9999"}, {"w"}, {NULL}};
      for (int i = 0; i < 4; ++i) printf("%s ", model_predict(&rows[i]));
    })",
                        c_flags) == "listed excluded other excluded ");
}
