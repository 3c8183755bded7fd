#include <cmath>
#include <limits>
#include <string>

#include <conceptlearn/core/detail/decimal.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

void check_nine_digits(double number) {
  std::string text;
  conceptlearn::detail::append_nine_digits(text, number);
  REQUIRE(text == conceptlearn::detail::format_text("{:.9g}", number));
}

}  // namespace

TEST_CASE("A number gets the nine significant digits that fmt gives it") {
  support::random_generator random(1);
  for (int exponent = -40; exponent <= 10; ++exponent) {
    const double scale = std::pow(10.0, exponent);
    for (const double mantissa : {1.0, -2.5, 9.999999994, 9.999999995, 9.999999996, 1.000000005})
      check_nine_digits(mantissa * scale);
    check_nine_digits(std::nextafter(scale, 0.0));
    for (int trial = 0; trial < 100; ++trial) check_nine_digits(random.draw_uniform() * scale);
  }
  for (const double number : {0.0, -0.0, 1234567.125, std::numeric_limits<double>::infinity()})
    check_nine_digits(number);
}
