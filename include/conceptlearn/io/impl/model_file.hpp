#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <span>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/io/model/parser.hpp>
#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/text/streams.hpp>
#include <conceptlearn/io/write_file.hpp>
#include <conceptlearn/rules/printing/model_printer.hpp>

namespace conceptlearn {
namespace detail {

/// "number in kg", "date" or "text in {a, b}". A long domain is left out: it may be personal data.
[[gnu::cold]] inline std::string format_column_type(const attribute& column) {
  if (column.is_numeric()) {
    const std::string type(numeric_keywords.at(static_cast<std::size_t>(column.temporal())));
    return column.unit().empty() ? type : type + " in " + quote_if_needed(column.unit());
  }
  if (column.values().empty() || column.values().size() > max_listed_values) return "text";
  return "text in " + format_value_set(column.values(), set_layout::wrapped);
}

[[gnu::cold]] inline std::string format_model_header(const model_parts& parts) {
  const attribute& target = parts.schema.target();
  std::string text = format_text(
      "conceptlearn model {}\n{}form: {}\ntarget: {}{}\n", model_format_version,
      format_comment_lines(parts.comment), to_string(parts.form), quote_if_needed(target.name()),
      target.is_numeric() ? ": " + format_column_type(target)
                          : " in " + format_value_set(target.values(), set_layout::wrapped));
  if (!parts.positive.empty())
    text += format_text("positive: {}\n", quote_if_needed(parts.positive));
  text += format_text("learning: {}\n",
                      completion_keywords.at(static_cast<std::size_t>(parts.completion)));
  if (parts.provenance)
    text +=
        format_text("options: {}\ndata: {}, hash {:016x}\n", parts.provenance->options,
                    format_count(parts.provenance->row_count, "row"), parts.provenance->data_hash);
  if (!parts.class_counts.empty()) {
    text += format_text("rows: {} ({})\n", parts.row_count,
                        format_by_class(target.values(), parts.class_counts));
  } else if (parts.row_count != 0) {
    text += format_text("rows: {}\n", parts.row_count);
  }
  return text;
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE std::string model_text(const rule_model& model) {
  std::string text =
      detail::format_text("{}\n{}\n", detail::format_model_header(model.parts()), to_string(model));
  std::span<const std::string> never_missing = model.parts().never_missing;
  for (const attribute& column : model.schema().attributes()) {
    const bool is_never_missing = !never_missing.empty() && never_missing.front() == column.name();
    if (is_never_missing) never_missing = never_missing.subspan(1);
    text += detail::format_text("column {}: {}{}\n", detail::quote_if_needed(column.name()),
                                detail::format_column_type(column),
                                is_never_missing ? ", never missing" : "");
  }
  return text + "end\n";
}

CONCEPTLEARN_INLINE rule_model parse_model(std::string_view text) {
  return rule_model(detail::model_parser(text).parse());
}

CONCEPTLEARN_INLINE rule_model load_model(std::istream& input) {
  return parse_model(detail::read_all_text(input, max_model_bytes));
}

CONCEPTLEARN_INLINE rule_model load_model(const std::filesystem::path& path) {
  return detail::read_file(path, [](std::istream& input) { return load_model(input); });
}

CONCEPTLEARN_INLINE void save_model(const rule_model& model, const std::filesystem::path& path) {
  const std::string text = model_text(model);
  if (text.size() > max_model_bytes)
    throw limit_error(diagnostic_code::limit_exceeded, "a model file has at most {} MiB, got {}",
                      max_model_bytes >> 20U, text.size() >> 20U);
  write_file(path, text);
}

}  // namespace conceptlearn
