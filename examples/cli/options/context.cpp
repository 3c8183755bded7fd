#include <algorithm>

#include "../system/console.hpp"
#include "../system/input_file.hpp"
#include "context.hpp"

namespace tool {
namespace {

choices<cl::scale> get_scales() {
  return {{"marks", cl::scale::marks},
          {"nominal", cl::scale::nominal},
          {"ordinal", cl::scale::ordinal},
          {"interordinal", cl::scale::interordinal},
          {"bins", cl::scale::bins}};
}

/// "nominal", "size=ordinal:small,medium,large" or "mass=interordinal:10,20".
void parse_scale(const std::string& text, cl::scaling_options& scaling) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    scaling.others = parse_choice(get_scales(), text, "--scale");
    return;
  }
  const std::size_t colon = std::min(text.find(':', equals), text.size());
  cl::column_scale scale{
      .column = text.substr(0, equals),
      .kind = parse_choice(get_scales(), text.substr(equals + 1, colon - equals - 1), "--scale")};
  if (colon < text.size()) scale.order = split_list(text.substr(colon + 1));
  for (const std::string& step : scale.order) {
    const auto time = cl::parse_iso_time(step);
    if (const auto cut = (time ? cl::cell(*time) : cl::cell(step)).number())
      scale.cuts.push_back(*cut);
  }
  if (scale.cuts.size() == scale.order.size()) {
    scale.order.clear();
  } else {
    scale.cuts.clear();
  }
  scaling.columns.push_back(std::move(scale));
}

}  // namespace

void add_context_options(command& target, context_options& options) {
  using enum cl::context_format;
  target.add_choice<cl::context_format>(
      "--format",
      {{"table", table}, {"cxt", cxt}, {"fimi", fimi}, {"baskets", baskets}, {"pairs", pairs}},
      options.format, "The format of DATA [by its extension or its first lines]");
  add_reading_options(target, options.reading);
  target.set_help("DATA", "A table, baskets, pairs, or a .cxt or FIMI file; - is standard input");
  target.set_help("--target", "The class column, which stays out of the lattice [the last]");
  add_no_target_option(target, options.reading);
  target.add_repeated_option(
      "--scale", "[NAME=]SCALE[:STEPS]",
      join_names(get_scales()) + ", with a column's cuts or its values in order",
      [&](const std::string& text) { parse_scale(text, options.scaling); });
  target.add_count("--max-cuts", options.scaling.max_cuts,
                   "The cuts of a numeric column with bins or no --scale [3]");
  target.add_text("--objects", "NAME", options.scaling.object_names,
                  "The column that names the objects [the first, if it never repeats]");
  target.add_text("--items", "NAME", options.item_names, "pairs: the column that names the items");
}

cl::context_file load_context(const context_options& options) {
  const reading_options& reading = options.reading;
  cl::context_file file = input_file(reading.path, reading.encoding).read([&](std::istream& in) {
    return cl::read_context(in, {.format = options.format,
                                 .table = reading.table,
                                 .scaling = options.scaling,
                                 .item_names = options.item_names,
                                 .file_name = reading.path});
  });
  print_notices(file.notices);
  return file;
}

}  // namespace tool
