// Converts a table's cells, of whatever SQL type, to the model's numbers and values.
//
// Each cell is cast to text and trimmed, as in a CSV file, and then parsed. A row with a malformed
// number or time has no cells, so its results are NULL.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/export/exported_rules.hpp>
#include <conceptlearn/io/export/sql_syntax.hpp>

namespace conceptlearn::detail::sql {

/// A `flag` is a number that may be 0 or 1 only, so a table may store it as a boolean.
enum class cell_kind : std::uint8_t { number, flag, time, text };

inline cell_kind get_cell_kind(const exported_column& column) {
  if (column.source.is_nominal()) return cell_kind::text;
  if (column.source.is_temporal()) return cell_kind::time;
  const std::vector<double>& thresholds = column.thresholds;
  const bool is_flag = std::all_of(thresholds.begin(), thresholds.end(),
                                   [](double x) { return x == 0 || x == 0.5 || x == 1; });
  return is_flag ? cell_kind::flag : cell_kind::number;
}

/// How the query writes one of the rules' values: a whole number has no zero fraction, as its cell.
inline std::string_view get_canonical_value(const exported_column& column, std::string_view value) {
  return column.matcher->list_spellings(value).empty() ? value : strip_zero_fraction(value);
}

/// The texts that are no value but are accepted in a cell of this kind, in lower case.
[[gnu::cold]] inline std::vector<std::string> list_accepted_words(cell_kind kind) {
  std::vector<std::string> words(2);
  words.back() = "?";
  const auto append = [&](std::span<const std::string_view> markers) {
    for (const std::string_view marker : markers)
      if (kind == cell_kind::time || !marker.starts_with('0'))
        words.push_back(to_ascii_lower(marker));
  };
  append(program_markers);
  append(number_markers);
  if (kind == cell_kind::flag) append(std::array<std::string_view, 2>{"true", "false"});
  if (kind != cell_kind::time)
    append(std::array<std::string_view, 4>{"inf", "-inf", "infinity", "-infinity"});
  sort_unique(words);
  return words;
}

/// Whether every one of `texts` is well formed or is one of `words`, without regular expressions.
[[gnu::cold]] inline std::string format_shape_check(std::span<const std::string> texts,
                                                    cell_kind kind, const dialect_syntax& syntax) {
  constexpr std::string_view time_shape =
      "cell LIKE '____-__-__%' AND LTRIM(cell, '0123456789-+:. tz') = ''";
  constexpr std::string_view number_shape =
      "cell NOT LIKE '%.%.%'\n"
      "  AND RTRIM(cell, '.0123456789') <> RTRIM(cell, '.') AND LTRIM(cell, '+-.') NOT LIKE 'e%'\n"
      "  AND RTRIM(LTRIM(LTRIM(cell, '+-'), '.0123456789'), '0123456789') IN ('', 'e', 'e+', 'e-')";
  return format_text(
      "NOT EXISTS (\n{}\n)",
      indent(format_text("WITH checked(cell) AS (VALUES ({}))\nSELECT 1 FROM checked\n"
                         "WHERE cell NOT IN ({})\nAND NOT ({})",
                         join_text(texts, "), ("),
                         format_text_list(list_accepted_words(kind), syntax),
                         kind == cell_kind::time ? time_shape : number_shape)));
}

/// The same, by one match on the joined `texts`.
[[gnu::cold]] inline std::string format_regex_check(std::span<const std::string> texts,
                                                    cell_kind kind, const dialect_syntax& syntax) {
  std::string regex = kind == cell_kind::time
                          ? "[0-9]{4}-[0-9]{2}-[0-9]{2}([t ][0-9:.]+(z|[-+][0-9:]+)?)?"
                          : "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?";
  for (const std::string& word : list_accepted_words(kind)) {
    regex += word.empty() ? "" : "|";
    for (const char c : word) {
      const bool is_special = c == '?' || c == '.';
      regex += c == '\\' ? "[[:punct:]]" : expand_pattern(is_special ? "[{}]" : "{}", c);
    }
  }
  return expand_pattern(syntax.matches_regex,
                        format_text("CONCAT_WS({}, {}, '')",
                                    syntax.needs_introducer ? "CHAR(31 USING utf8mb4)" : "CHR(31)",
                                    join_wrapped(texts)),
                        format_text("\n  '^(({})?[[:cntrl:]])*$'", regex));
}

/// The SELECT of some results from a table's rows, through the cells of some columns.
class cell_query {
 public:
  explicit cell_query(const dialect_syntax& syntax) : syntax_(&syntax) {}

  /// How a result refers to the column's cell.
  [[nodiscard]] static std::string format_reference(const exported_column& column,
                                                    const dialect_syntax& syntax,
                                                    std::string_view stage = "cells") {
    const std::string name = format_identifier(column.source.name(), syntax);
    return syntax.binding == cell_binding::json_table ? format_text("{}.{}", stage, name) : name;
  }

