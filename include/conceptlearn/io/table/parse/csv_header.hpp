// Finds a CSV file's header among its first rows, and reads the dialects of R, Markdown and Orange.
//
// The header is the first line as wide as the table. A narrower line above it is a title only if it
// cannot be a header or a row itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/parse/row_source.hpp>
#include <conceptlearn/io/table/validate/header_checks.hpp>

namespace conceptlearn::detail {

inline bool is_fully_quoted(const sample_row& row) {
  return std::all_of(row.fields.begin(), row.fields.end(), csv_tokenizer::is_quoted);
}

/// R's `write.table` gives its row names no name. They are distinct, and quoted like the header or,
/// without commas between the fields, row numbers that rise from 1 or nearly fill 1 to n.
[[gnu::cold]] inline bool has_row_names(sample_rows rows, char separator) {
  if (rows.size() < 2 || rows[0].used_width != rows[0].fields.size()) return false;
  text_dictionary names;
  bool are_quoted = is_fully_quoted(rows[0]);
  bool are_row_numbers = separator == '\t' || separator == ' ';
  double previous = -1;
  double max = separator == '\t' || separator == ' ' ? 0 : HUGE_VAL;
  for (const sample_row& row : rows.subspan(1)) {
    if (row.fields.size() != rows[0].used_width + 1) return false;
    names.insert(row.fields[0]);
    const double number = is_digits(row.fields[0]) ? parse_number(row.fields[0]).value_or(-1) : -1;
    are_quoted = are_quoted && csv_tokenizer::is_quoted(row.fields[0]);
    are_row_numbers = are_row_numbers && number > previous && (previous >= 0 || number <= 1);
    previous = number;
    max = std::max(max, number < 0 ? HUGE_VAL : number);
  }
  const bool has_last_value = std::any_of(rows.begin(), rows.end(), [&](const auto& row) {
    return row.used_width > rows[0].used_width;
  });
  are_row_numbers = are_row_numbers || max <= 1.25 * static_cast<double>(names.size());
  return has_last_value && names.size() + 1 == rows.size() && (are_quoted || are_row_numbers);
}

/// The options show that a row is the header if they name one of its cells.
[[gnu::cold]] inline bool is_named_by_options(const sample_row& row, const table_options& options) {
  return std::any_of(row.fields.begin(), row.fields.end(), [&](std::string_view name) {
    return !name.empty() &&
           (is_same_name(name, options.target) || (options.like && options.like->find(name)));
  });
}

/// Throws unless `rows[first]` is the header and any rows above it are a title.
[[gnu::cold]] inline void check_header(sample_rows rows, std::size_t first,
                                       const table_options& options) {
  const sample_row& header = rows[first];
  if (is_named_by_options(header, options) || (first == 0 && !has_data_like_cell(rows))) return;
  const row_kind kind = classify_first_row(rows.subspan(first));
  const bool needs_names =
      options.like && options.like->size() > 0 && !(*options.like)[0].name().starts_with("column");
  if (first == 0 && kind == row_kind::data)
    throw input_error(diagnostic_code::invalid_header, {header.line},
                      "line {} looks like a row of data, not a header; {}", header.line,
                      needs_names ? "add a header with the names of the model's columns"
                                  : "pass `header = false`, or `verbatim` if it is the header");
  if (first == 0 || kind == row_kind::header) return;
  const sample_row& above = rows[first - 1];
  if (kind == row_kind::unknown && (above.used_width == 1 || above.line + 1 < header.line)) return;
  throw input_error(
      diagnostic_code::ragged_row, {header.line},
      "line {} has {}, but line {} above it has {}; add the missing name to the header (first, for "
      "a column of row names), or if that line is a title, leave it out with {}{}",
      header.line, format_count(header.used_width, "field"), above.line, above.used_width,
      format_skip_rows(rows[0].line, above.line),
      kind == row_kind::data ? " and pass `header = false`" : "");
}

/// Dashes below the names, as Markdown and database shells print them.
[[gnu::cold]] inline bool is_underline(const sample_row& row) {
  return std::all_of(row.fields.begin(), row.fields.end(), [](std::string_view field) {
    return field.find_first_not_of("-:+") == std::string_view::npos &&
           (field.empty() || field.find("---") != std::string_view::npos);
  });
}

/// Orange's flags: a capital letter for a type, and a small one for a role.
[[gnu::cold]] inline void apply_orange_flag(char flag, source_column& column) {
  if (flag == 'C') column.declared = attribute::numeric(column.name);
  if (flag == 'D' || flag == 'S') column.declared = attribute::nominal(column.name);
  if (flag == 'c') column.role = column_role::target;
  if (flag == 'w') column.role = column_role::weights;
  if (flag == 'm' || flag == 'i') column.role = column_role::unused;
  column.exclusion_reason = "the header marks it as meta or ignore";
}

/// Applies the flags of names such as `cD#class`, if one has a role or several have a type.
[[gnu::cold]] inline void apply_orange_prefixes(table_header& header) {
  std::vector<std::size_t> sizes;
  std::size_t flag_count = 0;
  for (const source_column& column : header.columns) {
    const std::size_t size = column.name.find_first_not_of("cmiwCDST");
    const bool has_flags = size <= 2 && column.name[size] == '#' && column.name[size + 1] > ' ';
    flag_count += sizes.emplace_back(has_flags ? size : 0);
  }
  for (std::size_t j = 0; j < sizes.size() && flag_count >= 2; ++j) {
    const std::string flags = header.columns[j].name.substr(0, sizes[j]);
    if (!flags.empty()) header.columns[j].name.erase(0, flags.size() + 1);
    for (const char flag : flags) apply_orange_flag(flag, header.columns[j]);
  }
}

/// Applies the rows of types and of roles that Orange writes below the names, if these are such.
[[gnu::cold]] inline bool apply_orange_rows(std::span<const std::string_view> types,
                                            std::span<const std::string_view> roles,
                                            table_header& header) {
  std::string flags;
  bool has_keyword = false;
  bool has_long_or_empty_role = false;
  for (std::size_t j = 0; j < header.columns.size(); ++j) {
    const std::string_view type = j < types.size() ? types[j] : "";
    const std::string_view role = j < roles.size() ? roles[j].substr(0, roles[j].find(' ')) : "";
    const bool is_type = is_listed(type, " c continuous d discrete s string t time ");
    const bool is_role = is_listed(role, " c class w weight m meta i ignore ");
    // Otherwise a type is a list of values, and a role a list of annotations such as `unit=kg`.
    if ((!is_type && type.find(' ') == std::string_view::npos) ||
        (!is_role && !role.empty() && role.find('=') == std::string_view::npos))
      return false;
    flags += {is_type ? static_cast<char>(type[0] - 'a' + 'A') : 'D', is_role ? role[0] : ' '};
    // Single letters could be data, except between tabs, which is Orange's own format.
    has_keyword = has_keyword || (is_type && (type.size() > 1 || header.separator == '\t')) ||
                  (is_role && role.size() > 1);
    has_long_or_empty_role = has_long_or_empty_role || role.size() != 1;
  }
  if (!has_keyword || !has_long_or_empty_role) return false;
  for (std::size_t index = 0; index < flags.size(); ++index)
    apply_orange_flag(flags[index], header.columns[index / 2]);
  return true;
}

/// Marks the columns whose text is quoted like the names, in a file that leaves other cells bare,
/// unless it quotes a marker even among bare cells.
[[gnu::cold]] inline void mark_quoted_columns(sample_rows data_rows, table_header& header) {
  std::vector<bool> has_bare_value(header.columns.size());
  std::vector<bool> has_quoted_marker(header.columns.size());
  bool has_bare_cell = false;
  for (const sample_row& row : data_rows)
    for (std::size_t j = 0; j < std::min(row.used_width, has_bare_value.size()); ++j) {
      const bool is_bare = !row.fields[j].empty() && !csv_tokenizer::is_quoted(row.fields[j]);
      has_bare_cell = has_bare_cell || is_bare;
      if (is_bare != is_text_marker(row.fields[j]))
        (is_bare ? has_bare_value : has_quoted_marker)[j] = true;
      if (has_bare_value[j] && has_quoted_marker[j]) return;
    }
  for (std::size_t j = 0; j < has_bare_value.size(); ++j)
    header.columns[j].is_literal = has_bare_cell && !has_bare_value[j];
}

[[gnu::cold]] inline std::size_t measure_table_width(const csv_sample& sample) {
  std::size_t width = 0;
  for (const sample_row& row : sample.rows)
    if (row.fields.size() == sample.modal_width) width = std::max(width, row.used_width);
  return width;
}

/// Fields that all the first rows have, though empty, are columns if a later row fills them.
[[gnu::cold]] inline table_header make_numbered_header(const csv_sample& sample) {
  table_header header{.separator = sample.tokenizer.separator()};
  const std::size_t used_width = std::max(sample.rows[0].used_width, measure_table_width(sample));
  std::size_t width = table_limits::columns;
  for (const sample_row& row : sample.rows) width = std::min(width, row.fields.size());
  for (std::size_t j = 0; j < std::max(width, used_width); ++j)
    header.columns.push_back(
        {.name = format_text("column{}", j + 1), .is_optional = j >= used_width});
  return header;
}

/// Sets `record_index` to that of the first record below the header.
[[gnu::cold]] inline table_header read_csv_header(csv_sample& sample, const table_options& options,
                                                  std::size_t& record_index) {
  if (!options.header) return make_numbered_header(sample);
  const sample_rows rows = sample.rows;
  table_header header{.separator = sample.tokenizer.separator()};
  std::size_t first = 0;
  if (has_row_names(rows, header.separator)) {
    header.columns.emplace_back();
  } else if (!options.verbatim) {
    for (const std::size_t width = measure_table_width(sample); rows[first].used_width < width;)
      ++first;
    check_header(rows, first, options);
  }
  const sample_row& names = rows[first];
  header.line = names.line;
  record_index = names.record_index + 1;
  const std::size_t width = options.verbatim ? std::clamp(measure_table_width(sample),
                                                          names.used_width, names.fields.size())
                                             : names.used_width;
  for (const std::string_view name : names.fields.first(width))
    header.columns.push_back({std::string(name)});
  if (names.used_width > sample.modal_width && sample.score() > 1)
    throw input_error(diagnostic_code::invalid_header, {names.line},
                      "line {0} has {1}, but the rows below it have {2}; correct it, or if it is "
                      "not the header, leave it out with {3}",
                      names.line, format_count(names.used_width, "field"), sample.modal_width,
                      format_skip_rows(names.line));
  if (options.verbatim) return header;

  if (first > 0)
    header.notices.push_back(make_notice(
        diagnostic_code::skipped_rows, {names.line},
        "the header is on line {}; the narrower lines above it are left out", names.line));
  if (is_fully_quoted(names)) mark_quoted_columns(rows.subspan(first + 1), header);
  if (first + 1 < rows.size() && is_underline(rows[first + 1]))
    record_index = rows[first + 1].record_index + 1;
  apply_orange_prefixes(header);
  csv_tokenizer& tokenizer = sample.tokenizer;
  if (const auto below = tokenizer.records().subspan(record_index);
      below.size() >= 2 && header.columns.size() >= 2 &&
      apply_orange_rows(tokenizer.fields(below[0]), tokenizer.fields(below[1]), header))
    record_index += 2;
  return header;
}

}  // namespace conceptlearn::detail
