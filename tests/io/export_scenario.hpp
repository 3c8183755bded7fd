// A random table of awkward cells, random models over it, and what `predict` answers for the table
// saved as CSV. Every export must give the same answers.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/rules/costs.hpp>

#include "support/catch.hpp"
#include "support/random_models.hpp"

namespace export_scenario {

namespace cl = conceptlearn;

struct column {
  cl::attribute attribute;
  std::string sql_type;
  std::vector<std::string> cells;  ///< A numeric column's are also its thresholds.
};

inline std::vector<column> make_columns() {
  using cl::attribute;
  using enum cl::temporal_kind;
  std::vector<std::string> texts(support::edge_case_texts.begin(), support::edge_case_texts.end());
  std::erase(texts, "a ");
  std::erase(texts, "NULL");
  const attribute text_attribute = attribute::nominal("größe */\nx", texts);
  texts.insert(texts.end(),
               {"a ", " A", "\tand\r\n", "unseen", "grösse", "GRÖßE", "NA", "\\N", "?", " "});
  return {
      {attribute::numeric("Width"),
       "FLOAT4",
       {"1.5", "1.6", "1.7", "0.1", "-2.3", "1e-10", "99999.9"}},
      {attribute::numeric("mass \"kg\""),
       "FLOAT8",
       {"0.3", "0.30000000000000004", "0.29999999999999993", "1e20", "-1e300", "1.6",
        "1.600000023841858", "1234567.1234567892"}},
      {attribute::numeric("price"), "DECIMAL(12, 2)", {"0.10", "19.99", "20.00", "-5.25"}},
      {attribute::numeric("Order"), "INTEGER", {"0", "-7", "3", "16777217", "2147483647"}},
      {attribute::numeric("amount"),
       "TEXT",
       {" 4.50 ", "+1e1", "5.", ".5", "-1.5E-3", "NA", "?", "nan", "#DIV/0!", "-inf", "Infinity"}},
      {attribute::numeric("flag"), "BOOLEAN", {"0", "1"}},
      {attribute::nominal("member", {"False", "True"}), "BOOLEAN", {"0", "1"}},
      {attribute::nominal("smoker", {"n", "y"}),
       "TEXT",
       {"y", "n", "YES", "t", "0", "1.0", "maybe"}},
      {attribute::nominal("answer", {"3", "3.0", "4", "No", "yes"}),
       "TEXT",
       {"3", "3.0", "3.00", "4.0", "40", "No", "NO", "Yes", "y"}},
      {attribute::nominal("zone", {"-1", "2.0", "10", "x"}),
       "DECIMAL(5, 2)",
       {"-1", "2", "10", "1", "2.5"}},
      {attribute::nominal("country", {"DE", "NA"}), "CHAR(4)", {"DE", "NA", "de", "nan"}},
      {text_attribute, "TEXT", texts},
      {attribute::numeric("day", date),
       "DATE",
       {"2026-04-09", "2026-04-10", "2024-02-29", "1969-12-31", "1900-03-01", "9999-12-31"}},
      {attribute::numeric("seen", timestamp),
       "TIMESTAMP(6)",
       {"2026-04-09 00:00:00", "2026-04-09 14:30:05.25", "2026-04-09 14:30:05.250001",
        "2026-04-08 23:59:59.9999", "2100-03-01 00:00:00"}},
      {attribute::numeric("logged", timestamp),
       "TEXT",
       {"2026-04-09T14:30:05Z", "2026-04-09 16:30:05+02:00", "2026-04-09T11:00:05.5-03:30",
        "2026-04-10T00:30:00+02:00", "2026-04-09T22:30", "2026-04-09", "NaT"}}};
}

/// Empty text is NULL.
using row = std::vector<std::string>;

inline std::vector<row> make_rows(support::random_generator& random, std::size_t row_count) {
  std::vector<row> rows(row_count);
  for (const column& source : make_columns())
    for (row& cells : rows)
      cells.push_back(
          random.draw_bernoulli(0.1) ? "" : source.cells[random.draw_below(source.cells.size())]);
  return rows;
}

inline cl::schema make_schema(cl::attribute target) {
  std::vector<cl::attribute> attributes;
  for (const column& source : make_columns()) attributes.push_back(source.attribute);
  return cl::schema(attributes, std::move(target));
}

/// As the command `predict` reads them.
inline cl::dataset read_rows(const std::vector<row>& rows) {
  const auto format_line = [](const row& cells) {
    std::string line;
    for (const std::string& text : cells) {
      line += line.empty() ? "\"" : ",\"";
      for (const char c : text) line.append(c == '"' ? 2 : 1, c);
      line += '"';
    }
    return line + '\n';
  };
  row names;
  for (const column& source : make_columns()) names.push_back(source.attribute.name());
  std::string csv = format_line(names);
  for (const row& cells : rows) csv += format_line(cells);
  return cl::parse_csv(csv,
                       {.has_target = false, .like = make_schema(cl::attribute::nominal("y"))});
}

inline cl::condition make_condition(support::random_generator& random, const cl::dataset& data,
                                    const cl::attribute& source) {
  using cl::number_range;
  using cl::text_set;
  if (source.is_numeric()) {
    const auto number = data.column(source.name())[random.draw_below(data.size())].number();
    if (!number || std::isinf(*number)) return {source.name(), number_range::only_missing()};
    const std::array makers{number_range::at_most, number_range::above, number_range::below,
                            number_range::at_least, number_range::only};
    return {source.name(), makers.at(random.draw_below(makers.size()))(*number), source.temporal()};
  }
  if (random.draw_bernoulli(0.1)) return {source.name(), text_set::only_missing()};
  std::vector<std::string> values(random.draw_between(1, source.values().size() / 2));
  for (std::string& value : values)
    value = source.values()[random.draw_below(source.values().size())];
  return {source.name(),
          random.draw_bernoulli(0.5) ? text_set::one_of(values) : text_set::all_but(values)};
}

/// With no classes it is a regression. Points are small multiples of `unit`, so totals often tie.
inline cl::rule_model make_model(support::random_generator& random, const cl::dataset& data,
                                 cl::form form, std::size_t class_count, std::size_t rule_count,
                                 std::int32_t unit = 1) {
  std::vector<std::string> classes(support::edge_case_texts.begin(),
                                   support::edge_case_texts.end());
  classes.resize(class_count);
  const auto draw_points = [&] {
    return (static_cast<std::int32_t>(random.draw_below(4)) - 1) * unit;
  };
  cl::model_parts parts{
      .schema = make_schema(classes.empty() ? cl::attribute::numeric("y")
                                            : cl::attribute::nominal("y", classes)),
      .form = form};
  for (std::size_t r = 0; r < rule_count; ++r) {
    cl::rule& next = parts.rules.emplace_back();
    // A list needs narrow rules, or no row would reach its end.
    for (std::size_t n = form == cl::form::list ? 3 : random.draw_between(1, 2); n > 0; --n)
      next.body.require(
          make_condition(random, data, parts.schema[random.draw_below(parts.schema.size())]));
    if (classes.empty()) {
      next.value = draw_points() * 1234567.0 / 100;
      continue;
    }
    next.label = classes[random.draw_below(class_count)];
    next.points = draw_points();
    next.probability =
        class_count == 1 ? 1 : static_cast<double>(random.draw_between(60, 99)) / 100;
  }
  if (classes.empty()) {
    parts.base_value = -0.1;
  } else {
    parts.otherwise = {.label = classes.back()};
    for (std::size_t k = 0; k < class_count; ++k) parts.base.push_back(draw_points());
  }
  return cl::rule_model(std::move(parts));
}

inline std::vector<cl::rule_model> make_models(support::random_generator& random,
                                               const cl::dataset& data) {
  using enum cl::form;
  std::vector<cl::rule_model> models;
  for (const cl::form form : {set, list}) {
    models.push_back(make_model(random, data, form, 1, 1));
    models.push_back(make_model(random, data, form, 3, 0));
    models.push_back(make_model(random, data, form, 10, 20));
    models.push_back(make_model(random, data, form, 2, 40));
    for (const std::size_t class_count : {2U, 3U}) {
      const cl::rule_model model = make_model(random, data, form, class_count, 8, 5);
      const std::string& label = model.classes().front();
      models.push_back(
          cl::apply_costs(model, {.costs = {{label, form == set ? 2.0 : 7.0}}, .positive = label}));
    }
  }
  models.push_back(make_model(random, data, set, 2, 5, 50'000));
  models.push_back(make_model(random, data, set, 0, 0));
  models.push_back(make_model(random, data, set, 0, 100, 1000));
  return models;
}

inline std::string format_bytes(fmt::format_string<unsigned char> pattern, std::string_view text) {
  std::string formatted;
  for (const char c : text) formatted += fmt::format(pattern, static_cast<unsigned char>(c));
  return formatted;
}

/// A set's totals, or their difference for two classes, or the number of a list's matching rule.
inline std::vector<double> get_scores(const cl::rule_model& model, const cl::prediction& result) {
  if (model.form() == cl::form::list)
    return {
        static_cast<double>((result.fired.empty() ? model.rules().size() : result.fired[0]) + 1)};
  if (result.totals.size() != 2) return {result.totals.begin(), result.totals.end()};
  const double difference = result.totals[1] - result.totals[0];
  return {model.parts().positive == model.classes()[0] ? -difference : difference};
}

/// Reads each row's answer from `output`: a regression's value, or the class in hexadecimal and
/// then, `with_probabilities`, the scores and the probabilities within `tolerance`.
inline void check_answers(std::istream& output, const cl::rule_model& model,
                          const cl::dataset& data, bool with_probabilities, double tolerance) {
  std::string first_mismatch;
  model.predict_each(data, [&](std::size_t row_index, const cl::prediction& result) {
    const auto check_field = [&](const auto& expected, auto is_equal) {
      std::string field;
      output >> field;
      if (first_mismatch.empty() && !is_equal(field))
        first_mismatch = fmt::format("row {}: expected {}, got '{}'", row_index, expected, field);
    };
    const auto check_number = [&](double expected, double max_error) {
      check_field(expected, [&](const std::string& field) {
        return std::abs(cl::cell(field).number().value_or(NAN) - expected) <= max_error;
      });
    };
    if (model.is_regression()) {
      check_number(result.value, 0);
      return;
    }
    const std::string label = format_bytes("{:02X}", result.label);
    check_field(label, [&](const std::string& field) { return field == label; });
    if (!with_probabilities) return;
    for (const double score : get_scores(model, result)) check_number(score, 0);
    for (const double probability : result.probabilities) check_number(probability, tolerance);
  });
  INFO(first_mismatch);
  CHECK(first_mismatch.empty());
}

/// A set with one rule for each of `class_count` classes, `x = k then ck`, and `rule_count` in all.
inline cl::rule_model make_large_set(int class_count, int rule_count) {
  cl::model_parts parts{.form = cl::form::set};
  std::vector<std::string> classes;
  for (int k = 0; k < rule_count; ++k) {
    classes.push_back(fmt::format("c{}", std::min(k, class_count - 1)));
    parts.rules.push_back({{{"x", cl::number_range::only(k)}}, classes.back(), 1});
  }
  parts.schema = cl::schema({cl::attribute::numeric("x")}, cl::attribute::nominal("y", classes));
  return cl::rule_model(std::move(parts));
}

/// `listed` for v0, v2 ... v9998, `other` for text that is not v1, v3 ... v9999, else `excluded`.
inline cl::rule_model make_large_value_sets() {
  std::array<std::vector<std::string>, 2> values;
  for (std::size_t i = 0; i < 10'000; ++i) values.at(i % 2).push_back(fmt::format("v{}", i));
  return cl::rule_model(
      {.schema = cl::schema({cl::attribute::nominal("x")},
                            cl::attribute::nominal("y", {"excluded", "listed", "other"})),
       .rules = {{{{"x", cl::text_set::one_of(values[0])}}, "listed"},
                 {{{"x", cl::text_set::all_but(values[1])}}, "other"}},
       .otherwise = {.label = "excluded"}});
}

}  // namespace export_scenario
