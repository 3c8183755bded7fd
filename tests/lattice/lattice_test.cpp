#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <vector>

#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/lattice/lattice.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

namespace {

using node_list = std::vector<cl::node_id>;

node_list select_nodes(const cl::lattice& nodes, auto test) {
  node_list found;
  for (const cl::node_id node : nodes.nodes())
    if (test(node)) found.push_back(node);
  return found;
}

void check_nodes_and_edges(const cl::context& source, std::size_t min_support) {
  const cl::lattice nodes(source, {.min_support = min_support});
  const auto expected = support::find_concepts_by_brute_force(source, min_support);
  REQUIRE(nodes.size() == expected.size());
  std::vector<cl::bitset> extents;
  for (const cl::node_id node : nodes.nodes()) {
    extents.push_back(expected.at(nodes.intent(node)));
    REQUIRE((nodes.extent(node) == extents[node] && nodes.cover(node) == extents[node].count() &&
             nodes.find(nodes.intent(node)) == node));
  }

  const auto is_below = [&](cl::node_id a, cl::node_id b) {
    return a != b && extents[a].is_subset_of(extents[b]);
  };
  for (const cl::node_id node : nodes.nodes()) {
    const node_list below =
        select_nodes(nodes, [&](cl::node_id other) { return is_below(other, node); });
    node_list children;
    for (const cl::node_id other : below)
      if (std::ranges::none_of(below,
                               [&](cl::node_id between) { return is_below(other, between); }))
        children.push_back(other);
    REQUIRE(std::ranges::equal(nodes.children(node), children));
    REQUIRE(std::ranges::all_of(children, [&](cl::node_id child) {
      return child > node && std::ranges::binary_search(nodes.parents(child), node);
    }));
  }
}

}  // namespace

TEST_CASE("A lattice orders its concepts from the general to the specific") {
  const cl::context things = support::make_crockery_context();
  const cl::lattice nodes(things);
  const cl::node_id cup = *nodes.instance_node(0);
  const cl::node_id mug = *nodes.instance_node(1);

  CHECK(nodes.size() == 4);
  CHECK(nodes.edge_count() == 4);
  CHECK(nodes.intent(nodes.top()) == things.attributes({"hollow"}));
  CHECK(fmt::format("{}", nodes[cup]) == "{hollow, handle} (support 1)");
  CHECK(nodes.feature_node(1) == cup);
  CHECK(nodes.join(cup, mug) == nodes.top());
  CHECK(nodes.meet(cup, mug) == nodes.bottom());
  CHECK(nodes.minimal_generators(cup) == std::vector{things.attributes({"handle"})});
}

TEST_CASE("An iceberg lacks the nodes of too few objects") {
  const cl::lattice iceberg(support::make_contranominal_context(10), {.min_support = 9});

  CHECK(iceberg.size() == 11);
  CHECK(iceberg.edge_count() == 10);
  CHECK(iceberg.meet(1, 2) == std::nullopt);
  CHECK(iceberg.bottom() == std::nullopt);
  CHECK(cl::lattice(support::make_crockery_context(), {.min_support = 4}).size() == 0);
}

TEST_CASE("The edges are the covers that brute force finds, in icebergs too") {
  support::random_generator random(GENERATE(range(0, 80)));
  check_nodes_and_edges(support::make_random_context(random, random.draw_below(12),
                                                     random.draw_below(9), random.draw_uniform()),
                        random.draw_below(4));
}

TEST_CASE("The edges match brute force in wide, tall and sparse contexts") {
  support::random_generator random(GENERATE(range(0, 2)));

  check_nodes_and_edges(support::make_random_context(random, 7, GENERATE(64U, 129U), 0.5), 0);
  check_nodes_and_edges(support::make_random_context(random, 300, 8, 0.8), random.draw_below(120));
  check_nodes_and_edges(support::make_random_context(random, 25, 1100, 0.03), 0);
  check_nodes_and_edges(support::make_random_context(random, 6, 200, 0.9), 0);
}

