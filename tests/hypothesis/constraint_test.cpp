#include <cmath>
#include <string>
#include <vector>

#include <conceptlearn/hypothesis/exact.hpp>
#include <conceptlearn/hypothesis/interval.hpp>
#include <conceptlearn/hypothesis/value_set.hpp>

#include "support/catch.hpp"
#include "trees.hpp"

namespace cl = conceptlearn;

namespace {

/// The join is the least upper bound among `all`, and a more general constraint covers more.
template <cl::constraint C>
bool is_join_least_upper_bound(const std::vector<C>& all,
                               const std::vector<typename C::value_type>& values) {
  bool is_valid = true;
  for (const C& a : all) {
    is_valid &= a.join(C{}) == a && a.join(C::any()) == C::any();
    for (const C& b : all) {
      const C both = a.join(b);
      is_valid &= both == b.join(a) && cl::at_least_as_general(both, a);
      for (const auto& value : values) is_valid &= !a.covers(value) || both.covers(value);
      for (const C& c : all)
        is_valid &= (cl::at_least_as_general(c, a) && cl::at_least_as_general(c, b)) ==
                    cl::at_least_as_general(c, both);
    }
  }
  return is_valid;
}

template <cl::constraint C>
bool is_meet_intersection(const std::vector<C>& all,
                          const std::vector<typename C::value_type>& values) {
  bool is_valid = true;
  for (const C& a : all) {
    for (const C& b : all) {
      is_valid &= a.meet(b).admits_missing() == (a.admits_missing() && b.admits_missing());
      for (const auto& value : values)
        is_valid &= a.meet(b).covers(value) == (a.covers(value) && b.covers(value));
    }
  }
  return is_valid;
}

}  // namespace

TEST_CASE("Each kind of constraint generalises in its own way") {
  const auto format_join = []<cl::constraint C>(const C& start,
                                                const typename C::value_type& value) {
    return fmt::format("{}", start.join(C::only(value)));
  };
  CHECK(format_join(cl::exact<std::string>(), "oak") == "oak");
  CHECK(format_join(cl::exact<std::string>::only("oak"), "elm") == "?");
  CHECK(format_join(cl::value_set<std::string>::only("oak"), "elm") == "{elm, oak}");
  CHECK(format_join(cl::interval<double>::only(6), 4.5) == "[4.5, 6]");
  STATIC_REQUIRE(plants::only(plant::oak).join(plants::only(plant::elm)) ==
                 plants::only(plant::broadleaf));
}

TEST_CASE("Exact values and taxonomies form lattices") {
  using number = cl::exact<int>;
  CHECK(is_join_least_upper_bound<number>({{}, number::only(1), number::only(2), number::any()},
                                          {1, 2, 3}));

  const std::vector kinds{plant::oak,       plant::elm,     plant::pine, plant::fern,
                          plant::broadleaf, plant::conifer, plant::tree};
  std::vector all{plants(), plants::any()};
  for (const plant kind : kinds) all.push_back(plants::only(kind));
  CHECK(is_join_least_upper_bound(all, kinds));
  CHECK(plants::only(plant::tree).covers(plant::pine));
  CHECK(!plants::only(plant::oak).covers(plant::broadleaf));
  CHECK(plants::only(plant::fern).parent() == plants::any());
}

TEST_CASE("Ranges form a lattice, with open, closed and absent ends") {
  using range = cl::interval<double>;
  const std::vector<range::end> ends{
      std::nullopt, {{1, true}}, {{1, false}}, {{2, true}}, {{2, false}}};
  std::vector all{range::any(), range::only_missing()};
  for (const auto& low : ends)
    for (const auto& high : ends) all.emplace_back(low, high);
  const std::vector<double> values{0, 1, 1.5, 2, 3, std::nan("")};
  CHECK(is_join_least_upper_bound(all, values));
  CHECK(is_meet_intersection(all, values));
  CHECK(range::above(5).meet(range::below(2)) == range());
  CHECK(to_string(range::above(1).meet(range::at_most(2))) == "(1, 2]");
}

TEST_CASE("Sets of values form a lattice, given by what they include or exclude") {
  using set = cl::value_set<int>;
  std::vector all{set::any(), set::only_missing()};
  for (const std::vector<int>& listed : {std::vector<int>{}, {1}, {2}, {2, 1}, {2, 3}}) {
    all.push_back(set::one_of(listed));
    all.push_back(set::all_but(listed));
  }
  CHECK(is_join_least_upper_bound(all, {1, 2, 3, 4}));
  CHECK(is_meet_intersection(all, {1, 2, 3, 4}));
  CHECK(set::all_but({1}).covers(99));
  CHECK(!cl::covers_missing(set::all_but({1})));
}
