#include <cstddef>

#include <conceptlearn/lattice/context.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

TEST_CASE("A context derives attributes from objects, and objects from attributes") {
  const cl::context things{
      {"cup", {"hollow", "handle"}}, {"mug", {"hollow", "large"}}, {"jar", {"hollow"}}};

  CHECK(things.intent_of(things.objects({"cup", "mug"})) == things.attributes({"hollow"}));
  CHECK(things.extent_of(things.attributes({"handle"})) == things.objects({"cup"}));
  CHECK(things.closure(things.attributes({"large"})) == things.attributes({"hollow", "large"}));
}

TEST_CASE("Derivation agrees with the crosses, in dense and in sparse columns") {
  support::random_generator random(GENERATE(range(0, 10)));
  const cl::context source = support::make_random_context(random, 150, 6, GENERATE(0.02, 0.6));

  for (const auto& [intent, extent] : support::find_concepts_by_brute_force(source)) {
    REQUIRE(source.extent_of(intent) == extent);
    REQUIRE(source.intent_of(extent) == intent);
    REQUIRE(source.transposed().intent_of(intent) == extent);
  }
}

TEST_CASE("Clarifying keeps the first of equal rows and of equal columns") {
  const cl::context duplicated{{"a", {"x", "y"}}, {"b", {"x", "y"}}, {"c", {"z"}}};

  CHECK(duplicated.clarified() == cl::context{{"a", {"x"}}, {"c", {"z"}}});
}

TEST_CASE("Reducing keeps every concept, and no further row or column can be removed") {
  support::random_generator random(GENERATE(range(0, 40)));
  const cl::context source =
      support::make_random_context(random, random.draw_below(9), random.draw_below(7), 0.5);
  const auto count_concepts = [](const cl::context& c) {
    return support::find_concepts_by_brute_force(c).size();
  };
  const cl::context reduced = source.reduced();

  CHECK(count_concepts(reduced) == count_concepts(source));
  for (const cl::context& orientation : {reduced, reduced.transposed()})
    for (std::size_t object = 0; object < orientation.object_count(); ++object) {
      cl::bitset other_objects = cl::bitset::full(orientation.object_count());
      other_objects.erase(object);
      CHECK(count_concepts(orientation.subcontext(
                other_objects, cl::bitset::full(orientation.attribute_count()))) <
            count_concepts(source));
    }
}

TEST_CASE("A context rejects unknown names, sets of the wrong size and rows out of order") {
  const cl::context things = support::make_crockery_context();

  CHECK_THROWS_WITH(things.attributes({"handel"}),
                    contains_text("'handel'") && contains_text("'handle'"));
  CHECK_THROWS_WITH(things.extent_of(cl::bitset(7)),
                    "bitset size 7 does not match attribute_count 3");
  CHECK_THROWS_WITH(cl::context({.attributes = {"x", "y"}, .rows = {{0, 2}, {1, 0}}}),
                    contains_text("row 1"));
}
