// A dataset's hash: a sum over rows of a mixed sum over cells, so that neither order matters.
// Model files record it, so it must not change between releases.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn::detail {

class dataset_hasher {
 public:
  [[gnu::cold]] explicit dataset_hasher(const dataset& data) : row_count_(data.size()) {
    for (const series& column : data.columns()) add_column(column);
    if (data.schema().has_target()) {
      add_column(data.target_column());
      columns_.back().seed += target_seed;
    }
    if (!data.weights().empty()) columns_.push_back({weights_seed, data.weights()});
    if (!data.counts().empty()) columns_.push_back({counts_seed, data.counts()});
  }

  [[nodiscard]] std::uint64_t compute_hash() const {
    std::uint64_t hash = 0;
    for (std::size_t first_row = 0; first_row < row_count_; first_row += block_size) {
      std::array<std::uint64_t, block_size> buffer{};
      const std::span row_hashes(buffer.data(), std::min(block_size, row_count_ - first_row));
      for (const hashed_column& column : columns_) add_cells(column, first_row, row_hashes);
      for (const std::uint64_t row_hash : row_hashes) hash += mix_bits(row_hash);
    }
    return hash;
  }

 private:
  static constexpr std::size_t block_size = 1024;  // The row hashes stay in the L1 cache.
  static constexpr std::uint64_t target_seed = 1;
  static constexpr std::uint64_t weights_seed = 2;
  static constexpr std::uint64_t counts_seed = 3;

  struct hashed_column {
    std::uint64_t seed;
    std::span<const double> numbers{};
    std::span<const code> codes{};
    std::span<const std::uint8_t> byte_codes{};
    std::vector<std::uint64_t> hash_by_code{};  ///< At `code + 1`, which is 0 for a missing cell.
  };

  /// A bijection in which the high bits, where doubles differ, affect the low ones.
  static constexpr std::uint64_t mix_bits(std::uint64_t bits) {
    constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15U;  // 2^64 over the golden ratio.
    bits = (bits ^ (bits >> 32U)) * multiplier;
    return bits ^ (bits >> 29U);
  }

  static std::uint64_t hash_text(std::string_view text, std::uint64_t hash) {
    for (const char c : text) hash = mix_bits(hash + static_cast<unsigned char>(c) + 1);
    return mix_bits(hash);
  }

  void add_column(const series& source) {
    const code_vector& codes = source.stored_codes();
    hashed_column column{hash_text(to_ascii_lower(source.name()), 0),
                         source.numbers(),
                         codes.words(),
                         codes.bytes(),
                         {0}};
    for (const std::string& value : source.attribute().values())
      column.hash_by_code.push_back(hash_text(value, column.seed));
    columns_.push_back(std::move(column));
  }

  static void add_cells(const hashed_column& column, std::size_t row,
                        std::span<std::uint64_t> row_hashes) {
    const std::uint64_t seed = column.seed;
    if (!column.byte_codes.empty()) {
      for (std::uint64_t& hash : row_hashes)
        hash += column.hash_by_code[column.byte_codes[row++]] ^ seed;
      return;
    }
    if (!column.codes.empty()) {
      for (std::uint64_t& hash : row_hashes)
        hash += column.hash_by_code[column.codes[row++] + 1] ^ seed;
      return;
    }
    for (std::uint64_t& hash : row_hashes) {
      const double number = column.numbers[row++] + 0.0;  // Adding 0 turns -0 into 0.
      hash += std::isnan(number) ? seed : mix_bits(std::bit_cast<std::uint64_t>(number) ^ seed);
    }
  }

  std::size_t row_count_;
  std::vector<hashed_column> columns_;
};

}  // namespace conceptlearn::detail
