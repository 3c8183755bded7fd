#include <cstddef>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/support_threshold.hpp>

#include "support/catch.hpp"

namespace cl = conceptlearn;

TEST_CASE("An integer support is a count, and a floating-point one a share that rounds up") {
  CHECK(cl::support_threshold(1).to_count(200) == 1);
  CHECK(cl::support_threshold(1.0).to_count(200) == 200);
  CHECK(cl::support_threshold(0.01).to_count(9835) == 99);
  for (std::size_t percent = 0; percent <= 100; ++percent)
    CHECK(cl::support_threshold::parse(fmt::format("{}%", percent)).to_count(100) == percent);
}

TEST_CASE("A support is parsed from a count, a fraction or a percentage") {
  CHECK(cl::support_threshold::parse("40") == 40);
  CHECK(cl::support_threshold::parse("0.25") == 0.25);
  CHECK(cl::support_threshold::parse("25%") == 0.25);
  for (const char* const text : {"", "%", "-1", "2.5", "101%", "many", "nan"})
    CHECK_THROWS_AS(cl::support_threshold::parse(text), cl::option_error);
  CHECK_THROWS_AS(cl::support_threshold(-1).to_count(10), cl::option_error);
  CHECK_THROWS_AS(cl::support_threshold(1.5).to_count(10), cl::option_error);
}
