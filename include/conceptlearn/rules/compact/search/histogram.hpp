// For a set of rows, the sums of gradients and Hessians under every condition at once.
//
// Columns with few bins are packed several to a byte, so a row costs one addition for each byte;
// the columns' own histograms are then marginalised from the joint ones.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/rules/compact/search/gradient_sample.hpp>

namespace conceptlearn::detail {

/// A slot is one bin of one column. Their number is padded to a multiple of this.
inline constexpr std::size_t slot_block_size = 16;

/// What all of a table's histograms share.
class histogram_layout {
 public:
  struct digit {
    const binned_column* column;
    std::uint32_t first_slot;  ///< Of the first bin that occurs.
    std::uint32_t radix;
  };
  struct pack {
    std::vector<digit> digits;  ///< The last is the most significant.
    std::uint32_t size = 1;
  };

  histogram_layout(const binned_table& table, thread_pool& pool) {
    for (std::uint32_t c = 0; c < table.columns().size(); ++c) {
      first_slots_.push_back(static_cast<std::uint32_t>(slot_columns_.size()));
      slot_columns_.insert(slot_columns_.end(), table.columns()[c].bin_count, c);
      if (table.columns()[c].is_wide()) wide_columns_.push_back(c);
    }
    first_slots_.push_back(static_cast<std::uint32_t>(slot_columns_.size()));
    slot_count_ = (slot_columns_.size() / slot_block_size + 1) * slot_block_size;
    cell_count_ = slot_count_;
    form_packs(table);
    for (const pack& current : packs_) {
      // A column on its own is summed straight into its slots.
      const bool is_single = current.digits.size() == 1;
      offsets_.push_back(is_single ? current.digits.front().first_slot
                                   : static_cast<std::uint32_t>(cell_count_));
      if (!is_single) cell_count_ += current.size;
    }
    fill_codes(table.rows().padded_size() / word_bits, pool);
  }

  [[nodiscard]] std::size_t slot_count() const { return slot_count_; }
  /// The slots, and then the joint histograms.
  [[nodiscard]] std::size_t cell_count() const { return cell_count_; }
  [[nodiscard]] std::uint32_t get_first_slot(std::size_t column) const {
    return first_slots_[column];
  }
  [[nodiscard]] std::uint32_t get_column(std::size_t slot) const { return slot_columns_[slot]; }
  [[nodiscard]] std::span<const std::uint32_t> wide_columns() const { return wide_columns_; }
  [[nodiscard]] std::span<const pack> packs() const { return packs_; }
  [[nodiscard]] std::span<const std::uint32_t> offsets() const { return offsets_; }
  /// Row by row, a byte for each pack.
  [[nodiscard]] const std::uint8_t* codes() const { return codes_.data(); }

 private:
  /// A joint histogram must be cleared and marginalised, so it has at most a cell for this many
  /// rows.
  static constexpr std::size_t min_rows_per_cell = 16;

  void form_packs(const binned_table& table) {
    const std::span<const binned_column> columns = table.columns();
    const std::size_t capacity =
        std::min(table.rows().size() / min_rows_per_cell, max_narrow_bin_count);
    const auto has_fewer_bins = [&](std::uint32_t a, std::uint32_t b) {
      return columns[a].bin_count < columns[b].bin_count;
    };
    for (const std::uint32_t c : compute_sort_order(columns.size(), has_fewer_bins)) {
      if (columns[c].is_wide()) break;
      const std::uint32_t first_bin = columns[c].has_missing ? 0 : 1;
      const digit added{&columns[c], first_slots_[c] + first_bin, columns[c].bin_count - first_bin};
      if (packs_.empty() || std::size_t{packs_.back().size} * added.radix > capacity)
        packs_.emplace_back();
      packs_.back().digits.push_back(added);
      packs_.back().size *= added.radix;
    }
  }

  [[gnu::noinline]] void fill_codes(std::size_t word_count, thread_pool& pool) {
    constexpr std::size_t words_per_task = 64;
    const std::size_t width = packs_.size();
    codes_.resize(word_count * word_bits * width);
    pool.run_parallel_chunks(word_count, words_per_task, [&](std::size_t w) {
      for (std::size_t p = 0; p < width; ++p) {
        std::array<std::uint8_t, word_bits> joint{};
        for (std::size_t d = packs_[p].digits.size(); d-- > 0;) {
          const digit& current = packs_[p].digits[d];
          const std::uint8_t* const bins = current.column->narrow_bins.data() + w * word_bits;
          const auto radix = static_cast<std::uint8_t>(current.radix);
          const std::uint8_t first_bin = current.column->has_missing ? 0 : 1;
          for (std::size_t i = 0; i < word_bits; ++i)
            joint[i] = static_cast<std::uint8_t>(joint[i] * radix + bins[i] - first_bin);
        }
        std::uint8_t* const out = codes_.data() + w * word_bits * width + p;
        for (std::size_t i = 0; i < word_bits; ++i) out[i * width] = joint[i];
      }
    });
  }

