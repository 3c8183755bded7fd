// Samples a very long table by the hashes of its rows, so that the row order does not matter.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/hash_table.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn::detail {

/// The low bits of a row's hash hold its class, so rows that differ only in class sort together.
inline constexpr std::uint64_t hash_label_mask = max_model_classes - 1;

inline std::vector<std::uint64_t> compute_row_hashes(const dataset& data, thread_pool& pool) {
  constexpr std::size_t hash_block_rows = 2048;  // The block's hashes stay in the L1 cache.
  std::vector<std::uint64_t> hashes(data.size(), 1);
  const auto hash_block = [&](std::size_t block, std::size_t /*worker*/) {
    const std::size_t first = block * hash_block_rows;
    const std::size_t last = std::min(first + hash_block_rows, hashes.size());
    const auto add_numbers = [&](std::span<const double> numbers) {
      for (std::size_t row = first; row < last; ++row) {
        // Short decimals end in zero bits, which a product would not spread.
        const auto bits = std::bit_cast<std::uint64_t>(numbers[row]);
        hashes[row] = combine_hash(hashes[row], std::isnan(numbers[row]) ? 1 : bits ^ bits >> 32U);
      }
    };
    for (const std::size_t index : data.schema().by_name()) {
      const series& column = data.column(index);
      if (column.attribute().is_numeric()) {
        add_numbers(column.numbers());
        continue;
      }
      const code_vector& codes = column.stored_codes();
      for (std::size_t row = first; row < last; ++row)
        hashes[row] = combine_hash(hashes[row], codes[row]);
    }
    if (data.is_regression()) {
      add_numbers(data.targets());
      return;
    }
    const std::span<const code> labels = data.labels();
    for (std::size_t row = first; row < last; ++row)
      hashes[row] = (combine_hash(hashes[row], 0) & ~hash_label_mask) | labels[row];
  };
  pool.run_parallel((hashes.size() + hash_block_rows - 1) / hash_block_rows, hash_block);
  return hashes;
}

/// Adds to `rows` those with a value that has at most `max_value_rows`, in each nominal column that
/// has at most `max_rows` of them.
inline void add_rare_value_rows(const dataset& data, std::size_t max_value_rows,
                                std::size_t max_rows, bitset& rows) {
  for (const series& column : data.columns()) {
    if (column.attribute().is_numeric()) continue;
    const code_vector& codes = column.stored_codes();
    std::vector<std::uint32_t> counts(column.attribute().values().size() + 1);
    for (std::size_t row = 0; row < codes.size(); ++row) ++counts[codes[row] + 1];
    std::size_t rare_count = 0;
    for (const std::uint32_t count : counts) rare_count += count <= max_value_rows ? count : 0;
    if (rare_count == 0 || rare_count > max_rows) continue;
    for (std::size_t row = 0; row < codes.size(); ++row)
      if (counts[codes[row] + 1] <= max_value_rows) rows.insert(row);
  }
}

/// Each row's probability of being kept. Rare classes, often repeated rows and `required_rows` are
/// kept whole.
class row_sampler {
 public:
  row_sampler(const dataset& data, std::span<const std::uint64_t> hashes, std::size_t max_rows,
              const bitset& required_rows)
      : hashes_(hashes), required_rows_(&required_rows) {
    if (hashes.size() <= max_rows) return;
    if (!data.is_regression()) labels_ = data.labels();
    class_rates_.assign(std::max<std::size_t>(data.schema().classes().size(), 1), 0);
    bucket_sizes_.resize(std::size_t{1} << bucket_bits);
    for (std::size_t row = 0; row < hashes.size(); ++row) {
      ++class_rates_[get_label(row)];
      ++bucket_sizes_[get_bucket(row)];
    }
    const double quota = compute_class_quota(class_rates_, static_cast<double>(max_rows));
    for (double& rate : class_rates_) rate = quota / std::max(rate, quota);
    const double load = static_cast<double>(hashes.size() >> bucket_bits) + 1;
    max_chance_bucket_size_ = load + 4 * std::sqrt(load);
  }

  [[nodiscard]] double get_probability(std::size_t row) const {
    if (class_rates_.empty() || required_rows_->contains(row)) return 1;
    const double copies = std::max(bucket_sizes_[get_bucket(row)] - max_chance_bucket_size_, 1.0);
    return std::min(class_rates_[get_label(row)] * copies, 1.0);
  }

  /// The kept rows, in the order of their hashes.
  [[nodiscard]] std::vector<keyed_index> draw_rows() const {
    std::vector<keyed_index> rows;
    if (class_rates_.empty()) rows.reserve(hashes_.size());
    for (std::uint32_t row = 0; row < hashes_.size(); ++row) {
      const auto random_bits = static_cast<std::uint32_t>(combine_hash(hashes_[row], 1) >> 32U);
      if (random_bits * 0x1p-32 < get_probability(row)) rows.push_back({hashes_[row], row});
    }
    sort_by_key(rows);
    return rows;
  }

 private:
  /// A count-min sketch of one row, which fits in the L2 cache.
  static constexpr unsigned bucket_bits = 18;

  /// The most rows of one class, such that all classes together have `max_rows`.
  static double compute_class_quota(std::vector<double> class_sizes, double max_rows) {
    detail::stable_sort(class_sizes);
    double quota = max_rows;
    for (std::size_t k = 0; k < class_sizes.size(); ++k) {
      quota = max_rows / static_cast<double>(class_sizes.size() - k);
      max_rows -= std::min(class_sizes[k], quota);
    }
    return quota;
  }

  [[nodiscard]] code get_label(std::size_t row) const { return labels_.empty() ? 0 : labels_[row]; }
  [[nodiscard]] std::size_t get_bucket(std::size_t row) const {
    return combine_hash(hashes_[row], 2) >> (64 - bucket_bits);
  }

  std::span<const std::uint64_t> hashes_;
  const bitset* required_rows_;
  std::span<const code> labels_;
  std::vector<double> class_rates_;  // Empty if every row is kept.
  std::vector<std::uint32_t> bucket_sizes_;
  double max_chance_bucket_size_ = 0;
};

}  // namespace conceptlearn::detail
