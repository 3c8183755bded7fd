// The arithmetic of a rule set's fit, against sums over every row.
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <conceptlearn/rules/compact/set/basis_search.hpp>
#include <conceptlearn/rules/compact/set/rule_merging.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;
namespace compact = cl::detail;

namespace {

struct learning_run {
  explicit learning_run(cl::dataset source)
      : data(std::move(source)),
        table(data, make_training_rows(data, nullptr, parameters, pool), parameters,
              cl::best_instruction_set(), pool),
        space(table, options, parameters, pool) {
    space.penalties().update(parameters.sparse_penalty, {.condition_count = 1});
  }

  void add_rule(const compact::conjunction& body, double weight) {
    set.add_rule({{body, table.compute_cover(body), weight > 0 ? 1U : 0U}},
                 {.inside = std::abs(weight)});
  }

  cl::dataset data;
  cl::learn_options options;
  compact::compact_parameters parameters;
  compact::thread_pool pool{1};
  compact::binned_table table;
  compact::search_space space;
  compact::weighted_set set{table};
};

/// The log-odds are -2, plus 2 where `a` is above 50 and 2 where `b` is. Each has 100 values.
cl::dataset generate_two_effects() {
  support::random_generator random(1);
  return learning::generate_table({"a", "b", "class"}, 8000, [&]() -> learning::row {
    const auto a = static_cast<int>(random.draw_below(100));
    const auto b = static_cast<int>(random.draw_below(100));
    const double odds = std::exp(-2 + (a > 50 ? 2 : 0) + (b > 50 ? 2 : 0));
    return {a, b, random.draw_bernoulli(odds / (1 + odds))};
  });
}

compact::literal make_threshold(std::uint32_t column, double threshold, bool is_above,
                                const compact::binned_table& table) {
  compact::bin_index bin = 1;
  while (table.columns()[column].cuts[bin - 1] < threshold) ++bin;
  return {column, bin, is_above, threshold};
}

}  // namespace

TEST_CASE("A rule's gradient sums follow any changes of the weights") {
  support::random_generator random(GENERATE(range(0, 4)));
  learning_run run(learning::generate_noisy_table(random, {700, 2, 2, random.draw_between(2, 4)}));
  const compact::training_rows& rows = run.table.rows();
  const auto draw_cover = [&] {
    cl::bitset cover(rows.size());
    const double share = random.draw_uniform();
    for (std::size_t row = 0; row < rows.size(); ++row)
      if (random.draw_bernoulli(share * share)) cover.insert(row);
    return cover;
  };
  const auto label = static_cast<cl::code>(random.draw_below(rows.class_count()));
  for (int step = 0; step < 8; ++step) {
    run.set.add_rule({{{}, draw_cover(), label}},
                     {random.draw_uniform(), -random.draw_uniform() / 4});
    run.set.open_label(label).get_total();
  }
  const cl::bitset cover = draw_cover();
  run.set.open_label(label).select_cover(cover);
  const compact::split_gradients actual = run.set.open_label(label).sum_gradients();

  compact::split_gradients expected;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double probability = run.set.get_scores().get_probability(row, label);
    compact::gradient_sum& sum = cover.contains(row) ? expected.inside : expected.outside;
    sum.gradient += rows.weights[row] * ((rows.labels[row] == label ? 1 : 0) - probability);
    sum.hessian += rows.weights[row] * probability * (1 - probability);
  }
  CHECK(actual.inside.gradient == Approx(expected.inside.gradient).margin(1e-3));
  CHECK(actual.inside.hessian == Approx(expected.inside.hessian).margin(1e-3));
  // The total is extrapolated over small changes of the base.
  CHECK(actual.outside.gradient == Approx(expected.outside.gradient).margin(1));
}

TEST_CASE("Rules that patch each other are rewritten as the effects that they add up to") {
  learning_run run(generate_two_effects());
  const auto make_test = [&](std::uint32_t column, bool is_above) {
    return make_threshold(column, 50, is_above, run.table);
  };
  run.add_rule({make_test(0, false), make_test(1, false)}, -1.5);
  run.add_rule({make_test(0, true), make_test(1, true)}, 1.5);
  run.add_rule({make_test(1, false)}, -0.5);
  run.add_rule({make_test(0, false)}, -0.5);
  run.set.fit_bases();

  compact::basis_search basis(run.space, run.set, 0.1);
  basis.drop_rules();
  basis.swap_rules();
  const compact::weighted_set rewritten = basis.make_set();
  CHECK(rewritten.count_conditions() == 2);
  for (const compact::weighted_rule& rule : rewritten.rules())
    CHECK(rule.weight == Approx(2).margin(0.2));
}

TEST_CASE("Rules on the values of one column are united if their weights hardly differ") {
  learning_run run(learning::repeat_rows({"colour", "class"}, {{100, {"blue", "yes"}},
                                                               {100, {"green", "yes"}},
                                                               {100, {"red", "yes"}},
                                                               {100, {"white", "no"}}}));
  for (const auto& [bin, weight] : {std::pair(1U, 1.0), std::pair(2U, -1.0), std::pair(3U, 1.1)})
    run.add_rule({{0, bin}}, weight);
  merge_value_rules(run.space, run.set, 1);

  REQUIRE(run.set.rules().size() == 2);
  CHECK(run.set.rules().front().body == compact::conjunction{{0, 1}, {0, 3}});
  CHECK(run.set.rules().front().weight == Approx(1.05).margin(0.02));
}

TEST_CASE("Near copies of a rule become the better one, with the sum of their weights") {
  learning_run run(generate_two_effects());
  run.add_rule({make_threshold(0, 50, true, run.table)}, 1.5);
  run.add_rule({make_threshold(0, 49, true, run.table)}, 0.5);
  run.add_rule({make_threshold(1, 50, true, run.table)}, 2);
  run.set.fit_bases();
  merge_similar_rules(run.space, run.set);

  REQUIRE(run.set.rules().size() == 2);
  CHECK(run.set.rules().front().body.front().threshold == 50);
  CHECK(run.set.rules().front().weight == 2);
}
