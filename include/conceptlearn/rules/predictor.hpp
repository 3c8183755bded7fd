// Prediction on the user's own structs: bound to a model once, with no allocation for each row.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/columns.hpp>
#include <conceptlearn/rules/inference/member_binding.hpp>
#include <conceptlearn/rules/inference/row_engine.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {
namespace detail {

/// The part of a `predictor` that does not depend on the struct.
struct bound_model {
  std::shared_ptr<const rule_model> model;
  const compiled_model* compiled = nullptr;
  std::span<const std::string> classes{};
  bool is_list = false;
  word first_rules = 0;      ///< The initial mask for the first 64 rules.
  word tabulated_rules = 0;  ///< The same without the default, for `class_by_matches`.
  std::vector<member_binding> bindings{};  ///< In the order of `compiled->columns`.
  /// The class for each mask of matching rules; empty unless the model has few rules.
  std::vector<code> class_by_matches{};
  /// Each class's probability for each mask; empty unless the model has few classes too.
  std::vector<double> probabilities_by_matches{};

  [[noreturn]] void throw_wrong_task() const;
  [[noreturn]] void throw_wrong_size(std::size_t size) const;
};

bound_model bind_model(rule_model model, std::span<const std::string> member_names);

}  // namespace detail

/// `const cl::predictor species_of(model, columns);` and then `species_of(bird)`.
/// It keeps its own copy of the model, and threads can share it.
template <class... Members>
class predictor {
 public:
  /// Throws `input_error` if the rules test a column that is not in `members`.
  predictor(rule_model model, columns<Members...> members) : members_(std::move(members)) {
    std::vector<std::string> names;
    members_.for_each([&](std::size_t, const auto& member) { names.push_back(member.name); });
    bound_ = detail::bind_model(std::move(model), names);
  }

  [[nodiscard]] const rule_model& model() const { return *bound_.model; }

  /// The predicted class's name. Throws `input_error` for a regression.
  template <class Row>
    requires(column_of<Members, Row> && ...)
  [[nodiscard]] const std::string& operator()(const Row& row) const {
    return bound_.classes[class_index(row)];
  }

  /// The predicted class's index in `model().classes()`.
  template <class Row>
    requires(column_of<Members, Row> && ...)
  [[nodiscard, gnu::flatten]] code class_index(const Row& row) const {
    if (bound_.class_by_matches.empty()) return compute_class(row, nullptr);
    return bound_.class_by_matches[match_tabulated_rules(row)];
  }

  /// Writes each class's probability to `output`, which must have the size of `model().classes()`,
  /// and returns the predicted class's index.
  template <class Row>
    requires(column_of<Members, Row> && ...)
  // NOLINTNEXTLINE(modernize-use-nodiscard): a caller may need only `output`.
  [[gnu::flatten]] code probabilities(const Row& row, std::span<double> output) const {
    if (output.size() != bound_.classes.size()) bound_.throw_wrong_size(output.size());
    if (bound_.probabilities_by_matches.empty()) return compute_class(row, output.data());
    const word matches = match_tabulated_rules(row);
    const double* source = &bound_.probabilities_by_matches[matches * output.size()];
    for (double& probability : output) probability = *source++;
    return bound_.class_by_matches[matches];
  }

  /// A regression's prediction. Throws `input_error` for a model of classes.
  template <class Row>
    requires(column_of<Members, Row> && ...)
  [[nodiscard, gnu::flatten]] double value(const Row& row) const {
    if (!bound_.classes.empty()) bound_.throw_wrong_task();
    return visit_matches(
        row, [&](auto get_matches) { return detail::sum_values(*bound_.compiled, get_matches); });
  }

  /// The prediction with its probabilities and matching rules. This call allocates.
  template <class Row>
    requires(column_of<Members, Row> && ...)
  [[nodiscard]] prediction predict(const Row& row) const {
    return model().predict(members_.make_instance(row));
  }

  /// A function that returns the class in the user's own type: `.as({status::ok, status::worn})` or
  /// `.as({false, true})`. Throws `input_error` unless every class is among `values`.
  template <std::convertible_to<cell> T>
  [[nodiscard]] auto as(std::initializer_list<T> values) const {
    std::vector<T> value_by_class;
    const detail::value_matcher classes(bound_.classes);
    for (const std::string& name : bound_.classes) {
      const T* value = values.begin();
      while (value != values.end() && classes.find(cell(*value).text()) != value_by_class.size())
        ++value;
      if (value == values.end())
        throw input_error(diagnostic_code::unknown_value,
                          "the class '{}' is not among the values given", name);
      value_by_class.push_back(*value);
    }
    return [self = *this, value_by_class](const auto& row) -> T {
      return value_by_class[self.class_index(row)];
    };
  }

 private:
  template <class Row>
  [[nodiscard]] detail::bucket read_bucket(const detail::member_binding& binding,
                                           const Row& row) const {
    detail::bucket result = detail::missing_bucket;
    members_.visit_at(binding.member_index, [&](const auto& source) {
      const auto& member = std::invoke(source.member, row);
      if (const auto* const value = detail::get_value_pointer(member))
        result = binding.find_bucket(*value);
    });
    return result;
  }

  /// An index into `class_by_matches`.
  template <class Row>
  [[nodiscard]] word match_tabulated_rules(const Row& row) const {
    word matches = bound_.tabulated_rules;
    if (!bound_.is_list) {
      for (const detail::member_binding& binding : bound_.bindings)
        matches &= binding.column->get_passing_rules(read_bucket(binding, row));
      return matches;
    }
    for (const detail::member_binding& binding : bound_.bindings) {
      if ((matches & binding.column->testing_rules) == 0) continue;
      matches &= binding.column->get_passing_rules(read_bucket(binding, row));
      if (detail::is_first_match_resolved(matches, *binding.column) || matches == 0) break;
    }
    return matches;
  }

  /// Returns `visit(get_matches)`. It matches the first 64 rules while it reads the members, so
  /// that a list can stop early.
  template <class Row, class Visitor>
  [[nodiscard]] auto visit_matches(const Row& row, Visitor visit) const {
    std::array<detail::bucket, sizeof...(Members)> buckets;
    word matches = bound_.first_rules;
    for (auto* next = buckets.data(); const detail::member_binding& binding : bound_.bindings) {
      *next = read_bucket(binding, row);
      matches &= binding.column->get_passing_rules(*next++);
      if (bound_.is_list && detail::is_first_match_resolved(matches, *binding.column)) break;
    }
    return visit([&](std::size_t w) {
      return w == 0 ? matches : detail::match_rules(*bound_.compiled, buckets.data(), w);
    });
  }

  /// `output` is for the probabilities, and may be null.
  template <class Row>
  [[nodiscard, gnu::noinline, gnu::flatten]] code compute_class(const Row& row,
                                                                double* output) const {
    if (bound_.classes.empty()) bound_.throw_wrong_task();
    std::array<std::int32_t, max_model_classes> totals;
    return visit_matches(row, [&](auto get_matches) {
      return detail::decide_class(*bound_.compiled, get_matches, totals.data(), output);
    });
  }

  columns<Members...> members_;
  detail::bound_model bound_;
};

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/rules/impl/predictor.hpp>
#endif
