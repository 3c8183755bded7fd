// How a long computation runs: threads, vector code, progress and stopping.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

#include <conceptlearn/core/instruction_set.hpp>

namespace conceptlearn {

/// Whether the computation continues after a callback or a visitor.
enum class flow : std::uint8_t { proceed, stop };

struct progress {
  std::string_view unit;  ///< What is counted, in the plural: "rules", "concepts".
  std::size_t done = 0;
};

/// Neither `threads` nor `instructions` changes a result.
struct run_options {
  /// The most threads to use; 0 is one for each core in the affinity mask.
  std::size_t threads = 0;
  /// The widest vector code to use; a processor without it uses the best that it has.
  instruction_set instructions = instruction_set::avx512;
  /// Called many times a second, by one thread at a time.
  std::function<flow(const progress&)> on_progress{};

  [[nodiscard]] instruction_set resolve_instruction_set() const {
    return std::min(instructions, best_instruction_set());
  }

  [[nodiscard]] flow report_progress(const progress& state) const {
    return on_progress ? on_progress(state) : flow::proceed;
  }
};

namespace detail {

/// For a visitor that may or may not return a `flow`.
template <class Value, std::invocable<const Value&> Visitor>
flow call_visitor(Visitor& visitor, const Value& value) {
  if constexpr (std::same_as<decltype(visitor(value)), flow>) {
    return visitor(value);
  } else {
    visitor(value);
    return flow::proceed;
  }
}

}  // namespace detail

}  // namespace conceptlearn
