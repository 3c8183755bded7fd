// The default search for subgroups on generated tables.
//
// usage: subgroups_bench causes ROW_COUNT NOISE_COLUMN_PAIRS   finds two planted causes, timed
//        subgroups_bench noise ROW_COUNT TABLE_COUNT           counts false alarms
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <exception>
#include <stdexcept>
#include <string>
#include <vector>

#include <conceptlearn/mining/subgroups.hpp>

#include "mining/subgroup_tables.hpp"

namespace cl = conceptlearn;

namespace {

void time_planted_causes(std::size_t row_count, std::size_t noise_count) {
  const auto data = subgroup_tables::make_request_table(row_count, 300, noise_count);
  const std::clock_t start = std::clock();
  const auto result = cl::find_subgroups(data);
  fmt::print("{}\n{} columns, {:.2f} CPU seconds\n", result, data.columns().size(),
             static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
}

void count_false_alarms(std::size_t row_count, int table_count) {
  const std::array names{"rate 1%", "rate 40%", "uniform", "Pareto"};
  std::array<int, names.size()> alarm_counts{};
  for (int seed = 0; seed < table_count; ++seed) {
    auto generator = subgroup_tables::make_noise_columns(seed, row_count);
    const std::array tables{
        generator.make_class_table([](std::size_t /*row*/) { return 0.01; }),
        generator.make_class_table([](std::size_t /*row*/) { return 0.4; }),
        generator.make_numeric_table([](std::size_t /*row*/, double noise) { return noise; }),
        generator.make_numeric_table(
            [](std::size_t /*row*/, double noise) { return 1 / (1 - noise); })};
    for (std::size_t kind = 0; kind < tables.size(); ++kind)
      if (std::ranges::any_of(cl::find_subgroups(tables[kind]).subgroups,
                              &cl::subgroup::is_significant))
        ++alarm_counts[kind];
  }
  for (std::size_t kind = 0; kind < names.size(); ++kind)
    fmt::print("{}: {} of {} tables have a significant subgroup\n", names[kind], alarm_counts[kind],
               table_count);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv, argv + argc);
  if (arguments.size() == 4 && arguments[1] == "causes")
    time_planted_causes(std::stoul(arguments[2]), std::stoul(arguments[3]));
  else if (arguments.size() == 4 && arguments[1] == "noise")
    count_false_alarms(std::stoul(arguments[2]), std::stoi(arguments[3]));
  else
    throw std::invalid_argument("usage: subgroups_bench causes|noise ROW_COUNT COUNT");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
