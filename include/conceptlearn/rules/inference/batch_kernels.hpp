// The batch engine's inner loops, each over one block of rows.
//
// Every loop has a fixed length and writes to a local array, so that compilers vectorize it at -O2.
// Only these functions are compiled for each instruction set.
#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <conceptlearn/data/attribute.hpp>
#include <conceptlearn/rules/inference/compiled_model.hpp>
#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn::detail {

inline constexpr std::size_t block_rows = 128;

/// A value for each row of a block.
template <class T>
struct alignas(64) row_block : std::array<T, block_rows> {};

/// All ones for a selected row, else zero.
using row_mask = row_block<std::int16_t>;

/// Unrolled after vectorization, so that the lanes stay in registers from one loop to the next.
void for_each_lane(std::invocable<std::size_t> auto step) {
#pragma GCC unroll 16
  for (std::size_t i = 0; i < block_rows; ++i) step(i);
}

/// Compares every number with every threshold.
inline void scan_thresholds(std::span<const double> thresholds, const double* numbers,
                            row_block<bucket>& buckets) {
  row_block<double> ranks;
  for_each_lane([&](std::size_t i) { ranks[i] = std::isnan(numbers[i]) ? 0.0 : 1.0; });
  for (const double threshold : thresholds)
    for_each_lane([&](std::size_t i) { ranks[i] += threshold < numbers[i] ? 1.0 : 0.0; });
  for_each_lane([&](std::size_t i) {
    buckets[i] = static_cast<bucket>(static_cast<std::int32_t>(ranks[i]));
  });
}

/// Compares every code with every category. `bucket_by_code` is indexed by `code + 1`.
inline void scan_categories(std::span<const bucket> bucket_by_code, const code* codes,
                            row_block<bucket>& buckets) {
  row_block<bucket> indices;
  row_block<bucket> found;
  for_each_lane([&](std::size_t i) {
    indices[i] = static_cast<bucket>(codes[i] + 1);
    found[i] = missing_bucket;
  });
  const auto count = static_cast<bucket>(bucket_by_code.size());
  for (bucket index = 1; index < count; ++index) {
    const bucket value = bucket_by_code[index];
    for_each_lane([&](std::size_t i) { found[i] = indices[i] == index ? value : found[i]; });
  }
  buckets = found;
}

inline row_mask match_rule(std::span<const bucket_test> tests, const row_block<bucket>* columns) {
  row_mask matches;
  for_each_lane([&](std::size_t i) { matches[i] = -1; });
  for (const bucket_test test : tests) {
    const row_block<bucket>& buckets = columns[test.column];
    for_each_lane([&](std::size_t i) {
      matches[i] = test.passes(buckets[i]) ? matches[i] : std::int16_t{0};
    });
  }
  return matches;
}

/// The rules `first_rule` to `end_rule - 1` of a list, and the value that each gives a row.
struct list_segment {
  std::size_t first_rule;
  std::size_t end_rule;
  const std::uint16_t* value_by_rule;
};

inline constexpr std::uint16_t unmatched_value = 0x8000;
static_assert(unmatched_value > max_model_rules && unmatched_value > max_model_classes);

/// Gives each row that has `unmatched_value` the value of its first matching rule. `results` gets
/// `values` with the default's value for the rows that remain unmatched, whose count is returned.
inline std::size_t apply_list_segment(const compiled_model& model, const list_segment& segment,
                                      const row_block<bucket>* columns,
                                      row_block<std::uint16_t>& values, row_block<code>& results) {
  row_block<std::uint16_t> current;
  for_each_lane([&](std::size_t i) { current[i] = values[i]; });
  for (std::size_t r = segment.first_rule; r < segment.end_rule; ++r) {
    const row_mask matches = match_rule(model.get_tests(r), columns);
    const std::uint16_t rule_value = segment.value_by_rule[r];
    for_each_lane([&](std::size_t i) {
      const std::uint16_t candidate = matches[i] != 0 ? rule_value : unmatched_value;
      current[i] = current[i] == unmatched_value ? candidate : current[i];
    });
  }
  const std::uint16_t default_value = segment.value_by_rule[model.rule_count];
  std::uint16_t unmatched_count = 0;
  for_each_lane([&](std::size_t i) {
    values[i] = current[i];
    results[i] = current[i] == unmatched_value ? default_value : current[i];
    unmatched_count = static_cast<std::uint16_t>(unmatched_count + current[i] / unmatched_value);
  });
  return unmatched_count;
}

