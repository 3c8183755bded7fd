// Chooses a column's decimal mark, or its order of day and month: by the column's tokens that have
// only one reading, or else by those of the other columns.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/io/table/infer/token_parser.hpp>

namespace conceptlearn::detail {

struct token_example {
  std::string text{};
  std::size_t line = 0;
  std::array<double, 2> readings{};
};

/// The first token of some kind for each convention.
using example_pair = std::array<std::optional<token_example>, 2>;

inline std::optional<std::size_t> find_only_convention(const example_pair& examples) {
  if (examples[0].has_value() == examples[1].has_value()) return std::nullopt;
  return examples[0] ? 0 : 1;
}

/// The option that fixes a convention.
[[gnu::cold]] inline std::string format_convention(std::size_t convention, bool is_time) {
  if (!is_time) return format_text("`decimal = '{}'`", decimal_marks[convention]);
  return format_text("`dates = date_order::{}_first`", convention == 1 ? "day" : "month");
}

/// A column's evidence, which accumulates over the batches of scoring data.
struct convention_evidence {
  example_pair required{};   ///< Tokens that only this convention reads.
  example_pair ambiguous{};  ///< Numbers with two readings, by their mark; dates under 0.
  bool is_time = false;
  bool has_integer = false;
  bool has_grouping = false;
  std::optional<std::size_t> assumed{};  ///< How an earlier batch's ambiguous tokens were read.

  /// Returns the example of the token's kind, or null if it is no evidence of a convention.
  std::optional<token_example>* add(const token_value& value) {
    has_grouping = has_grouping || value.is_grouped;
    has_integer = has_integer || value.readings[0] == value.readings[1];
    if (value.is_ambiguous()) return &ambiguous[value.find_mark()];
    const std::optional<std::size_t> convention = value.find_required_convention();
    return convention ? &required[*convention] : nullptr;
  }

  [[nodiscard]] bool needs_other_columns() const {
    return (ambiguous[0] || ambiguous[1]) && !required[0] && !required[1];
  }
};

class convention_resolver {
 public:
  explicit convention_resolver(char separator) : separator_(separator) {}

  [[gnu::cold]] void add_column(const convention_evidence& column) {
    example_pair& examples = column.is_time ? date_examples_ : number_examples_;
    for (std::size_t convention = 0; convention < 2; ++convention)
      if (!examples[convention]) examples[convention] = column.required[convention];
  }

  /// If the column `needs_other_columns`, call it once all are added.
  [[gnu::cold]] std::size_t resolve(const std::string& name, convention_evidence& column,
                                    std::vector<notice>& notices) const {
    if (column.required[0] && column.required[1])
      throw_conflict_error(name, column.required, column.is_time);
    std::optional<std::size_t> convention = find_only_convention(column.required);
    const std::optional<token_example>& example = column.ambiguous[column.ambiguous[1] ? 1 : 0];
    if (!example) return convention.value_or(0);
    if (column.is_time) {
      if (!convention) convention = find_only_convention(date_examples_);
    } else if (convention) {
      check_thousands(name, column, *convention);
    } else {
      convention = select_decimal(name, column, notices);
    }
    if (!convention || column.assumed.value_or(*convention) != *convention)
      throw_ambiguity_error(name, *example, column.is_time);
    column.assumed = convention;
    return *convention;
  }

 private:
  /// `1.234` beside `2,5` may be a mix of two conventions, unless the column groups other numbers.
  [[gnu::cold]] void check_thousands(const std::string& name, const convention_evidence& column,
                                     std::size_t convention) const {
    example_pair examples = column.required;
    examples[1 - convention] = column.ambiguous[1 - convention];
    if (examples[1 - convention] && (separator_ == ',' ? convention == 1 : !column.has_grouping))
      throw_conflict_error(name, examples, false);
  }

  /// For a column whose own tokens do not decide. An unusual reading gets a notice.
  [[gnu::cold]] std::optional<std::size_t> select_decimal(const std::string& name,
                                                          const convention_evidence& column,
                                                          std::vector<notice>& notices) const {
    const std::size_t usual = separator_ == ';' ? 1 : 0;
    const std::optional<std::size_t> shown = find_only_convention(number_examples_);
    const std::optional<std::size_t> mark = find_only_convention(column.ambiguous);
    if (separator_ == ',' ? shown == 1U
                          : !shown && (!mark || (mark != usual && column.has_integer)))
      return std::nullopt;
    const std::size_t convention = separator_ == ',' ? 0 : shown.value_or(mark.value_or(0));
    const std::optional<token_example>& thousands = column.ambiguous[1 - convention];
    const token_example& example = thousands ? *thousands : *column.ambiguous[convention];
    const bool is_unusual = shown ? thousands && separator_ != ','
                                  : mark != usual || (usual == 1 && column.has_integer);
    if (is_unusual)
      notices.push_back(make_notice(
          diagnostic_code::ambiguous_number, {example.line, name},
          "column '{}' has '{}' on line {}, which is read as {}{}", name, example.text,
          example.line, example.readings[convention],
          shown
              ? format_text(" because '{}' on line {} shows the decimal mark",
                            number_examples_[convention]->text, number_examples_[convention]->line)
              : format_text("; `decimal = '{}'` reads it as {}", decimal_marks[1 - convention],
                            example.readings[1 - convention])));
    return convention;
  }

  [[noreturn, gnu::cold]] static void throw_conflict_error(const std::string& name,
                                                           const example_pair& examples,
                                                           bool is_time) {
    throw_at(
        is_time ? diagnostic_code::ambiguous_date : diagnostic_code::ambiguous_number,
        {examples[1]->line, name},
        "'{}' seems to have {}, but '{}' on line {} does not; correct one{}", examples[1]->text,
        is_time ? "its day first" : "a decimal comma", examples[0]->text, examples[0]->line,
        is_time ? ""
                : ", or pass `decimal = ','` if points separate the thousands, or `decimal = '.'` "
                  "if commas do");
  }

  [[noreturn, gnu::cold]] static void throw_ambiguity_error(const std::string& name,
                                                            const token_example& example,
                                                            bool is_time) {
    const temporal_kind kind = is_time ? temporal_kind::date : temporal_kind::none;
    throw_at(is_time ? diagnostic_code::ambiguous_date : diagnostic_code::ambiguous_number,
             {example.line, name}, "'{}' may {}; {} reads it as {}, and {} as {}", example.text,
             is_time ? "have its day or its month first" : "be thousands or a fraction",
             format_convention(1, is_time), format_iso_time(example.readings[1], kind),
             format_convention(0, is_time), format_iso_time(example.readings[0], kind));
  }

  char separator_;
  example_pair number_examples_;
  example_pair date_examples_;
};

}  // namespace conceptlearn::detail
