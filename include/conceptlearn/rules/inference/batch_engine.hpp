// Predicts a dataset, a block of rows at a time. Each call matches each row once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/rules/inference/batch_kernels.hpp>
#include <conceptlearn/rules/inference/block_reader.hpp>
#include <conceptlearn/rules/inference/row_engine.hpp>

namespace conceptlearn::detail {

/// For each class of `source`, the code of the matching name in `target`, or `missing_code`.
[[gnu::cold]] inline std::vector<code> map_classes(const schema& source, const attribute& target) {
  const value_matcher classes(target.values());
  std::vector<code> class_map;
  for (const std::string& name : source.classes()) class_map.push_back(classes.find(name));
  return class_map;
}

class batch_engine {
 public:
  /// Takes a row's index, its predicted class and each class's probability.
  using row_visitor = function_ref<void(std::size_t, code, std::span<const double>)>;

  /// `model` and `data` must outlive the engine.
  batch_engine(const compiled_model& model, const schema& model_schema, const dataset& data,
               instruction_set max_instructions = instruction_set::avx512)
      : reader_(model, model_schema, data, std::min(max_instructions, best_instruction_set())),
        model_(&model),
        totals_(model.base.size()) {}

  [[nodiscard]] const block_reader& reader() const { return reader_; }
  [[nodiscard]] block_reader& reader() { return reader_; }

  /// Predicts the classes of the reader's selected block, with a set.
  void predict_set_block() {
    sum_set_block(nullptr);
    select_set_classes();
  }

  /// After `predict_set_block`: one row's class, and its total for each class.
  code get_set_answer(std::size_t lane, std::vector<std::int32_t>& totals) const {
    gather_totals(lane, totals);
    return results_[lane];
  }

  std::vector<code> predict_classes() {
    if (model_->is_list) return run_list(list_output::class_index);
    std::vector<code> classes;
    classes.reserve(reader_.row_count());
    while (classes.size() < reader_.row_count()) {
      reader_.select_block(classes.size());
      predict_set_block();
      append_results(classes);
    }
    return classes;
  }

  /// A list's first matching rule for each row, or `rule_count` for the default.
  std::vector<code> find_first_matches() { return run_list(list_output::rule_index); }

  std::vector<double> predict_values() {
    std::vector<double> values(reader_.row_count());
    for (std::size_t first_row = 0; first_row < values.size(); first_row += block_rows) {
      reader_.select_block(first_row);
      const row_block<bucket>* const columns = reader_.load_columns(model_->columns.size());
      const row_block<std::int64_t> sums = dispatch(reader_.instructions(), [&](auto /*tag*/) {
        return sum_block_amounts(*model_, columns);
      });
      for (std::size_t i = 0; i < reader_.block_size(); ++i)
        values[first_row + i] = model_->scale.to_value(sums[i]);
    }
    return values;
  }

  /// `output` has a value for each row and class.
  void predict_probabilities(double* output) {
    const std::size_t class_count = model_->class_count;
    if (model_->is_list) {
      for (const code rule_index : find_first_matches())
        compute_list_probabilities(*model_, rule_index,
                                   std::exchange(output, output + class_count));
      return;
    }
    for (std::size_t first_row = 0; first_row < reader_.row_count(); first_row += block_rows) {
      reader_.select_block(first_row);
      sum_set_block(nullptr);
      for (std::size_t i = 0; i < reader_.block_size(); ++i)
        compute_set_probabilities(gather_totals(i, row_totals_),
                                  output + (first_row + i) * class_count);
    }
  }

  /// The result of `count_rules` with no row counts, for rows whose classes in the model are
  /// `class_map[labels[row]]`. If `visit` is not null, it is called for each row in order.
  std::vector<rule_counts> score_labelled_rows(std::span<const code> labels,
                                               std::span<const code> class_map,
                                               const row_visitor* visit = nullptr) {
    std::vector<rule_counts> counts(model_->outcomes.size());
    std::vector<double> probabilities(model_->class_count);
    const auto count_row = [&](std::size_t row, std::size_t rule_index) {
      ++counts[rule_index].covers;
      counts[rule_index].correct +=
          class_map[labels[row]] == model_->outcomes[rule_index].class_index ? 1U : 0U;
    };
    if (model_->is_list) {
      const std::vector<code> first_matches = find_first_matches();
      for (std::size_t row = 0; row < labels.size(); ++row) {
        count_row(row, first_matches[row]);
        if (visit == nullptr) continue;
        compute_list_probabilities(*model_, first_matches[row], probabilities.data());
        (*visit)(row, model_->outcomes[first_matches[row]].class_index, probabilities);
      }
      return counts;
    }
    for (std::size_t first_row = 0; first_row < labels.size(); first_row += block_rows) {
      reader_.select_block(first_row);
      block_counter counter{{}, {}, {}, counts.data()};
      for (std::size_t i = 0; i < reader_.block_size(); ++i) {
        counter.labels[i] = static_cast<std::int16_t>(class_map[labels[first_row + i]]);
        counter.present[i] = counter.unmatched[i] = -1;
      }
      sum_set_block(&counter);
      for (std::size_t i = 0; i < reader_.block_size(); ++i)
        if (counter.unmatched[i] != 0) count_row(first_row + i, model_->rule_count);
      if (visit != nullptr) visit_set_block(first_row, probabilities, *visit);
    }
    return counts;
  }

