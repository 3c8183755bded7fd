// A numeric column in ascending order with each row's class: the input of the searches for cuts.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn::detail {

/// Omits missing cells. Equal numbers are ordered by class, so the input order has no effect.
class sorted_numbers {
 public:
  /// `numbers[i]` has the class `labels[i]`.
  [[gnu::noinline]] sorted_numbers(std::span<const double> numbers, std::span<const code> labels)
      : items_(labels.size()) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < labels.size(); ++i)
      if (!std::isnan(numbers[i])) items_[count++] = {labels[i], static_cast<std::uint32_t>(i)};
    items_.resize(count);
    sort_by_key(items_);
    for (keyed_index& item : items_) item = {to_sort_key(numbers[item.index]), labels[item.index]};
    sort_by_key(items_);
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }

  [[nodiscard]] code get_label(std::size_t index) const { return items_[index].index; }

  [[nodiscard]] double get_number(std::size_t index) const {
    constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
    const std::uint64_t key = items_[index].key;
    return std::bit_cast<double>((key & sign) != 0 ? key ^ sign : ~key);
  }

  [[nodiscard]] bool is_same_number(std::size_t a, std::size_t b) const {
    return items_[a].key == items_[b].key;
  }

 private:
  std::vector<keyed_index> items_;  ///< The key is the number, and the index is its class.
};

}  // namespace conceptlearn::detail
