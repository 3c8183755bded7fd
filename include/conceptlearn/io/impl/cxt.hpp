#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <conceptlearn/core/text.hpp>
#include <conceptlearn/io/cxt.hpp>
#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/text/line_reader.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {

namespace detail {

class cxt_parser {
 public:
  explicit cxt_parser(std::string_view text) : lines_(text) {}

  [[nodiscard]] context parse() && {
    if (read_nonblank_line("its first line, 'B'") != "B")
      throw_syntax_error("a .cxt file starts with a line 'B'");
    if (has_title()) lines_.read_line();
    const std::size_t object_count = read_count("the number of objects");
    const std::size_t attribute_count = read_count("the number of attributes");
    context::check_size(object_count, attribute_count);
    while (parts_.objects.size() < object_count)
      parts_.objects.emplace_back(read_nonblank_line("the last object's name"));
    while (parts_.attributes.size() < attribute_count)
      parts_.attributes.emplace_back(read_nonblank_line("the last attribute's name"));
    while (parts_.rows.size() < object_count)
      add_row(attribute_count == 0 ? "" : read_nonblank_line("the last row"));
    while (!lines_.is_at_end())
      if (!trim_spaces(lines_.read_line()).empty())
        throw_syntax_error(format_text("there is more after the last of {}; check the two counts",
                                       format_count(object_count, "row")));
    return context(std::move(parts_));
  }

 private:
  static std::optional<std::size_t> parse_count(std::string_view line) {
    line = trim_spaces(line);
    std::size_t value = 0;
    const auto [end, status] = std::from_chars(line.data(), line.data() + line.size(), value);
    if (status != std::errc{} || end != line.data() + line.size()) return std::nullopt;
    return value;
  }

  [[noreturn, gnu::cold]] void throw_syntax_error(std::string_view message) const {
    throw input_error(diagnostic_code::syntax_error, {.line = lines_.line_number()}, "line {}: {}",
                      lines_.line_number(), message);
  }

  /// Some writers omit the title's line. A title can be a number, but then two more follow.
  [[nodiscard]] bool has_title() const {
    line_reader lookahead = lines_;
    std::size_t number_count = 0;
    while (number_count < 3 && parse_count(lookahead.read_line())) ++number_count;
    return number_count != 2;
  }

  std::string_view read_nonblank_line(std::string_view expected) {
    while (!lines_.is_at_end())
      if (const std::string_view line = trim_spaces(lines_.read_line()); !line.empty()) return line;
    throw input_error(diagnostic_code::syntax_error, {.line = lines_.line_number()},
                      "the file ends after line {}, before {}", lines_.line_number(), expected);
  }

  std::size_t read_count(std::string_view expected) {
    if (const auto count = parse_count(read_nonblank_line(expected))) return *count;
    throw_syntax_error(format_text("expected {}", expected));
  }

  void add_row(std::string_view row) {
    if (const std::size_t offset = row.find_first_not_of(".Xx"); offset != std::string_view::npos)
      throw input_error(
          diagnostic_code::syntax_error, {.line = lines_.line_number()},
          "line {}, column {}: a row holds only 'X' and '.'; if this line is a name, check the two "
          "counts",
          lines_.line_number(), offset + 1);
    if (row.size() != parts_.attributes.size())
      throw_syntax_error(format_text("the row has {} for {}", format_count(row.size(), "cell"),
                                     format_count(parts_.attributes.size(), "attribute")));
    for (std::uint32_t attribute = 0; attribute < row.size(); ++attribute)
      if (row[attribute] != '.') parts_.rows.items.push_back(attribute);
    parts_.rows.end_list();
  }

  line_reader lines_;
  context::parts parts_;
};

inline void append_cxt_name(std::string& text, std::string_view name) {
  if (name.empty() || trim_spaces(get_first_line(name)) != name)
    throw input_error(
        diagnostic_code::invalid_argument,
        "a .cxt file cannot hold the name {:?}: a name is one line, with no space around it", name);
  text.append(name) += '\n';
}

}  // namespace detail

CONCEPTLEARN_INLINE context parse_cxt(std::string_view text) {
  return detail::cxt_parser(text).parse();
}

CONCEPTLEARN_INLINE context read_cxt(std::istream& input) {
  return parse_cxt(detail::read_all_text(input, detail::max_context_bytes));
}

CONCEPTLEARN_INLINE context read_cxt(const std::filesystem::path& path) {
  return detail::read_file(path, [](std::istream& input) { return read_cxt(input); });
}

CONCEPTLEARN_INLINE std::string to_cxt(const context& source) {
  std::string text =
      detail::format_text("B\n\n{}\n{}\n\n", source.object_count(), source.attribute_count());
  for (std::size_t object = 0; object < source.object_count(); ++object)
    detail::append_cxt_name(text, source.object_name(object));
  for (const std::string& name : source.attribute_names()) detail::append_cxt_name(text, name);
  for (std::size_t object = 0; object < source.object_count(); ++object) {
    const std::size_t row_start = text.size();
    text.append(source.attribute_count(), '.') += '\n';
    for (const std::uint32_t attribute : source.rows()[object]) text[row_start + attribute] = 'X';
  }
  return text;
}

}  // namespace conceptlearn
