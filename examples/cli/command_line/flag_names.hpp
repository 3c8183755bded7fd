// The library's messages name C++ options in backticks; the tool's name flags.
#pragma once

#include <string>
#include <string_view>

namespace tool {

/// "pass `keep = {"id"}`" becomes "pass --keep 'id'". Other text in backticks is unchanged.
std::string replace_options_with_flags(std::string_view message);

}  // namespace tool
