// A formal context from a file in any supported format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/notice.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table_options.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/scaling.hpp>

namespace conceptlearn {

enum class context_format : std::uint8_t { table, cxt, fimi, baskets, pairs };

struct context_file_options {
  /// By default detected from the file's extension, or else from its first lines. Where those fit
  /// two formats, it is an `input_error`.
  std::optional<context_format> format{};
  /// Baskets and pairs take `separator`, `skip_rows`, `missing` and `header`.
  table_options table{};
  /// Pairs take `object_names`.
  scaling_options scaling{};
  /// The column of the items, in pairs.
  std::optional<std::string> item_names{};
  /// The file that a stream comes from, for its extension in any case: .cxt; .dat for FIMI; .csv or
  /// .tsv for a table, baskets or pairs.
  std::filesystem::path file_name{};
};

struct context_file {
  conceptlearn::context context;
  std::optional<dataset> table{};  ///< The table that was scaled, if the file is one.
  std::vector<notice> notices{};
};

context_file read_context(std::istream& in, const context_file_options& options = {});
context_file read_context(const std::filesystem::path& path, context_file_options options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/context_file.hpp>
#endif
