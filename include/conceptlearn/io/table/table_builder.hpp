// Turns any format's rows of text into typed columns, and those into a dataset.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/infer/column_converter.hpp>
#include <conceptlearn/io/table/table_assembler.hpp>

namespace conceptlearn::detail {

class table_builder {
 public:
  [[gnu::cold]] table_builder(const table_header& header, const table_options& options)
      : header_(header),
        options_(options),
        notices_(header.notices),
        resolver_(header.separator),
        plan_(plan_columns(header, options, notices_)),
        evidence_(plan_.size()) {
    cells_.reserve(plan_.size());
    for (const planned_column& column : plan_) {
      const std::string_view date_pattern = header.columns[cells_.size()].date_pattern;
      const bool is_target = column.role == column_role::target;
      const bool has_classes =
          is_target && !column.declared && (options.like || options.task == task::classification);
      const token_kind max_kind = is_target ? token_kind::number : token_kind::timestamp;
      cells_.emplace_back(token_parser{options.decimal, options.dates, date_pattern},
                          header.separator,
                          column.is_text() || has_classes ? token_kind::word : max_kind);
    }
  }

  [[nodiscard]] std::size_t row_count() const { return lines_.size(); }

  [[gnu::noinline]] void add(std::span<const source_row> rows) {
    for (const source_row& row : rows) {
      if (row.weight != 1) {
        weights_.resize(row_count(), 1);
        weights_.push_back(row.weight);
      }
      lines_.add(row.line);
    }
    std::size_t cell_count = 0;
    for (std::size_t j = 0; j < plan_.size(); ++j) {
      if (plan_[j].role == column_role::unused) continue;
      cells_[j].add(rows, j);
      cell_count += row_count();
      check_limits(plan_[j], cells_[j]);
    }
    if (row_count() > table_limits::rows || cell_count > table_limits::cells)
      throw_limit_error(rows.back().line, "the table has more", table_limits::rows,
                        format_text("rows or {} cells", table_limits::cells));
    if (!options_.like) return;
    if (!std::exchange(has_sampled_, true)) sample_unused_columns(rows);
    has_totals_label_ =
        plan_[0].role == column_role::unused && is_totals_label(rows.back().cells[0]);
  }

  /// Reserves capacity for the whole table, which avoids copying the columns as they grow.
  void reserve(std::size_t rows) {
    for (std::size_t j = 0; j < plan_.size(); ++j)
      if (plan_[j].role != column_role::unused) cells_[j].reserve(rows);
  }

  /// Makes the last attribute the target, for a builder that was made without one.
  [[gnu::cold]] void use_default_target() {
    drop_empty_columns();
    plan_target(find_default_target(plan_), options_);
  }

  /// Returns the rows added since the last call.
  [[nodiscard, gnu::cold]] dataset take_dataset() {
    if (row_count() == 0) throw input_error(diagnostic_code::empty_table, "the table has no rows");
    drop_empty_columns();
    for (std::size_t j = 0; j < plan_.size(); ++j)
      if (plan_[j].role == column_role::target) clear_unlabelled_rows(j);
    if (has_totals_label_)  // The row stays, so that the predictions align with the file.
      notices_.push_back(
          make_notice(diagnostic_code::non_data_row, {lines_[row_count() - 1]},
                      "line {} looks like a row of totals, but is scored; {} leaves it out",
                      lines_[row_count() - 1], format_skip_rows(lines_[row_count() - 1])));

    // One column may show another's convention, so such another is converted in a second pass.
    std::vector<typed_column> columns(plan_.size());
    for (const bool is_last_pass : {false, true})
      for (std::size_t j = 0; j < plan_.size(); ++j)
        if (plan_[j].role != column_role::unused && !columns[j].is_done)
          columns[j] = convert_column(j, is_last_pass);
    table_assembler assembler(options_, std::exchange(notices_, {}), &lines_);
    for (std::size_t j = 0; j < plan_.size(); ++j)
      if (auto& cells = columns[j].cells)
        assembler.add(plan_[j], std::move(*cells), columns[j].cause);
    const planned_column row_weights{{.role = column_role::weights}};
    if (!weights_.empty()) {
      weights_.resize(row_count(), 1);
      assembler.add(row_weights, series::numeric("", std::exchange(weights_, {})));
    }
    dataset table = std::move(assembler).finish();
    lines_ = {};
    return table;
  }

 private:
  struct typed_column {
    std::optional<series> cells{};  ///< Nothing if the column is left out.
    std::optional<notice> cause{};
    bool is_done = false;
  };

  static void check_limits(const planned_column& plan, const column_builder& cells) {
    if (cells.exceeds_text_limit()) make_text_limit_notice(plan);  // Throws early, if at all.
    // Words are rejected early; numbers may yet prove to be a quantity.
    const text_dictionary& texts = cells.texts();
    if (plan.role != column_role::target || texts.size() <= 2 * table_limits::classes ||
        (plan.declared && !plan.is_text()))
      return;
    for (std::size_t index = 0; index < table_limits::classes && !plan.is_text();
         index += table_limits::classes / 10)
      if (!parse_token(texts[index]).is_word()) return;
    throw_class_limit_error(plan.name);
  }

  /// Throws if the column that exceeds the limit cannot be left out.
  [[gnu::cold]] static notice make_text_limit_notice(const planned_column& plan) {
    if (plan.is_kept || plan.declared || plan.role == column_role::target)
      throw limit_error(
          diagnostic_code::limit_exceeded, {.column = plan.name},
          "column '{}' has more than the limit of {} different texts; leave it out with {}",
          plan.name, table_limits::distinct_texts, format_column_option("ignore", plan.name));
    return make_notice(diagnostic_code::excluded_column, {.column = plan.name},
                       "column '{}' is left out, because it has over {} different texts", plan.name,
                       table_limits::distinct_texts);
  }

