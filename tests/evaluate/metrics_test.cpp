// Each metric against its definition, on random models and rows with weights and counts.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/rules/costs.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

/// Threshold rules on one column, so that many rows tie. Missing the class "0" costs 3.
cl::rule_model make_threshold_set(support::random_generator& random, std::size_t class_count) {
  std::vector<std::string> classes(class_count);
  for (std::size_t k = 0; k < class_count; ++k) classes[k] = std::to_string(k);
  cl::model_parts parts{
      .schema = cl::schema({cl::attribute::numeric("x")}, cl::attribute::nominal("y", classes)),
      .form = cl::form::set};
  for (int r = 0; r < 12; ++r)
    parts.rules.push_back(
        {{{"x", cl::number_range::above(static_cast<double>(random.draw_below(20)))}},
         classes[random.draw_below(class_count)],
         static_cast<std::int32_t>(random.draw_between(1, 15))});
  return cl::apply_costs(cl::rule_model(parts), {.costs = {{"0", 3}}});
}

struct scored_row {
  std::size_t actual;
  cl::prediction result;
  double weight;
};

struct scored_table {
  cl::evaluation scores;
  std::vector<scored_row> rows;

  /// The weighted mean of `get_value` over the rows that pass `is_included`.
  [[nodiscard]] double compute_mean(auto get_value, auto is_included) const {
    double sum = 0;
    double weight = 0;
    for (const scored_row& row : rows) {
      if (!is_included(row)) continue;
      sum += row.weight * static_cast<double>(get_value(row));
      weight += row.weight;
    }
    return sum / weight;
  }

  [[nodiscard]] double compute_mean(auto get_value) const {
    return compute_mean(get_value, [](const scored_row& /*row*/) { return true; });
  }

  [[nodiscard]] double compute_precision(std::size_t k, double cutoff) const {
    return compute_mean(
        [&](const scored_row& row) { return row.actual == k; },
        [&](const scored_row& row) { return row.result.probabilities[k] >= cutoff; });
  }

  /// The mean of `get_value(probability of k)` over the rows of class `k`.
  [[nodiscard]] double compute_class_mean(std::size_t k, auto get_value) const {
    return compute_mean(
        [&](const scored_row& row) { return get_value(row.result.probabilities[k]); },
        [&](const scored_row& row) { return row.actual == k; });
  }

  /// The chance that a row of the class outranks one outside it.
  [[nodiscard]] double compute_auc(std::size_t k) const {
    return compute_class_mean(k, [&](double probability) {
      return compute_mean(
          [&](const scored_row& row) {
            const double other = row.result.probabilities[k];
            return other == probability ? 0.5 : static_cast<double>(other < probability);
          },
          [&](const scored_row& row) { return row.actual != k; });
    });
  }

  [[nodiscard]] double compute_average_precision(std::size_t k) const {
    return compute_class_mean(k, [&](double cutoff) { return compute_precision(k, cutoff); });
  }
};

scored_table score_random_table(int seed, std::size_t class_count) {
  support::random_generator random(seed);
  const cl::rule_model model = make_threshold_set(random, class_count);
  cl::dataset::cell_rows cells;
  std::vector<double> weights;
  std::vector<double> counts;
  for (std::size_t row = 0; row < 60; ++row) {
    cells.push_back({random.draw_below(21), model.classes()[row % class_count]});
    weights.push_back(0.1 + random.draw_uniform());
    counts.push_back(static_cast<double>(random.draw_below(4)));
  }
  cl::dataset data(model.schema(), cells);
  data.set_weights(weights);
  data.set_counts(counts);
  scored_table table{cl::evaluate(model, data), {}};
  for (std::size_t row = 0; row < data.size(); ++row)
    if (counts[row] > 0)
      table.rows.push_back(
          {data.labels()[row], model.predict(data[row]), weights[row] * counts[row]});
  return table;
}

}  // namespace

TEST_CASE("Accuracy, log-loss and cost are weighted means over the rows") {
  const scored_table table = score_random_table(GENERATE(range(0, 5)), GENERATE(2U, 4U));
  CHECK(table.scores.accuracy() == Approx(table.compute_mean([](const scored_row& row) {
          return row.result.class_index == row.actual;
        })));
  CHECK(table.scores.log_loss == Approx(table.compute_mean([](const scored_row& row) {
          return -std::log(row.result.probabilities[row.actual]);
        })));
  CHECK(table.scores.cost.value() == Approx(table.compute_mean([](const scored_row& row) {
          return (row.actual == 0 ? 3 : 1) * static_cast<int>(row.result.class_index != row.actual);
        })));
}

TEST_CASE("With two classes, the ranking and calibration figures are about the positive one") {
  const scored_table table = score_random_table(GENERATE(range(0, 10)), 2);
  const std::size_t k = table.scores.positive.value();
  CHECK(table.scores.auc.value() == Approx(table.compute_auc(k)));
  CHECK(table.scores.average_precision.value() == Approx(table.compute_average_precision(k)));
  CHECK(table.scores.brier.value() == Approx(table.compute_mean([&](const scored_row& row) {
          return std::pow(row.result.probabilities[k] - (row.actual == k ? 1 : 0), 2);
        })));

  std::size_t binned_count = 0;
  for (const cl::calibration_bin& bin : table.scores.calibration) {
    const auto is_inside = [&](const scored_row& row) {
      return row.result.probabilities[k] > bin.low && row.result.probabilities[k] <= bin.high;
    };
    CHECK(bin.predicted ==
          Approx(table.compute_mean(
              [&](const scored_row& row) { return row.result.probabilities[k]; }, is_inside)));
    CHECK(bin.observed == Approx(table.compute_mean(
                              [&](const scored_row& row) { return row.actual == k; }, is_inside)));
    binned_count += bin.rows;
  }
  CHECK(binned_count == table.scores.rows());

  REQUIRE(!table.scores.cutoffs.empty());
  for (const cl::operating_point& point : table.scores.cutoffs) {
    CHECK(point.precision == Approx(table.compute_precision(k, point.cutoff)));
    CHECK(point.recall == Approx(table.compute_class_mean(
                              k, [&](double probability) { return probability >= point.cutoff; })));
    CHECK(point.cost.value() == Approx(table.compute_mean([&](const scored_row& row) {
            const bool is_wrong =
                (row.result.probabilities[k] >= point.cutoff) != (row.actual == k);
            return (row.actual == 0 ? 3 : 1) * static_cast<int>(is_wrong);
          })));
  }
}

TEST_CASE("With many classes, each is ranked against the rest") {
  const scored_table table = score_random_table(GENERATE(range(0, 10)), 3);
  CHECK(!table.scores.positive);
  double auc = 0;
  double brier = 0;
  for (std::size_t k = 0; k < 3; ++k) {
    CHECK(table.scores.per_class[k].auc.value() == Approx(table.compute_auc(k)));
    CHECK(table.scores.per_class[k].average_precision.value() ==
          Approx(table.compute_average_precision(k)));
    auc += table.compute_auc(k) / 3;
    brier += table.compute_mean([&](const scored_row& row) {
      return std::pow(row.result.probabilities[k] - (row.actual == k ? 1 : 0), 2);
    });
  }
  CHECK(table.scores.auc.value() == Approx(auc));
  CHECK(table.scores.brier.value() == Approx(brier));
}
