#include <conceptlearn/io/cxt.hpp>

#include "harness.hpp"

void fuzz_input(std::string_view input) {
  namespace cl = conceptlearn;
  if (const auto read = try_parse([&] { return cl::parse_cxt(input); }))
    require(cl::parse_cxt(cl::to_cxt(*read)) == *read, "a context reads back equal");
}