  [[gnu::cold]] void add_column(const exported_column& column) {
    const cell_kind kind = get_cell_kind(column);
    const std::string name = format_identifier(column.source.name(), *syntax_);
    const std::string source = format_source(column.source.name());
    const std::string text = format_reference(column, *syntax_, "texts");
    std::string converted = expand_pattern(syntax_->text, source);
    if (column.is_trimmed) converted = expand_pattern(syntax_->trimmed_text, converted);
    texts_.push_back({name, kind == cell_kind::text ? expand_pattern(syntax_->exact_text, converted)
                                                    : "LOWER(" + converted + ')'});
    kinds_.push_back(kind);
    if (kind == cell_kind::text) {
      cells_.push_back({name, format_value(column, text)});
      return;
    }
    checked_texts_.at(static_cast<std::size_t>(kind)).push_back(text);
    cells_.push_back(
        {name, format_text("CASE\n{}\nEND", indent(format_number(kind, text, source)))});
  }

  /// A subquery of `input_row` that gives `results`, or no row if a cell is malformed.
  [[nodiscard, gnu::cold]] std::string format_subquery(const std::string& results) const {
    if (cells_.empty()) return format_text("(\n{}\n)", indent("SELECT\n" + results));
    const std::string texts = format_text(
        "SELECT\n{}\nFROM (SELECT {} AS spaces{}{}) AS constants{}", format_select_list(texts_),
        syntax_->spaces, has_lookup_ ? ", TO_JSONB(input_row.*) AS fields" : "",
        has_lookup_ ? " OFFSET 0" : "", syntax_->optimization_fence);
    const std::string check = format_check();
    const std::string cells = format_text(
        "SELECT\n{}\nFROM (\n{}\n) AS texts{}{}{}", format_select_list(cells_), indent(texts),
        check.empty() ? "" : "\n-- A row with a malformed number or time gets NULL.\nWHERE ", check,
        syntax_->optimization_fence);
    return format_text("(\n{}\n)", indent(format_text("SELECT\n{}\nFROM (\n{}\n) AS cells", results,
                                                      indent(cells))));
  }

  /// Joins `texts` and `cells` to `input_row`. MariaDB has no other lateral join.
  [[nodiscard, gnu::cold]] std::string format_json_tables() const {
    if (cells_.empty()) return {};
    std::vector<std::string> text_types(cells_.size(),
                                        "LONGTEXT CHARACTER SET utf8mb4 COLLATE utf8mb4_bin");
    std::vector<std::string> cell_types(cells_.size());
    // Binary strings compare with no regard to collation or padding.
    for (std::size_t c = 0; c < kinds_.size(); ++c)
      cell_types[c] = kinds_[c] == cell_kind::text ? "LONGBLOB" : "DOUBLE";
    return format_json_table(texts_, text_types, "", "texts") +
           format_json_table(cells_, cell_types, format_check(), "cells");
  }

  /// With `format_json_tables`: `result`, or NULL if a cell is malformed.
  [[nodiscard]] std::string guard_result(const std::string& result) const {
    if (format_check().empty()) return result;
    return format_text("CASE WHEN cells.`is well formed` = 1 THEN {} END", result);
  }

 private:
  [[nodiscard, gnu::cold]] std::string format_source(const std::string& name) {
    const std::string lower = to_ascii_lower(name);
    if (!syntax_->looks_up_names || lower == name || name.size() > max_name_bytes)
      return "input_row." + format_stored_name(name, *syntax_);
    has_lookup_ = true;
    // The last argument is evaluated only if there is no such column, and its cast fails.
    return format_text(
        "COALESCE(fields -> {}, fields -> {},\n  TO_JSONB(CAST({} || PG_TYPEOF(input_row.*) AS "
        "INTEGER))) #>> '{{}}'",
        quote_text(name, '\''), quote_text(lower, '\''),
        quote_text(format_text("no column {} in ", name), '\''));
  }

  [[nodiscard, gnu::cold]] std::string format_number(cell_kind kind, const std::string& text,
                                                     const std::string& source) const {
    if (kind != cell_kind::time)
      return expand_pattern(kind == cell_kind::flag
                                ? "WHEN {0} = 'true' THEN 1 WHEN {0} = 'false' THEN 0\n"
                                : "",
                            text) +
             expand_pattern(syntax_->number_clauses, text, source);
    const std::string offset = expand_pattern(offset_text, text);
    const std::string seconds =
        expand_pattern(seconds_and_offset, text, offset, expand_pattern(offset_number, offset));
    return format_text(
        "WHEN SUBSTR({}, 1, 4) BETWEEN '0001' AND '9999' THEN  -- Seconds since 1970.\n{}", text,
        indent(expand_pattern(syntax_->epoch_seconds, text, seconds)));
  }

