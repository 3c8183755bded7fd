// Baskets of named items as delimited text. The baskets become a context's objects. The items
// become its attributes, sorted by name; one that is repeated in a basket counts once.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/lattice/context.hpp>

namespace conceptlearn {

struct basket_options {
  /// By default whichever of tab, `;`, `,` and `|` splits the most lines, or else a space.
  std::optional<char> separator{};
  /// The file's physical lines to leave out, by number from 1.
  std::vector<std::size_t> skip_rows{};
  /// Markers of no item, besides an empty field.
  std::vector<std::string> missing{};

  // For pairs only.

  /// By default the first line is a header unless it looks like a pair.
  std::optional<bool> header{};
  /// The columns of the baskets and of the items. By default those with a usual name, such as
  /// `order_id` and `product`, or else the first and the second of two.
  std::optional<std::string> object_names{};
  std::optional<std::string> item_names{};
};

/// A line for each basket, with its items as fields. A blank line is not a basket.
context read_baskets(std::istream& in, const basket_options& options = {});
context parse_baskets(std::string_view text, const basket_options& options = {});

/// A line for each item of each basket, as `order,item`, in any order.
context read_pairs(std::istream& in, const basket_options& options = {});
context parse_pairs(std::string_view text, const basket_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/baskets.hpp>
#endif
