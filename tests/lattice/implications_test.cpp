#include <algorithm>
#include <cstddef>
#include <set>
#include <vector>

#include <conceptlearn/lattice/implications.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

namespace {

/// By the definition: not closed, but including the closure of each smaller one within it.
std::multiset<cl::bitset> find_pseudo_intents(const cl::context& source, std::size_t min_support) {
  std::multiset<cl::bitset> found;
  for (const cl::bitset& set : support::list_subsets(source.attribute_count())) {
    const auto is_respected = [&](const cl::bitset& premise) {
      return !premise.is_subset_of(set) || source.closure(premise).is_subset_of(set);
    };
    if (source.extent_of(set).count() >= min_support && source.closure(set) != set &&
        std::ranges::all_of(found, is_respected))
      found.insert(set);
  }
  return found;
}

}  // namespace

TEST_CASE("The canonical basis lists the implications of a context") {
  const cl::context things = support::make_crockery_context();
  const cl::implication_basis basis = cl::canonical_basis(things);

  REQUIRE(basis.implications.size() == 1);
  CHECK(fmt::format("{}", basis.implications[0]) == "{} -> {hollow} (support 3)");
  CHECK(basis.closure(things.attributes({"handle"})) == things.attributes({"hollow", "handle"}));
}

TEST_CASE("The premises are the pseudo-intents, with any minimum support") {
  support::random_generator random(GENERATE(range(0, 120)));
  const cl::context source = support::make_random_context(
      random, random.draw_below(14), random.draw_below(9), 0.2 + 0.6 * random.draw_uniform());
  const std::size_t min_support = random.draw_bernoulli(0.5) ? 0 : random.draw_below(4);

  std::multiset<cl::bitset> premises;
  for (const cl::implication& rule :
       cl::canonical_basis(source, {.min_support = min_support}).implications) {
    REQUIRE(rule.conclusion == source.closure(rule.premise) - rule.premise);
    REQUIRE(rule.support == source.extent_of(rule.premise).count());
    premises.insert(rule.premise);
  }
  CHECK(premises == find_pseudo_intents(source, min_support));
}

TEST_CASE("The premises of a tall context's iceberg are its frequent pseudo-intents") {
  support::random_generator random(GENERATE(range(0, 4)));
  // Each odd attribute implies the one before it, so that the basis is not empty.
  const cl::context draws = support::make_random_context(random, 600, 10, 0.7);
  const cl::context source = support::make_context(600, 10, [&](std::size_t o, std::size_t a) {
    return draws.has(o, a) && draws.has(o, a / 2 * 2);
  });
  const std::size_t min_support = random.draw_between(190, 300);

  std::multiset<cl::bitset> premises;
  for (const cl::implication& rule :
       cl::canonical_basis(source, {.min_support = min_support}).implications)
    premises.insert(rule.premise);
  CHECK(premises == find_pseudo_intents(source, min_support));
}

TEST_CASE("The basis of a wide context closes sets as the context does") {
  const std::size_t width = GENERATE(63U, 64U, 65U, 129U);
  support::random_generator random(static_cast<int>(width));
  const cl::context source = support::make_random_context(random, 7, width, 0.6);
  const cl::implication_basis basis = cl::canonical_basis(source);

  for (int trial = 0; trial < 50; ++trial) {
    const cl::bitset set(
        width, {random.draw_below(width), random.draw_below(width), random.draw_below(width)});
    REQUIRE(basis.closure(set) == source.closure(set));
  }
}

TEST_CASE("The basis of a long chain has an implication for each step") {
  CHECK(cl::canonical_basis(support::make_chain_context(500)).implications.size() == 499);
}

TEST_CASE("The basis of a sparse context has a premise for each pair that no object has") {
  // Each of 70 objects has an attribute of its own, and that of one of 10 groups.
  const cl::context source = support::make_context(
      70, 80, [](std::size_t o, std::size_t a) { return a == o || a == 70 + o % 10; });
  const cl::implication_basis basis = cl::canonical_basis(source);

  constexpr std::size_t pairs_of_groups = 45;
  constexpr std::size_t pairs_in_a_group = 21;
  CHECK(basis.implications.size() == 70 + pairs_of_groups + 10 * pairs_in_a_group);
  for (const cl::implication& rule : basis.implications)
    REQUIRE(rule.conclusion == source.closure(rule.premise) - rule.premise);
}

TEST_CASE("A stopped basis is incomplete, and one above max_concepts is an error") {
  const auto stop = [](const cl::progress& /*state*/) { return cl::flow::stop; };

  CHECK_FALSE(
      cl::canonical_basis(support::make_contranominal_context(40), {.run = {.on_progress = stop}})
          .complete);
  CHECK_THROWS_AS(
      cl::canonical_basis(support::make_contranominal_context(40), {.max_concepts = 5000}),
      cl::limit_error);
}
