#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/rules/lattice_rulearner.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

cl::dataset make_animals() {
  return {{"legs", "skin", "flies", "kind"},
          {{"two", "feathers", "yes", "bird"},
           {"two", "feathers", "no", "bird"},
           {"two", "feathers", "yes", "bird"},
           {"two", "fur", "yes", "mammal"},
           {"four", "fur", "no", "mammal"},
           {"four", "scales", "no", "reptile"}}};
}

cl::bitset find_matching_rows(const cl::rule& rule, const cl::dataset& data) {
  cl::bitset rows(data.size());
  for (std::size_t i = 0; i < data.size(); ++i)
    if (rule.body.covers(data[i])) rows.insert(i);
  return rows;
}

}  // namespace

TEST_CASE("The Rulearner takes the pure node with the most uncovered instances at each step") {
  const auto model = cl::rulearner(make_animals());

  REQUIRE(model.rules().size() == 2);
  CHECK(format_rule(model.rules()[0], model.form()) ==
        "if legs = two and skin = feathers then bird");
  CHECK(format_rule(model.rules()[1], model.form()) == "if skin = fur then mammal");
  CHECK(model.default_class() == "reptile");
  CHECK(model.exact());
}

TEST_CASE("On a stored lattice the Rulearner returns the nodes that it selects") {
  const cl::dataset data = make_animals();
  const cl::lattice nodes(cl::context_of(data, cl::rulearner_features(data)));
  const auto picks = cl::rulearner(nodes, data, {.form = cl::form::set});

  REQUIRE(picks.size() == 3);
  CHECK(nodes.extent(picks[0].node) == cl::bitset(6, {0, 1, 2}));
  CHECK(data.schema().classes()[picks[0].label] == "bird");
}

TEST_CASE("Branch and bound selects the nodes that the paper selects, with every instruction set") {
  support::random_generator random(GENERATE(range(0, 150)));
  const cl::dataset data = learning::generate_noisy_table(
      random, {random.draw_between(1, random.draw_bernoulli(0.2) ? 200 : 40),
               random.draw_between(1, 4), random.draw_below(2), random.draw_between(2, 4)});
  cl::learn_options options{
      .form = random.draw_bernoulli(0.5) ? cl::form::set : cl::form::list,
      .min_support = random.draw_bernoulli(0.3) ? random.draw_between(2, 5) : 1,
      .noise = random.draw_bernoulli(0.5) ? 0 : 0.05 * static_cast<double>(random.draw_below(10))};
  if (random.draw_bernoulli(0.3)) options.only_class = data.label(0);

  const auto features = cl::rulearner_features(data);
  const cl::lattice nodes(cl::context_of(data, features));
  std::vector<std::string> expected;
  for (const auto [node, label] : cl::rulearner(nodes, data, options)) {
    cl::rule rule{.label = data.schema().classes()[label]};
    for (const std::size_t f : nodes.intent(node)) rule.body.require(features[f]);
    // A list writes the top node as its default.
    if (options.form == cl::form::set || !rule.body.conditions().empty())
      expected.push_back(format_rule(rule, cl::form::list));
  }

  for (const cl::instruction_set instructions : cl::supported_instruction_sets()) {
    options.run.instructions = instructions;
    const auto model = cl::rulearner(data, options);
    std::vector<std::string> actual;
    for (const cl::rule& rule : model.rules()) actual.push_back(format_rule(rule, cl::form::list));
    CHECK(actual == expected);
    CHECK(model.exact());
  }
}

TEST_CASE("Without noise the Rulearner fits a consistent table") {
  const cl::form form = GENERATE(cl::form::list, cl::form::set);
  const cl::dataset switches({"switch", "lit"}, {{"on", 1}, {"off", 0}});
  CHECK(learning::compute_accuracy(cl::rulearner(switches, {.form = form}), switches) == 1);
  const cl::dataset robots = learning::make_monks_1();
  CHECK(learning::compute_accuracy(cl::rulearner(robots, {.form = form}), robots) == 1);
}

