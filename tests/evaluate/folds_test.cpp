#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/evaluate/cross_validate.hpp>

#include "support/catch.hpp"
#include "support/random_models.hpp"

namespace cl = conceptlearn;

namespace {

/// Row i has x = i, and the class `label(i)`.
cl::dataset make_numbered_rows(std::size_t count, std::invocable<std::size_t> auto label) {
  cl::dataset::cell_rows rows(count);
  for (std::size_t i = 0; i < count; ++i) rows[i] = {i, label(i)};
  return {{"x", "class"}, rows};
}

std::vector<double> list_numbers(const cl::dataset& data, const std::string& column) {
  const auto numbers = data.column(column).numbers();
  std::vector<double> sorted(numbers.begin(), numbers.end());
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

/// Whether a value of `column` is among both the training and the test rows of some fold.
bool has_leak(const cl::fold_splitter& folds, const std::string& column) {
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const auto [train, test] = folds[fold];
    const std::vector<double> seen = list_numbers(train, column);
    for (const double value : list_numbers(test, column))
      if (std::binary_search(seen.begin(), seen.end(), value)) return true;
  }
  return false;
}

/// Each row as often as its count.
cl::dataset expand_counts(const cl::dataset& data) {
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < data.size(); ++row)
    rows.insert(rows.end(), static_cast<std::size_t>(data.counts()[row]), row);
  cl::dataset expanded = data.select(rows);
  expanded.set_counts({});
  return expanded;
}

/// Three columns with `value_count` values each, and classes that are pure noise.
cl::dataset make_noise_rows(std::size_t count, std::size_t value_count) {
  support::random_generator random(3);
  cl::dataset::cell_rows rows(count);
  for (auto& row : rows)
    row = {random.draw_below(value_count), random.draw_below(value_count),
           random.draw_below(value_count), random.draw_bernoulli(0.5) ? "yes" : "no"};
  return {{"a", "b", "c", "class"}, rows};
}

}  // namespace

TEST_CASE("Cross-validation tests every row once, on a model that has not seen it") {
  const auto data = make_numbered_rows(200, [](std::size_t x) { return x < 80 ? "low" : "high"; });
  const cl::evaluation scores = cl::cross_validate(data, {.folds = 5});
  CHECK(scores.folds == 5);
  CHECK(scores.rows() == 200);
  CHECK(scores.accuracy() > 0.95);
  CHECK(scores.baseline() == 0.6);
  CHECK_THAT(to_string(scores), contains_text("200 rows, cross-validated in 5 folds"));
  CHECK(cl::cross_validate(data, {}).folds == 10);
  CHECK(cl::cross_validate(data, {.max_rules = 1}).rules == 1);
}

TEST_CASE("Cross-validation gives the scores of learning inside each fold, and their spread") {
  support::random_generator random(1);
  const auto data = make_numbered_rows(300, [&](std::size_t x) {
    return random.draw_bernoulli(x < 100 ? 0.7 : 0.1) ? "bad" : "good";
  });
  const cl::fold_options folding{.folds = 3, .seed = 7};
  const cl::learn_options learning{.costs = {{"bad", 2}}};
  const cl::evaluation scores = cl::cross_validate(data, learning, folding);
  const cl::fold_splitter folds(data, folding);
  for (const cl::metric figure : {cl::metric::accuracy, cl::metric::auc, cl::metric::brier,
                                  cl::metric::average_precision, cl::metric::cost}) {
    const double mean = scores.metrics()[figure].value();
    double deviations = 0;
    double squares = 0;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
      const auto [train, test] = folds[fold];
      const double value =
          cl::evaluate(cl::learn_rules(train, learning), test).metrics()[figure].value();
      CHECK(scores.per_fold[fold][figure] == value);
      deviations += value - mean;
      squares += (value - mean) * (value - mean);
    }
    CHECK(deviations == Approx(0).margin(1e-9));
    CHECK(scores.spread[figure].value() == Approx(std::sqrt(squares / 2)));
  }
  CHECK(scores.per_class[0].recall_spread);
  CHECK(scores.cutoffs.at(0).precision_spread);
}

TEST_CASE("Folds differ by at most one row, within each class too") {
  support::random_generator random(GENERATE(range(0, 10)));
  const auto data = make_numbered_rows(random.draw_between(10, 60),
                                       [&](std::size_t) { return random.draw_below(3); });
  const cl::fold_splitter folds(data, {.folds = random.draw_between(2, 10)});
  std::vector sizes(4, std::vector<std::size_t>(folds.size()));
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const auto [train, test] = folds[fold];
    CHECK(train.size() + test.size() == data.size());
    for (const cl::code label : test.labels()) ++sizes[label][fold];
    sizes.back()[fold] = test.size();
  }
  for (const auto& counts : sizes) CHECK(std::ranges::max(counts) - std::ranges::min(counts) <= 1);
}

TEST_CASE("The seed and the rows decide the folds, in any order and on every platform") {
  const auto data = make_numbered_rows(8, [](std::size_t x) { return x % 2; });
  const std::vector<double> expected{0, 1, 6, 7};
  CHECK(list_numbers(cl::hold_out(data, {.folds = 2}).test, "x") == expected);
  const cl::dataset shuffled = data.select(support::random_generator(1).draw_permutation(8));
  CHECK(list_numbers(cl::hold_out(shuffled, {.folds = 2}).test, "x") == expected);
  CHECK(list_numbers(cl::hold_out(data, {.folds = 2, .seed = 2}).test, "x") != expected);
  CHECK_THROWS_WITH(cl::hold_out(data, {.folds = 9}), contains_text("2 to the number of rows, 8"));
  CHECK_THROWS_AS(cl::hold_out(data, {.folds = 1}), cl::option_error);
}

