// Counts concepts, enforces `max_concepts` and reports progress.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/lattice/enumeration_options.hpp>

namespace conceptlearn::detail {

/// Thrown to leave a search at once.
struct search_stopped {};

/// Returns false if `search` throws `search_stopped`.
inline bool run_until_stopped(function_ref<void()> search) {
  try {
    search();
    return true;
  } catch (const search_stopped&) {
    return false;
  }
}

class concept_meter {
 public:
  /// Between progress reports: well under a millisecond of search.
  static constexpr std::size_t report_interval = 4096;

  /// `limit_name` is the user's option that set `max_concepts`, for the error message.
  explicit concept_meter(const enumeration_options& options,
                         std::string_view limit_name = "max_concepts")
      : options_(&options), limit_name_(limit_name) {}

  [[nodiscard]] std::size_t count() const { return count_; }

  /// The number of concepts until the next report or the limit, and at least 1.
  [[nodiscard]] std::size_t count_until_next_check() const {
    const std::size_t next_check = std::min(next_report_, options_->max_concepts);
    return next_check > count_ ? next_check - count_ : 1;
  }

  void add(std::size_t concept_count) {
    count_ += concept_count;
    if (count_ > options_->max_concepts)
      throw limit_error(diagnostic_code::limit_exceeded,
                        "there are more than {} concepts; raise `min_support` or `{}`",
                        options_->max_concepts, limit_name_);
  }

  /// Once the callback has returned `flow::stop`, it is not called again.
  void report_progress_if_due() {
    if (count_ < next_report_) return;
    is_stopped_ = is_stopped_ || options_->run.report_progress({"concepts", count_}) == flow::stop;
    if (is_stopped_) throw search_stopped{};
    next_report_ = count_ + report_interval;
  }

 private:
  const enumeration_options* options_;
  std::string_view limit_name_;
  std::size_t count_ = 0;
  std::size_t next_report_ = 0;
  bool is_stopped_ = false;
};

}  // namespace conceptlearn::detail
