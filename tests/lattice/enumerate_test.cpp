#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/lattice/enumerate.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

namespace {

using visits = std::vector<std::pair<cl::bitset, std::size_t>>;

visits collect_concepts(const cl::context& source, const cl::enumeration_options& options) {
  visits visited;
  cl::for_each_concept(
      source, [&](const cl::concept_view& c) { visited.emplace_back(c.intent(), c.support()); },
      options);
  return visited;
}

/// On every instruction set: the expected concepts, in one order, and the same count on three
/// threads.
void check_enumeration(const cl::context& source, std::size_t min_support) {
  CAPTURE(source.object_count(), source.attribute_count(), min_support);
  visits expected;
  for (const auto& [intent, extent] : support::find_concepts_by_brute_force(source, min_support))
    expected.emplace_back(intent, extent.count());
  const visits in_order = collect_concepts(source, {.min_support = min_support});
  visits sorted = in_order;
  std::ranges::sort(sorted);
  REQUIRE(sorted.size() == expected.size());
  REQUIRE(std::ranges::equal(sorted, expected));

  for (const cl::instruction_set set : cl::supported_instruction_sets()) {
    const cl::enumeration_options options{.min_support = min_support,
                                          .run = {.threads = 3, .instructions = set}};
    REQUIRE(std::ranges::equal(collect_concepts(source, options), in_order));
    REQUIRE(cl::count_concepts(source, options).concepts == expected.size());
  }
}

}  // namespace

TEST_CASE("A visitor sees each concept once, the top first") {
  std::vector<std::string> visited;
  const auto result = cl::for_each_concept(
      support::make_crockery_context(),
      [&](const cl::concept_view& found) { visited.push_back(fmt::format("{:#}", found)); });

  CHECK(result.concepts == 4);
  CHECK(visited.front() == "{hollow} (support 3): {cup, mug, jar}");
  std::ranges::sort(visited);
  CHECK(visited == std::vector<std::string>{"{hollow, handle, large} (support 0): {}",
                                            "{hollow, handle} (support 1): {cup}",
                                            "{hollow, large} (support 1): {mug}",
                                            "{hollow} (support 3): {cup, mug, jar}"});
}

TEST_CASE("All crosses but the diagonal close every set") {
  CHECK(cl::count_concepts(support::make_contranominal_context(10)).concepts == 1024);
  CHECK(cl::count_concepts(support::make_contranominal_context(10), {.min_support = 9}).concepts ==
        11);
  CHECK(cl::count_concepts(support::make_contranominal_context(10), {.min_support = 11}).concepts ==
        0);
}

TEST_CASE("More than max_concepts concepts are a limit_error") {
  const cl::run_options run{.threads = GENERATE(1U, 3U)};

  CHECK_THROWS_WITH(cl::count_concepts(support::make_contranominal_context(40),
                                       {.max_concepts = 5000, .run = run}),
                    contains_text("more than 5000 concepts"));
  CHECK_THROWS_AS(cl::count_concepts(support::make_contranominal_context(10),
                                     {.max_concepts = 1023, .run = run}),
                  cl::limit_error);
  CHECK(cl::count_concepts(support::make_contranominal_context(10),
                           {.max_concepts = 1024, .run = run})
            .complete);
}

TEST_CASE("A visitor receives exactly max_concepts concepts before the limit_error") {
  const std::size_t max_concepts = GENERATE(0U, 1U, 700U, 5000U);
  std::size_t visit_count = 0;
  const auto count_visit = [&](const cl::concept_view& /*view*/) { ++visit_count; };

  CHECK_THROWS_WITH(cl::for_each_concept(support::make_contranominal_context(40), count_visit,
                                         {.max_concepts = max_concepts}),
                    contains_text("`max_concepts`"));
  CHECK(visit_count == max_concepts);
}

TEST_CASE("A visitor can stop the run") {
  std::vector<cl::formal_concept> kept;
  const auto result = cl::for_each_concept(
      support::make_contranominal_context(40), [&](const cl::concept_view& found) {
        kept.push_back(found);
        return kept.size() < 5 ? cl::flow::proceed : cl::flow::stop;
      });

  CHECK(result.concepts == 5);
  CHECK_FALSE(result.complete);
  CHECK(kept.back().extent().count() == kept.back().support());
}

TEST_CASE("The progress callback receives ascending counts and can stop the run") {
  std::vector<std::size_t> counts;
  const auto record_progress = [&](const cl::progress& state) {
    counts.push_back(state.done);
    return counts.size() < 4 ? cl::flow::proceed : cl::flow::stop;
  };
  const auto result =
      cl::count_concepts(support::make_contranominal_context(40),
                         {.run = {.threads = GENERATE(1U, 3U), .on_progress = record_progress}});

  CHECK_FALSE(result.complete);
  CHECK(counts.size() == 4);
  CHECK(std::ranges::is_sorted(counts));
}

TEST_CASE("Small contexts, the empty ones too, have the concepts that brute force finds") {
  support::random_generator random(GENERATE(range(0, 150)));
  check_enumeration(support::make_random_context(random, random.draw_below(10),
                                                 random.draw_below(10), random.draw_uniform()),
                    random.draw_below(4));
}

