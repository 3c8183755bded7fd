#include <conceptlearn/io/c.hpp>
#include <conceptlearn/io/cpp.hpp>
#include <conceptlearn/io/sql.hpp>

#include "../options/model.hpp"
#include "../options/output.hpp"
#include "../system/json.hpp"
#include "commands.hpp"

namespace tool {
namespace {

enum class export_format : std::uint8_t { json, sql, cpp, c };

class export_command final : public command {
 public:
  export_command() : command("export", "Print a model as JSON, SQL, C++ or C") {
    using enum export_format;
    using enum cl::sql_dialect;
    add_model_argument(*this, model_path_);
    add_choice<export_format>("--to", {{"json", json}, {"sql", sql}, {"cpp", cpp}, {"c", c}},
                              format_, "The language")
        .require();
    add_output_options(*this, output_);
    add_cost_options(*this, costs_);
    add_choice<cl::sql_dialect>(
        "--dialect",
        {{"sqlite", sqlite}, {"postgres", postgres}, {"duckdb", duckdb}, {"mysql", mysql}},
        dialect_, "sql: the database [any of the first three]");
    add_text("--table", "NAME", table_, "sql: the table to select from [data]");
    add_flag("--probabilities", probabilities_,
             "sql: add the score and each class's probability, as C++ and C always do");
    add_text("--namespace", "NAME", name_space_, "cpp: the namespace [model]");
    add_text("--prefix", "NAME", prefix_, "c: the start of every name [model]");
  }

  void run() const override {
    using enum export_format;
    if (dialect_ && format_ != sql) throw_usage_error("--dialect needs --to sql");
    if (table_ && format_ != sql) throw_usage_error("--table needs --to sql");
    if (probabilities_ && format_ == json)
      throw_usage_error("--probabilities needs --to sql, cpp or c");
    if (name_space_ && format_ != cpp) throw_usage_error("--namespace needs --to cpp");
    if (prefix_ && format_ != c) throw_usage_error("--prefix needs --to c");
    write_output_file(output_.path, format_model(load_model(model_path_, costs_)));
  }

 private:
  [[nodiscard]] std::string format_model(const cl::rule_model& model) const {
    if (format_ == export_format::json) return format_json(model);
    if (format_ == export_format::cpp)
      return name_space_ ? cl::to_cpp(model, {.name_space = *name_space_}) : cl::to_cpp(model);
    if (format_ == export_format::c)
      return prefix_ ? cl::to_c(model, {.prefix = *prefix_}) : cl::to_c(model);
    const cl::sql_options defaults;
    return cl::to_sql(model, {.table = table_.value_or(defaults.table),
                              .dialect = dialect_.value_or(defaults.dialect),
                              .probabilities = probabilities_});
  }

  std::string model_path_;
  output_options output_;
  cl::cost_options costs_;
  export_format format_ = export_format::json;
  std::optional<cl::sql_dialect> dialect_;
  std::optional<std::string> table_;
  bool probabilities_ = false;
  std::optional<std::string> name_space_;
  std::optional<std::string> prefix_;
};

}  // namespace

std::unique_ptr<command> make_export_command() { return std::make_unique<export_command>(); }

}  // namespace tool
