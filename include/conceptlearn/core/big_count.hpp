// An exact count that may not fit in 64 bits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>

namespace conceptlearn {

class big_count {
 public:
  big_count(std::uint64_t value = 0);

  big_count& operator+=(const big_count& other);
  [[nodiscard]] big_count operator*(const big_count& other) const;

  /// This count divided by `total`, which must be non-zero and at least as large.
  [[nodiscard]] double share_of(const big_count& total) const;

  friend bool operator==(const big_count&, const big_count&) = default;
  friend std::string to_string(const big_count& count) { return count.format_digits(); }

 private:
  static constexpr std::uint64_t base = 1'000'000'000;  // The product of two digits fits.

  [[nodiscard]] std::string format_digits() const;

  std::vector<std::uint64_t> digits_;  // Least significant first.
};

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::big_count> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/core/impl/big_count.hpp>
#endif