/// The state for counting a set's matches on one block of labelled rows.
struct block_counter {
  row_mask present;                ///< Excludes the padding of a partial block.
  row_mask unmatched;              ///< Initially `present`.
  row_block<std::int16_t> labels;  ///< The model's class indices; -1 for another class.
  rule_counts* counts;             ///< For each rule.

  void add_matches(std::size_t rule_index, code class_index, const row_mask& matches) {
    const auto label = static_cast<std::int16_t>(class_index);
    std::int16_t covers = 0;
    std::int16_t correct = 0;
    for (std::size_t i = 0; i < block_rows; ++i) {
      const auto increment = static_cast<std::int16_t>(matches[i] & present[i] & 1);
      covers = static_cast<std::int16_t>(covers + increment);
      correct = static_cast<std::int16_t>(correct + (labels[i] == label ? increment : 0));
      unmatched[i] = static_cast<std::int16_t>(unmatched[i] & ~matches[i]);
    }
    counts[rule_index].covers += static_cast<std::size_t>(covers);
    counts[rule_index].correct += static_cast<std::size_t>(correct);
  }
};

/// Writes a set's totals, a block for each class. `counter` may be null.
inline void sum_block_points(const compiled_model& model, const row_block<bucket>* columns,
                             row_block<std::int32_t>* totals, block_counter* counter) {
  for (std::size_t k = 0; k < model.class_count; ++k) totals[k].fill(std::int32_t{model.base[k]});
  for (std::size_t r = 0; r < model.rule_count; ++r) {
    const row_mask matches = match_rule(model.get_tests(r), columns);
    const std::int32_t points = model.outcomes[r].points;
    row_block<std::int32_t>& total = totals[model.outcomes[r].class_index];
    for_each_lane([&](std::size_t i) { total[i] += matches[i] & points; });
    if (counter != nullptr) counter->add_matches(r, model.outcomes[r].class_index, matches);
  }
}

/// A regression's sums, in units of the model's scale.
inline row_block<std::int64_t> sum_block_amounts(const compiled_model& model,
                                                 const row_block<bucket>* columns) {
  row_block<std::int64_t> sums;
  sums.fill(std::int64_t{model.outcomes.back().amount});
  for (std::size_t r = 0; r < model.rule_count; ++r) {
    const row_mask matches = match_rule(model.get_tests(r), columns);
    const std::int64_t amount = model.outcomes[r].amount;
    for (std::size_t i = 0; i < block_rows; ++i) sums[i] += matches[i] & amount;
  }
  return sums;
}

/// `decision_rule::select_class`, for a block.
inline row_block<code> select_block_classes(const decision_rule& decision,
                                            const row_block<std::int32_t>* totals) {
  row_block<code> classes{};
  row_block<std::int32_t> best_totals;
  best_totals.fill(std::numeric_limits<std::int32_t>::min());
  for (const code k : decision.tie_order) {
    const row_block<std::int32_t>& class_totals = totals[k];
    const std::int32_t offset = decision.offsets[k];
    for_each_lane([&](std::size_t i) {
      const std::int32_t total = class_totals[i] + offset;
      classes[i] = total > best_totals[i] ? k : classes[i];
      best_totals[i] = total > best_totals[i] ? total : best_totals[i];
    });
  }
  return classes;
}

inline bool has_missing_bucket(const row_block<bucket>& buckets) {
  bucket lowest = other_bucket;
  for (const bucket value : buckets) lowest = value < lowest ? value : lowest;
  return lowest == missing_bucket;
}

}  // namespace conceptlearn::detail
