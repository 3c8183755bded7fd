// FIMI transaction files (.dat): a line for each object, with the numbers of its items.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/lattice/context.hpp>

namespace conceptlearn {

/// The attributes are the items that occur, in ascending order. A blank line is an object with no
/// items, except at the end of the text.
///
/// As in SPMF's files, a line that starts with `@`, `#` or `%` is not an object, nor is a blank
/// line after one, and `@ITEM=7=tea` names an item.
context parse_fimi(std::string_view text);
context read_fimi(std::istream& input);
context read_fimi(const std::filesystem::path& path);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/fimi.hpp>
#endif
