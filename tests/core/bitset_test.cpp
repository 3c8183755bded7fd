#include <algorithm>
#include <set>
#include <vector>

#include <conceptlearn/core/bitset.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

TEST_CASE("a bitset is a set of small integers") {
  cl::bitset primes(100, {2, 3, 97});
  primes.insert(5);
  primes.erase(2);

  CHECK(primes.contains(97));
  CHECK(std::vector(primes.begin(), primes.end()) == std::vector<std::size_t>{3, 5, 97});
  CHECK(primes.is_subset_of(cl::bitset::full(100)));
}

TEST_CASE("bitset operations agree with std::set at sizes around a word") {
  const std::size_t size = GENERATE(0U, 1U, 63U, 64U, 65U, 128U, 200U);
  support::random_generator random(1);
  cl::bitset a(size);
  cl::bitset b(size);
  std::set<std::size_t> both;
  std::set<std::size_t> either;
  for (std::size_t i = 0; i < size; ++i) {
    if (random.draw_bernoulli(0.5)) a.insert(i);
    if (random.draw_bernoulli(0.5)) b.insert(i);
    if (a.contains(i) && b.contains(i)) both.insert(i);
    if (a.contains(i) || b.contains(i)) either.insert(i);
  }

  CHECK(std::ranges::equal(a & b, both));
  CHECK(std::ranges::equal(a | b, either));
  CHECK((a - b).count() == a.count() - both.size());
  CHECK(cl::bitset::full(size).count() == size);
}
