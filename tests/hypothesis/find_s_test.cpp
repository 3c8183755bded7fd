#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/hypothesis/find_s.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "trees.hpp"

namespace cl = conceptlearn;

namespace {

struct seedling {
  plant species;
  std::optional<double> height;
  bool thrives;
};

using site = cl::hypothesis<plants, cl::interval<double>>;

constexpr std::array seedlings{seedling{plant::oak, 4.5, true}, seedling{plant::pine, 5, false},
                               seedling{plant::elm, 6, true}};

/// A kind of the user's own: the multiples of a number.
struct multiple_of {
  using value_type = int;
  int divisor = 0;

  static constexpr multiple_of any() { return {1}; }
  static constexpr multiple_of only(int value) { return {value}; }
  [[nodiscard]] constexpr bool covers(int value) const {
    return divisor != 0 && value % divisor == 0;
  }
  [[nodiscard]] constexpr multiple_of join(multiple_of other) const {
    return {std::gcd(divisor, other.divisor)};
  }
  friend constexpr bool operator==(multiple_of, multiple_of) = default;
};

}  // namespace

TEST_CASE("Find-S gives the most specific hypothesis that covers the positive examples") {
  const auto found =
      cl::find_s<site>(seedlings, &seedling::thrives, &seedling::species, &seedling::height);

  CHECK(found.hypothesis ==
        site(plants::only(plant::broadleaf), cl::interval<double>::between(4.5, 6)));
  CHECK(found.consistent());
  CHECK(found.hypothesis.covers(plant::oak, 5.0));
  CHECK(!found.hypothesis.covers(plant::oak, std::nullopt));
}

TEST_CASE("A hypothesis learns one example at a time") {
  cl::hypothesis<cl::exact<std::string>, cl::interval<double>> h;
  CHECK(fmt::format("{}", h) == "{ϕ, ϕ}");
  h.generalize("green", 4.5);
  CHECK(fmt::format("{}", h) == "{green, [4.5, 4.5]}");
  h.generalize("orange", 6.0);
  CHECK(fmt::format("{}", h) == "{?, [4.5, 6]}");
  h.generalize("orange", std::nullopt);
  CHECK(fmt::format("{}", h) == "{?, ?}");
}

TEST_CASE("Find-S runs at compile time") {
  constexpr site learned =
      cl::find_s<site>(seedlings, &seedling::thrives, &seedling::species, &seedling::height)
          .hypothesis;
  STATIC_REQUIRE(learned.covers(plant::elm, 5.0));
  STATIC_REQUIRE(!learned.covers(plant::pine, 5.0));
  STATIC_REQUIRE(site() < learned);
  STATIC_REQUIRE(learned < site::any());
}

TEST_CASE("A typed trace stays the same at a negative example and never narrows") {
  const auto trace =
      cl::find_s_trace<site>(seedlings, &seedling::thrives, &seedling::species, &seedling::height);
  REQUIRE(trace.size() == 3);
  CHECK(trace[0] == trace[1]);
  CHECK(trace[1] < trace[2]);
}

TEST_CASE("Hypotheses that each cover something the other does not are unordered") {
  const site oaks(plants::only(plant::oak), cl::interval<double>::any());
  const site small(plants::any(), cl::interval<double>::below(1));
  CHECK(std::is_neq(oaks <=> small));
  CHECK(!(oaks <= small));
  CHECK(!(oaks >= small));
}

TEST_CASE("A user's own kind of constraint works in a hypothesis") {
  STATIC_REQUIRE(cl::constraint<multiple_of>);
  STATIC_REQUIRE(!cl::constraint<int>);
  const auto found = cl::find_s<cl::hypothesis<multiple_of>>(
      std::vector{12, 7, 18, 600}, [](int n) { return n == 12 || n == 18; },
      [](int n) { return n; });
  CHECK(std::get<0>(found.hypothesis.constraints()).divisor == 6);
  CHECK(found.covered_negatives == std::vector<std::size_t>{3});
}

TEST_CASE("Partial results merge with std::reduce into the result for all the examples") {
  support::random_generator random(GENERATE(range(0, 20)));
  site whole;
  std::vector<site> parts(4);
  for (int i = 0; i < 5; ++i) {
    const auto species = static_cast<plant>(random.draw_below(3));
    const double height = random.draw_uniform();
    whole.generalize(species, height);
    parts[random.draw_below(parts.size())].generalize(species, height);
  }
  CHECK(std::reduce(parts.begin(), parts.end(), site(), cl::join) == whole);
}
