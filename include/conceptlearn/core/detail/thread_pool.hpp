// Fork and join for rounds as short as tens of microseconds.
#pragma once

#include <algorithm>
#include <atomic>
#include <concepts>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>

#ifdef __linux__
#include <sched.h>
#endif

namespace conceptlearn::detail {

/// The cores that the calling thread's affinity mask allows, which new threads inherit.
inline std::size_t count_cores() {
#ifdef CPU_COUNT
  if (cpu_set_t mask; sched_getaffinity(0, sizeof mask, &mask) == 0)
    return static_cast<std::size_t>(CPU_COUNT(&mask));
#endif
  // This call can take as long as learning from a small table.
  static const std::size_t count = std::thread::hardware_concurrency();
  return count;
}

/// The caller is worker 0. The other threads start with the first round that has several tasks.
class thread_pool {
 public:
  using task_ref = function_ref<void(std::size_t index, std::size_t worker)>;

  /// 0 is one thread for each available core. No more than `max_threads` are started.
  explicit thread_pool(std::size_t threads, std::size_t max_threads = max_size)
      : size_(std::clamp<std::size_t>(threads == 0 ? count_cores() : threads, 1, max_threads)) {}

  thread_pool(const thread_pool&) = delete;
  thread_pool& operator=(const thread_pool&) = delete;

  ~thread_pool() {
    closing_ = true;
    start_round();
    for (std::thread& thread : threads_) thread.join();
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `task(index, worker)` for each index below `count`, assigning the indices in ascending
  /// order, and waits for all. An exception ends the round and is rethrown here.
  [[gnu::noinline]] void run_parallel(std::size_t count, task_ref task) {
    if (size_ == 1 || count <= 1) {
      for (std::size_t index = 0; index < count; ++index) task(index, std::size_t{0});
      return;
    }
    while (threads_.size() + 1 < std::min(size_, count))
      threads_.emplace_back([this, worker = threads_.size() + 1] { run_worker(worker); });
    task_ = &task;
    count_ = count;
    next_ = 0;
    open_ = true;
    start_round();
    run_tasks(0);
    // A worker that is not scheduled in time misses the round; the caller does not wait for it.
    open_ = false;
    wait_until([this] { return active_count_ == 0; });
    if (exception_) std::rethrow_exception(std::exchange(exception_, nullptr));
  }

  /// Calls `task(index)` for each index below `count`, in chunks of `chunk_size`.
  void run_parallel_chunks(std::size_t count, std::size_t chunk_size,
                           std::invocable<std::size_t> auto task) {
    run_parallel((count + chunk_size - 1) / chunk_size,
                 [&](std::size_t chunk, std::size_t /*worker*/) {
                   for (std::size_t index = chunk * chunk_size;
                        index < std::min(count, (chunk + 1) * chunk_size); ++index)
                     task(index);
                 });
  }

 private:
  static constexpr std::size_t max_size = 256;
  static constexpr int yields_before_sleep = 1000;

  void run_worker(std::size_t worker) {
    for (std::size_t last_round = 0; !closing_;) {
      wait_until([&] { return round_ != last_round; });
      last_round = round_;
      ++active_count_;
      if (open_) run_tasks(worker);
      --active_count_;
      notify_waiters();
    }
  }

  void run_tasks(std::size_t worker) {
    try {
      for (std::size_t index = next_++; index < count_; index = next_++) (*task_)(index, worker);
    } catch (...) {
      next_ = count_;
      const std::scoped_lock lock(mutex_);
      if (!exception_) exception_ = std::current_exception();
    }
  }

  void start_round() {
    ++round_;
    notify_waiters();
  }

  void wait_until(function_ref<bool()> is_ready) {
    for (int attempt = 0; attempt < yields_before_sleep; ++attempt) {
      if (is_ready()) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    ++waiter_count_;
    changed_.wait(lock, is_ready);
    --waiter_count_;
  }

  void notify_waiters() {
    if (waiter_count_ == 0) return;
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
  }

  std::size_t size_;
  std::vector<std::thread> threads_;
  const task_ref* task_ = nullptr;
  std::size_t count_ = 0;
  std::exception_ptr exception_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> round_ = 0;
  std::atomic<std::size_t> active_count_ = 0;
  std::atomic<std::size_t> waiter_count_ = 0;
  std::atomic<bool> open_ = false;
  std::atomic<bool> closing_ = false;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace conceptlearn::detail
