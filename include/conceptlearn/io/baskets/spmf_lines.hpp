// The lines that SPMF's transaction files add to the FIMI format.
#pragma once

#include <string_view>

#include <conceptlearn/core/text.hpp>

namespace conceptlearn::detail {

/// "@ITEM=7=tea" names item 7.
inline constexpr std::string_view spmf_item_prefix = "@ITEM=";

constexpr bool is_spmf_metadata(std::string_view line) {
  return line.starts_with('@') || line.starts_with('#') || line.starts_with('%');
}

/// The first declaration of an ARFF or a KEEL table.
constexpr bool is_table_declaration(std::string_view line) {
  constexpr std::string_view keyword = "@relation";
  return is_same_name(line.substr(0, keyword.size()), keyword);
}

}  // namespace conceptlearn::detail
