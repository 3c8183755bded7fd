// Finds the segments of the penguins table that are unusually often male, and unusually heavy.
// Run it from the repository root.
#include <cstdio>
#include <exception>

#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/mining/subgroups.hpp>

namespace cl = conceptlearn;

int main() try {
  const char* const path = "examples/data/penguins.csv";
  fmt::print("{}\n",
             cl::find_subgroups(cl::read_csv(path, {.target = "sex"}), {.positive = "male"}));

  const auto by_mass = cl::read_csv(path, {.target = "body_mass_g"});
  const auto heavy = cl::find_subgroups(by_mass, {.top = 3, .max_conditions = 2});
  fmt::print("{}\n", heavy);

  // The rows of a subgroup are a table that can be searched in turn.
  const cl::subgroup& best = heavy.subgroups.at(0);
  const auto members = by_mass.select(cl::find_covered_rows(by_mass, best));
  fmt::print("Within {}:\n{}", best, cl::find_subgroups(members, {.top = 1}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
