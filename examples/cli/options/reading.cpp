#include <conceptlearn/io/table.hpp>

#include "../system/console.hpp"
#include "../system/input_file.hpp"
#include "reading.hpp"

namespace tool {
namespace {

/// 0 if `text` is not a line number.
std::size_t parse_line_number(const std::string& text) {
  const bool is_number = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  return is_number ? parse_count(text, "--skip-rows") : 0;
}

/// "2", "1-3" or "1,5-6".
void append_line_ranges(const std::string& list, std::vector<std::size_t>& lines) {
  constexpr std::size_t max_range_size = 1'000'000;
  for (const std::string& range : split_list(list)) {
    const std::size_t dash = range.find('-', 1);
    const std::size_t first = parse_line_number(range.substr(0, dash));
    const std::size_t last =
        dash == std::string::npos ? first : parse_line_number(range.substr(dash + 1));
    if (first == 0 || last < first || last - first >= max_range_size)
      throw_usage_error(
          "--skip-rows takes lines from 1, in ascending ranges of at most {}, not '{}'",
          max_range_size, range);
    for (std::size_t offset = 0; offset <= last - first; ++offset) lines.push_back(first + offset);
  }
}

char parse_character(const std::string& text, const std::string& flag) {
  if (text.size() == 1) return text.front();
  return parse_choice<char>({{"tab", '\t'},
                             {"\\t", '\t'},
                             {"space", ' '},
                             {"comma", ','},
                             {"semicolon", ';'},
                             {"point", '.'}},
                            text, flag + ", if not one character,");
}

}  // namespace

void add_reading_options(command& target, reading_options& reading) {
  cl::table_options& table = reading.table;
  target.begin_group(command::default_group);
  target.add_input_file("DATA", "", reading.path, "A CSV or ARFF table; - is standard input")
      .require();

  target.begin_group("Reading a table");
  target.add_text("--target", "NAME", table.target, "The column to predict [the last]");
  target.add_choice<cl::task>(
      "--task",
      {{"auto", cl::task::automatic},
       {"classification", cl::task::classification},
       {"regression", cl::task::regression}},
      table.task, "What to predict [auto: a number if the target has many different ones]");
  target.add_text("--counts", "NAME", table.counts,
                  "A column of how many observations each row stands for");
  target.add_text_list("--ignore", "NAME", table.ignore, "Leave a column out; may be repeated");
  target.add_text_list("--keep", "NAME", table.keep,
                       "Keep a column that looks like an id or free text; may be repeated");
  target.add_text_list("--numeric", "NAME", table.numeric,
                       "Read a column as numbers; may be repeated");
  target.add_text_list("--text", "NAME", table.text, "Read a column as text; may be repeated");
  target.add_text_list("--missing", "TEXT", table.missing,
                       "A marker of a missing cell, besides nothing and ?; may be repeated");
  target.add_option(
      "--separator", "CHAR", "The field separator, or tab or space [detected]",
      [&](const std::string& text) { table.separator = parse_character(text, "--separator"); });
  target.add_option(
      "--decimal", "CHAR", "The decimal mark, . or , [detected]",
      [&](const std::string& text) { table.decimal = parse_character(text, "--decimal"); });
  target.add_choice<cl::date_order>(
      "--dates",
      {{"day-first", cl::date_order::day_first}, {"month-first", cl::date_order::month_first}},
      table.dates, "How 01/02/2024 is read [detected]");
  target.add_flag("--verbatim", table.verbatim,
                  "Read the table as it stands, with no row or column left out");
  target.add_flag("--no-header", table.header,
                  "The first row is data; the columns are column1, column2...", false);
  target.add_repeated_option(
      "--skip-rows", "LINES", "The file's lines to leave out, counted from 1: 2 or 1-3,40",
      [&](const std::string& text) { append_line_ranges(text, table.skip_rows); });
  target.add_text("--encoding", "NAME", reading.encoding, "Such as windows-1252 or utf-16 [utf-8]");
}

void add_no_target_option(command& target, reading_options& reading) {
  target.add_flag("--no-target", reading.table.has_target, "No column is the class", false);
}

cl::dataset read_table(const reading_options& reading) {
  return input_file(reading.path, reading.encoding).read([&](std::istream& in) {
    return cl::read_table(in, reading.table);
  });
}

cl::dataset load_table(const reading_options& reading) {
  cl::dataset table = read_table(reading);
  print_notices(table.notices());
  return table;
}

}  // namespace tool