TEST_CASE("A frequency table splits as its expansion does") {
  cl::dataset table(
      {"x", "fate"},
      {{1, "saved"}, {1, "lost"}, {2, "saved"}, {2, "lost"}, {3, "lost"}, {4, "lost"}});
  table.set_counts({140, 4, 62, 3000, 1, 0});
  const cl::dataset expansion = expand_counts(table);
  const cl::fold_splitter table_folds(table, {.folds = 7});
  const cl::fold_splitter expansion_folds(expansion, {.folds = 7});
  CHECK(table_folds.notices().empty());
  for (std::size_t fold = 0; fold < 7; ++fold) {
    const auto [train, test] = table_folds[fold];
    CHECK(list_numbers(expand_counts(train), "x") ==
          list_numbers(expansion_folds[fold].train, "x"));
    CHECK(list_numbers(expand_counts(test), "x") == list_numbers(expansion_folds[fold].test, "x"));
  }
}

TEST_CASE("Copied rows share a fold, so that noise is not scored as learned") {
  cl::dataset data = make_noise_rows(100, 1'000'000);
  data.set_counts(std::vector<double>(data.size(), GENERATE(2, 20)));
  data = expand_counts(data);
  const cl::fold_splitter folds(data, {.folds = 5});
  CHECK(!has_leak(folds, "a"));
  const cl::evaluation scores =
      cl::cross_validate(data, {.learner = cl::learner::rulearner}, {.folds = 5});
  CHECK(scores.accuracy() < 0.65);
  REQUIRE(scores.notices.size() == 1);
  CHECK_THAT(scores.notices[0].message,
             contains_text(std::to_string(data.size() - 100) + " exact copies"));
}

TEST_CASE("A table that is repeated whole has copies, even if it holds every possible row") {
  cl::dataset data = make_numbered_rows(40, [](std::size_t x) { return x % 2; });
  data.set_counts(std::vector<double>(data.size(), 2));
  CHECK(!has_leak(cl::fold_splitter(data), "x"));
}

TEST_CASE("Rows that are equal by chance are split like any others") {
  const cl::dataset data = make_noise_rows(1000, GENERATE(2U, 6U, 12U, 30U));
  CHECK(cl::fold_splitter(data).notices().empty());
}

TEST_CASE("A group's rows share a fold, and its column is not learned from") {
  cl::dataset::cell_rows rows;
  for (int row = 0; row < 200; ++row) {
    const int customer = row * row % 47;
    rows.push_back({fmt::format("c{}", customer), customer, customer % 3 == 0 ? "bad" : "good"});
  }
  const cl::dataset data({"customer", "age", "risk"}, rows);
  const cl::fold_splitter folds(data, {.folds = 4, .group = "Customer"});
  CHECK(folds.size() == 4);
  CHECK(!has_leak(folds, "age"));
  CHECK(!folds[0].train.schema().find("customer"));
  CHECK(cl::cross_validate(data, {.folds = 4, .group = "customer"}).rows() == 200);

  CHECK_THROWS_WITH(cl::hold_out(data, {.folds = 25, .group = "customer"}),
                    contains_text("the number of groups, 24, got 25"));
  CHECK_THROWS_WITH(cl::hold_out(data, {.group = "custmer"}), contains_text("'customer'"));
  CHECK_THROWS_WITH(cl::hold_out(data, {.group = "risk"}), contains_text("is the target"));
  CHECK_THROWS_WITH(cl::hold_out(data, {.time = "customer"}), contains_text("numbers or dates"));
}

TEST_CASE("With a time column, every test row is later than every training row") {
  support::random_generator random(GENERATE(range(0, 5)));
  cl::dataset::cell_rows rows;
  for (std::size_t row = 0; row < 90; ++row) {
    const std::size_t day = row < 6 ? row : random.draw_below(6) * random.draw_below(2);
    rows.push_back({day, day, row % 2});
  }
  const cl::dataset data({"day", "age", "class"}, rows);
  const cl::fold_splitter folds(data, {.folds = random.draw_between(1, 5), .time = "day"});
  std::size_t seen_count = folds[0].train.size();
  for (std::size_t fold = 0; fold < folds.size(); ++fold) {
    const auto [train, test] = folds[fold];
    CHECK(!train.schema().find("day"));
    CHECK(train.size() == seen_count);
    REQUIRE(test.size() > 0);
    CHECK(list_numbers(train, "age").back() < list_numbers(test, "age").front());
    seen_count += test.size();
  }
  CHECK(seen_count == data.size());
  CHECK_THROWS_WITH(cl::fold_splitter(data, {.folds = 6, .time = "day"}),
                    contains_text("different times after the first, 5, got 6"));
}

TEST_CASE("A hold-out by time tests on the latest rows") {
  const auto data = make_numbered_rows(100, [](std::size_t x) { return x < 80 ? "old" : "new"; });
  const cl::dataset test = cl::hold_out(data, {.folds = 5, .time = "x"}).test;
  REQUIRE(test.size() == 20);
  for (std::size_t row = 0; row < test.size(); ++row) CHECK(test.label(row) == "new");
}
