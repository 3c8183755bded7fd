// Vector code is selected at run time, so users pass no -march.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>

namespace conceptlearn {

/// In ascending order: a processor that supports one supports those before it.
enum class instruction_set : std::uint8_t { portable, avx2, avx512 };

constexpr std::string_view to_string(instruction_set set) {
  if (set == instruction_set::avx512) return "avx512";
  return set == instruction_set::avx2 ? "avx2" : "portable";
}

/// The widest set for which this processor has every feature that the kernels are compiled with.
instruction_set best_instruction_set();

/// From `portable` to `best_instruction_set()`.
std::vector<instruction_set> supported_instruction_sets();

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::instruction_set> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/core/impl/instruction_set.hpp>
#endif
