// Times a learner, on one thread, on generated tables of extreme shapes, and on a tenth of their
// rows.
//
// usage: shapes_bench [auto|set|list|rulearner] [SHAPE]
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <exception>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

/// A row's cells, each from 0 to 1. The odd ones are stored as categories.
using cells = std::span<const double>;

struct shape {
  std::string_view name;
  std::size_t rows;
  std::size_t columns;
  std::size_t categories;
  std::size_t classes;
  double noise;  ///< The share of training labels that are moved to the next class.
  std::function<double(cells)> label;
};

bool meets_five_conditions(cells x) {
  return x[0] > 0.237 && x[1] >= 0.2 && x[2] <= 0.771 && x[3] < 0.8 && x[4] > 0.314;
}

std::vector<shape> make_shapes() {
  return {
      {"five conditions", 2'000'000, 20, 5, 2, 0.1, meets_five_conditions},
      {"10 million rows", 10'000'000, 8, 5, 2, 0.1, meets_five_conditions},
      {"5,000 columns", 10'000, 5'000, 5, 2, 0.1, meets_five_conditions},
      {"200 classes", 200'000, 10, 10, 200, 0.05,
       [](cells x) { return std::floor(20 * x[0]) * 10 + std::floor(10 * x[1]); }},
      {"50,000 categories", 1'000'000, 4, 50'000, 2, 0.05,
       [](cells x) { return x[0] > 0.7 || x[1] < 0.001; }},
      {"one in 1,000", 1'000'000, 20, 5, 2, 0,
       [](cells x) { return x[0] > 0.95 && x[1] < 0.2 && x[2] <= 0.1; }},
      {"exclusive or", 100'000, 20, 5, 2, 0.1,
       [](cells x) { return (x[6] > 0.5) != (x[12] > 0.5); }},
      {"smooth boundary", 1'000'000, 20, 5, 2, 0.05,
       [](cells x) { return x[0] + x[2] + x[4] * x[6] > 1.25; }},
      {"pure noise", 1'000'000, 20, 5, 2, 0.5, [](cells /*x*/) { return 0; }},
  };
}

std::vector<std::string> make_names(std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = fmt::format("v{}", i);
  return names;
}

cl::dataset generate_table(const shape& table, std::size_t rows, double noise) {
  support::random_generator random(static_cast<int>(rows));
  std::vector<std::vector<double>> numbers(table.columns);
  std::vector<std::vector<cl::code>> codes(table.columns);
  std::vector<cl::code> labels(rows);
  std::vector<double> x(table.columns);
  for (cl::code& label : labels) {
    for (std::size_t j = 0; j < x.size(); ++j) {
      x[j] = static_cast<double>(random.draw_below(100'000)) / 100'000;
      if (j % 2 == 0) numbers[j].push_back(x[j]);
      if (j % 2 == 1)
        codes[j].push_back(static_cast<cl::code>(x[j] * static_cast<double>(table.categories)));
    }
    const std::size_t label_offset = random.draw_bernoulli(noise) ? 1 : 0;
    label = static_cast<cl::code>((static_cast<std::size_t>(table.label(x)) + label_offset) %
                                  table.classes);
  }
  cl::dataset::parts parts{
      .labels = cl::series::nominal("class", make_names(table.classes), std::move(labels))};
  for (std::size_t j = 0; j < x.size(); ++j) {
    const std::string name = fmt::format("x{}", j);
    parts.columns.push_back(
        j % 2 == 0 ? cl::series::numeric(name, std::move(numbers[j]))
                   : cl::series::nominal(name, make_names(table.categories), std::move(codes[j])));
  }
  return cl::dataset(std::move(parts));
}

std::pair<cl::rule_model, double> time_fit(const cl::dataset& data,
                                           const cl::learn_options& options) {
  const std::clock_t start = std::clock();
  cl::rule_model model = cl::learn_rules(data, options);
  return {std::move(model), static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC};
}

}  // namespace

int main(int argc, char** argv) try {
  std::array<std::string, 2> arguments{"auto", ""};
  std::copy_n(argv + 1, std::min(argc - 1, 2), arguments.begin());
  const auto& [learner, name_prefix] = arguments;
  cl::learn_options options{.run = {.threads = 1}};
  if (learner == "set") options.form = cl::form::set;
  if (learner == "list") options.form = cl::form::list;
  if (learner == "rulearner") options.learner = cl::learner::rulearner;

  fmt::print(
      "| table | rows × columns | seconds | growth | conditions | accuracy "
      "|\n|---|---|---|---|---|---|\n");
  for (const shape& table : make_shapes()) {
    if (!table.name.starts_with(name_prefix)) continue;
    const double tenth_seconds =
        time_fit(generate_table(table, table.rows / 10, table.noise), options).second;
    const auto [model, seconds] = time_fit(generate_table(table, table.rows, table.noise), options);
    const double accuracy =
        cl::evaluate(model, generate_table(table, table.rows / 10 + 1, 0)).accuracy();
    fmt::print("| {} | {} × {} | {:.2f} | {:.1f} | {} | {:.3f} |\n", table.name, table.rows,
               table.columns, seconds, seconds / tenth_seconds, model.condition_count(),
               100 * accuracy);
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
