#include <algorithm>
#include <vector>

#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/core/error.hpp>

#include "support/catch.hpp"

namespace cl = conceptlearn;

TEST_CASE("a pool runs each task of each round once") {
  cl::detail::thread_pool pool(GENERATE(1U, 2U, 5U));
  std::vector<int> runs(37);
  for (int round = 0; round < 200; ++round)
    pool.run_parallel(runs.size(),
                      [&](std::size_t index, std::size_t /*worker*/) { ++runs[index]; });

  CHECK(std::ranges::count(runs, 200) == 37);
}

TEST_CASE("a task's exception reaches the caller") {
  cl::detail::thread_pool pool(3);
  const auto fail_at_seven = [](std::size_t index, std::size_t /*worker*/) {
    if (index == 7) throw cl::limit_error(cl::diagnostic_code::limit_exceeded, "task {}", index);
  };

  CHECK_THROWS_WITH(pool.run_parallel(20, fail_at_seven), "task 7");
  CHECK_NOTHROW(pool.run_parallel(7, fail_at_seven));
}

#ifdef CPU_COUNT
TEST_CASE("the default thread count follows the affinity mask") {
  std::size_t thread_count = 0;
  std::thread([&] {
    cpu_set_t mask{};
    CPU_SET(static_cast<std::size_t>(sched_getcpu()), &mask);
    if (sched_setaffinity(0, sizeof mask, &mask) == 0)
      thread_count = cl::detail::thread_pool(0).size();
  }).join();

  CHECK(thread_count == 1);
}
#endif