TEST_CASE(
    "Enumeration matches brute force on contexts with about 64 or 128 attributes, or objects") {
  const std::size_t size = GENERATE(63U, 64U, 65U, 127U, 128U, 129U);
  support::random_generator random(static_cast<int>(size) + GENERATE(0, 1000));
  const cl::context wide = support::make_random_context(random, 9, size, 0.5);

  check_enumeration(wide, random.draw_below(3));
  check_enumeration(wide.transposed(), random.draw_below(20));
  check_enumeration(support::make_random_context(random, size, size, 0.06), random.draw_below(3));
}

TEST_CASE("Enumeration matches brute force on tall contexts, whose rows merge") {
  support::random_generator random(GENERATE(range(0, 4)));

  check_enumeration(support::make_random_context(random, 700, 11, 0.5), random.draw_below(40));
  check_enumeration(support::make_random_context(random, 500, 16, 0.9), 290);
  check_enumeration(support::make_random_context(random, 300, 64, 0.02), random.draw_below(3));
}

TEST_CASE("Enumeration matches brute force on dense contexts at a high support") {
  support::random_generator random(GENERATE(range(0, 3)));

  check_enumeration(support::make_random_context(random, 400, 80, 0.4), 62);
  check_enumeration(support::make_random_context(random, 260, 70, 0.8, false), 175);
}

TEST_CASE(
    "Enumeration matches brute force on contexts with a few common attributes among many rare "
    "ones") {
  support::random_generator random(GENERATE(range(0, 3)));
  const double rare_density = GENERATE(0.004, 0.03);
  const std::size_t attributes = rare_density < 0.01 ? 400 : 90;
  const auto has = [&](std::size_t /*object*/, std::size_t a) {
    return random.draw_bernoulli(a < 8 ? 0.45 : rare_density);
  };

  check_enumeration(support::make_context(250, attributes, has), random.draw_below(4));
}

TEST_CASE("Enumeration matches brute force on thresholds on numbers, whose columns are nested") {
  support::random_generator random(GENERATE(range(0, 2)));
  const std::size_t threshold_count = GENERATE(20U, 70U);
  std::vector<double> numbers(900);
  std::ranges::generate(numbers, [&] { return random.draw_uniform(); });
  const auto has = [&](std::size_t object, std::size_t a) {
    if (a < threshold_count)
      return numbers[3 * object] <
             0.4 + 0.3 * static_cast<double>(a) / static_cast<double>(threshold_count);
    return numbers[3 * object + 1 + a % 2] <
           0.75 + 0.025 * static_cast<double>(a - threshold_count);
  };

  check_enumeration(support::make_context(300, threshold_count + 8, has),
                    random.draw_below(2) * 90);
}

TEST_CASE(
    "Enumeration matches brute force on contexts whose rows fall in groups, with some attributes "
    "for each group") {
  support::random_generator random(GENERATE(range(0, 3)));
  const auto has = [&](std::size_t object, std::size_t a) {
    return a < 8 ? random.draw_bernoulli(0.8)
                 : a % 12 == object % 12 || (a > 95 && random.draw_bernoulli(0.4));
  };

  check_enumeration(support::make_context(400, 98, has), GENERATE(0U, 25U));
}

TEST_CASE("Enumeration matches brute force on contexts with far more attributes than objects") {
  support::random_generator random(1);

  check_enumeration(support::make_random_context(random, 11, 700, 0.4), GENERATE(0U, 3U));
}

TEST_CASE("Enumeration matches brute force on contexts that repeat a few rows many times") {
  support::random_generator random(GENERATE(range(0, 2)));
  const auto [distinct_count, attributes, density] = GENERATE(
      table<std::size_t, std::size_t, double>({{5, 9, 0.5}, {130, 70, 0.07}, {150, 10, 0.7}}));
  const cl::context distinct_rows =
      support::make_random_context(random, distinct_count, attributes, density);
  std::vector<std::size_t> row_indices(9 * distinct_count);
  for (std::size_t& row_index : row_indices)
    row_index = random.draw_below(random.draw_bernoulli(0.5) ? distinct_rows.object_count() : 3);
  const auto has = [&](std::size_t object, std::size_t a) {
    return distinct_rows.has(row_indices[object], a);
  };

  check_enumeration(support::make_context(row_indices.size(), attributes, has), GENERATE(0U, 12U));
}

TEST_CASE("Enumeration matches brute force on sparse contexts") {
  support::random_generator random(GENERATE(range(0, 4)));
  const cl::context baskets = support::make_random_context(random, 200, 300, 0.01);

  check_enumeration(baskets, GENERATE(0U, 2U));
}

TEST_CASE("Threads that share a large search count what one thread counts") {
  support::random_generator random(GENERATE(1, 2));
  const auto [objects, attributes, density] = GENERATE(table<std::size_t, std::size_t, double>(
      {{40, 60, 0.45}, {3000, 16, 0.7}, {400, 70, 0.15}, {3000, 500, 0.015}}));
  const cl::context source = support::make_random_context(random, objects, attributes, density);
  const std::size_t serial_count = cl::count_concepts(source, {.run = {.threads = 1}}).concepts;

  for (const std::size_t threads : {2U, 7U})
    CHECK(cl::count_concepts(source, {.run = {.threads = threads}}).concepts == serial_count);
}
