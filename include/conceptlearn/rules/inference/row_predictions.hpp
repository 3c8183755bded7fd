// Whole predictions, one row at a time, for an instance or a dataset.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/rules/inference/batch_engine.hpp>
#include <conceptlearn/rules/inference/row_engine.hpp>
#include <conceptlearn/rules/prediction.hpp>

namespace conceptlearn::detail {

/// The row's bucket in each of the model's columns. Its unseen cells are appended to `unseen`.
inline std::vector<bucket> find_row_buckets(const compiled_model& model, const schema& columns,
                                            const instance& row,
                                            std::vector<instance::entry>& unseen) {
  std::vector<bucket> buckets(model.columns.size());
  bool are_names_checked = false;
  for (std::size_t c = 0; c < buckets.size(); ++c) {
    const bucketed_column& column = model.columns[c];
    const attribute& trained = columns[column.attribute_index];
    const cell value = row.at(trained.name(), column.attribute_index);
    if (value.is_missing() && !are_names_checked && !row.contains(trained.name())) {
      check_column_names(row, columns);
      are_names_checked = true;
    }
    buckets[c] = trained.is_numeric() ? column.find_bucket(to_number(value, trained))
                                      : column.find_bucket(value.text());
    if (value.is_missing() ? column.is_never_missing
                           : trained.is_nominal() && column.is_unseen(value.text()))
      unseen.push_back({trained.name(), value});
  }
  return buckets;
}

/// Writes the mask of a set's matching rules. With all the words to fill, going by columns is
/// faster than `match_rules`.
inline void match_all_rules(const compiled_model& model, const bucket* buckets, word* matches) {
  const std::span<const word> all_rules = model.all_rules.words();
  for (std::size_t w = 0; w < all_rules.size(); ++w) matches[w] = all_rules[w];
  for (const bucketed_column& column : model.columns) {
    const word* const passing = column.passing_rules.data() + *buckets++;
    for (std::size_t w = 0, stride = column.bucket_count; w < all_rules.size(); ++w)
      matches[w] &= passing[w * stride];
  }
}

/// Sets every field of `result` but `unseen` and `probabilities`, from the row's bucket in each
/// column.
inline void fill_prediction(const compiled_model& model, std::span<const std::string> classes,
                            const bucket* buckets, prediction& result) {
  if (model.is_list) {
    const std::size_t first =
        find_first_match([&](std::size_t w) { return match_rules(model, buckets, w); });
    result.fired.assign(first < model.rule_count ? 1 : 0, first);
    result.class_index = model.outcomes[first].class_index;
  } else {
    std::array<word, max_model_rules / word_bits + 1> matches;
    match_all_rules(model, buckets, matches.data());
    const auto get_matches = [&](std::size_t w) { return matches[w]; };
    result.fired.clear();
    for_each_match(model, get_matches, [&](std::size_t r) { result.fired.push_back(r); });
    if (classes.empty()) {
      result.value = sum_values(model, get_matches);
      result.label = format_text("{}", result.value);
      return;
    }
    result.totals.resize(model.class_count);
    result.class_index = decide_class(model, get_matches, result.totals.data(), nullptr);
  }
  result.label = classes[result.class_index];
}

/// Sets `result.probabilities` from the fields that `fill_prediction` sets.
inline void fill_probabilities(const compiled_model& model, prediction& result) {
  result.probabilities.resize(model.class_count);
  if (model.is_list) {
    compute_list_probabilities(model, result.fired.empty() ? model.rule_count : result.fired[0],
                               result.probabilities.data());
  } else if (model.class_count > 0) {
    compute_set_probabilities(result.totals, result.probabilities.data());
  }
}

/// The class that a set would predict if its answer were ruled out; that answer if it is alone.
inline code find_runner_up(const decision_rule& decision, const prediction& result) {
  code runner_up = result.class_index;
  std::int32_t best_total = std::numeric_limits<std::int32_t>::min();
  for (const code k : decision.tie_order) {
    const std::int32_t total = result.totals[k] + decision.offsets[k];
    const bool is_better = total > best_total && k != result.class_index;
    runner_up = is_better ? k : runner_up;
    best_total = is_better ? total : best_total;
  }
  return runner_up;
}

/// `answer` leaves out the probabilities, and `fired` in a set of classes; they take most of the
/// time.
enum class prediction_fields : std::uint8_t { answer, all };

/// Calls `visit(row, buckets, prediction)` for each row, and returns a summary of unseen values.
inline std::vector<unseen_values> visit_row_predictions(
    const compiled_model& model, const schema& columns, const dataset& data,
    prediction_fields fields, function_ref<void(std::size_t, const bucket*, prediction&)> visit) {
  batch_engine engine(model, columns, data);
  block_reader& reader = engine.reader();
  const bool is_batched =
      fields == prediction_fields::answer && !model.is_list && model.class_count > 0;
  std::vector<bucket> buckets(model.columns.size());
  prediction result;
  for (std::size_t row = 0; row < data.size(); ++row) {
    const std::size_t lane = row % block_rows;
    if (lane == 0) reader.select_block(row);
    const auto* const blocks = reader.load_columns(buckets.size());
    for (std::size_t c = 0; c < buckets.size(); ++c) buckets[c] = blocks[c][lane];
    if (is_batched) {
      if (lane == 0) engine.predict_set_block();
      result.class_index = engine.get_set_answer(lane, result.totals);
      result.label = columns.classes()[result.class_index];
    } else {
      fill_prediction(model, columns.classes(), buckets.data(), result);
    }
    if (fields == prediction_fields::all) fill_probabilities(model, result);
    reader.list_unseen_cells(row, result.unseen);
    visit(row, buckets.data(), result);
  }
  return reader.summarize_unseen();
}

}  // namespace conceptlearn::detail
