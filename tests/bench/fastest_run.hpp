// Timing that other load on the machine disturbs little.
#pragma once

#include <algorithm>
#include <concepts>
#include <ctime>
#include <limits>

/// The CPU seconds of one call of `work`: the best of several rounds of at least 10 ms.
double fastest_run(std::invocable auto work, int rounds = 7) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < rounds; ++round) {
    const std::clock_t start = std::clock();
    double seconds = 0;
    int calls = 0;
    for (; seconds < 0.01; ++calls) {
      work();
      seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    best = std::min(best, seconds / calls);
  }
  return best;
}
