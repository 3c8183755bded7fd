// CSV, as people and spreadsheets write it, into a dataset.
//
// Guarantee: a column's type never depends on the order of the rows, and whatever is left out or
// could be misread is an error or one of the dataset's notices.
// Cost: one pass in blocks; the text is never held whole.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table_options.hpp>

namespace conceptlearn {

dataset read_csv(std::istream& in, const table_options& options = {});
dataset read_csv(const std::filesystem::path& path, const table_options& options = {});
dataset parse_csv(std::string_view text, const table_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/csv.hpp>
#endif
