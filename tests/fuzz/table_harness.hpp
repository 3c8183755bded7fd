// The first byte of an input chooses the options, and the rest is the table.
#pragma once

#include <sstream>
#include <string>
#include <string_view>

#include <conceptlearn/io/table.hpp>
#include <conceptlearn/io/table_summary.hpp>

#include "harness.hpp"

inline conceptlearn::table_options decode_options(unsigned char bits) {
  conceptlearn::table_options options;
  const auto has = [&](unsigned bit) { return (bits >> bit & 1U) != 0; };
  options.has_target = !has(0);
  options.header = !has(1);
  if (has(2)) options.skip_rows = {2, 5};
  if (has(3)) options.missing = {"0", "a"};
  if (has(4)) options.weights = "w";
  if (has(5)) options.decimal = ',';
  options.verbatim = has(6) && !has(7);
  if (has(7) && !has(6)) options.task = conceptlearn::task::regression;
  return options;
}

template <std::invocable<std::string_view, const conceptlearn::table_options&> Parse>
void fuzz_table(std::string_view input, Parse parse) {
  namespace cl = conceptlearn;
  if (input.empty()) return;
  const auto bits = static_cast<unsigned char>(input.front());
  const cl::table_options options = decode_options(bits);
  std::string text(input.substr(1));
  // Inputs are short, so some have their second half repeated past the end of the reader's block.
  if (const std::string half = text.substr(text.size() / 2); bits == 0xC0 && half.size() > 16)
    while (text.size() < 70'000) text += half;

  const auto table = try_parse([&] { return parse(text, options); });
  if (!table) return;
  require(table->size() > 0, "a table has rows");
  require(!to_string(cl::summarize(*table)).empty(), "a table has a summary");

  const auto scored_rows = try_parse([&] {
    std::istringstream in(text);
    cl::batch_reader reader(in, table->schema(), options);
    std::size_t rows = 0;
    while (const auto batch = reader.next()) rows += batch->rows.size();
    return rows;
  });
  require(scored_rows.value_or(table->size()) >= table->size(), "scoring drops no row");
}
