// Times Find-S on a dataset beside one plain pass that adds up the bits of every cell.
//
// Find-S drops a column once it is ?, so these tables have no column that becomes ?.
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/hypothesis/dataset_find_s.hpp>

#include "fastest_run.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

struct table_spec {
  std::string_view name;
  std::size_t columns;
  bool numeric;
  double positive_share;
  double outlier_probability;  ///< The probability that a negative example's cell is unlike the
                               ///< positives'.
};

cl::dataset draw_table(const table_spec& spec, std::size_t rows) {
  support::random_generator random(1);
  std::vector<cl::code> labels(rows);
  for (cl::code& label : labels) label = random.draw_bernoulli(spec.positive_share) ? 1 : 0;
  const auto is_outlier = [&](std::size_t row) {
    return labels[row] == 0 && random.draw_bernoulli(spec.outlier_probability);
  };
  cl::dataset::parts parts{.labels = cl::series::nominal("class", {"no", "yes"}, labels)};
  for (std::size_t j = 0; j < spec.columns; ++j) {
    std::vector<double> numbers(spec.numeric ? rows : 0);
    std::vector<cl::code> codes(rows - numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] = random.draw_uniform() + (is_outlier(i) ? 1 : 0);
    for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = is_outlier(i) ? 1 : 0;
    const auto name = fmt::format("x{}", j);
    parts.columns.push_back(spec.numeric ? cl::series::numeric(name, std::move(numbers))
                                         : cl::series::nominal(name, {"a", "b"}, std::move(codes)));
  }
  return cl::dataset(std::move(parts));
}

std::uint64_t sum_cell_bits(const cl::dataset& data) {
  std::uint64_t number_sum = 0;
  cl::code code_sum = 0;
  for (const cl::series& column : data.columns()) {
    for (const double number : column.numbers()) number_sum += std::bit_cast<std::uint64_t>(number);
    for (const cl::code value : column.codes()) code_sum += value;
  }
  for (const cl::code label : data.labels()) code_sum += label;
  return number_sum + code_sum;
}

void time_table(const table_spec& spec, std::size_t rows) {
  const cl::dataset data = draw_table(spec, rows);
  volatile std::uint64_t result = 0;
  const double pass = fastest_run([&] { result = sum_cell_bits(data); });
  const double find_s =
      fastest_run([&] { result = cl::find_s(data, "yes").covered_negatives.size(); });
  fmt::print("{:26} {:8} {:7} {:8} {:8.2f} {:8.2f} {:6.2f}\n", spec.name, rows, spec.columns,
             std::uint64_t{result}, 1e3 * pass, 1e3 * find_s, find_s / pass);
}

}  // namespace

int main() try {
  fmt::print("{:26}     rows columns  covered  pass ms  Find-S   ratio\n", "table");
  for (const table_spec& spec : {table_spec{"numbers, all in range", 10, true, 0.5, 0},
                                 {"numbers, a concept", 10, true, 0.5, 0.2},
                                 {"numbers, 1 in 1,000", 10, true, 0.001, 0.01},
                                 {"text, a concept", 10, false, 0.5, 0.2}})
    for (const std::size_t rows : {100'000U, 1'000'000U, 10'000'000U}) time_table(spec, rows);
  time_table({"numbers, wide", 5000, true, 0.5, 0.0002}, 10'000);
} catch (const std::exception& failure) {
  std::fprintf(stderr, "%s\n", failure.what());
  return 1;
}
