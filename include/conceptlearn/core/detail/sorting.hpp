// The library's sorts. Each instantiation of std::sort costs a header-only user about 0.2 s, so the
// library sorts through these two non-template functions.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>

namespace conceptlearn::detail {

/// The indices below `count`, stably sorted by `is_less(a, b)`.
[[gnu::noinline]] inline std::vector<std::uint32_t> compute_sort_order(
    std::size_t count, function_ref<bool(std::uint32_t, std::uint32_t)> is_less) {
  std::vector<std::uint32_t> order(count);
  for (std::uint32_t index = 0; index < count; ++index) order[index] = index;
  std::vector<std::uint32_t> left;
  for (std::size_t run = 1; run < count; run *= 2) {
    for (std::size_t start = 0; start + run < count; start += 2 * run) {
      std::uint32_t* out = order.data() + start;
      std::uint32_t* right = out + run;
      if (!is_less(*right, right[-1])) continue;
      const std::uint32_t* const end = order.data() + std::min(start + 2 * run, count);
      left.assign(out, right);
      for (const std::uint32_t index : left) {
        while (right != end && is_less(*right, index)) *out++ = *right++;
        *out++ = index;
      }
    }
  }
  return order;
}

/// Moves `items[order[i]]` to `items[i]`, one cycle at a time.
template <std::movable T>
void apply_order(T* items, std::vector<std::uint32_t> order) {
  for (std::uint32_t start = 0; start < order.size(); ++start) {
    if (order[start] == start) continue;
    T first = std::move(items[start]);
    std::uint32_t to = start;
    for (; order[to] != start; to = std::exchange(order[to], to))
      items[to] = std::move(items[order[to]]);
    items[to] = std::move(first);
    order[to] = to;
  }
}

/// As `std::ranges::stable_sort`, for contiguous items.
template <class Items, class Less = std::less<>, class Key = std::identity>
  requires requires(Items items) { std::data(items); }
void stable_sort(Items&& items, Less less = {}, Key key = {}) {
  auto* const data = std::data(items);
  apply_order(data, compute_sort_order(std::size(items), [&](std::uint32_t a, std::uint32_t b) {
                return less(std::invoke(key, data[a]), std::invoke(key, data[b]));
              }));
}

template <std::totally_ordered T>
void sort_unique(std::vector<T>& items) {
  detail::stable_sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// An integer that sorts as `number` does; -0 and 0 are equal.
constexpr std::uint64_t to_sort_key(double number) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
  const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
  return bits ^ ((bits & sign) != 0 ? ~std::uint64_t{0} : sign);
}

constexpr double from_sort_key(std::uint64_t key) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
  return std::bit_cast<double>((key & sign) != 0 ? key ^ sign : ~key);
}

struct keyed_index {
  std::uint64_t key;
  std::uint32_t index;
};

/// A stable radix sort, most significant digit first; `buffer` has the size of `items`.
[[gnu::noinline]] inline void radix_sort(std::span<keyed_index> items, keyed_index* buffer) {
  constexpr std::size_t insertion_sort_size = 24;  // Below this, counting costs more than moving.
  constexpr int max_digit_bits = 11;               // Keeps the write positions in the L1 cache.
  if (items.size() > insertion_sort_size) {
    std::uint64_t low = items.front().key;
    std::uint64_t high = low;
    for (const keyed_index& item : items) {
      low = std::min(low, item.key);
      high = std::max(high, item.key);
    }
    if (low == high) return;
    const int bits = std::min(static_cast<int>(std::bit_width(items.size())), max_digit_bits);
    const int shift = std::max(static_cast<int>(std::bit_width(high - low)) - bits, 0);
    std::vector<std::uint32_t> ends(((high - low) >> shift) + 1);
    for (const keyed_index& item : items) ++ends[(item.key - low) >> shift];
    for (std::uint32_t start = 0; std::uint32_t& end : ends) start += std::exchange(end, start);
    for (const keyed_index& item : items) buffer[ends[(item.key - low) >> shift]++] = item;
    std::copy_n(buffer, items.size(), items.data());
    if (shift == 0) return;
    for (std::uint32_t start = 0; const std::uint32_t end : ends) {
      if (end - start > insertion_sort_size) radix_sort(items.subspan(start, end - start), buffer);
      start = end;
    }
  }
  for (std::size_t i = 1; i < items.size(); ++i) {
    const keyed_index item = items[i];
    std::size_t to = i;
    for (; to > 0 && item.key < items[to - 1].key; --to) items[to] = items[to - 1];
    items[to] = item;
  }
}

/// Stably sorts by key. This is the sort for long inputs: numbers, hashes and supports.
inline void sort_by_key(std::span<keyed_index> items) {
  std::vector<keyed_index> buffer(items.size());
  radix_sort(items, buffer.data());
}

/// `sort_by_key` for plain integers. A short input allocates no buffer.
template <std::unsigned_integral T>
[[gnu::noinline]] void sort_integers(std::span<T> values) {
  std::array<keyed_index, 256> stack_buffer;
  const std::size_t size = values.size();
  std::vector<keyed_index> heap_buffer(2 * size > stack_buffer.size() ? 2 * size : 0);
  keyed_index* const items = heap_buffer.empty() ? stack_buffer.data() : heap_buffer.data();
  for (std::size_t i = 0; i < size; ++i) items[i] = {values[i], 0};
  radix_sort({items, size}, items + size);
  for (std::size_t i = 0; i < size; ++i) values[i] = static_cast<T>(items[i].key);
}

}  // namespace conceptlearn::detail
