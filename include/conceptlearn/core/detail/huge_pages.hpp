// Allocates a large array in huge pages where the system grants them on request. Filling one in
// pages of 4 KiB spends most of its time in page faults.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace conceptlearn::detail {

template <class T>
void reserve_huge_pages(std::vector<T>& items, std::size_t capacity) {
  items.reserve(capacity);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page_size = std::size_t{2} << 20U;
  void* first = items.data();
  std::size_t size = capacity * sizeof(T);
  // This is only advice, so a failure changes nothing.
  if (std::align(page_size, page_size, first, size) != nullptr)
    madvise(first, size - (size % page_size), MADV_HUGEPAGE);
#endif
}

}  // namespace conceptlearn::detail
