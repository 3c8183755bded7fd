// Counts a search's work, enforces its budget and reports progress.
#pragma once

#include <cstddef>

#include <conceptlearn/core/run_options.hpp>
#include <conceptlearn/lattice/search/concept_meter.hpp>

namespace conceptlearn::detail {

/// A step count depends on neither the row order nor the instruction set, so no result does.
class step_meter {
 public:
  explicit step_meter(const run_options& run) : run_(&run) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  /// Whether the progress callback has returned `flow::stop`.
  [[nodiscard]] bool is_stopped() const { return is_stopped_; }

  void set_limit(std::size_t max_count) { max_count_ = max_count; }

  /// Throws `search_stopped` above the limit or on a stop.
  void add(std::size_t step_count) {
    count_ += step_count;
    if (count_ >= next_report_) {
      next_report_ = count_ + report_interval;
      is_stopped_ = run_->report_progress({"steps", count_}) == flow::stop;
    }
    if (is_stopped_ || count_ > max_count_) throw search_stopped{};
  }

 private:
  static constexpr std::size_t report_interval = 1'000'000;

  const run_options* run_;
  std::size_t count_ = 0;
  std::size_t max_count_ = 0;
  std::size_t next_report_ = report_interval;
  bool is_stopped_ = false;
};

}  // namespace conceptlearn::detail
