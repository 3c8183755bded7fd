// Reads one table, and prints the CPU seconds that it took with the table's rows and columns. With
// REPEATS, it prints the mean time of that many reads, which suits a small file.
#include <ctime>
#include <exception>
#include <string>

#include <conceptlearn/io/csv.hpp>

int main(int argc, char** argv) try {
  if (argc != 2 && argc != 3) {
    fmt::print(stderr, "usage: csv_bench TABLE.csv [REPEATS]\n");
    return 2;
  }
  const int repeat_count = argc == 3 ? std::stoi(argv[2]) : 1;
  const std::clock_t start = std::clock();
  for (int repeat = 1; repeat < repeat_count; ++repeat) (void)conceptlearn::read_csv(argv[1]);
  const auto table = conceptlearn::read_csv(argv[1]);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  fmt::print("{:.6f} {} {}\n", seconds / repeat_count, table.size(), table.columns().size() + 1);
} catch (const std::exception& failure) {
  std::fputs(failure.what(), stderr);
  return 1;
}
