// An itemset as a value, and the options that select itemsets.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/core/support_threshold.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/mining/mining_result.hpp>

namespace conceptlearn {

/// Prints "{milk, tea} (support 2)".
struct itemset {
  conceptlearn::context context;
  std::vector<std::uint32_t> items{};  ///< The context's attributes, in ascending order.
  std::size_t support = 0;             ///< The number of objects that have them all.
};

std::string to_string(const itemset& value);

enum class itemset_kind : std::uint8_t {
  frequent,
  closed,   ///< No superset has the same support.
  maximal,  ///< No superset is frequent.
};

struct itemset_options {
  /// An itemset that no object has is never frequent.
  support_threshold min_support = 0.01;
  itemset_kind kind = itemset_kind::frequent;
  /// These three select among the itemsets of the kind.
  std::size_t min_items = 1;
  std::size_t max_items = SIZE_MAX;
  std::vector<std::string> items{};  ///< Unless it is empty, an itemset has one of these.
  /// By descending support. Unsorted itemsets stream in constant memory.
  bool sorted = false;
  /// Only so many, sorted.
  std::optional<std::size_t> top{};
  /// More itemsets than this, before `top`, are a `limit_error`.
  std::size_t max_results = default_max_results;
  run_options run{};
};

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::itemset> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/mining/impl/itemset.hpp>
#endif
