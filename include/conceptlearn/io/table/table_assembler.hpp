// Makes a dataset of typed columns, whatever their source: applies their roles, and rejects or
// reports what looks wrong.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table/infer/class_labels.hpp>
#include <conceptlearn/io/table/infer/column_plan.hpp>
#include <conceptlearn/io/table/validate/column_checks.hpp>
#include <conceptlearn/io/table/validate/id_checks.hpp>
#include <conceptlearn/io/table/validate/row_checks.hpp>

namespace conceptlearn::detail {

[[noreturn, gnu::cold]] inline void throw_class_limit_error(const std::string& target) {
  throw limit_error(diagnostic_code::limit_exceeded, {.column = target},
                    "the target '{}' has more than the limit of {} classes; `target` names another",
                    target, table_limits::classes);
}

class table_assembler {
 public:
  /// `lines` is given for a text file, whose first and last rows may not be data.
  table_assembler(const table_options& options, std::vector<notice> notices,
                  const line_index* lines = nullptr)
      : options_(options), lines_(lines), table_{.notices = std::move(notices)} {}

  /// `plan` must outlive the assembler. `cause` tells why a column of mostly numbers is text.
  [[gnu::cold]] void add(const planned_column& plan, series column,
                         std::optional<notice> cause = {}) {
    if (plan.role == column_role::attribute) ++attribute_count_;
    plans_.push_back(&plan);
    columns_.push_back(std::move(column));
    causes_.push_back(std::move(cause));
  }

  [[nodiscard, gnu::cold]] dataset finish() && {
    for (std::size_t j = 0; j < columns_.size(); ++j)
      if (plans_[j]->role == column_role::target)
        drop_unlabelled_rows(columns_[j], plans_[j]->name);
    if (lines_ != nullptr && !columns_.empty() && !options_.like && !options_.verbatim)
      check_rows();
    for (std::size_t j = 0; j < columns_.size(); ++j) {
      const planned_column& plan = *plans_[j];
      if (plan.role == column_role::target) {
        store_target(plan, std::move(columns_[j]));
      } else if (plan.role != column_role::attribute) {
        store_factors(columns_[j], plan.role == column_role::counts);
      } else if (options_.like ||
                 (j == 0 && options_.row_names && columns_[0].attribute().is_nominal()) ||
                 validate_column(plan, columns_[j], causes_[j])) {
        table_.columns.push_back(std::move(columns_[j]));
      }
    }
    if (!table_.labels && table_.columns.empty()) {
      if (!options_.like || lines_ == nullptr)
        throw input_error(diagnostic_code::empty_table, "no column is left to read");
      table_.columns.push_back(
          series::numeric("", std::vector(lines_->size(), not_a_number)));  // Holds the size.
    }
    return dataset(std::move(table_));
  }

 private:
  [[gnu::cold]] void report(std::optional<notice> warning) {
    if (warning) table_.notices.push_back(std::move(*warning));
  }

  [[nodiscard]] std::size_t get_source_row(std::size_t row) const {
    return kept_rows_.empty() ? row : kept_rows_[row];
  }
  [[nodiscard]] std::size_t get_line(std::size_t row) const {
    return lines_ == nullptr ? 0 : (*lines_)[get_source_row(row)];
  }

  [[nodiscard, gnu::cold]] std::string format_cell_location(const series& column,
                                                            std::size_t row) const {
    return format_text("{}column '{}': row {}",
                       lines_ == nullptr ? "" : format_text("line {}, ", get_line(row)),
                       column.name(), get_source_row(row) + 1);
  }

  [[gnu::cold]] void drop_unlabelled_rows(const series& target, const std::string& name) {
    const std::size_t count = count_missing(target);
    if (count == 0) return;

    if (count == target.size())
      throw input_error(diagnostic_code::invalid_target, {.column = name},
                        "no row has a class in column '{}'; name another with `target`", name);
    std::vector<std::size_t> kept_rows;
    for (std::size_t row = 0; row < target.size(); ++row) {
      if (target.attribute().is_numeric() ? !std::isnan(target.numbers()[row])
                                          : target.stored_codes()[row] != missing_code) {
        kept_rows.push_back(row);
      } else if (options_.verbatim) {
        throw input_error(diagnostic_code::invalid_target, {get_line(row), name},
                          "{} has no class, and `verbatim` leaves no row out; correct it, or pass "
                          "`skip_rows` or `has_target = false`",
                          format_cell_location(target, row));
      }
    }
    kept_rows_ = std::move(kept_rows);
    for (series& column : columns_) column = column.select(kept_rows_);
    report(make_notice(diagnostic_code::skipped_rows, {.column = name},
                       "{} with no class in column '{}' {} skipped{}", format_count(count, "row"),
                       name, count == 1 ? "is" : "are",
                       count > kept_rows_.size() ? "; `target` names another column" : ""));
  }

