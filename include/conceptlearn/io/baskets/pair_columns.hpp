// Recognizes the columns of baskets and of items by their names.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <conceptlearn/core/text.hpp>

namespace conceptlearn::detail {

/// The first column whose name is one of the space-delimited `nouns`, perhaps with a suffix as in
/// "Order ID" or "product_name".
[[gnu::cold]] inline std::optional<std::size_t> find_column_by_noun(
    std::span<const std::string> names, std::string_view nouns) {
  for (std::size_t column = 0; column < names.size(); ++column) {
    std::string letters;
    for (const char c : names[column])
      if (c != ' ' && c != '_' && c != '-' && c != '.') letters += to_ascii_lower(c);
    for (const std::string_view suffix : {"", "s", "id", "no", "number", "name", "description"})
      if (letters.ends_with(suffix) &&
          nouns.find(' ' + letters.substr(0, letters.size() - suffix.size()) + ' ') !=
              std::string_view::npos)
        return column;
  }
  return std::nullopt;
}

inline std::optional<std::size_t> find_basket_column(std::span<const std::string> names) {
  return find_column_by_noun(names, " order transaction tid invoice basket receipt cart ");
}

inline std::optional<std::size_t> find_item_column(std::span<const std::string> names) {
  return find_column_by_noun(names, " item product sku article stockcode ");
}

}  // namespace conceptlearn::detail
