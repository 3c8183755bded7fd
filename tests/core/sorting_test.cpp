#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

TEST_CASE("A stable sort keeps the order of items with equal keys") {
  support::random_generator random(GENERATE(range(0, 30)));
  using item = std::pair<std::size_t, std::string>;
  std::vector<item> items(random.draw_below(70));
  for (std::size_t i = 0; i < items.size(); ++i)
    items[i] = {random.draw_below(5), std::string(99 - i, 'x')};
  std::vector<item> expected = items;
  std::ranges::sort(expected, std::greater{});

  conceptlearn::detail::stable_sort(items, std::greater{}, &item::first);
  CHECK(items == expected);
}

TEST_CASE("Sorting by key agrees with a comparison sort, for keys of any spread") {
  namespace detail = conceptlearn::detail;
  support::random_generator random(GENERATE(range(0, 30)));
  const std::size_t size = random.draw_below(3000);
  const double scale = std::pow(10.0, static_cast<double>(random.draw_below(30)) - 15);
  std::vector<std::pair<double, std::uint32_t>> expected;
  std::vector<detail::keyed_index> items;
  for (std::uint32_t index = 0; index < size; ++index) {
    const double number = random.draw_bernoulli(0.5) ? static_cast<double>(random.draw_below(9)) - 4
                                                     : (random.draw_uniform() - 0.5) * scale;
    expected.emplace_back(number, index);
    items.push_back({detail::to_sort_key(number), index});
  }
  std::sort(expected.begin(), expected.end());

  detail::sort_by_key(items);
  CHECK(std::ranges::equal(items, expected, {}, &detail::keyed_index::index,
                           &std::pair<double, std::uint32_t>::second));
}