  [[gnu::cold]] void check_rows() const {
    const auto throw_row_error = [&](std::size_t row, std::string_view cause) {
      throw input_error(diagnostic_code::non_data_row, {get_line(row)},
                        "line {} {}; leave it out with {}, or keep it with `verbatim`",
                        get_line(row), cause, format_skip_rows(get_line(row)));
    };
    if (ends_with_totals(columns_)) throw_row_error(columns_[0].size() - 1, "is a row of totals");
    if (is_isolated_row(columns_, 0))
      throw_row_error(0, "shares no value with any other row, like a second header or units");
  }

  /// Reports a column's anomalies, and returns whether it is kept. A table's only attribute is no
  /// id.
  [[gnu::cold]] bool validate_column(const planned_column& plan, const series& column,
                                     const std::optional<notice>& cause) {
    const std::string& name = plan.name;
    const bool is_nominal = column.attribute().is_nominal();
    const bool may_be_id =
        !plan.is_kept && !is_nominal && !column.attribute().is_temporal() && attribute_count_ > 1;
    const id_evidence evidence = may_be_id ? classify_numeric_id(column) : id_evidence::none;
    std::string_view reason = is_nominal && !plan.is_kept ? find_text_exclusion_reason(column) : "";
    if (evidence == id_evidence::certain) reason = "it looks like an id";
    if (!reason.empty()) {
      report(make_exclusion_notice(name, reason));
      if (cause) table_.notices.back().message += "; " + cause->message;
      return false;
    }
    report(cause);
    if (evidence == id_evidence::possible)
      report(make_notice(
          diagnostic_code::possible_id, {.column = name},
          "column '{}' has whole numbers that hardly ever repeat; if it is an id, pass {}", name,
          format_column_option("ignore", name)));
    if (is_nominal) report(find_near_equal_values(column));
    if (column[0].is_missing() && count_missing(column) == column.size())
      report(make_no_values_notice(name));
    return true;
  }

  [[gnu::cold]] void store_target(const planned_column& plan, series target) {
    const bool is_regression =
        options_.like ? options_.like->is_regression() : options_.task == task::regression;
    if (target.attribute().is_temporal())
      throw input_error(diagnostic_code::invalid_target, {.column = plan.name},
                        "the target '{}' holds dates; name another with `target`", plan.name);
    if (target.attribute().is_numeric() && !is_regression) {
      // More different numbers than there can be classes need not be collected.
      const std::vector<double> distinct =
          sort_distinct_numbers(target.numbers(), table_limits::classes + 1);
      if (options_.like || options_.task == task::classification ||
          !is_continuous_target(distinct, target.size()))
        target = convert_to_labels(target, distinct);
    }
    if (target.attribute().is_nominal()) check_classes(plan, target);
    table_.labels = std::move(target);
  }

  [[gnu::cold]] void check_classes(const planned_column& plan, series& labels) {
    if (!plan.is_text() && !options_.like) merge_equal_classes(labels);
    const auto classes = labels.attribute().values();
    if (classes.size() > table_limits::classes) throw_class_limit_error(plan.name);
    const bool are_numbers = !classes.empty() && parse_number(classes[0]);
    if (classes.size() > max_plain_classes && !options_.like && options_.task == task::automatic &&
        (10 * classes.size() > 9 * labels.size() || are_numbers))
      report(
          make_notice(diagnostic_code::invalid_target, {.column = plan.name},
                      "the target '{}' has {} classes in {}; `target` names another{}", plan.name,
                      classes.size(), format_count(labels.size(), "row"),
                      are_numbers ? ", and `task = task::regression` predicts its numbers" : ""));
    report(find_near_equal_values(labels));
  }

  /// Multiplies the rows' weights or counts by a column.
  [[gnu::cold]] void store_factors(const series& column, bool are_counts) {
    std::vector<double>& factors = are_counts ? table_.counts : table_.weights;
    const std::string_view noun = are_counts ? "count" : "weight";
    factors.resize(column.size(), 1);
    for (std::size_t row = 0; row < column.size(); ++row) {
      const double factor = column.numbers()[row];
      if (!std::isfinite(factor) || factor < 0 || (are_counts && factor != std::floor(factor)))
        throw input_error(diagnostic_code::invalid_weight, {get_line(row), column.name()},
                          "{} has {}; a {} must be a {}number, 0 or more",
                          format_cell_location(column, row),
                          std::isnan(factor) ? format_text("no {}", noun)
                                             : format_text("the {} {}", noun, factor),
                          noun, are_counts ? "whole " : "");
      factors[row] *= factor;
    }
  }

  const table_options& options_;
  const line_index* lines_;
  dataset::parts table_;
  std::vector<const planned_column*> plans_;
  std::vector<series> columns_;
  std::vector<std::optional<notice>> causes_;
  std::vector<std::size_t> kept_rows_;  ///< Empty if all are.
  std::size_t attribute_count_ = 0;
};

}  // namespace conceptlearn::detail
