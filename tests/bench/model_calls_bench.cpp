// Times the library's calls on one model: microseconds a row, and milliseconds a model.
//
// usage: model_calls_bench MODEL TABLE.csv
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/conceptlearn.hpp>

#include "fastest_run.hpp"

namespace cl = conceptlearn;

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: model_calls_bench MODEL TABLE.csv");
  const cl::rule_model model = cl::load_model(argv[1]);
  const cl::dataset data = cl::read_csv(argv[2]);
  const auto print_time = [](std::string_view name, double scale, auto work) {
    fmt::print("{} {:.2f}  ", name, scale * fastest_run(work, 3));
  };

  std::vector<cl::instance> rows(std::min<std::size_t>(data.size(), 200));
  for (std::size_t row = 0; row < rows.size(); ++row) rows[row] = data[row];
  const auto print_row_time = [&](std::string_view name, auto work) {
    print_time(name, 1e6 / static_cast<double>(rows.size()), [&] {
      for (const cl::instance& row : rows) work(row);
    });
  };
  fmt::print("us a row: ");
  print_time("batch", 1e6 / static_cast<double>(data.size()), [&] { return model.predict(data); });
  print_row_time("instance", [&](const cl::instance& row) { return model.predict(row); });
  print_row_time("explain",
                 [&](const cl::instance& row) { return cl::explain(model, model.predict(row)); });
  print_row_time("reasons",
                 [&](const cl::instance& row) { return cl::find_reasons(model, row, 3); });

  const std::string text = cl::model_text(model);
  fmt::print("ms a model: ");
  print_time("model_text", 1e3, [&] { return cl::model_text(model); });
  print_time("parse_model", 1e3, [&] { return cl::parse_model(text); });
  fmt::print("\n");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
