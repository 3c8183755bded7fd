#include <sstream>

#include <conceptlearn/io/fimi.hpp>

#include "harness.hpp"

void fuzz_input(std::string_view input) {
  const auto read = try_parse([&] { return conceptlearn::parse_fimi(input); });
  std::istringstream stream{std::string(input)};
  require(try_parse([&] { return conceptlearn::read_fimi(stream); }) == read,
          "a stream reads as its text does");
  if (!read) return;
  for (std::size_t item = 0; item < read->attribute_count(); ++item)
    require(!read->columns()[item].empty(), "every attribute is an item that occurs");
}
