// The CPU time of importing generated tables from Arrow, beside reading them as CSV from memory.
//
// usage: arrow_bench [ROWS]
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <exception>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/io/arrow.hpp>
#include <conceptlearn/io/csv.hpp>

#include "support/arrow_producer.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

constexpr std::size_t batch_size = 65'536;

/// Makes a batch's column, and appends each cell to its row's CSV line.
using column_generator = std::function<support::mock_array(std::vector<std::string>& lines)>;

template <class T>
std::vector<T> generate_cells(std::vector<std::string>& lines, auto draw, auto format) {
  std::vector<T> cells;
  for (std::string& line : lines) line += format(cells.emplace_back(draw())) + ',';
  return cells;
}

template <class T>
column_generator make_generator(const std::string& arrow_format, auto draw, auto format) {
  return [=](std::vector<std::string>& lines) {
    return support::make_primitive_array("", arrow_format, generate_cells<T>(lines, draw, format));
  };
}

double measure_seconds(const std::function<cl::dataset()>& read) {
  double best = 1e9;
  for (int run = 0; run < 3; ++run) {
    const std::clock_t start = std::clock();
    const cl::dataset data = read();
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

void measure_table(const std::string& name, const std::vector<column_generator>& generators,
                   std::size_t row_count) {
  std::string csv;
  std::vector<support::mock_array> batches;
  for (std::size_t first = 0; first < row_count; first += batch_size) {
    std::vector<std::string> lines(std::min(batch_size, row_count - first));
    std::vector<support::mock_array> columns;
    columns.reserve(generators.size());
    for (const column_generator& generate : generators) columns.push_back(generate(lines));
    batches.push_back(support::make_batch(std::move(columns)));
    for (std::string& line : lines) {
      line.back() = '\n';
      csv += line;
    }
  }
  support::arrow_producer producer(std::move(batches));
  const double csv_seconds = measure_seconds([&] { return cl::parse_csv(csv, {.header = false}); });
  const double arrow_seconds = measure_seconds([&] {
    ArrowArrayStream stream = producer.export_stream();
    return cl::read_arrow(&stream);
  });
  fmt::print("| {} | {} | {:.3f} | {:.3f} | {:.2f} |\n", name, csv.size() / 1'000'000, csv_seconds,
             arrow_seconds, arrow_seconds / csv_seconds);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::size_t row_count = argc > 1 ? std::stoul(argv[1]) : 10'000'000;
  support::random_generator random(1);
  const auto format_number = [](auto number) { return fmt::format("{}", number); };
  const std::vector<std::string> words{"android", "ios", "linux", "macos", "windows", "other"};
  const auto draw_price = [&] { return static_cast<double>(random.draw_below(100'000)) / 100; };

  const auto decimal = make_generator<double>("g", draw_price, format_number);
  const auto single =
      make_generator<float>("f", [&] { return static_cast<float>(draw_price()); }, format_number);
  const auto integer =
      make_generator<std::int64_t>("l", [&] { return random.draw_below(100'000); }, format_number);
  const auto date = make_generator<int>(
      "tdD", [&] { return 20'000 + static_cast<int>(random.draw_below(1000)); },
      [](int day) { return cl::format_iso_time(day * 86'400.0, cl::temporal_kind::date); });
  const auto label =
      make_generator<int>("i", [&] { return random.draw_bernoulli(0.2) ? 1 : 0; }, format_number);
  const auto entry = make_generator<int>(
      "i", [&] { return static_cast<int>(random.draw_below(words.size())); },
      [&](int index) { return words[static_cast<std::size_t>(index)]; });
  const column_generator category = [&](std::vector<std::string>& lines) {
    return entry(lines).with_dictionary(support::make_string_array("", words));
  };
  const column_generator text = [&](std::vector<std::string>& lines) {
    const auto draw_word = [&] { return words[random.draw_below(words.size())]; };
    return support::make_string_array(
        "", generate_cells<std::string>(lines, draw_word, std::identity{}));
  };

  fmt::print("| Columns | CSV, MB | CSV, s | Arrow, s | Ratio |\n|---|--:|--:|--:|--:|\n");
  measure_table("double, int64, date, dictionary", {decimal, integer, date, category}, row_count);
  measure_table("double, int64, dictionary", {decimal, integer, category}, row_count);
  measure_table("double, int64, string, int32 class", {decimal, integer, text, label}, row_count);
  measure_table("float, dictionary", {single, category}, row_count);
  measure_table("string, string", {text, text}, row_count);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
