// Burmeister's context files (.cxt): "B", a title, two counts, the names, then rows of X and dots.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/lattice/context.hpp>

namespace conceptlearn {

context parse_cxt(std::string_view text);
context read_cxt(std::istream& input);
context read_cxt(const std::filesystem::path& path);

/// Throws `input_error` for a name that would not read back the same.
std::string to_cxt(const context& source);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/cxt.hpp>
#endif
