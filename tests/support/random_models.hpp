// Random tables and models over the same few columns, dense in the cases that go wrong: missing
// cells, unseen values, values on a threshold, tied totals and names that need quoting.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/data/columns.hpp>
#include <conceptlearn/rules/rule_model.hpp>

#include "support/random.hpp"

namespace support {

/// Some pairs differ only in their middle, their case or a space.
inline constexpr std::array<std::string_view, 20> edge_case_texts{
    "bolt, M4",
    "3\" pipe",
    "l'eau",
    "größe",
    "a",
    "A",
    "a ",
    "*/ ?\?/",
    "two\nlines",
    "and",
    "back\\slash\\",
    "日本",
    "-1",
    "'; DROP TABLE data; --",
    "#{}",
    "NULL",
    "0123456789abcdef",
    "a long name with one difference in it",
    "a long name with two difference in it",
    "is missing"};

struct specimen {
  std::optional<double> fine;
  std::optional<double> coarse;
  std::string few;
  std::string many;
  std::string label;
};

inline auto make_specimen_columns() {
  using conceptlearn::column;
  return conceptlearn::columns(column("mass \"kg\"", &specimen::fine),
                               column("class", &specimen::coarse),
                               column("select */\n", &specimen::few),
                               column("größe", &specimen::many), column("it's", &specimen::label));
}

/// `text_count` texts are in use; rows drawn with more hold values that training never saw.
inline std::vector<specimen> make_random_specimens(random_generator& random, std::size_t count,
                                                   std::size_t text_count) {
  const auto number = [&](std::size_t steps, double step) {
    const double value = (static_cast<double>(random.draw_below(steps)) - 2) * step;
    return random.draw_bernoulli(0.1) ? std::nullopt : std::optional(value);
  };
  const auto text = [&](std::size_t choices) {
    if (random.draw_bernoulli(0.1)) return std::string(random.draw_bernoulli(0.5) ? "" : "?");
    return std::string(edge_case_texts.at(random.draw_below(choices)));
  };
  std::vector<specimen> rows(count);
  for (specimen& row : rows) {
    row = {number(300, 0.1), number(6, 1e20), text(text_count / 4), text(text_count), {}};
    const std::size_t label =
        (row.fine > 12 ? 1U : 0U) + (row.few == "l'eau" ? 2U : 0U) + (row.coarse ? 0U : 1U);
    row.label = edge_case_texts.at(random.draw_bernoulli(0.1) ? random.draw_below(4) : label % 4);
  }
  return rows;
}

inline conceptlearn::dataset make_specimen_dataset(const std::vector<specimen>& rows) {
  return conceptlearn::make_dataset(rows, make_specimen_columns());
}

/// Its values are cells of `data`, so that many rows stand exactly on a threshold.
inline conceptlearn::condition make_random_condition(random_generator& random,
                                                     const conceptlearn::dataset& data) {
  using conceptlearn::number_range;
  using conceptlearn::text_set;
  const auto& column = data.column(random.draw_below(data.schema().size()));
  const conceptlearn::cell value = column[random.draw_below(data.size())];
  if (column.attribute().is_numeric()) {
    if (value.is_missing()) return {column.name(), number_range::only_missing()};
    const std::array makers{number_range::at_most, number_range::above, number_range::below,
                            number_range::at_least, number_range::only};
    return {column.name(), makers.at(random.draw_below(makers.size()))(*value.number())};
  }
  if (value.is_missing()) return {column.name(), text_set::only_missing()};
  const auto domain = column.attribute().values();
  std::vector values{value.text()};
  while (random.draw_bernoulli(0.4)) values.push_back(domain[random.draw_below(domain.size())]);
  return {column.name(),
          random.draw_bernoulli(0.5) ? text_set::one_of(values) : text_set::all_but(values)};
}

/// Points are small, so that totals often tie.
inline conceptlearn::rule_model make_random_model(random_generator& random,
                                                  const conceptlearn::dataset& data,
                                                  conceptlearn::form form, std::size_t rules) {
  const auto classes = data.schema().classes();
  const auto points = [&] { return static_cast<std::int32_t>(random.draw_below(4)) - 1; };
  conceptlearn::model_parts parts{
      .schema = data.schema(), .form = form, .otherwise = {.label = classes.back()}};
  for (std::size_t k = 0; k < classes.size(); ++k) parts.base.push_back(points());
  for (std::size_t r = 0; r < rules; ++r) {
    conceptlearn::rule next{.label = classes[random.draw_below(classes.size())],
                            .points = points(),
                            .probability = 0.75};
    // A long list needs narrow rules, or no row would reach its end.
    for (std::size_t n = rules > 50 ? random.draw_between(4, 6) : random.draw_between(1, 3); n > 0;
         --n)
      next.body.require(make_random_condition(random, data));
    parts.rules.push_back(std::move(next));
  }
  return conceptlearn::rule_model(std::move(parts));
}

/// A reference evaluation of a printed comparison, independent of the prediction engines.
inline bool evaluate_comparison(const conceptlearn::comparison& test,
                                const conceptlearn::cell& value) {
  using enum conceptlearn::relation;
  if (test.op == is_missing || value.is_missing())
    return test.op == is_missing && value.is_missing();
  if (test.op == equal || test.op == in) return std::ranges::count(test.values, value) > 0;
  if (test.op == unequal) return value != test.values.front();
  const double number = *value.number();
  const double limit = *test.values.front().number();
  if (number == limit) return test.op == at_most || test.op == at_least;
  return (number < limit) == (test.op == at_most || test.op == below);
}

inline std::vector<std::string> predict_by_brute_force(const conceptlearn::rule_model& model,
                                                       const conceptlearn::dataset& data) {
  const bool is_list = model.form() == conceptlearn::form::list;
  std::vector<std::string> predicted(data.size(), model.default_class());
  std::vector totals(data.size(), model.parts().base);
  for (std::size_t r = model.rules().size(); r-- > 0;) {
    const conceptlearn::rule& current = model.rules()[r];
    const auto tests = to_comparisons(current.body);
    for (std::size_t row = 0; row < data.size(); ++row) {
      const auto passes = [&](const auto& test) {
        return evaluate_comparison(test, data.column(test.attribute)[row]);
      };
      if (!std::ranges::all_of(tests, passes)) continue;
      predicted[row] = current.label;
      if (!is_list) totals[row][model.schema().target().code_of(current.label)] += current.points;
    }
  }
  for (std::size_t row = 0; !is_list && row < data.size(); ++row)
    predicted[row] = model.classes()[static_cast<std::size_t>(
        std::ranges::max_element(totals[row]) - totals[row].begin())];
  return predicted;
}

inline std::vector<std::string> collect_labels(const conceptlearn::predictions& predicted) {
  std::vector<std::string> labels(predicted.size());
  for (std::size_t row = 0; row < labels.size(); ++row) labels[row] = predicted[row];
  return labels;
}

}  // namespace support
