// Passes results from a search to a visitor: counts them, ranks them, and reports progress.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/lattice/search/concept_meter.hpp>
#include <conceptlearn/mining/mining_result.hpp>

namespace conceptlearn::detail {

/// Enforces `max_results` and calls the progress callback.
class result_meter {
 public:
  result_meter(const char* unit, std::size_t max_results, const run_options& run)
      : unit_(unit), max_results_(max_results), run_(&run) {}

  /// For work that may give no result. Throws `search_stopped` if the callback stops the run.
  void add_step() {
    if (step_count_++ % concept_meter::report_interval == 0 &&
        run_->report_progress({unit_, result_count_}) == flow::stop)
      throw search_stopped{};
  }

  void add_result() {
    add_step();
    if (++result_count_ > max_results_)
      throw limit_error(diagnostic_code::limit_exceeded,
                        "there are more than {} {}; raise `min_support` or `max_results`, or lower "
                        "`max_items`",
                        max_results_, unit_);
  }

 private:
  const char* unit_;
  std::size_t max_results_;
  const run_options* run_;
  std::size_t result_count_ = 0;
  std::size_t step_count_ = 0;
};

template <std::copyable Result>
void store_result(std::vector<Result>& results, const Result& result) {
  if (results.size() == max_stored_results)
    throw limit_error(diagnostic_code::limit_exceeded,
                      "at most {} results can be sorted or stored; raise `min_support`, or keep "
                      "the best with `top`",
                      max_stored_results);
  results.push_back(result);
}

template <std::copyable Result>
class result_stream {
 public:
  using visitor = function_ref<flow(const Result&)>;
  /// A strict total order.
  using ranking = function_ref<bool(const Result&, const Result&)>;

  /// Unless `is_sorted`, each result goes to the visitor as it is added.
  result_stream(visitor visit, bool is_sorted, ranking is_better, std::optional<std::size_t> top)
      : visit_(visit), is_better_(is_better), top_(top.value_or(SIZE_MAX)), is_sorted_(is_sorted) {
    if (top_ == 0)
      throw option_error(diagnostic_code::invalid_option, "`top` must be at least 1, got 0");
  }

  void add(const Result& result) {
    if (!is_sorted_) {
      deliver(result);
    } else if (!is_truncated_ || is_better_(result, best_[top_ - 1])) {
      store_result(best_, result);
      if (best_.size() / 2 >= top_) keep_best();  // Amortizes each sort over `top` results.
    }
  }

  /// Runs `search`, which calls `add`. After a stop, the results so far are still sorted.
  mining_result run(function_ref<void()> search) {
    const bool is_searched = run_until_stopped(search);
    keep_best();
    const bool is_delivered = run_until_stopped([this] {
      for (const Result& result : best_) deliver(result);
    });
    return {delivered_count_, is_searched && is_delivered};
  }

 private:
  void deliver(const Result& result) {
    ++delivered_count_;
    if (visit_(result) == flow::stop) throw search_stopped{};
  }

  void keep_best() {
    detail::stable_sort(best_, is_better_);
    is_truncated_ = best_.size() >= top_;
    while (best_.size() > top_) best_.pop_back();
  }

  visitor visit_;
  ranking is_better_;
  std::size_t top_;
  bool is_sorted_;
  bool is_truncated_ = false;  ///< Whether the first `top_` of `best_` are sorted.
  std::size_t delivered_count_ = 0;
  std::vector<Result> best_;
};

}  // namespace conceptlearn::detail