TEST_CASE("The noise bound is inclusive") {
  const auto data = learning::repeat_rows({"x", "class"},
                                          {{9, {"a", "yes"}}, {1, {"a", "no"}}, {5, {"b", "no"}}});
  CHECK(cl::rulearner(data, {.form = cl::form::set, .noise = 0.1}).rules().size() == 2);
  CHECK(cl::rulearner(data, {.form = cl::form::set, .noise = 0.09}).rules().size() == 1);
}

TEST_CASE("Rules for one class leave the others to the default") {
  const auto model = cl::rulearner(make_animals(), {.only_class = "mammal"});
  REQUIRE(model.rules().size() == 1);
  CHECK(model.rules()[0].label == "mammal");
  CHECK(model.default_class() == "bird");
  CHECK_THROWS_WITH(cl::rulearner(make_animals(), {.only_class = "mamal"}),
                    contains_text("mammal"));
}

TEST_CASE("A shortened rule keeps its rows and has no redundant condition") {
  support::random_generator random(GENERATE(range(0, 10)));
  const cl::dataset data = learning::generate_noisy_table(random, {30, 6, 0, 2});
  const auto unshortened = cl::rulearner(data, {.form = cl::form::set});
  const auto shortened = cl::rulearner(data, {.form = cl::form::set, .shorten = true});

  REQUIRE(shortened.rules().size() == unshortened.rules().size());
  for (std::size_t r = 0; r < unshortened.rules().size(); ++r) {
    const cl::rule& rule = shortened.rules()[r];
    const cl::bitset rows = find_matching_rows(rule, data);
    CHECK(rows == find_matching_rows(unshortened.rules()[r], data));
    for (const cl::condition& removed : rule.body.conditions()) {
      cl::rule generalization;
      for (const cl::condition& kept : rule.body.conditions())
        if (kept != removed) generalization.body.require(kept);
      CHECK(find_matching_rows(generalization, data) != rows);
    }
  }
}

TEST_CASE("The Rulearner cuts a numeric column where the class changes") {
  const auto data =
      learning::generate_table({"mass", "class"}, 90, [mass = 0]() mutable -> learning::row {
        ++mass;
        return {mass, mass > 30 && mass <= 60 ? "middling" : "extreme"};
      });
  const auto model = cl::rulearner(data, {.only_class = "middling"});
  REQUIRE(model.rules().size() == 1);
  CHECK(format_rule(model.rules()[0], model.form()) == "if mass > 30 and mass <= 60 then middling");
}

TEST_CASE("A search that exhausts its budget gives a usable model that is marked inexact") {
  support::random_generator random(1);
  const cl::dataset data = learning::generate_noisy_table(random, {400, 20, 0, 2});
  const auto model = cl::rulearner(data, {.budget = 2000});

  CHECK_FALSE(model.exact());
  CHECK_THAT(to_string(model), contains_text("not exact"));
  CHECK(learning::compute_accuracy(model, data) > 0.6);
}

TEST_CASE("Automatic noise is 0 for a clean table, and absorbs wrong labels") {
  const auto generate = [](double wrong_share) {
    support::random_generator random(3);
    return learning::generate_table({"a", "b", "c", "d", "e", "class"}, 500, [&] {
      learning::row cells;
      for (int j = 0; j < 5; ++j) cells.emplace_back(fmt::format("v{}", random.draw_below(3)));
      const bool is_positive = cells[0] == "v0" && cells[1] == "v0" && cells[2] == "v0";
      const bool is_other = wrong_share > 0 && cells[3] == "v1";
      cells.emplace_back((is_positive || is_other) != random.draw_bernoulli(wrong_share));
      return cells;
    });
  };
  CHECK(cl::choose_noise(generate(0)) <= 0.02);

  const cl::dataset noisy = generate(0.1);
  const double noise = cl::choose_noise(noisy);
  CHECK(noise >= 0.1);
  const cl::rule_model model = cl::rulearner(noisy, {.noise = cl::auto_noise});
  CHECK(to_string(model) == to_string(cl::rulearner(noisy, {.noise = noise})));
  CHECK(4 * model.rules().size() < cl::rulearner(noisy).rules().size());
}

