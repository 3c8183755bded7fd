// Translates a model's rules into buckets, range tests and masks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/inference/compiled_model.hpp>
#include <conceptlearn/rules/model_parts.hpp>
#include <conceptlearn/rules/validation/decision_arithmetic.hpp>

namespace conceptlearn::detail {

/// No value has this bucket.
inline constexpr std::size_t last_bucket = std::numeric_limits<bucket>::max();

/// A range covers the numbers in (low threshold, high threshold].
inline double get_low_threshold(const number_range& range) {
  return range.low()->closed ? get_previous_double(range.low()->value) : range.low()->value;
}

inline double get_high_threshold(const number_range& range) {
  return range.high()->closed ? range.high()->value : get_previous_double(range.high()->value);
}

[[gnu::cold]] inline void assign_number_buckets(std::span<const condition* const> conditions,
                                                bucketed_column& column) {
  for (const condition* const source : conditions) {
    const auto& range = std::get<number_range>(source->allowed);
    if (range.low()) column.thresholds.push_back(get_low_threshold(range));
    if (range.high()) column.thresholds.push_back(get_high_threshold(range));
  }
  sort_unique(column.thresholds);
  column.bucket_count = column.thresholds.size() + 2;
}

/// Each condition splits every group of values into those that it lists and the rest, so a set of
/// thousands of values needs one bucket.
[[gnu::cold]] inline void assign_text_buckets(std::span<const condition* const> conditions,
                                              const attribute& trained, bucketed_column& column) {
  std::vector<std::string> known(trained.values().begin(), trained.values().end());
  for (const condition* const source : conditions)
    for (const std::string& value : std::get<text_set>(source->allowed).listed())
      known.push_back(value);
  column.known_values = value_matcher(known);
  column.trained_value_count = trained.values().size();

  std::vector<std::size_t> group_by_value(column.known_values.size());
  std::vector<std::size_t> latest_subgroups(1);
  for (const condition* const source : conditions) {
    const std::size_t first_new_group = latest_subgroups.size();
    for (const std::string& value : std::get<text_set>(source->allowed).listed()) {
      std::size_t& group = group_by_value[column.known_values.find(value)];
      if (latest_subgroups[group] < first_new_group) {
        latest_subgroups[group] = latest_subgroups.size();
        latest_subgroups.push_back(0);
      }
      group = latest_subgroups[group];
    }
  }
  std::vector<std::size_t> bucket_by_group(latest_subgroups.size());
  bucket_by_group[0] = other_bucket;
  column.bucket_count = other_bucket + 1;
  for (const std::size_t group : group_by_value) {
    if (bucket_by_group[group] == 0) bucket_by_group[group] = column.bucket_count++;
    column.bucket_by_value.push_back(static_cast<bucket>(bucket_by_group[group]));
  }
}

[[gnu::cold]] inline void allocate_rule_masks(const schema& columns, compiled_model& model) {
  constexpr std::size_t max_mask_words = std::size_t{1} << 25U;  // 256 MiB.
  std::size_t total_words = 0;
  for (bucketed_column& column : model.columns) {
    const std::size_t word_count = column.bucket_count * model.all_rules.words().size();
    total_words += word_count;
    if (column.bucket_count >= last_bucket || total_words > max_mask_words) {
      const std::string& name = columns[column.attribute_index].name();
      throw limit_error(diagnostic_code::limit_exceeded, {.column = name},
                        "the rules mention too many values of '{}': {} in {} rules", name,
                        column.bucket_count - 2, model.rule_count);
    }
    column.passing_rules = std::vector<word>(word_count, ~word{0});
  }
}

/// The buckets of the values that `set` lists, ascending.
[[gnu::cold]] inline std::vector<std::size_t> list_buckets(const text_set& set,
                                                           const bucketed_column& column) {
  bitset is_listed(column.bucket_count);
  for (const std::string& value : set.listed()) is_listed.insert(column.find_bucket(value));
  std::vector<std::size_t> buckets;
  for (const std::size_t value : is_listed) buckets.push_back(value);
  return buckets;
}

[[gnu::cold]] inline void add_bucket_tests(const condition& source, std::uint32_t column_index,
                                           compiled_model& model) {
  const bucketed_column& column = model.columns[column_index];
  const auto add_test = [&](std::size_t first, std::size_t last) {
    model.tests.push_back(
        {column_index, static_cast<bucket>(first), static_cast<bucket>(last - first)});
  };
  if (source.covers(missing)) {
    add_test(missing_bucket, missing_bucket);
  } else if (source.covers_nothing()) {
    add_test(last_bucket, last_bucket);
  } else if (const auto* const range = std::get_if<number_range>(&source.allowed)) {
    const std::size_t first = range->low() ? column.find_bucket(get_low_threshold(*range)) + 1U : 1;
    const std::size_t last =
        range->high() ? column.find_bucket(get_high_threshold(*range)) : last_bucket;
    first <= last ? add_test(first, last) : add_test(last_bucket, last_bucket);
  } else if (const auto& set = std::get<text_set>(source.allowed); set.excludes()) {
    add_test(other_bucket, last_bucket);
    for (const std::size_t excluded : list_buckets(set, column))
      add_test(excluded + 1, excluded - 1);
  } else {
    const std::vector<std::size_t> buckets = list_buckets(set, column);
    std::size_t previous = buckets.front();
    add_test(previous, buckets.back());
    for (const std::size_t next : buckets) {
      if (next > previous + 1) add_test(next, previous);
      previous = next;
    }
  }
}

/// Enters rule `rule_index` in the columns' masks, and returns 1 + the last column that it tests.
inline std::size_t update_rule_masks(std::size_t rule_index, compiled_model& model) {
  const word bit = word{1} << (rule_index % word_bits);
  const word first_word_bit = rule_index < word_bits ? bit : 0;
  std::size_t column_count = 0;
  for (const bucket_test& test : model.get_tests(rule_index)) {
    bucketed_column& column = model.columns[test.column];
    word* const masks = &column.passing_rules[rule_index / word_bits * column.bucket_count];
    for (std::size_t value = 0; value < column.bucket_count; ++value)
      if (!test.passes(static_cast<bucket>(value))) masks[value] &= ~bit;
    column.testing_rules |= first_word_bit;
    column_count = std::max<std::size_t>(column_count, test.column + 1);
  }
  if (first_word_bit != 0)
    for (std::size_t c = std::max<std::size_t>(column_count, 1); c <= model.columns.size(); ++c)
      model.columns[c - 1].resolved_rules |= bit;
  return column_count;
}

[[gnu::cold]] inline void add_outcome(const rule& source, const attribute& target,
                                      compiled_model& model) {
  if (target.is_numeric()) {
    model.outcomes.push_back({.amount = model.scale.to_integer(source.value)});
    return;
  }
  model.outcomes.push_back({target.code_of(source.label), source.points});
  if (!model.is_list) return;
  auto& listed = model.listed_probabilities;
  const std::size_t first_listed = listed.size();
  listed.push_back({model.outcomes.back().class_index, source.probability});
  for (const class_probability& other : source.other_probabilities)
    listed.push_back({target.code_of(other.label), other.probability});
  model.probabilities.push_back(
      {compute_unlisted_probability(source, model.class_count), first_listed, listed.size()});
}

/// Adds the tested columns to `model`, and returns each attribute's index among them.
[[gnu::cold]] inline std::vector<std::uint32_t> add_columns(const model_parts& parts,
                                                            compiled_model& model) {
  std::vector<std::uint32_t> column_indices(parts.schema.size());
  std::vector<std::vector<const condition*>> conditions(parts.schema.size());
  for (const rule& current : parts.rules) {
    for (const condition& source : current.body.conditions()) {
      const std::size_t index = parts.schema.index_of(source.attribute);
      if (conditions[index].empty()) {
        column_indices[index] = static_cast<std::uint32_t>(model.columns.size());
        model.columns.push_back({index});
      }
      conditions[index].push_back(&source);
    }
  }
  for (bucketed_column& column : model.columns) {
    const attribute& trained = parts.schema[column.attribute_index];
    trained.is_numeric() ? assign_number_buckets(conditions[column.attribute_index], column)
                         : assign_text_buckets(conditions[column.attribute_index], trained, column);
  }
  for (const std::string& name : parts.never_missing)
    if (const std::size_t index = parts.schema.index_of(name); !conditions[index].empty())
      model.columns[column_indices[index]].is_never_missing = true;
  allocate_rule_masks(parts.schema, model);
  return column_indices;
}

/// `parts` must be normalized.
[[gnu::cold]] inline compiled_model compile_model(const model_parts& parts) {
  compiled_model model;
  model.is_list = parts.form == form::list;
  model.rule_count = parts.rules.size();
  model.class_count = parts.schema.classes().size();
  model.all_rules = bitset::full(model.rule_count + (model.is_list ? 1 : 0));
  model.base = parts.base;
  model.decision = make_decision_rule(parts.costs, model.class_count);
  model.scale = make_value_scale(parts);
  const std::vector<std::uint32_t> column_indices = add_columns(parts, model);

  model.test_offsets = std::vector<std::size_t>(model.rule_count + 2);
  model.used_column_counts = model.test_offsets;
  for (std::size_t r = 0; r <= model.rule_count; ++r) {
    const rule& current = r < model.rule_count ? parts.rules[r] : parts.otherwise;
    for (const condition& source : current.body.conditions())
      add_bucket_tests(source, column_indices[parts.schema.index_of(source.attribute)], model);
    model.test_offsets[r + 1] = model.tests.size();
    model.used_column_counts[r + 1] =
        std::max(model.used_column_counts[r], update_rule_masks(r, model));
    add_outcome(current, parts.schema.target(), model);
  }
  model.outcomes.back().amount = model.scale.to_integer(parts.base_value);
  return model;
}

}  // namespace conceptlearn::detail