  void add_evidence(const column_converter& converter, convention_evidence& evidence) {
    converter.collect_evidence(evidence);
    resolver_.add_column(evidence);
  }

  /// Scoring skips the columns that no rule tests, yet their first cells may show a convention.
  [[gnu::cold]] void sample_unused_columns(std::span<const source_row> rows) {
    constexpr std::size_t sample_size = 100;
    for (std::size_t j = 0; j < plan_.size(); ++j) {
      if (plan_[j].role != column_role::unused) continue;
      cells_[j].add(rows.first(std::min(rows.size(), sample_size)), j);
      const column_converter converter(plan_[j], cells_[j], options_, lines_);
      if (converter.is_mostly_ordered()) add_evidence(converter, evidence_[j]);
    }
  }

  /// Drops what stray separators leave, and a first column without a name.
  [[gnu::cold]] void drop_empty_columns() {
    bool has_dropped_target = false;
    for (std::size_t j = plan_.size(); j-- > 0;) {
      if (!plan_[j].is_optional || options_.like || !cells_[j].is_blank()) break;
      has_dropped_target = has_dropped_target || plan_[j].role == column_role::target;
      plan_[j].role = column_role::unused;
    }
    if (has_dropped_target) plan_target(find_default_target(plan_), options_);
    for (std::size_t j = 0; j < plan_.size(); ++j) {
      if (plan_[j].role != column_role::unnamed) continue;
      plan_[j].role = column_role::unused;
      if (cells_[j].is_blank()) continue;
      if (j > 0)
        throw_at(diagnostic_code::invalid_header, {header_.line},
                 "column {} has values but no name; name it, or if this line is not the header, "
                 "pass {} or `header = false`",
                 j + 1, format_skip_rows(header_.line));
      notices_.push_back(make_notice(diagnostic_code::excluded_column, {header_.line},
                                     "the first column is left out, because it has no name and so "
                                     "seems to label the rows; name it to keep it"));
    }
  }

  /// A row with no class will be skipped, so its other cells must not decide a column's type.
  [[gnu::noinline]] void clear_unlabelled_rows(std::size_t target) {
    const column_builder& labels = cells_[target];
    const std::vector<bool> is_missing =
        column_converter(plan_[target], cells_[target], options_, lines_).find_missing_tokens();
    if (std::find(is_missing.begin(), is_missing.end(), true) == is_missing.end()) return;
    std::vector<bool> is_unlabelled(labels.size());
    for (std::size_t row = 0; row < labels.size(); ++row)
      is_unlabelled[row] = labels.get_code(row) != missing_code && is_missing[labels.get_code(row)];
    for (std::size_t j = 0; j < plan_.size(); ++j)
      if (plan_[j].role != column_role::unused && !cells_[j].exceeds_text_limit())
        cells_[j].clear_cells(is_unlabelled);
  }

  [[gnu::noinline]] typed_column convert_column(std::size_t index, bool is_last_pass) {
    planned_column& plan = plan_[index];
    column_converter converter(plan, cells_[index], options_, lines_);
    typed_column column{.is_done = true};
    if (converter.classify_as_ordered(column.cause)) {
      add_evidence(converter, evidence_[index]);
      if (evidence_[index].needs_other_columns() && !is_last_pass) return {};
      column.cells =
          converter.convert_to_ordered(resolver_.resolve(plan.name, evidence_[index], notices_));
      report_unit(plan, column.cells->attribute());
    } else {
      column.cells = converter.convert_to_text();
      if (!column.cells) notices_.push_back(make_text_limit_notice(plan));
      if (column.cells && plan.role == column_role::target) check_separator(*column.cells);
    }
    cells_[index].reset();
    return column;
  }

  void report_unit(planned_column& plan, const attribute& column) {
    if (column.unit().empty() || (plan.declared && !plan.declared->unit().empty())) return;
    notices_.push_back(make_notice(diagnostic_code::removed_unit, {.column = plan.name},
                                   "column '{}' is read as numbers, without their '{}'", plan.name,
                                   format_excerpt(column.unit())));
    if (options_.like) plan.declared = column;  // Later batches must agree.
  }

  /// A table of only classes was probably split at the wrong character.
  [[gnu::cold]] void check_separator(const series& labels) {
    if (plan_.size() > 1 || options_.like || options_.separator || options_.verbatim ||
        plan_[0].declared)
      return;
    if (labels[0].text().find(' ') != std::string::npos && labels.attribute().values().size() > 2)
      throw input_error(diagnostic_code::invalid_header, {lines_[0]},
                        "the table has only one column; pass `separator = ' '` if spaces separate "
                        "its fields, or `verbatim` if it is so");
    notices_.push_back(
        make_notice(diagnostic_code::invalid_header, {header_.line},
                    "the table has only one column; `separator` names another separator"));
  }

  const table_header& header_;
  const table_options& options_;
  std::vector<notice> notices_;
  convention_resolver resolver_;
  std::vector<planned_column> plan_;
  std::vector<convention_evidence> evidence_;
  std::vector<column_builder> cells_;
  line_index lines_;
  std::vector<double> weights_;
  bool has_sampled_ = false;
  bool has_totals_label_ = false;
};

}  // namespace conceptlearn::detail
