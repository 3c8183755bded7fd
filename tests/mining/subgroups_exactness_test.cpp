// The searches against a brute force that tries every conjunction on every row.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/mining/subgroups.hpp>
#include <conceptlearn/rules/rule.hpp>

#include "subgroup_tables.hpp"
#include "support/catch.hpp"

namespace subgroups_exactness_test {

namespace cl = conceptlearn;
using subgroup_tables::table_generator;

class brute_force {
 public:
  struct conjunction {
    cl::bitset rows;
    std::size_t length;
  };

  brute_force(const cl::dataset& data, const cl::subgroup_options& options)
      : data_(&data), options_(options), all_rows_(cl::bitset::full(data.size())) {
    for (std::size_t row = 0; row < data.size(); ++row) {
      const double value = data.is_regression() ? data.targets()[row]
                                                : static_cast<double>(data.label(row) == "failed");
      const double negated = data.is_regression() ? -value : 1 - value;
      values_.push_back(options.lower ? negated : value);
      counts_.push_back(data.counts().empty() ? 1 : data.counts()[row]);
    }
    total_ = count_rows(all_rows_);
    for (const std::size_t row : all_rows_) mean_ += counts_[row] * values_[row] / total_;
    for (const std::size_t row : all_rows_)
      variance_ += counts_[row] * std::pow(values_[row] - mean_, 2) / total_;
    conjunctions_.push_back({all_rows_, 0});
    for (const cl::series& column : data.columns()) extend_conjunctions(column);
  }

  [[nodiscard]] double count_rows(const cl::bitset& rows) const {
    double count = 0;
    for (const std::size_t row : rows) count += counts_[row];
    return count;
  }

  [[nodiscard]] double compute_quality(const cl::bitset& rows, std::size_t length) const {
    const double count = count_rows(rows);
    double mean = 0;
    for (const std::size_t row : rows) mean += counts_[row] * values_[row];
    mean /= count;
    if (count < static_cast<double>(options_.min_support->to_count(0)) || mean < mean_ + 1e-12)
      return 0;
    if (options_.quality == cl::quality_measure::wracc) return count / total_ * (mean - mean_);
    const double penalty = static_cast<double>(length) * (1 + std::log(selector_count_));
    if (data_->is_regression())
      return count * std::pow(mean - mean_, 2) / (2 * variance_) - penalty;
    const double negative_term = mean < 1 ? (1 - mean) * std::log((1 - mean) / (1 - mean_)) : 0;
    return count * (mean * std::log(mean / mean_) + negative_term) - penalty;
  }

  /// In descending order.
  [[nodiscard]] std::vector<double> list_qualities(const cl::bitset& rows) const {
    std::vector<double> qualities;
    for (const conjunction& current : conjunctions_)
      if (const double quality = compute_quality(current.rows & rows, current.length); quality > 0)
        qualities.push_back(quality);
    std::sort(qualities.begin(), qualities.end(), std::greater{});
    return qualities;
  }

  /// Removes from `remaining` the rows of the best conjunction, for as long as that is a variation.
  void remove_variations(cl::bitset& remaining, const std::vector<cl::bitset>& listed) const {
    for (;;) {
      const conjunction* best = nullptr;
      double best_quality = 0;
      for (const conjunction& current : conjunctions_)
        if (const double quality = compute_quality(current.rows & remaining, current.length);
            quality > best_quality + 1e-12 ||
            (best != nullptr && quality > best_quality - 1e-12 && current.length < best->length)) {
          best = &current;
          best_quality = quality;
        }
      if (best == nullptr || !is_variation(*best, remaining, listed)) return;
      remaining -= best->rows;
    }
  }

 private:
  [[nodiscard]] bool is_variation(const conjunction& tested, const cl::bitset& remaining,
                                  const std::vector<cl::bitset>& listed) const {
    return compute_quality(tested.rows, tested.length) <= 0 ||
           10 * count_rows(tested.rows & remaining) < count_rows(tested.rows) ||
           std::any_of(
               listed.begin(), listed.end(),
               [&](const cl::bitset& other) {
                 return 2 * count_rows(tested.rows & other) > count_rows(tested.rows | other);
               });
  }

  [[nodiscard]] cl::bitset select_rows(const std::function<bool(std::size_t)>& is_member) const {
    cl::bitset rows(data_->size());
    for (const std::size_t row : all_rows_)
      if (is_member(row)) rows.insert(row);
    return rows;
  }

  [[nodiscard]] std::vector<conjunction> list_numeric_terms(std::span<const double> cells) const {
    std::vector<double> cuts;
    for (const std::size_t row : all_rows_)
      if (!std::isnan(cells[row]) && counts_[row] > 0) cuts.push_back(cells[row]);
    std::sort(cuts.begin(), cuts.end());
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    cuts.pop_back();
    std::vector<conjunction> terms;
    for (const double low : cuts) {
      const cl::bitset above = select_rows([&](std::size_t row) { return cells[row] > low; });
      terms.push_back({above, 1});
      terms.push_back({select_rows([&](std::size_t row) { return cells[row] <= low; }), 1});
      for (const double high : cuts)
        terms.push_back(
            {above & select_rows([&](std::size_t row) { return cells[row] <= high; }), 2});
    }
    return terms;
  }

