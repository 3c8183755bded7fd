// The options of the rule learners.
#pragma once

#include <string>

#include <conceptlearn/core/support_threshold.hpp>
#include <conceptlearn/rules/learn_options.hpp>

#include "../command_line/command.hpp"
#include "../system/progress.hpp"
#include "reading.hpp"

namespace tool {

inline constexpr const char* learning_group = "Learning";

struct learning_options {
  cl::learn_options library{};  ///< All but `min_support`, whose share needs the table.
  cl::support_threshold min_support = 1;

  /// `library`, with `min_support` as a count of the rows of `table`.
  [[nodiscard]] cl::learn_options resolve(const cl::dataset& table) const;
};

/// Adds `--threads` and the group `learning_group`. The weights' column is an option of `reading`.
void add_learning_options(command& target, learning_options& options, reading_options& reading);
option& add_form_option(command& target, cl::learn_options& learning, const std::string& help);
option& add_noise_option(command& target, cl::learn_options& learning, const std::string& help);
void add_threads_option(command& target, cl::run_options& run);

/// `learning`, set to update `progress` and to stop at Ctrl-C with the result so far.
cl::learn_options make_interruptible(cl::learn_options learning, progress_line& progress);

}  // namespace tool
