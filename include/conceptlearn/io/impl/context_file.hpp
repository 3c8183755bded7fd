#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/baskets.hpp>
#include <conceptlearn/io/baskets/record_sample.hpp>
#include <conceptlearn/io/baskets/spmf_lines.hpp>
#include <conceptlearn/io/context_file.hpp>
#include <conceptlearn/io/cxt.hpp>
#include <conceptlearn/io/fimi.hpp>
#include <conceptlearn/io/lattice_table.hpp>
#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/text/line_reader.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {
namespace detail {

inline bool has_table_only_options(const context_file_options& options) {
  return !options.scaling.columns.empty() || options.scaling.others ||
         !options.table.target.empty() || !options.table.ignore.empty() ||
         !options.table.counts.empty();
}

inline bool has_only_item_numbers(std::string_view line) {
  return line.find_first_not_of("0123456789 ") == std::string_view::npos;
}

/// The formats that their syntax gives away.
[[gnu::cold]] inline std::optional<context_format> detect_format_from_syntax(
    std::string_view text) {
  line_reader lines(text);
  if (line_reader header = lines; trim_spaces(header.read_line()) == "B") {
    header.read_line();  // The context's name.
    if (has_only_item_numbers(header.read_line())) return context_format::cxt;
  }
  bool has_items = false;
  while (!lines.is_at_end()) {
    const std::string_view line = trim_spaces(lines.read_line());
    if (is_table_declaration(line)) return context_format::table;
    if (line.starts_with(spmf_item_prefix)) return context_format::fimi;
    if (is_spmf_metadata(line)) continue;
    if (!has_only_item_numbers(line)) return std::nullopt;
    has_items |= !line.empty();
  }
  return has_items ? context_format::fimi : context_format::table;
}

[[noreturn, gnu::cold]] inline void throw_ambiguous_format(std::string_view description,
                                                           std::string_view format_name) {
  throw input_error(diagnostic_code::ambiguous_format,
                    "the lines could be {}, or the rows of a table; choose with `format = "
                    "context_format::{}` or `format = context_format::table`",
                    description, format_name);
}

/// `text` is the file's first block.
[[gnu::cold]] inline context_format detect_format_from_text(std::string_view text,
                                                            bool is_delimited,
                                                            const context_file_options& options) {
  if (const std::size_t end = text.find_last_of("\r\n");
      text.size() == text_block_size && end != std::string_view::npos)
    text = text.substr(0, end);
  if (options.item_names) return context_format::pairs;
  if (const auto format = is_delimited ? std::nullopt : detect_format_from_syntax(text))
    return *format;
  if (has_table_only_options(options) || options.table.verbatim) return context_format::table;
  const record_sample sample(text, options.table);
  if (sample.is_baskets()) return context_format::baskets;
  if (sample.may_be_baskets() && options.table.header)
    throw_ambiguous_format("baskets of items (`skip_rows` leaves out a header)", "baskets");
  if (sample.may_be_pairs()) throw_ambiguous_format("pairs of a basket and an item", "pairs");
  return context_format::table;
}

[[gnu::cold]] inline context_file read_scaled_table(std::istream& in,
                                                    const context_file_options& options) {
  dataset table = read_lattice_table(in, options.table, options.scaling);
  std::vector<notice> notices(table.notices().begin(), table.notices().end());
  if (table.schema().has_target() && options.table.target.empty()) {
    const std::string& name = table.schema().target().name();
    notices.push_back(make_notice(diagnostic_code::excluded_column, {.column = name},
                                  "the last column, '{}', is taken as the class and is not in the "
                                  "lattice; `has_target = false` puts it in",
                                  name));
  }
  if (!table.counts().empty()) table = table.expand_counts();
  return {scale_table(table, options.scaling).context, std::move(table), std::move(notices)};
}

[[gnu::cold]] inline context read_plain_context(context_format format, std::istream& in,
                                                const context_file_options& options) {
  if (format == context_format::cxt) return read_cxt(in);
  if (format == context_format::fimi) return read_fimi(in);
  basket_options baskets{.separator = options.table.separator,
                         .skip_rows = options.table.skip_rows,
                         .missing = options.table.missing,
                         .object_names = options.scaling.object_names,
                         .item_names = options.item_names};
  if (!options.table.header) baskets.header = false;
  return format == context_format::pairs ? read_pairs(in, baskets) : read_baskets(in, baskets);
}

[[gnu::cold]] inline context_file read_context_as(context_format format, std::istream& in,
                                                  const context_file_options& options) {
  if (options.item_names && format != context_format::pairs)
    throw option_error(diagnostic_code::unsupported_option,
                       "`item_names` needs `format = context_format::pairs`");
  if (format == context_format::table) return read_scaled_table(in, options);
  if (has_table_only_options(options))
    throw option_error(
        diagnostic_code::unsupported_option,
        "scales, `target`, `counts` and `ignore` are for tables, not for baskets, pairs, .cxt "
        "or FIMI files");
  context_file file{read_plain_context(format, in, options)};
  if (file.context.object_count() == 0)
    file.notices.push_back(
        make_notice(diagnostic_code::empty_table, {}, "the file has no objects"));
  return file;
}

}  // namespace detail

CONCEPTLEARN_INLINE context_file read_context(std::istream& in,
                                              const context_file_options& options) {
  if (options.format) return detail::read_context_as(*options.format, in, options);
  const std::string extension = detail::to_ascii_lower(options.file_name.extension().string());
  if (extension == ".cxt") return detail::read_context_as(context_format::cxt, in, options);
  if (extension == ".dat") return detail::read_context_as(context_format::fimi, in, options);
  detail::lookahead_stream lookahead(in);
  const context_format format = detail::detect_format_from_text(
      lookahead.buffered_text(), extension == ".csv" || extension == ".tsv", options);
  try {
    return detail::read_context_as(format, lookahead, options);
  } catch (const input_error& error) {
    if (format != context_format::table || (error.code() != diagnostic_code::ragged_row &&
                                            error.code() != diagnostic_code::invalid_header))
      throw;
    throw input_error(error.code(), {error.line(), error.column()},
                      "{}; if each line is a basket of items, use `format = "
                      "context_format::baskets`",
                      error.what());
  }
}

CONCEPTLEARN_INLINE context_file read_context(const std::filesystem::path& path,
                                              context_file_options options) {
  options.file_name = path;
  return detail::read_file(path, [&](std::istream& in) { return read_context(in, options); });
}

}  // namespace conceptlearn