  void extend_conjunctions(const cl::series& column) {
    std::vector<conjunction> terms;
    if (column.attribute().is_numeric()) terms = list_numeric_terms(column.numbers());
    const cl::bitset missing =
        select_rows([&](std::size_t row) { return column[row].is_missing(); });
    if (!options_.equality_only && !missing.none()) terms.push_back({missing, 1});
    const std::size_t value_count = column.attribute().values().size();
    for (cl::code value = 0; value < value_count; ++value) {
      const cl::bitset equal =
          select_rows([&](std::size_t row) { return column.codes()[row] == value; });
      terms.push_back({equal, 1});
      if (!options_.equality_only && value_count > 2)
        terms.push_back({all_rows_ - equal - missing, 1});
    }
    const std::vector<conjunction> prefixes = conjunctions_;
    for (const conjunction& term : terms) {
      selector_count_ += term.length == 1 ? 1 : 0;
      for (const conjunction& prefix : prefixes)
        if (prefix.length + term.length <= options_.max_conditions)
          conjunctions_.push_back({prefix.rows & term.rows, prefix.length + term.length});
    }
  }

  const cl::dataset* data_;
  cl::subgroup_options options_;
  cl::bitset all_rows_;
  std::vector<double> values_;
  std::vector<double> counts_;
  double total_ = 0;
  double mean_ = 0;
  double variance_ = 0;
  double selector_count_ = 0;
  std::vector<conjunction> conjunctions_;
};

/// The seed's bits choose the kind of target, the counts and the widths, and with them the search.
cl::dataset make_random_table(int seed) {
  support::random_generator random(seed);
  table_generator generator(seed, random.draw_between(40, 300));
  const bool is_wide = (seed & 4) != 0;
  const auto a = generator.add_nominal("a", is_wide ? 9 : 3, 0.1);
  const auto b = generator.add_nominal("b", 2);
  const auto x = generator.add_numeric("x", is_wide ? 6 : 3, 0.1);
  const auto y = generator.add_numeric("y", 3);
  const auto get_rate = [&](std::size_t row) {
    return (b[row] == 0 && x[row] == 1) || (a[row] != 1 && y[row] > 1 && b[row] == 1) ? 0.95 : 0.05;
  };
  cl::dataset data = (seed & 1) != 0
                         ? generator.make_numeric_table([&](std::size_t row, double noise) {
                             return get_rate(row) + noise - 0.7;
                           })
                         : generator.make_class_table(get_rate);
  if ((seed & 10) == 10) {
    std::vector<double> counts(data.size());
    for (double& count : counts) count = static_cast<double>(random.draw_below(6));
    data.set_counts(counts);
  }
  return data;
}

cl::subgroup_options make_random_options(int seed, const cl::dataset& data) {
  support::random_generator random(seed + 1000);
  cl::subgroup_options options{.max_conditions = random.draw_between(1, 4),
                               .min_support = random.draw_bernoulli(0.5) ? 1 : 15,
                               .lower = random.draw_bernoulli(0.25),
                               .equality_only = random.draw_bernoulli(0.5)};
  if (!data.is_regression()) options.positive = "failed";
  if (random.draw_bernoulli(0.5)) options.quality = cl::quality_measure::wracc;
  if (random.draw_bernoulli(0.3)) options.run.instructions = cl::instruction_set::portable;
  return options;
}

cl::bitset compute_cover(const cl::dataset& data, const cl::subgroup& group) {
  cl::bitset rows(data.size());
  for (const std::size_t row : cl::find_covered_rows(data, group)) rows.insert(row);
  return rows;
}

TEST_CASE("with variations, the subgroups are the top k of all conjunctions") {
  const int seed = GENERATE(range(0, 48));
  CAPTURE(seed);
  const cl::dataset data = make_random_table(seed);
  cl::subgroup_options options = make_random_options(seed, data);
  options.keep_variations = true;
  options.top = seed % 3 == 0 ? 300 : 7;
  const brute_force oracle(data, options);
  const std::vector<double> expected = oracle.list_qualities(cl::bitset::full(data.size()));

  const cl::subgroup_result result = cl::find_subgroups(data, options);
  CHECK(result.exact);
  REQUIRE(result.subgroups.size() == std::min(options.top, expected.size()));
  for (std::size_t i = 0; i < result.subgroups.size(); ++i) {
    const cl::subgroup& group = result.subgroups[i];
    const cl::bitset rows = compute_cover(data, group);
    REQUIRE(group.quality == Approx(expected[i]));
    REQUIRE(group.quality ==
            Approx(oracle.compute_quality(rows, cl::count_conditions(group.body))));
    REQUIRE(static_cast<double>(group.covers) == oracle.count_rows(rows));
  }
}

TEST_CASE("without variations, each subgroup is the best on the rows that remain") {
  const int seed = GENERATE(range(48, 80));
  CAPTURE(seed);
  const cl::dataset data = make_random_table(seed);
  cl::subgroup_options options = make_random_options(seed, data);
  const brute_force oracle(data, options);

  std::vector<cl::bitset> listed;
  cl::bitset remaining = cl::bitset::full(data.size());
  for (options.top = 1; options.top <= 3; ++options.top) {
    oracle.remove_variations(remaining, listed);
    const std::vector<double> expected = oracle.list_qualities(remaining);
    const std::vector<cl::subgroup> groups = cl::find_subgroups(data, options).subgroups;
    REQUIRE(groups.size() == listed.size() + (expected.empty() ? 0 : 1));
    for (const cl::subgroup& group : groups) {
      const cl::bitset rows = compute_cover(data, group);
      if (std::find(listed.begin(), listed.end(), rows) != listed.end()) continue;
      CHECK(oracle.compute_quality(rows & remaining, cl::count_conditions(group.body)) ==
            Approx(expected.at(0)));
      CHECK(static_cast<double>(group.new_covers) == oracle.count_rows(rows & remaining));
      listed.push_back(rows);
      remaining -= rows;
    }
  }
}

}  // namespace subgroups_exactness_test
