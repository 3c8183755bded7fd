// Seeded draws that are the same with every standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace support {

class random_generator {
 public:
  explicit random_generator(int seed) : engine_(static_cast<std::uint64_t>(seed)) {}

  std::size_t draw_below(std::size_t limit) { return engine_() % limit; }
  std::size_t draw_between(std::size_t low, std::size_t high) {
    return low + draw_below(high - low + 1);
  }
  double draw_uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  bool draw_bernoulli(double probability) { return draw_uniform() < probability; }

  std::vector<std::size_t> draw_permutation(std::size_t size) {
    std::vector<std::size_t> order(size);
    std::iota(order.begin(), order.end(), std::size_t{0});
    for (std::size_t i = size; i > 1; --i) std::swap(order[i - 1], order[draw_below(i)]);
    return order;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace support