TEST_CASE("Joins, meets and closures follow the order of the extents") {
  support::random_generator random(GENERATE(range(0, 20)));
  const cl::lattice nodes(support::make_random_context(random, 9, 7, 0.5));
  const auto a = static_cast<cl::node_id>(random.draw_below(nodes.size()));
  const auto b = static_cast<cl::node_id>(random.draw_below(nodes.size()));
  const auto includes = [&](cl::node_id x, cl::node_id y) {
    return nodes.extent(y).is_subset_of(nodes.extent(x));
  };

  CHECK(nodes.upward_closure(nodes.join(a, b)) ==
        select_nodes(nodes, [&](cl::node_id n) { return includes(n, a) && includes(n, b); }));
  CHECK(nodes.downward_closure(*nodes.meet(a, b)) ==
        select_nodes(nodes, [&](cl::node_id n) { return includes(a, n) && includes(b, n); }));
}

TEST_CASE("The minimal generators are the sets from which no attribute can be removed") {
  support::random_generator random(GENERATE(range(0, 30)));
  const cl::context source = support::make_random_context(random, 8, 7, 0.6);
  const cl::lattice nodes(source);
  std::multiset<cl::bitset> expected;
  for (const cl::bitset& set : support::list_subsets(7)) {
    const auto is_needed = [&](std::size_t a) {
      return source.closure(set - cl::bitset(7, {a})) != source.closure(set);
    };
    if (std::ranges::all_of(set, is_needed)) expected.insert(set);
  }

  std::multiset<cl::bitset> found;
  for (const cl::node_id node : nodes.nodes())
    for (const cl::bitset& generator : nodes.minimal_generators(node)) {
      REQUIRE(nodes.find(generator) == node);
      found.insert(generator);
    }
  CHECK(found == expected);
}

TEST_CASE("Nodes and edges are numbered the same for any thread count and instruction set") {
  support::random_generator random(5);
  const cl::context source = support::make_random_context(random, 200, 30, 0.3);
  const cl::lattice serial(source,
                           {.run = {.threads = 1, .instructions = cl::instruction_set::portable}});
  const cl::lattice parallel(source, {.run = {.threads = 3}});

  REQUIRE(serial.size() > 5000);
  REQUIRE(parallel.size() == serial.size());
  CHECK(std::ranges::all_of(serial.nodes(), [&](cl::node_id node) {
    return parallel.intent(node) == serial.intent(node) &&
           std::ranges::equal(parallel.children(node), serial.children(node));
  }));
}

TEST_CASE("A lattice above max_nodes, or stopped, is an error") {
  const auto stop = [](const cl::progress& /*state*/) { return cl::flow::stop; };

  CHECK_THROWS_WITH(cl::lattice(support::make_contranominal_context(40), {.max_nodes = 5000}),
                    contains_text("more than 5000") && contains_text("`max_nodes`"));
  CHECK_THROWS_WITH(cl::lattice(support::make_crockery_context(), {.run = {.on_progress = stop}}),
                    contains_text("stopped"));
}

TEST_CASE("A chain of 2,000 nodes overflows no stack") {
  const cl::lattice chain(support::make_chain_context(2000));

  CHECK(chain.edge_count() == 1999);
  CHECK(chain.downward_closure(chain.top()).size() == 2000);
  CHECK(chain.upward_closure(*chain.bottom()).size() == 2000);
}

TEST_CASE("A wide context, which is worked on as its transpose, has the same nodes and edges") {
  support::random_generator random(GENERATE(range(0, 16)));
  const cl::context source = support::make_random_context(random, 7, 500, 0.45);
  const std::size_t min_support = GENERATE(0U, 1U, 3U);
  check_nodes_and_edges(source, min_support);

  const std::size_t count = support::find_concepts_by_brute_force(source, min_support).size();
  CHECK(cl::count_concepts(source, {.min_support = min_support, .max_concepts = count}).concepts ==
        count);
  cl::for_each_concept(source, [&](const cl::concept_view& first) {
    CHECK(first.support() == source.object_count());
    return cl::flow::stop;
  });
}
