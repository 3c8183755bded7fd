// Compiles a kernel for each instruction set, and selects one at run time.
//
// A kernel is written once, as a generic lambda that takes a tag. Functions that use intrinsics
// carry CONCEPTLEARN_AVX2 or CONCEPTLEARN_AVX512.
#pragma once

#include <concepts>
#include <type_traits>

#include <conceptlearn/core/instruction_set.hpp>
#include <conceptlearn/core/simd/targets.hpp>

namespace conceptlearn::detail {

template <instruction_set Set>
using instruction_tag = std::integral_constant<instruction_set, Set>;
using portable_tag = instruction_tag<instruction_set::portable>;
using avx2_tag = instruction_tag<instruction_set::avx2>;
using avx512_tag = instruction_tag<instruction_set::avx512>;

/// Runs `kernel(tag)`, with all that it calls inlined and compiled for the tag's instruction set.
template <std::invocable<portable_tag> Kernel>
[[gnu::flatten]] decltype(auto) run_kernel(portable_tag tag, Kernel&& kernel) {
  return kernel(tag);
}

#if CONCEPTLEARN_X86_KERNELS
template <std::invocable<avx2_tag> Kernel>
[[CONCEPTLEARN_AVX2, gnu::flatten]] decltype(auto) run_kernel(avx2_tag tag, Kernel&& kernel) {
  return kernel(tag);
}

template <std::invocable<avx512_tag> Kernel>
[[CONCEPTLEARN_AVX512, gnu::flatten]] decltype(auto) run_kernel(avx512_tag tag, Kernel&& kernel) {
  return kernel(tag);
}
#endif

/// Runs `kernel(tag)` compiled for `set`, which the processor must support.
template <std::invocable<portable_tag> Kernel>
decltype(auto) dispatch([[maybe_unused]] instruction_set set, Kernel&& kernel) {
#if CONCEPTLEARN_X86_KERNELS
  if (set == instruction_set::avx512) return run_kernel(avx512_tag{}, kernel);
  if (set == instruction_set::avx2) return run_kernel(avx2_tag{}, kernel);
#endif
  return run_kernel(portable_tag{}, kernel);
}

}  // namespace conceptlearn::detail