  /// The texts besides `value` that stand for it, apart from those with a zero fraction.
  [[nodiscard, gnu::cold]] static std::vector<std::string> list_spellings(
      const exported_column& column, const std::string& value) {
    std::vector<std::string> spellings = column.matcher->list_spellings(value);
    if (column.matcher->is_boolean()) return spellings;
    if (!spellings.empty() && spellings.front().front() <= '9') return {};
    // A database that finds only yes and no, or only t, in a column types it as boolean.
    const std::string lower = to_ascii_lower(value);
    const bool is_alone = column.matcher->size() == 1;
    const bool is_true = lower == "yes" || (is_alone && (lower == "t" || lower == "y"));
    const bool is_false = lower == "no" || (is_alone && (lower == "f" || lower == "n"));
    const char* const word = is_true ? "true" : "false";
    if ((is_true || is_false) && (is_alone || !spellings.empty()) &&
        column.matcher->find(word) == missing_code)
      spellings.emplace_back(word);
    return spellings;
  }

  /// The WHEN clause that drops a whole number's zero fraction, unless that makes it ambiguous.
  [[nodiscard, gnu::cold]] std::string format_zero_fraction_clause(const exported_column& column,
                                                                   const std::string& text) const {
    bool is_needed = false;
    std::vector<std::string> ambiguous;
    for (code index = 0; index < column.matcher->size(); ++index) {
      const std::string_view value = (*column.matcher)[index];
      const bool has_spellings = !column.matcher->list_spellings(value).empty();
      is_needed = is_needed || (has_spellings && value.front() <= '9');
      if (!has_spellings && strip_zero_fraction(value) != value)
        ambiguous.emplace_back(strip_zero_fraction(value));
    }
    if (!is_needed) return {};
    const std::string stripped = expand_pattern(syntax_->without_zero_fraction, text);
    return expand_pattern(ambiguous.empty() ? "\n  WHEN {0} THEN {1}"
                                            : "\n  WHEN {0}\n    AND {1} NOT IN ({2}) THEN {1}",
                          expand_pattern(syntax_->has_zero_fraction, text), stripped,
                          format_text_list(ambiguous, *syntax_));
  }

  [[nodiscard, gnu::cold]] std::string format_value(const exported_column& column,
                                                    const std::string& text) const {
    std::string clauses;
    for (const std::string& value : column.values)
      if (const auto spellings = list_spellings(column, value); !spellings.empty())
        clauses += format_text("\n  WHEN LOWER({}) IN ({}) THEN {}", text,
                               format_text_list(spellings, *syntax_),
                               format_text_literal(get_canonical_value(column, value), *syntax_));
    clauses += format_zero_fraction_clause(column, text);
    if (column.tests_missing)
      return format_text("CASE{}\n{}\nEND", clauses,
                         indent(format_text("WHEN {0} NOT IN ({1}) THEN {0}", text,
                                            format_text_list(column.missing_texts, *syntax_))));
    return clauses.empty() ? text : format_text("CASE{}\n  ELSE {}\nEND", clauses, text);
  }

  /// Empty if there are only text columns.
  [[nodiscard, gnu::cold]] std::string format_check() const {
    const auto format_group =
        syntax_->matches_regex.empty() ? format_shape_check : format_regex_check;
    std::vector<std::string> checks;
    for (const cell_kind kind : {cell_kind::number, cell_kind::flag, cell_kind::time}) {
      const std::span texts(checked_texts_.at(static_cast<std::size_t>(kind)));
      for (std::size_t first = 0; first < texts.size(); first += max_chain_length)
        checks.push_back(
            format_group(texts.subspan(first, std::min(max_chain_length, texts.size() - first)),
                         kind, *syntax_));
    }
    return join_text(checks, "\nAND ");
  }

  [[nodiscard, gnu::cold]] static std::string format_json_table(
      std::span<const named_expression> items, std::span<const std::string> types,
      const std::string& check, std::string_view alias) {
    std::vector<std::string> values;
    std::vector<std::string> columns;
    for (std::size_t c = 0; c < items.size(); ++c) {
      values.push_back(items[c].expression);
      columns.push_back(format_text("{} {} PATH '$[{}]'", items[c].name, types[c], c));
    }
    if (!check.empty()) {
      values.push_back(format_text("IF({}, 1, 0)", check));
      columns.push_back(format_text("`is well formed` INTEGER PATH '$[{}]'", items.size()));
    }
    return format_text("\nCROSS JOIN JSON_TABLE(JSON_ARRAY(\n{}\n), '$' COLUMNS (\n{}\n)) AS {}",
                       indent(join_text(values, ",\n")), indent(join_text(columns, ",\n")), alias);
  }

  const dialect_syntax* syntax_;
  std::vector<named_expression> texts_;
  std::vector<named_expression> cells_;
  std::vector<cell_kind> kinds_;
  std::array<std::vector<std::string>, 3> checked_texts_;  ///< By `cell_kind`.
  bool has_lookup_ = false;
};

}  // namespace conceptlearn::detail::sql
