// The form in which the search reports concepts.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/lattice/index_lists.hpp>

namespace conceptlearn::detail {

/// Concepts that were found together in a table of at most 64 rows, each as one word, its extent.
/// An intent is computed only on request.
struct concept_batch {
  index_span common_attributes{};  ///< In every intent.
  index_span column_attributes{};  ///< By column.
  const word* columns = nullptr;   ///< The rows that have each column.
  const word* weights = nullptr;   ///< By row, its number of objects; null if each is 1.
  std::span<const word> extents{};

  [[nodiscard]] std::size_t compute_support(std::size_t index) const {
    if (weights == nullptr) return static_cast<std::size_t>(std::popcount(extents[index]));
    std::size_t total = 0;
    for (word rest = extents[index]; rest != 0; rest &= rest - 1)
      total += weights[std::countr_zero(rest)];
    return total;
  }

  /// Sets `intent` to the attributes of one concept, unsorted.
  void compute_intent(std::size_t index, std::vector<std::uint32_t>& intent) const {
    intent.resize(common_attributes.size() + column_attributes.size());
    std::copy_n(common_attributes.data(), common_attributes.size(), intent.data());
    std::size_t size = common_attributes.size();
    for (std::size_t c = 0; c < column_attributes.size(); ++c) {
      intent[size] = column_attributes[c];
      size += (extents[index] & ~columns[c]) == 0 ? 1U : 0U;
    }
    intent.resize(size);
  }
};

}  // namespace conceptlearn::detail
