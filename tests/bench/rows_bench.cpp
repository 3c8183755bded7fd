// Times the default learner, on one thread, on long tables of 10 columns in borrowed arrays.
//
// usage: rows_bench [ROW_COUNT]
//
// It runs a class and a numeric target on ROW_COUNT rows, 100 million by default, and on a tenth of
// them. The arrays take 88 bytes a row.
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <exception>
#include <string>
#include <vector>

#include <sys/resource.h>

#include <conceptlearn/data/arrays.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

constexpr std::size_t column_count = 10;

double get_peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;  // NOLINT(*-union-access)
}

/// The class is a concept of three conditions with 10% noise, and the number two effects and noise.
void measure_rows(std::size_t row_count) {
  support::random_generator random(1);
  std::vector<std::vector<double>> columns(column_count, std::vector<double>(row_count));
  for (std::vector<double>& column : columns)
    for (double& cell : column) cell = static_cast<double>(random.draw_below(1000));
  std::vector<bool> classes(row_count);
  std::vector<double> amounts(row_count);
  for (std::size_t row = 0; row < row_count; ++row) {
    const bool is_first = columns[0][row] > 500 && columns[1][row] > 300;
    const bool is_second = columns[2][row] > 800;
    classes[row] = (is_first || is_second) != random.draw_bernoulli(0.1);
    amounts[row] = (is_first ? 30 : 0) + (is_second ? 10 : 0) + 20 * random.draw_uniform();
  }
  std::vector<cl::series> features;
  features.reserve(column_count);
  for (const std::vector<double>& column : columns)
    features.push_back(cl::view_column(fmt::format("x{}", features.size()), column));

  const double array_megabytes = static_cast<double>(row_count * (column_count + 1) * 8) / 0x1p20;
  for (const bool is_regression : {false, true}) {
    const std::clock_t start = std::clock();
    const cl::rule_model model = cl::learn_rules(
        is_regression ? cl::make_dataset(features, "amount", amounts, cl::task::regression)
                      : cl::make_dataset(features, "class", classes),
        {.run = {.threads = 1}});
    fmt::print("| {} | {} | {:.2f} | {:.0f} | {:.0f} | {} |\n", row_count,
               is_regression ? "number" : "class",
               static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, array_megabytes,
               get_peak_megabytes() - array_megabytes, model.condition_count());
    std::fflush(stdout);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::size_t row_count = arguments.empty() ? 100'000'000 : std::stoul(arguments[0]);
  fmt::print(
      "| Rows | Target | Seconds | Arrays, MB | Peak beyond them, MB | Conditions |\n"
      "|--:|---|--:|--:|--:|--:|\n");
  measure_rows(row_count / 10);
  measure_rows(row_count);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
