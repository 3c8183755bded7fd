// Tests whether an itemset is a minimal generator, which takes objects outside its extent.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/search/projector.hpp>

namespace conceptlearn::detail {

/// Every list of items must be in ascending order, and not empty.
class generator_test {
 public:
  explicit generator_test(const context& source)
      : source_(&source), columns_(&source.columns()), dense_columns_(source.attribute_count()) {
    for (std::size_t item = 0; item < dense_columns_.size(); ++item)
      if (is_dense_table((*columns_)[item].size(), source.object_count(), 1))
        dense_columns_[item] = to_bitset((*columns_)[item], source.object_count());
  }

  /// Whether removing any one item raises the support. A single item is one.
  [[nodiscard]] bool is_minimal_generator(index_span items) {
    for (std::size_t removed = 0; removed < items.size() && items.size() > 1; ++removed) {
      others_.clear();
      append_indices(others_, items.first(removed));
      append_indices(others_, items.subspan(removed + 1));
      if (!has_counterexample(others_, items[removed])) return false;
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_dense(std::uint32_t item) const { return dense_columns_[item].size() > 0; }

  /// Whether an object has all of `items` and lacks `absent_item`.
  [[nodiscard]] bool has_counterexample(index_span items, std::uint32_t absent_item) const {
    std::uint32_t rarest = items.front();
    for (const std::uint32_t item : items)
      if ((*columns_)[item].size() < (*columns_)[rarest].size()) rarest = item;
    if (!is_dense(rarest) || !is_dense(absent_item)) {
      const index_span objects = (*columns_)[rarest];
      return std::any_of(objects.begin(), objects.end(), [&](std::uint32_t object) {
        return !source_->has(object, absent_item) && is_sublist(items, source_->rows()[object]);
      });
    }
    for (std::size_t w = 0; w < count_words(source_->object_count()); ++w) {
      word objects = ~dense_columns_[absent_item].words()[w];
      for (const std::uint32_t item : items) objects &= dense_columns_[item].words()[w];
      if (objects != 0) return true;
    }
    return false;
  }

  const context* source_;
  const index_lists* columns_;
  std::vector<bitset> dense_columns_;  ///< By item; of size 0 for a sparse one.
  std::vector<std::uint32_t> others_;
};

}  // namespace conceptlearn::detail
