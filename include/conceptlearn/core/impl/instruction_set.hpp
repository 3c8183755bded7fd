#pragma once

#include <vector>

#include <conceptlearn/core/instruction_set.hpp>
#include <conceptlearn/core/simd/targets.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE instruction_set best_instruction_set() {
  instruction_set best = instruction_set::portable;
#if CONCEPTLEARN_X86_KERNELS
#define CONCEPTLEARN_REQUIRE_FEATURE(feature) \
  if (!__builtin_cpu_supports(feature)) return best;
  __builtin_cpu_init();
  CONCEPTLEARN_AVX2_FEATURES(CONCEPTLEARN_REQUIRE_FEATURE)
  best = instruction_set::avx2;
  CONCEPTLEARN_AVX512_FEATURES(CONCEPTLEARN_REQUIRE_FEATURE)
  best = instruction_set::avx512;
#undef CONCEPTLEARN_REQUIRE_FEATURE
#endif
  return best;
}

CONCEPTLEARN_INLINE std::vector<instruction_set> supported_instruction_sets() {
  std::vector sets{instruction_set::portable, instruction_set::avx2, instruction_set::avx512};
  while (sets.back() > best_instruction_set()) sets.pop_back();
  return sets;
}

}  // namespace conceptlearn
