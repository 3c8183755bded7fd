// The model that every learner returns. The printed rules define it completely.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/instruction_set.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/decision.hpp>
#include <conceptlearn/rules/model_parts.hpp>
#include <conceptlearn/rules/prediction.hpp>

namespace conceptlearn {

class rule_model;

namespace detail {
struct compiled_model;
class value_matcher;
inline const compiled_model& get_compiled_model(const rule_model& model);
/// How text matches the values of `column`, which a rule must test.
const value_matcher& make_value_matcher(const rule_model& model, std::string_view column);
}  // namespace detail

/// Threads can share a const model.
class rule_model {
 public:
  /// Throws `input_error` if a rule names an unknown column or class, or cannot be printed.
  /// Of a column that no rule tests it keeps the name and kind, but none of the values.
  explicit rule_model(model_parts parts);

  /// To edit a model, copy these, change them and construct a new one.
  [[nodiscard]] const model_parts& parts() const { return parts_; }
  [[nodiscard]] const conceptlearn::schema& schema() const { return parts_.schema; }
  [[nodiscard]] conceptlearn::form form() const { return parts_.form; }
  [[nodiscard]] std::span<const rule> rules() const { return parts_.rules; }
  [[nodiscard]] bool is_regression() const { return schema().is_regression(); }
  /// In byte order. A regression has none.
  [[nodiscard]] std::span<const std::string> classes() const { return schema().classes(); }
  /// The prediction when no rule matches.
  [[nodiscard]] const std::string& default_class() const { return parts_.otherwise.label; }
  /// False if a budget or a stop ended learning early.
  [[nodiscard]] bool exact() const { return parts_.completion == completion::complete; }

  /// The cost of missing a row of this class.
  [[nodiscard]] double cost(std::size_t class_index) const {
    return parts_.costs.empty() ? 1 : parts_.costs.at(class_index);
  }
  /// How a set's totals decide its class.
  [[nodiscard]] const decision_rule& decision() const;
  /// How a regression adds its values.
  [[nodiscard]] const value_scale& scale() const;
  /// In a list: each class's probability under a rule. The index `rules().size()` is the default.
  [[nodiscard]] std::vector<double> rule_probabilities(std::size_t rule_index) const;

  [[nodiscard]] std::size_t condition_count() const;

  /// The columns that some rule tests, in the schema's order. New data needs only these.
  [[nodiscard]] std::vector<attribute> used_attributes() const;

  /// A column that `row` omits is missing, unless `row` also has a name that is not in the schema:
  /// that is rejected as a misspelling.
  [[nodiscard]] prediction predict(const instance& row) const;

  /// The class or value of every row: the fastest way to predict.
  template <std::same_as<dataset> Dataset>  // A template, so that a braced row is an instance.
  [[nodiscard]] predictions predict(
      const Dataset& data, instruction_set max_instructions = instruction_set::avx512) const {
    return predict_all(data, max_instructions);
  }

  /// Writes the probability of class `k` in row `r` to `output[r * classes().size() + k]`, and
  /// returns a summary of unseen values. `output` must have exactly that size.
  // NOLINTNEXTLINE(modernize-use-nodiscard): a caller may need only `output`.
  std::vector<unseen_values> predict_probabilities(const dataset& data,
                                                   std::span<double> output) const;

  /// Calls `visit(row, prediction)` for each row in order, and returns a summary of unseen values.
  std::vector<unseen_values> predict_each(  // NOLINT(modernize-use-nodiscard): optional result.
      const dataset& data, std::invocable<std::size_t, const prediction&> auto visit) const {
    return visit_predictions(
        data, [&](std::size_t row, const prediction& result) { visit(row, result); });
  }

  /// Takes the result of `count_rules`. Counts are printed, but do not affect prediction.
  void set_counts(std::span<const rule_counts> counts, std::size_t row_count = 0,
                  std::vector<std::size_t> class_counts = {});

  /// Provenance is not compared: different data can give the same model.
  bool operator==(const rule_model& other) const;

 private:
  friend const detail::compiled_model& detail::get_compiled_model(const rule_model& model);

  [[nodiscard]] predictions predict_all(const dataset& data,
                                        instruction_set max_instructions) const;
  [[nodiscard]] std::vector<unseen_values> visit_predictions(
      const dataset& data, detail::function_ref<void(std::size_t, const prediction&)> visit) const;

  model_parts parts_;
  std::shared_ptr<const detail::compiled_model> compiled_;
};

inline const detail::compiled_model& detail::get_compiled_model(const rule_model& model) {
  return *model.compiled_;
}

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/rule_model.hpp>
#endif