 private:
  enum class list_output : std::uint8_t { class_index, rule_index };

  /// Measured in range tests on a whole block: the cost of collecting a block's unmatched rows, and
  /// of gathering one column for a block of deferred rows.
  static constexpr std::size_t deferral_cost = 24;
  static constexpr std::size_t gather_cost = 16;

  [[gnu::noinline]] void sum_set_block(block_counter* counter) {
    const row_block<bucket>* const columns = reader_.load_columns(model_->columns.size());
    dispatch(reader_.instructions(),
             [&](auto /*tag*/) { sum_block_points(*model_, columns, totals_.data(), counter); });
  }

  /// Inlined into its caller, the portable kernel is not vectorized by GCC.
  [[gnu::noinline]] void select_set_classes() {
    dispatch(reader_.instructions(), [&](auto /*tag*/) {
      results_ = select_block_classes(model_->decision, totals_.data());
    });
  }

  std::span<const std::int32_t> gather_totals(std::size_t lane,
                                              std::vector<std::int32_t>& totals) const {
    totals.resize(totals_.size());
    for (std::size_t k = 0; k < totals.size(); ++k) totals[k] = totals_[k][lane];
    return totals;
  }

  void visit_set_block(std::size_t first_row, std::span<double> probabilities,
                       const row_visitor& visit) {
    select_set_classes();
    for (std::size_t i = 0; i < reader_.block_size(); ++i) {
      compute_set_probabilities(gather_totals(i, row_totals_), probabilities.data());
      visit(first_row + i, results_[i], probabilities);
    }
  }

  void append_results(std::vector<code>& results) const {
    results.insert(results.end(), results_.data(), results_.data() + reader_.block_size());
  }

  /// For each row, the class or the index of its first matching rule. When the first rules match
  /// most of a block, its other rows are deferred until they fill a block of their own.
  [[gnu::noinline]] std::vector<code> run_list(list_output output) {
    std::vector<std::uint16_t> value_by_rule(model_->outcomes.size());
    for (std::size_t r = 0; r < value_by_rule.size(); ++r)
      value_by_rule[r] = static_cast<std::uint16_t>(
          output == list_output::rule_index ? r : model_->outcomes[r].class_index);

    std::vector<code> results;
    results.reserve(reader_.row_count());
    std::vector<std::size_t> deferred(2 * block_rows);
    std::size_t deferred_count = 0;
    while (results.size() < reader_.row_count()) {
      reader_.select_block(results.size());
      if (!run_list_block(value_by_rule.data(), true)) {
        for (std::size_t i = 0, size = reader_.block_size(); i < size; ++i) {
          deferred[deferred_count] = results.size() + i;
          deferred_count += values_[i] / unmatched_value;
        }
      }
      append_results(results);
      const std::size_t min_count = results.size() < reader_.row_count() ? block_rows : 1;
      while (deferred_count >= min_count) {
        const std::size_t size = std::min(block_rows, deferred_count);
        deferred_count -= size;
        reader_.select_rows({&deferred[deferred_count], size});
        run_list_block(value_by_rule.data(), false);
        for (std::size_t i = 0; i < size; ++i) results[deferred[deferred_count + i]] = results_[i];
      }
    }
    return results;
  }

  /// Applies the rules in segments of doubling length. Returns false if it stopped early, because
  /// deferring the unmatched rows is cheaper than testing the remaining rules on the whole block.
  [[gnu::noinline]] bool run_list_block(const std::uint16_t* value_by_rule, bool may_defer) {
    const compiled_model& model = *model_;
    const std::size_t deferred_block_cost = model.tests.size() + gather_cost * model.columns.size();
    values_.fill(std::uint16_t{unmatched_value});
    for (list_segment segment{0, 0, value_by_rule};; segment.first_rule = segment.end_rule) {
      segment.end_rule = std::min(std::max<std::size_t>(2 * segment.end_rule, 1), model.rule_count);
      const std::size_t remaining_tests = model.tests.size() - model.test_offsets[segment.end_rule];
      if (!may_defer || remaining_tests <= deferral_cost) segment.end_rule = model.rule_count;
      const auto* const columns = reader_.load_columns(model.used_column_counts[segment.end_rule]);
      const std::size_t unmatched_count = dispatch(reader_.instructions(), [&](auto /*tag*/) {
        return apply_list_segment(model, segment, columns, values_, results_);
      });
      if (segment.end_rule == model.rule_count) return true;
      if (2 * deferred_block_cost * unmatched_count <
          (remaining_tests - deferral_cost) * block_rows)
        return false;
    }
  }

  block_reader reader_;
  row_block<std::uint16_t> values_{};  ///< A list's intermediate results.
  row_block<code> results_{};
  const compiled_model* model_;
  std::vector<row_block<std::int32_t>> totals_;  ///< A set's, by class.
  std::vector<std::int32_t> row_totals_;
};

}  // namespace conceptlearn::detail
