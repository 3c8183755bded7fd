// Identifiers, literals and layout in SQL.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/hypothesis/printing/condition_printer.hpp>
#include <conceptlearn/io/export/sql_dialects.hpp>

namespace conceptlearn::detail::sql {

/// Databases limit an expression's depth and a function's arguments, so longer ones are grouped.
inline constexpr std::size_t max_chain_length = 90;
/// PostgreSQL truncates a longer name.
inline constexpr std::size_t max_name_bytes = 63;

/// PostgreSQL's reserved words, which a table's definition can only have in quotes.
inline constexpr std::string_view reserved_words =
    " all analyse analyze and any array as asc asymmetric authorization binary both case cast "
    "check collate collation column concurrently constraint create cross current_catalog "
    "current_date current_role current_schema current_time current_timestamp current_user default "
    "deferrable desc distinct do else end except false fetch for foreign freeze from full grant "
    "group having ilike in initially inner intersect into is isnull join lateral leading left like "
    "limit localtime localtimestamp natural not notnull null offset on only or order outer "
    "overlaps placing primary references returning right select session_user similar some "
    "symmetric table tablesample then to trailing true union unique user using variadic verbose "
    "when where window with ";

/// An item of a SELECT list.
struct named_expression {
  std::string name;  ///< Quoted if it needs to be.
  std::string expression;
};

/// A line feed becomes NUL until `finish_query`, so that `indent` cannot change quoted text.
[[gnu::cold]] inline std::string quote_text(std::string_view text, char quote) {
  if (text.find('\0') != std::string_view::npos)
    throw input_error(diagnostic_code::invalid_encoding,
                      "SQL cannot hold a name or value with a NUL character");
  std::string quoted(1, quote);
  for (const char c : text) quoted.append(c == quote ? 2 : 1, c == '\n' ? '\0' : c);
  return quoted + quote;
}

inline std::string finish_query(std::string query) {
  for (char& c : query) c = c == '\0' ? '\n' : c;
  return query + ";\n";
}

[[gnu::cold]] inline std::string indent(std::string_view text) {
  std::string indented = "  ";
  for (const char c : text) (indented += c).append(c == '\n' ? 2 : 0, ' ');
  return indented;
}

[[gnu::cold]] inline std::string format_select_list(std::span<const named_expression> items) {
  std::string text;
  for (const named_expression& item : items)
    text += format_text("{}{} AS {}", text.empty() ? "" : ",\n", item.expression, item.name);
  return indent(text);
}

/// Joins `items` with commas, in lines of about 80 bytes.
[[gnu::cold]] inline std::string join_wrapped(std::span<const std::string> items) {
  constexpr std::size_t line_bytes = 80;
  std::string text;
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    const bool is_full = text.size() - line_start > line_bytes;
    if (!text.empty()) text += is_full ? ",\n  " : ", ";
    if (is_full) line_start = text.size();
    text += item;
  }
  return text;
}

inline std::string format_identifier(std::string_view name, const dialect_syntax& syntax) {
  return quote_text(name, syntax.identifier_quote);
}

/// The name of an existing column or table, as it is stored if its definition had no needless
/// quotes.
[[gnu::cold]] inline std::string format_stored_name(std::string_view name,
                                                    const dialect_syntax& syntax) {
  const std::string lower = to_ascii_lower(name);
  bool is_plain = reserved_words.find(' ' + lower + ' ') == std::string_view::npos &&
                  lower.find_first_of("0123456789") != 0;
  for (const char c : lower)
    is_plain &= (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || (c & 0x80) != 0;
  return format_identifier(syntax.folds_names && is_plain ? lower : name, syntax);
}

/// `table` is names joined by points. A name in double quotes or backticks is taken exactly.
[[gnu::cold]] inline std::string format_table_name(std::string_view table,
                                                   const dialect_syntax& syntax) {
  std::string text;
  for (std::size_t start = 0; start <= table.size();) {
    const std::string_view rest = table.substr(start);
    const bool is_quoted = rest.starts_with('"') || rest.starts_with('`');
    std::string name;
    std::size_t end = 0;
    while (is_quoted && end < rest.size() && rest[end] == rest[0]) {
      const std::size_t close = std::min(rest.find(rest[0], end + 1), rest.size());
      (name.append(end > 0 ? 1 : 0, rest[0])) += rest.substr(end + 1, close - end - 1);
      end = close + 1;
    }
    if (!is_quoted) name = rest.substr(0, end = std::min(rest.find('.'), rest.size()));
    if (name.empty() || end > rest.size() || (end < rest.size() && rest[end] != '.'))
      throw option_error(diagnostic_code::invalid_option,
                         "`table` must be a name such as customers, sales.customers or "
                         "sales.\"Q1.2026\", got '{}'",
                         table);
    text += start > 0 ? "." : "";
    text += is_quoted ? format_identifier(name, syntax) : format_stored_name(name, syntax);
    start += end + 1;
  }
  return text;
}

inline bool is_plain_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char c) { return c >= ' ' && c <= '~' && c != '\\'; });
}

/// A MySQL literal that has the same value under every `sql_mode` and connection character set.
[[gnu::cold]] inline std::string format_introduced_literal(std::string_view text) {
  if (text.find_first_of("\\\r\n") == std::string_view::npos)
    return "_utf8mb4" + quote_text(text, '\'');
  std::string digits;
  for (const char c : text) digits += format_text("{:02X}", static_cast<unsigned char>(c));
  return format_text("_utf8mb4 X'{}'", digits);
}

inline std::string format_text_literal(std::string_view text, const dialect_syntax& syntax) {
  return syntax.needs_introducer && !is_plain_ascii(text) ? format_introduced_literal(text)
                                                          : quote_text(text, '\'');
}

[[gnu::cold]] inline std::string format_text_list(std::span<const std::string> texts,
                                                  const dialect_syntax& syntax) {
  std::vector<std::string> literals(texts.size());
  for (std::size_t i = 0; i < texts.size(); ++i)
    literals[i] = format_text_literal(texts[i], syntax);
  return join_wrapped(literals);
}

/// An exponent makes a long literal a double in DuckDB, whose decimals convert inexactly.
[[gnu::cold]] inline std::string format_number_literal(double number) {
  constexpr std::size_t max_exact_digits = 15;
  const std::string text = format_text("{}", number);
  return text.size() > max_exact_digits && text.find('e') == std::string::npos ? text + "e0" : text;
}

/// Applies `format_result` to the greatest of `terms`.
[[gnu::cold]] inline std::string format_greatest(
    std::vector<std::string> terms, const dialect_syntax& syntax,
    function_ref<std::string(const std::string&)> format_result) {
  if (syntax.greatest_function.empty())
    return format_text("(WITH terms(term) AS (VALUES\n{}\n) SELECT {} FROM terms)",
                       indent('(' + join_text(terms, "),\n(") + ')'), format_result("MAX(term)"));
  while (terms.size() > 1) {
    std::vector<std::string> groups;
    for (std::size_t first = 0; first < terms.size(); first += max_chain_length) {
      const auto group =
          std::span(terms).subspan(first, std::min(max_chain_length, terms.size() - first));
      groups.push_back(group.size() == 1 ? group.front()
                                         : format_text("{}(\n{}\n)", syntax.greatest_function,
                                                       indent(join_text(group, ",\n"))));
    }
    terms = std::move(groups);
  }
  return format_result(terms.front());
}

}  // namespace conceptlearn::detail::sql
