#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <conceptlearn/mining/associations.hpp>
#include <conceptlearn/mining/itemsets.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

namespace {

using item_mask = std::size_t;
/// The antecedent, the consequent, and the supports of both, the former and the latter.
using rule_tuple = std::tuple<item_mask, item_mask, std::size_t, std::size_t, std::size_t>;

item_mask to_item_mask(cl::index_span items) {
  item_mask mask = 0;
  for (const std::uint32_t item : items) mask |= item_mask{1} << item;
  return mask;
}

/// The support of every itemset, indexed by its mask.
std::vector<std::size_t> count_all_itemsets(const cl::context& source) {
  std::vector<std::size_t> supports(item_mask{1} << source.attribute_count());
  for (std::size_t object = 0; object < source.object_count(); ++object)
    ++supports[to_item_mask(source.rows()[object])];
  for (item_mask item = 1; item < supports.size(); item *= 2)
    for (item_mask set = 0; set < supports.size(); ++set)
      if ((set & item) == 0) supports[set] += supports[set | item];
  return supports;
}

/// The highest support of a superset with one more item.
std::size_t find_max_extension(const std::vector<std::size_t>& supports, item_mask set) {
  std::size_t support = 0;
  for (item_mask item = 1; item < supports.size(); item *= 2)
    if ((set & item) == 0) support = std::max(support, supports[set | item]);
  return support;
}

bool is_minimal_antecedent(const std::vector<std::size_t>& supports, item_mask set) {
  for (item_mask item = 1; item < set; item *= 2)
    if ((set & item) != 0 && supports[set ^ item] == supports[set]) return false;
  return true;
}

bool has_named_item(item_mask set, const std::vector<std::string>& names) {
  return names.empty() || std::ranges::any_of(names, [&](const std::string& name) {
           return (set >> std::stoul(name) & 1U) != 0;
         });
}

bool passes_item_filters(item_mask set, const auto& options) {
  const auto size = static_cast<std::size_t>(std::popcount(set));
  return size >= options.min_items && size <= options.max_items &&
         has_named_item(set, options.items);
}

std::vector<rule_tuple> find_rules_by_brute_force(const cl::context& source,
                                                  const cl::association_options& options) {
  const std::vector supports = count_all_itemsets(source);
  std::vector<rule_tuple> rules;
  for (item_mask set = 1; set < supports.size(); ++set) {
    if (supports[set] < options.min_support.to_count(supports[0]) ||
        !passes_item_filters(set, options) ||
        (options.non_redundant && find_max_extension(supports, set) == supports[set]))
      continue;
    for (item_mask left = (set - 1) & set; left != 0; left = (left - 1) & set) {
      const item_mask right = set ^ left;
      const auto support = static_cast<double>(supports[set]);
      if ((options.non_redundant ? is_minimal_antecedent(supports, left)
                                 : std::has_single_bit(right)) &&
          support >= options.min_confidence * static_cast<double>(supports[left]) &&
          support * static_cast<double>(supports[0]) >=
              options.min_lift * static_cast<double>(supports[left] * supports[right]) &&
          has_named_item(left, options.antecedent_items) &&
          has_named_item(right, options.consequent_items))
        rules.emplace_back(left, right, supports[set], supports[left], supports[right]);
    }
  }
  std::ranges::sort(rules);
  return rules;
}

std::vector<rule_tuple> list_rules(const cl::context& source,
                                   const cl::association_options& options) {
  std::vector<rule_tuple> rules;
  bool are_sides_sorted = true;
  for (const cl::association_rule& rule : cl::find_associations(source, options).rules) {
    are_sides_sorted &=
        std::ranges::is_sorted(rule.antecedent) && std::ranges::is_sorted(rule.consequent);
    rules.emplace_back(to_item_mask(rule.antecedent), to_item_mask(rule.consequent), rule.support,
                       rule.antecedent_support, rule.consequent_support);
  }
  CHECK(are_sides_sorted);
  return rules;
}

/// Short, tall and sparse contexts take different forms of table.
cl::context draw_baskets(support::random_generator& random) {
  const std::size_t shape = random.draw_below(4);
  if (shape == 0) return support::make_random_context(random, 3000, 9, 0.025, false);
  return support::make_random_context(random, random.draw_between(1, shape == 1 ? 500 : 30),
                                      random.draw_between(1, 8), 0.2 + 0.7 * random.draw_uniform());
}

std::vector<std::string> draw_item_filter(support::random_generator& random,
                                          const cl::context& source) {
  std::vector<std::string> names;
  while (random.draw_bernoulli(0.2))
    names.push_back(source.attribute_name(random.draw_below(source.attribute_count())));
  return names;
}

cl::instruction_set draw_instruction_set(support::random_generator& random) {
  return random.draw_bernoulli(0.5) ? cl::instruction_set::portable : cl::instruction_set::avx512;
}

cl::context make_breakfast_baskets() {
  return {{"1", {"tea", "milk"}},
          {"2", {"milk", "jam"}},
          {"3", {"tea", "milk", "jam"}},
          {"4", {"milk"}},
          {"5", {"tea"}}};
}

}  // namespace

