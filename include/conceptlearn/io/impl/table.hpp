#pragma once

#include <cstddef>
#include <utility>

#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/table.hpp>
#include <conceptlearn/io/table/build_dataset.hpp>
#include <conceptlearn/io/table/parse/open_rows.hpp>
#include <conceptlearn/io/table/table_builder.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE dataset read_table(std::istream& in, const table_options& options) {
  detail::text_source source(in, options.skip_rows);
  return detail::build_dataset(*detail::open_rows(source, options), options);
}

CONCEPTLEARN_INLINE dataset read_table(const std::filesystem::path& path,
                                       const table_options& options) {
  return detail::read_file(path, [&](std::istream& in) { return read_table(in, options); });
}

CONCEPTLEARN_INLINE dataset parse_table(std::string_view text, const table_options& options) {
  detail::text_stream in(text);
  return read_table(in, options);
}

struct batch_reader::state {
  state(std::istream& in, table_options scoring_options)
      : options(std::move(scoring_options)),
        source(in, options.skip_rows),
        rows(detail::open_rows(source, options)),
        builder(rows->header(), options) {}

  table_options options;
  detail::text_source source;
  std::unique_ptr<detail::row_source> rows;
  detail::table_builder builder;
  std::vector<detail::source_row> block;
  std::vector<std::size_t> carried_indices;
  std::vector<std::string> carried_names;
  bool has_started = false;
};

[[gnu::cold]] CONCEPTLEARN_INLINE batch_reader::batch_reader(
    std::istream& in, const schema& model, table_options options,
    const std::vector<std::string>& carried) {
  options.like = model;
  options.has_target = false;
  options.target.clear();
  state_ = std::make_unique<state>(in, std::move(options));
  const detail::table_header& header = state_->rows->header();
  const detail::column_finder finder(header);
  for (const std::string& name : carried) {
    state_->carried_indices.push_back(finder[name]);
    state_->carried_names.push_back(header.columns[finder[name]].name);
  }
}

CONCEPTLEARN_INLINE batch_reader::batch_reader(batch_reader&&) noexcept = default;
CONCEPTLEARN_INLINE batch_reader& batch_reader::operator=(batch_reader&&) noexcept = default;
CONCEPTLEARN_INLINE batch_reader::~batch_reader() = default;

CONCEPTLEARN_INLINE const std::vector<std::string>& batch_reader::carried_names() const {
  return state_->carried_names;
}

CONCEPTLEARN_INLINE std::optional<table_batch> batch_reader::next() {
  constexpr std::size_t min_batch_rows = 8192;  // Amortizes the conversion of the columns.
  constexpr std::size_t max_batch_cells = std::size_t{1} << 20U;  // Bounds a wide table's memory.
  detail::table_builder& builder = state_->builder;
  std::vector<detail::source_row>& block = state_->block;
  std::vector<std::vector<std::string>> carried(state_->carried_indices.size());
  while (builder.row_count() < min_batch_rows &&
         builder.row_count() * state_->rows->header().columns.size() < max_batch_cells) {
    state_->rows->read_block(block);
    if (block.empty()) break;
    builder.add(block);
    for (std::size_t j = 0; j < carried.size(); ++j)
      for (const detail::source_row& row : block)
        carried[j].emplace_back(row.cells[state_->carried_indices[j]]);
  }
  if (builder.row_count() == 0 && state_->has_started) return std::nullopt;
  state_->has_started = true;
  return table_batch{builder.take_dataset(), std::move(carried)};
}

}  // namespace conceptlearn
