#pragma once

#include <cstddef>
#include <istream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/csv_writer.hpp>
#include <conceptlearn/io/score_table.hpp>
#include <conceptlearn/io/table/infer/column_statistics.hpp>
#include <conceptlearn/rules/inference/reason_finder.hpp>
#include <conceptlearn/rules/inference/value_matcher.hpp>
#include <conceptlearn/rules/printing/explainer.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE schema scoring_schema(const rule_model& model) {
  std::vector<attribute> columns = model.used_attributes();
  for (attribute& column : columns) {
    if (column.is_numeric()) continue;
    // With the rules' values, which tell the reader whether a text such as `NA` is one.
    const detail::value_matcher& known = detail::make_value_matcher(model, column.name());
    std::vector<std::string> values(known.size());
    for (code index = 0; index < values.size(); ++index) values[index] = known[index];
    column = attribute::nominal(column.name(), std::move(values));
  }
  return schema(std::move(columns), model.schema().target());
}

namespace detail {

/// Writes predictions as CSV. Its memory does not grow with the rows.
class prediction_writer {
 public:
  /// The arguments must outlive the writer.
  [[gnu::cold]] prediction_writer(const rule_model& model, const scoring_options& options,
                                  function_ref<void(std::string_view)> write)
      : model_(&model), options_(&options), write_(write), explainer_(model), finder_(model) {
    constexpr std::size_t max_reasons = 1000;
    if (options.probabilities && model.is_regression())
      throw option_error(diagnostic_code::unsupported_option,
                         "`probabilities` needs classes, but the target '{}' is a number",
                         model.schema().target().name());
    if (options.reasons > max_reasons)
      throw option_error(diagnostic_code::invalid_option, "`reasons` must be at most {}, got {}",
                         max_reasons, options.reasons);
  }

  [[gnu::cold]] void write_header(std::span<const std::string> carried_names) {
    csv_.field("prediction");
    if (options_->probabilities)
      for (const std::string& name : model_->classes()) csv_.field("probability_" + name);
    if (options_->explain) csv_.field("explanation");
    for (std::size_t i = 1; i <= options_->reasons; ++i) csv_.field(format_text("reason_{}", i));
    for (const std::string& name : carried_names) csv_.field(name);
    csv_.end_row();
  }

  /// Returns the batch's unseen values.
  std::vector<unseen_values> write_batch(const table_batch& batch) {
    const bool is_plain = !options_->probabilities && !options_->explain && options_->reasons == 0;
    std::vector<unseen_values> unseen = is_plain ? write_answers(batch) : write_details(batch);
    write_(csv_.take());
    return unseen;
  }

 private:
  static constexpr std::size_t detailed_rows_per_chunk = 64;

  void end_row(const table_batch& batch, std::size_t row) {
    for (const std::vector<std::string>& column : batch.carried) csv_.field(column[row]);
    csv_.end_row();
  }

  std::vector<unseen_values> write_answers(const table_batch& batch) {
    predictions results = model_->predict(batch.rows);
    for (std::size_t row = 0; row < results.size(); ++row) {
      results.values.empty() ? csv_.field(results[row])
                             : csv_.field(format_text("{}", results.values[row]));
      end_row(batch, row);
    }
    return std::move(results.unseen);
  }

  std::vector<unseen_values> write_details(const table_batch& batch) {
    const auto write_row = [&](std::size_t row, const bucket* buckets, prediction& result) {
      csv_.field(result.label);
      if (options_->probabilities) fill_probabilities(get_compiled_model(*model_), result);
      for (const double probability : result.probabilities) csv_.field(probability);
      if (options_->explain) csv_.field(explainer_.explain(buckets, result));
      if (options_->reasons > 0) write_reasons(buckets, result);
      end_row(batch, row);
      if ((row + 1) % detailed_rows_per_chunk == 0) write_(csv_.take());
    };
    return visit_row_predictions(get_compiled_model(*model_), model_->schema(), batch.rows,
                                 prediction_fields::answer, write_row);
  }

  void write_reasons(const bucket* buckets, const prediction& result) {
    const auto reasons = finder_.find_reasons(buckets, result, options_->reasons);
    for (std::size_t i = 0; i < options_->reasons; ++i)
      csv_.field(i < reasons.size() ? *reasons[i].name : std::string_view());
  }

  const rule_model* model_;
  const scoring_options* options_;
  function_ref<void(std::string_view)> write_;
  explainer explainer_;
  reason_finder finder_;
  csv_writer csv_;
};

inline void merge_unseen_values(std::vector<unseen_values>& totals, const unseen_values& unseen) {
  for (unseen_values& total : totals) {
    if (total.column != unseen.column ||
        is_missing_text(total.example) != is_missing_text(unseen.example))
      continue;
    total.rows += unseen.rows;
    return;
  }
  totals.push_back(unseen);
}

CONCEPTLEARN_INLINE std::vector<notice> write_predictions(
    const rule_model& model, std::istream& input, const scoring_options& options,
    function_ref<void(std::string_view)> write) {
  const schema columns = scoring_schema(model);
  prediction_writer writer(model, options, write);
  batch_reader reader(input, columns, options.table, options.carry);
  writer.write_header(reader.carried_names());

  std::vector<notice> warnings;
  text_dictionary messages;
  std::vector<unseen_values> unseen_totals;
  bitset empty_columns = bitset::full(columns.size());
  while (const auto batch = reader.next()) {
    for (const unseen_values& unseen : writer.write_batch(*batch))
      merge_unseen_values(unseen_totals, unseen);
    for (const std::size_t j : bitset(empty_columns))
      if (count_missing(batch->rows.column(columns[j].name())) < batch->rows.size())
        empty_columns.erase(j);
    for (const notice& warning : batch->rows.notices())
      if (messages.insert(warning.message) == warnings.size()) warnings.push_back(warning);
  }
  for (const unseen_values& unseen : unseen_totals)
    if (!empty_columns.contains(columns.index_of(unseen.column)))
      warnings.push_back(make_notice(diagnostic_code::unseen_value, {.column = unseen.column}, "{}",
                                     to_string(unseen)));
  for (const std::size_t j : empty_columns)
    warnings.push_back(make_no_values_notice(columns[j].name()));
  return warnings;
}

}  // namespace detail
}  // namespace conceptlearn