TEST_CASE("Automatic noise does not depend on the order of the rows or the columns") {
  support::random_generator random(GENERATE(range(0, 10)));
  const cl::dataset data =
      learning::generate_noisy_table(random, {random.draw_between(1, 90), 3, 1, 3});
  const cl::dataset shuffled = data.select(random.draw_permutation(data.size()));
  const cl::dataset reversed({.columns = {shuffled.columns().rbegin(), shuffled.columns().rend()},
                              .labels = shuffled.target_column()});
  CHECK(cl::choose_noise(data) == cl::choose_noise(reversed));
}

TEST_CASE("A stop while the noise is chosen gives a model that says so") {
  cl::learn_options options{.noise = cl::auto_noise};
  options.run.on_progress = [calls = 0](const cl::progress&) mutable {
    return calls++ == 0 ? cl::flow::stop : cl::flow::proceed;
  };
  CHECK_FALSE(cl::rulearner(make_animals(), options).exact());
}

TEST_CASE("A trace has each node's label and cover at each step") {
  support::random_generator random(GENERATE(range(0, 20)));
  const cl::dataset data =
      learning::generate_noisy_table(random, {random.draw_between(1, 25), 3, 0, 2});
  const cl::lattice nodes(cl::context_of(data, cl::rulearner_features(data)));
  const auto picks = cl::rulearner(nodes, data);

  cl::bitset uncovered = cl::bitset::full(data.size());
  std::size_t pick_count = 0;
  cl::rulearner_trace(nodes, data, {}, [&](const cl::rulearner_step& step) {
    auto state = step.nodes.begin();
    for (const cl::node_id node : nodes.nodes()) {
      std::vector<cl::code> labels;
      for (const std::size_t row : nodes.extent(node) & uncovered)
        labels.push_back(data.labels()[row]);
      if (labels.empty()) continue;
      const bool is_pure = std::ranges::min(labels) == std::ranges::max(labels);
      REQUIRE(state != step.nodes.end());
      CHECK((state->node == node && state->cover == labels.size() &&
             state->label == (is_pure ? std::optional(labels[0]) : std::nullopt)));
      ++state;
    }
    CHECK(state == step.nodes.end());
    if (!step.pick) return;
    CHECK(step.pick->node == picks.at(pick_count++).node);
    uncovered -= nodes.extent(step.pick->node);
  });
  CHECK(pick_count == picks.size());
}

TEST_CASE("The Rulearner refuses counts and a numeric target") {
  cl::dataset animals = make_animals();
  animals.set_counts(std::vector<double>(animals.size(), 2));
  CHECK_THROWS_WITH(cl::rulearner(animals), "only the learner 'compact' takes `counts`");
  CHECK_THROWS_WITH(cl::rulearner(cl::dataset({"x", "price"}, {{1, 2.5}})),
                    contains_text("needs classes, but the target 'price' is numeric"));
}

TEST_CASE("The Rulearner cuts dates at a day, and large integers between neighbours") {
  const auto find_first_feature = [](const cl::cell& low, const cl::cell& high) {
    const cl::dataset data({"x", "class"}, {{low, "a"}, {low, "a"}, {high, "b"}});
    return cl::dynamic_hypothesis{cl::rulearner_features(data).front()};
  };
  CHECK(to_string(find_first_feature("2026-04-09", "2026-04-10")) == "{(-inf, 2026-04-09]}");
  CHECK(to_string(find_first_feature(170'000'000'000'001, 170'000'000'000'002)) ==
        "{(-inf, 170000000000001]}");
}