  std::vector<std::uint32_t> slot_columns_;
  std::vector<std::uint32_t> first_slots_;
  std::vector<std::uint32_t> wide_columns_;
  std::size_t slot_count_ = 0;
  std::size_t cell_count_ = 0;
  std::vector<pack> packs_;
  std::vector<std::uint32_t> offsets_;
  std::vector<std::uint8_t> codes_;
};

class histogram {
 public:
  histogram(const binned_table& table, const histogram_layout& layout)
      : table_(&table),
        layout_(&layout),
        cells_(std::max(layout.cell_count(), 2 * layout.slot_count())) {}

  void fill(std::span<const std::uint32_t> rows, std::span<const gradient_pair> pairs) {
    std::fill_n(cells_.begin(), layout_->cell_count(), 0);
    add_rows(rows, pairs.data());
    for (std::size_t p = 0; p < layout_->packs().size(); ++p)
      marginalise_pack(layout_->packs()[p], layout_->offsets()[p]);
    accumulate_bins();
  }

  [[nodiscard]] gradient_pair total() const { return total_; }
  /// For each slot, the sums over the rows that pass its condition, or the negated one. The negated
  /// ones follow the others.
  [[nodiscard]] const gradient_pair* get_sums(bool is_negated) const {
    return cells_.data() + (is_negated ? layout_->slot_count() : 0);
  }

 private:
  /// Adds `Count` rows to the packs in [first, last), and returns the rows' sum.
  template <std::size_t Count>
  gradient_pair add_row_group(const std::uint32_t* rows, const gradient_pair* pairs,
                              std::size_t first, std::size_t last) {
    const std::span<const std::uint32_t> offsets = layout_->offsets();
    std::array<const std::uint8_t*, Count> codes;
    std::array<gradient_pair, Count> sums;
    gradient_pair total = 0;
    for (std::size_t r = 0; r < Count; ++r) {
      codes[r] = layout_->codes() + rows[r] * offsets.size();
      total += sums[r] = pairs[rows[r]];
    }
    gradient_pair* const cells = cells_.data();
    for (std::size_t p = first; p < last; ++p) {
      gradient_pair* const pack_cells = cells + offsets[p];
#pragma GCC unroll 4
      for (std::size_t r = 0; r < Count; ++r) pack_cells[codes[r][p]] += sums[r];
    }
    return total;
  }

  void add_rows(std::span<const std::uint32_t> rows, const gradient_pair* pairs) {
    constexpr std::size_t packs_per_pass = 256;  // Their cells stay in the L2 cache.
    const std::size_t pack_count = layout_->packs().size();
    for (std::size_t first = 0; first == 0 || first < pack_count; first += packs_per_pass) {
      const std::size_t last = std::min(first + packs_per_pass, pack_count);
      gradient_pair total = 0;
      std::size_t i = 0;
      for (; i + 4 <= rows.size(); i += 4) total += add_row_group<4>(&rows[i], pairs, first, last);
      for (; i < rows.size(); ++i) total += add_row_group<1>(&rows[i], pairs, first, last);
      total_ = total;
    }
    for (const std::uint32_t column : layout_->wide_columns()) {
      gradient_pair* const column_cells = cells_.data() + layout_->get_first_slot(column);
      const bin_index* const bins = table_->columns()[column].wide_bins.data();
      for (const std::uint32_t row : rows) column_cells[bins[row]] += pairs[row];
    }
  }

  /// Sums out one digit at a time, from the most significant.
  void marginalise_pack(const histogram_layout::pack& pack, std::size_t offset) {
    if (pack.digits.size() == 1) return;
    gradient_pair* const joint = cells_.data() + offset;
    std::size_t size = pack.size;
    for (std::size_t d = pack.digits.size(); d-- > 0;) {
      const auto [column, first_slot, radix] = pack.digits[d];
      size /= radix;
      gradient_pair sum = 0;
      for (std::size_t i = 0; i < size; ++i) sum += joint[i];
      cells_[first_slot] = sum;
      for (std::size_t value = 1; value < radix; ++value) {
        sum = 0;
        for (std::size_t i = 0; i < size; ++i) {
          sum += joint[value * size + i];
          joint[i] += joint[value * size + i];
        }
        cells_[first_slot + value] = sum;
      }
    }
  }

  void accumulate_bins() {
    gradient_pair* const cells = cells_.data();
    gradient_pair* const negated = cells + layout_->slot_count();
    for (std::size_t c = 0; c < table_->columns().size(); ++c) {
      const std::size_t first = layout_->get_first_slot(c);
      const std::size_t last = layout_->get_first_slot(c + 1);
      const gradient_pair present = total_ - cells[first];
      if (table_->columns()[c].is_numeric) {
        gradient_pair below = 0;
        for (std::size_t slot = first + 1; slot < last; ++slot) {
          cells[slot] = below += cells[slot];
          negated[slot] = present - below;
        }
      } else {
        for (std::size_t slot = first + 1; slot < last; ++slot)
          negated[slot] = present - cells[slot];
      }
    }
  }

  const binned_table* table_;
  const histogram_layout* layout_;
  std::vector<gradient_pair> cells_;  // The negated sums overwrite the joint histograms.
  gradient_pair total_ = 0;
};

}  // namespace conceptlearn::detail
