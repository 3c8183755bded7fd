// A set whose truth is a few strong effects has those rules and no others.
#include <cmath>
#include <cstddef>

#include <conceptlearn/rules/learn.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

struct request {
  double load;
  double size;
  std::size_t region;
};

/// In nats, or in standard deviations of the noise.
double compute_effect(const request& row) {
  return (row.load > 70 && row.region == 0 ? 4 : 0) + (row.size > 80 ? 2 : 0);
}

cl::dataset generate_requests(int seed, bool is_regression) {
  support::random_generator random(seed);
  cl::dataset::cell_rows rows;
  for (int i = 0; i < 6000; ++i) {
    const request row{static_cast<double>(random.draw_below(100)),
                      static_cast<double>(random.draw_below(100)), random.draw_below(4)};
    const double effect = compute_effect(row);
    rows.push_back({row.load, row.size, fmt::format("r{}", row.region), random.draw_uniform(),
                    is_regression
                        ? cl::cell(effect + 3.5 * (random.draw_uniform() - 0.5))
                        : cl::cell(random.draw_bernoulli(1 / (1 + std::exp(3.5 - effect))))});
  }
  return {cl::schema(
              {cl::attribute::numeric("load"), cl::attribute::numeric("size"),
               cl::attribute::nominal("region"), cl::attribute::numeric("unrelated")},
              is_regression ? cl::attribute::numeric("target") : cl::attribute::nominal("target")),
          rows};
}

}  // namespace

TEST_CASE("A few causes of a rare class give a rule each, and none for the noise") {
  const auto model = cl::learn_rules(generate_requests(GENERATE(range(0, 4)), false));
  CHECK(model.rules().size() == 2);
  CHECK(model.condition_count() == 3);
}

TEST_CASE("Retraining on other rows with the same causes keeps the rules and adds none") {
  const bool is_regression = GENERATE(false, true);
  const auto first = cl::learn_rules(generate_requests(0, is_regression));
  const auto second =
      cl::learn_rules(generate_requests(GENERATE(1, 2), is_regression), {.init_model = first});
  REQUIRE(second.rules().size() == 2);
  for (std::size_t r = 0; r < 2; ++r) CHECK(second.rules()[r].body == first.rules()[r].body);
}

TEST_CASE("A few effects on a number give a rule each, with amounts that are not shrunk") {
  const auto model = cl::learn_rules(generate_requests(GENERATE(range(0, 4)), true));
  REQUIRE(model.rules().size() == 2);
  CHECK(model.condition_count() == 3);
  for (const cl::rule& effect : model.rules())
    CHECK(effect.value == Approx(effect.body.conditions().size() == 2 ? 4 : 2).margin(0.15));
}
