// The rows of each feature, as separate bitsets and interleaved for the vector kernels.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/simd/bit_kernels.hpp>
#include <conceptlearn/rules/rulearner/covering.hpp>

namespace conceptlearn::detail {

class feature_table {
 public:
  [[gnu::noinline]] feature_table(std::vector<bitset> extents, std::size_t row_count)
      : extents_(std::move(extents)),
        all_rows_(bitset::full(row_count)),
        stride_(bit_columns::stride_for(extents_.size())),
        interleaved_(stride_ * count_words(row_count)) {
    for (std::size_t feature = 0; feature < size(); ++feature)
      for (std::size_t w = 0; w < count_words(row_count); ++w)
        interleaved_[w * stride_ + feature] = extents_[feature].words()[w];
  }

  /// The number of features.
  [[nodiscard]] std::size_t size() const { return extents_.size(); }
  [[nodiscard]] const bitset& get_all_rows() const { return all_rows_; }
  [[nodiscard]] const bitset& get_extent(std::size_t feature) const { return extents_[feature]; }
  [[nodiscard]] bit_columns get_columns() const { return {interleaved_.data(), stride_}; }

  [[nodiscard, gnu::noinline]] bitset compute_extent(
      std::span<const std::uint32_t> features) const {
    bitset rows = all_rows_;
    for (const std::uint32_t feature : features) rows &= extents_[feature];
    return rows;
  }

  /// Overwrites `mask` with `rows`, as a mask on `get_columns()`.
  [[gnu::noinline]] void fill_mask(const bitset& rows, std::vector<mask_word>& mask) const {
    mask.clear();
    for (std::size_t w = 0; w < rows.words().size(); ++w)
      if (rows.words()[w] != 0) mask.push_back({w * stride_, rows.words()[w]});
  }

  /// Whether any row of `mask` has all of `features`.
  [[nodiscard]] bool intersects_extent(sparse_mask mask,
                                       std::span<const std::uint32_t> features) const {
    for (auto [offset, bits] : mask) {
      for (std::size_t i = 0; i < features.size() && bits != 0; ++i)
        bits &= interleaved_[offset + features[i]];
      if (bits != 0) return true;
    }
    return false;
  }

  /// A subset of `intent` with the same extent, from which no feature can be removed. It prefers
  /// features of low support; `supports` has an entry for each feature.
  [[nodiscard, gnu::cold]] feature_list find_minimal_generator(
      feature_list intent, std::span<const std::size_t> supports) const {
    detail::stable_sort(intent, {}, [&](std::uint32_t feature) { return supports[feature]; });
    feature_list generator;
    bitset extent = all_rows_;
    for (const std::uint32_t feature : intent) {
      if (extent.is_subset_of(extents_[feature])) continue;
      extent &= extents_[feature];
      generator.push_back(feature);
    }
    for (std::size_t i = generator.size(); i-- > 0;) {
      feature_list subset = generator;
      subset.erase(subset.begin() + static_cast<std::ptrdiff_t>(i));
      if (compute_extent(subset) == extent) generator = std::move(subset);
    }
    sort_integers(std::span(generator));
    return generator;
  }

 private:
  std::vector<bitset> extents_;
  bitset all_rows_;
  std::size_t stride_;
  std::vector<word> interleaved_;
};

}  // namespace conceptlearn::detail
