#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>
#include <vector>

#include <conceptlearn/rules/binning/entropy_cuts.hpp>
#include <conceptlearn/rules/binning/threshold.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;
using cl::detail::choose_threshold;

TEST_CASE("A threshold is the shortest decimal in the interval") {
  CHECK(choose_threshold(1.9, 3.0) == 2);
  CHECK(choose_threshold(4.95, 5.1) == 5);
  CHECK(choose_threshold(-0.3, 0.2) == 0);
  CHECK(choose_threshold(3, 4) == 3);
}

TEST_CASE("A threshold splits floats as it splits the decimals that they stand for") {
  CHECK(choose_threshold(1.1F, 1.2F) == 1.15);
  CHECK(choose_threshold(0.7F, 0.8F) == 0.7);
  CHECK(choose_threshold(0x1p30 - 1, 0x1p30) == 0x1p30 - 1);
}

TEST_CASE("A threshold separates any two doubles") {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr double max = std::numeric_limits<double>::max();
  const std::vector<double> numbers{-infinity, -max,   -1e308, -1e22,  -0.1,  -5e-324, 0,
                                    5e-324,    1e-310, 0.1,    1.7e14, 1e308, max,     infinity};
  for (const double low : numbers) {
    std::vector<double> highs = numbers;
    highs.push_back(std::nextafter(low, infinity));
    for (const double high : highs) {
      const double threshold = choose_threshold(low, high);
      if (low < high) CHECK((low <= threshold && threshold < high));
    }
  }
  CHECK(choose_threshold(170'000'000'000'001, 170'000'000'000'002) == 170'000'000'000'001);
  CHECK(choose_threshold(170'000'000'000'001.5, 170'000'000'000'002.5) == 170'000'000'000'002);
}

TEST_CASE("A threshold between two times is a multiple of the largest unit that fits") {
  const auto choose = [](const char* low, const char* high) {
    const auto column = cl::attribute::numeric("time", cl::temporal_kind::date);
    return cl::format_iso_time(choose_threshold(column, cl::parse_iso_time(low)->seconds,
                                                cl::parse_iso_time(high)->seconds),
                               column.temporal());
  };
  CHECK(choose("2026-04-09", "2026-04-10") == "2026-04-09");
  CHECK(choose("1926-04-09", "1926-04-13") == "1926-04-11");
  CHECK(choose("2026-04-09 23:10", "2026-04-10 09:00") == "2026-04-10");
  CHECK(choose("2026-04-09 10:10", "2026-04-09 11:50") == "2026-04-09T11:00:00");
  CHECK(choose("2026-04-09 10:10:01.000001", "2026-04-09 10:10:01.000002") ==
        "2026-04-09T10:10:01.000001");
}

TEST_CASE("No decimal with fewer digits lies in the interval") {
  support::random_generator random(GENERATE(range(0, 200)));
  const auto low = static_cast<int>(random.draw_below(4000)) - 2000;
  const int high =
      low + static_cast<int>(random.draw_between(1, random.draw_bernoulli(0.5) ? 20 : 2000));
  const double threshold = choose_threshold(low / 1000.0, high / 1000.0);
  const auto thousandths = static_cast<int>(std::lround(threshold * 1000));

  CHECK((low <= thousandths && thousandths < high));
  for (const int step : {1000, 100, 10}) {
    bool interval_has_multiple = false;
    for (int candidate = low; candidate < high; ++candidate)
      interval_has_multiple |= candidate % step == 0;
    if (interval_has_multiple) CHECK(thousandths % step == 0);
  }
}

TEST_CASE("Numbers are sorted by value and then by class, without the missing cells") {
  support::random_generator random(GENERATE(range(0, 10)));
  std::vector<double> numbers(random.draw_below(300));
  std::vector<cl::code> labels(numbers.size());
  std::vector<std::pair<double, cl::code>> expected;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] =
        random.draw_bernoulli(0.1) ? std::nan("") : static_cast<double>(random.draw_below(40)) / 4;
    labels[i] = static_cast<cl::code>(random.draw_below(3));
    if (!std::isnan(numbers[i])) expected.emplace_back(numbers[i], labels[i]);
  }
  std::sort(expected.begin(), expected.end());

  const cl::detail::sorted_numbers sorted(numbers, labels);
  std::vector<std::pair<double, cl::code>> actual(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i)
    actual[i] = {sorted.get_number(i), sorted.get_label(i)};
  CHECK(actual == expected);
}

TEST_CASE("Cuts lie on the class boundaries") {
  std::vector<double> numbers(90);
  std::iota(numbers.begin(), numbers.end(), 1);
  std::vector<cl::code> labels(90);
  std::fill_n(labels.begin() + 30, 30, 1);
  const cl::detail::sorted_numbers sorted(numbers, labels);

  CHECK(cl::detail::entropy_discretizer(90, 2).find_cuts(cl::attribute::numeric("x"), sorted) ==
        std::vector{30.0, 60.0});
}

TEST_CASE("With alternating classes, entropy gives one cut") {
  std::vector<double> numbers(1000);
  std::iota(numbers.begin(), numbers.end(), 1);
  std::vector<cl::code> labels(numbers.size());
  for (std::size_t i = 0; i < labels.size(); ++i) labels[i] = i % 2;
  const cl::detail::sorted_numbers sorted(numbers, labels);

  CHECK(cl::detail::entropy_discretizer(1000, 2)
            .find_cuts(cl::attribute::numeric("x"), sorted)
            .size() == 1);
}
