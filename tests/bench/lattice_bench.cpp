// One job on one context, for tests/bench/lattice to time. Prints the resulting count.
//
// usage: lattice_bench count|visit|edges|basis FILE MIN_SUPPORT [THREADS [avx512|avx2|portable]]
#include <cstddef>
#include <exception>
#include <filesystem>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <conceptlearn/io/cxt.hpp>
#include <conceptlearn/io/fimi.hpp>
#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/lattice/implications.hpp>
#include <conceptlearn/lattice/lattice.hpp>

namespace cl = conceptlearn;

namespace {

std::size_t run_job(const std::string& job, const cl::context& source,
                    const cl::enumeration_options& options) {
  if (job == "count") return cl::count_concepts(source, options).concepts;
  if (job == "basis") return cl::canonical_basis(source, options).implications.size();
  if (job == "edges")
    return cl::lattice(source, {.min_support = options.min_support, .run = options.run})
        .edge_count();
  if (job != "visit")
    throw cl::option_error(cl::diagnostic_code::invalid_argument, "there is no job '{}'", job);
  std::size_t concepts = 0;
  const auto read_concept = [&](const cl::concept_view& found) {
    concepts += found.attributes().size() + found.support() > 0 ? 1U : 0U;
  };
  cl::for_each_concept(source, read_concept, options);
  return concepts;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv, argv + argc);
  if (arguments.size() < 4)
    throw cl::option_error(cl::diagnostic_code::invalid_argument,
                           "usage: lattice_bench JOB FILE MIN_SUPPORT [THREADS [INSTRUCTIONS]]");
  cl::enumeration_options options{.min_support = std::stoul(arguments[3])};
  options.run.threads = arguments.size() > 4 ? std::stoul(arguments[4]) : 1;
  for (const cl::instruction_set set : cl::supported_instruction_sets())
    if (arguments.size() > 5 && arguments[5] == to_string(set)) options.run.instructions = set;
  const std::filesystem::path file = arguments[2];
  fmt::print("{}\n", run_job(arguments[1],
                             file.extension() == ".cxt" ? cl::read_cxt(file) : cl::read_fimi(file),
                             options));
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
