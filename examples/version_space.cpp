// Candidate elimination on Mitchell's EnjoySport: S and G converge on the concept.
// Run it from the repository root.
#include <cstddef>
#include <cstdio>
#include <exception>

#include <fmt/ranges.h>

#include <conceptlearn/hypothesis/version_space.hpp>
#include <conceptlearn/io/csv.hpp>

namespace cl = conceptlearn;

int main() try {
  const auto days = cl::read_csv("examples/data/enjoy-sport.csv");
  const auto space =
      cl::learn_version_space(days, "yes", {}, [&](std::size_t day, const auto& current) {
        fmt::print("After day {} ({}), {} hypotheses fit.\n  S = {}\n  G = {}\n", day + 1,
                   days.label(day), current.size(), fmt::join(current.specific(), " "),
                   fmt::join(current.general(), "\n      "));
      });

  const auto print_vote = [&](const char* sky, const char* air, const char* wind) {
    const cl::instance day{{"sky", sky}, {"air", air}, {"wind", wind}};
    const auto [yes, members] = space.vote(day);
    fmt::print("A {}, {} day with a {} wind? {}: {} of {} say yes.\n", sky, air, wind,
               space.classify(day), yes, members);
  };
  fmt::print("\n");
  print_vote("sunny", "warm", "strong");
  print_vote("sunny", "warm", "light");
  print_vote("rainy", "cold", "strong");
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
