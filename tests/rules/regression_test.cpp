// The compact learner on a numeric target.
#include <cmath>
#include <concepts>
#include <cstddef>
#include <vector>

#include <conceptlearn/rules/learn.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

cl::dataset generate_prices(
    std::size_t count, std::invocable<double, bool, support::random_generator&> auto get_price) {
  support::random_generator random(1);
  cl::dataset::cell_rows rows;
  for (std::size_t i = 0; i < count; ++i) {
    const auto area = static_cast<double>(random.draw_below(200));
    const bool has_garden = random.draw_bernoulli(0.3);
    rows.push_back({area, has_garden, random.draw_uniform(), get_price(area, has_garden, random)});
  }
  return {cl::schema({cl::attribute::numeric("area"), cl::attribute::nominal("garden"),
                      cl::attribute::numeric("lot")},
                     cl::attribute::numeric("price")),
          rows};
}

double predict_price(const cl::rule_model& model, double area, bool has_garden) {
  return model.predict({{"area", area}, {"garden", has_garden}, {"lot", 0.5}}).value;
}

double get_step_price(double area, bool has_garden) {
  return 1000 + (area > 150 ? 500 : 0) + (has_garden ? 120 : 0);
}

}  // namespace

TEST_CASE("A regression's rules add amounts to a base, in the target's unit") {
  const auto model =
      cl::learn_rules(generate_prices(1000, [](double area, bool has_garden, auto& /*random*/) {
        return get_step_price(area, has_garden);
      }));
  CHECK(model.condition_count() == 2);
  CHECK(predict_price(model, 100, false) == 1000);
  CHECK(predict_price(model, 151, true) == 1620);
}

TEST_CASE("A few extreme targets do not take over a regression") {
  const auto model =
      cl::learn_rules(generate_prices(2000, [](double area, bool has_garden, auto& random) {
        return random.draw_bernoulli(0.005)
                   ? 1e9
                   : get_step_price(area, has_garden) + 100 * (random.draw_uniform() - 0.5);
      }));
  CHECK(model.condition_count() <= 3);
  CHECK(predict_price(model, 100, false) == Approx(1000).margin(15));
  CHECK(predict_price(model, 180, true) == Approx(1620).margin(15));
}

TEST_CASE("Extreme targets that a rule singles out are predicted in full") {
  const auto model =
      cl::learn_rules(generate_prices(4000, [](double area, bool /*has_garden*/, auto& random) {
        return (area > 197 ? 1e6 : 1000) + 100 * random.draw_uniform();
      }));
  CHECK(predict_price(model, 199, false) == Approx(1e6).epsilon(0.01));
  CHECK(predict_price(model, 100, false) == Approx(1050).margin(10));
}

TEST_CASE("A target that is noise gives no rules, however heavy its tails") {
  const double exponent = GENERATE(1.0, -0.5, -1.0);
  CHECK(cl::learn_rules(generate_prices(2000,
                                        [&](double /*area*/, bool /*has_garden*/, auto& random) {
                                          return std::pow(1 - random.draw_uniform(), exponent);
                                        }))
            .rules()
            .empty());
}

TEST_CASE("A constant target is the base") {
  const auto model = cl::learn_rules(generate_prices(
      50, [](double /*area*/, bool /*has_garden*/, auto& /*random*/) { return 0.37; }));
  CHECK(predict_price(model, 1, true) == 0.37);
}

TEST_CASE("A regression takes caps, monotone columns, weights and an initial model") {
  cl::dataset data = generate_prices(3000, [](double area, bool /*has_garden*/, auto& random) {
    return area + 40 * std::sin(area / 10) + 20 * random.draw_uniform();
  });
  CHECK(cl::learn_rules(data, {.max_rules = 3}).rules().size() == 3);
  CHECK_THROWS_AS(cl::learn_rules(data, {.form = cl::form::list}), cl::option_error);

  const auto model = cl::learn_rules(data, {.increasing = {"area"}});
  for (int area = 0; area < 200; ++area)
    CHECK(predict_price(model, area, false) <= predict_price(model, area + 1, false));
  CHECK(cl::learn_rules(data, {.increasing = {"area"}, .init_model = model}).rules().size() ==
        model.rules().size());

  std::vector<double> weights;
  for (const double area : data.column("area").numbers()) weights.push_back(area < 20 ? 1 : 0);
  data.set_weights(weights);
  CHECK(predict_price(cl::learn_rules(data), 190, false) < 80);
}
