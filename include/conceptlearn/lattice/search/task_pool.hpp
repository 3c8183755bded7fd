// Shares a search among threads: a busy traversal splits off a task for an idle worker.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

class task_pool {
 public:
  /// Runs tasks until the whole tree is done. If one throws, the other workers return without an
  /// exception.
  void run_tasks(function_ref<void(traversal_task)> run) {
    std::unique_lock lock(mutex_);
    while (true) {
      ++idle_count_;
      has_request_ = has_failed_ || idle_count_ > tasks_.size();
      changed_.wait(lock, [this] { return has_failed_ || !tasks_.empty() || busy_count_ == 0; });
      --idle_count_;
      if (has_failed_ || tasks_.empty()) break;
      traversal_task task = std::move(tasks_.back());
      tasks_.pop_back();
      ++busy_count_;
      lock.unlock();
      try {
        run(std::move(task));
      } catch (const cancelled&) {
        return;
      } catch (...) {
        cancel_workers();
        throw;
      }
      lock.lock();
      --busy_count_;
    }
    changed_.notify_all();
  }

  /// Called after each batch. Splits the traversal if a worker is idle, and throws if one has
  /// failed.
  void share_work(traversal& state) {
    if (!has_request_.load(std::memory_order_relaxed)) return;
    const std::scoped_lock lock(mutex_);
    if (has_failed_) throw cancelled{};
    if (idle_count_ <= tasks_.size()) return;
    if (auto task = state.split()) {
      tasks_.push_back(std::move(*task));
      has_request_ = idle_count_ > tasks_.size();
      changed_.notify_one();
    }
  }

 private:
  struct cancelled {};

  void cancel_workers() {
    const std::scoped_lock lock(mutex_);
    has_failed_ = true;
    has_request_ = true;
    changed_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<traversal_task> tasks_{traversal_task{}};
  std::size_t idle_count_ = 0;
  std::size_t busy_count_ = 0;
  bool has_failed_ = false;
  std::atomic<bool> has_request_ = false;
};

}  // namespace conceptlearn::detail