TEST_CASE("A rule has support, confidence, lift and leverage") {
  const auto rules =
      cl::find_associations(make_breakfast_baskets(), {.min_support = 0.4, .min_confidence = 0.9})
          .rules;
  REQUIRE(rules.size() == 1);
  CHECK(rules[0].relative_support() == 0.4);
  CHECK(fmt::format("{}", rules[0]) ==
        "{jam} -> {milk} (support 2, confidence 1.000, lift 1.25, leverage 0.08)");
}

TEST_CASE("Association rules equal those of brute force, under every filter") {
  const int seed = GENERATE(range(0, 400));
  support::random_generator random(seed);
  const cl::context source = draw_baskets(random);
  const cl::association_options options{
      .min_support = random.draw_between(1, 4),
      .min_confidence = static_cast<double>(random.draw_below(5)) / 4,
      .min_lift = random.draw_bernoulli(0.2) ? 1.0 : 0.0,
      .non_redundant = seed % 2 == 1,
      .min_items = random.draw_between(2, 3),
      .max_items = random.draw_between(3, 9),
      .items = draw_item_filter(random, source),
      .antecedent_items = draw_item_filter(random, source),
      .consequent_items = draw_item_filter(random, source),
      .run = {.instructions = draw_instruction_set(random)}};
  std::vector rules = list_rules(source, options);
  std::ranges::sort(rules);
  CAPTURE(seed);
  CHECK(rules == find_rules_by_brute_force(source, options));
}

TEST_CASE("Frequent, closed and maximal itemsets equal those of brute force") {
  const int seed = GENERATE(range(0, 300));
  support::random_generator random(seed);
  const cl::context source = draw_baskets(random);
  const std::size_t min_support = random.draw_between(1, 6);
  const cl::itemset_options options{.min_support = min_support,
                                    .kind = static_cast<cl::itemset_kind>(seed % 3),
                                    .min_items = random.draw_below(2),
                                    .max_items = random.draw_between(1, 9),
                                    .items = draw_item_filter(random, source),
                                    .run = {.instructions = draw_instruction_set(random)}};
  const std::vector supports = count_all_itemsets(source);
  std::vector<std::pair<item_mask, std::size_t>> expected;
  for (item_mask set = 0; set < supports.size(); ++set) {
    const std::size_t extension = find_max_extension(supports, set);
    if (supports[set] >= min_support && passes_item_filters(set, options) &&
        (options.kind != cl::itemset_kind::closed || extension < supports[set]) &&
        (options.kind != cl::itemset_kind::maximal || extension < min_support))
      expected.emplace_back(set, supports[set]);
  }
  std::vector<std::pair<item_mask, std::size_t>> found;
  for (const cl::itemset& set : cl::find_itemsets(source, options).itemsets)
    found.emplace_back(to_item_mask(set.items), set.support);
  std::ranges::sort(found);
  CAPTURE(seed);
  CHECK(found == expected);
}

TEST_CASE("The top rules are the first of all the rules in sorted order") {
  support::random_generator random(1);
  const cl::context source = support::make_random_context(random, 40, 7, 0.6);
  using measures = cl::association_measure;
  using rule = cl::association_rule;
  const auto [measure, compute] = GENERATE(std::pair(measures::support, &rule::relative_support),
                                           std::pair(measures::confidence, &rule::confidence),
                                           std::pair(measures::lift, &rule::lift),
                                           std::pair(measures::leverage, &rule::leverage));
  CHECK(std::ranges::is_sorted(cl::find_associations(source, {.sort_by = measure}).rules,
                               std::greater{}, compute));
  std::vector expected = list_rules(source, {.sort_by = measure});
  REQUIRE(expected.size() > 20);
  expected.resize(5);
  CHECK(list_rules(source, {.sort_by = measure, .top = 5}) == expected);
}

TEST_CASE("The top itemsets have the highest support") {
  const auto itemsets = cl::find_itemsets(make_breakfast_baskets(), {.top = 2}).itemsets;
  REQUIRE(itemsets.size() == 2);
  CHECK(fmt::format("{} {}", itemsets[0], itemsets[1]) == "{milk} (support 4) {tea} (support 3)");
}

TEST_CASE("A visitor, the progress callback or the budget ends an intractable search for rules") {
  const cl::context source = support::make_contranominal_context(60);
  const auto stop = [](const auto& /*value*/) { return cl::flow::stop; };
  const cl::mining_result result = cl::for_each_association(source, stop);
  CHECK(result.count == 1);
  CHECK_FALSE(result.complete);
  CHECK_FALSE(cl::find_associations(source, {.run = {.on_progress = stop}}).complete);
  CHECK_THROWS_WITH(cl::find_associations(source, {.top = 1, .max_results = 1000}),
                    contains_text("more than 1000 rules") && contains_text("`max_results`"));
}

TEST_CASE("Invalid mining options are named") {
  const cl::context source = make_breakfast_baskets();
  CHECK_THROWS_WITH(cl::find_associations(source, {.min_confidence = 80}),
                    contains_text("`min_confidence`"));
  CHECK_THROWS_WITH(cl::find_associations(source, {.max_items = 1}), contains_text("`max_items`"));
  CHECK_THROWS_WITH(cl::find_itemsets(source, {.top = 0}), contains_text("`top`"));
  CHECK_THROWS_WITH(cl::find_itemsets(source, {.items = {"mlik"}}), contains_text("'milk'"));
}
