// Selects header-only or separate compilation.
//
// A public header declares its non-template functions, and impl/ beside it defines them. By default
// the header includes those definitions as inline functions. With CONCEPTLEARN_SEPARATE_COMPILATION
// it does not, and the program links conceptlearn::compiled or compiles impl/conceptlearn.cpp.
#pragma once

// A missing number is NaN, and thresholds and sums depend on IEEE 754 rounding.
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "conceptlearn needs IEEE 754 arithmetic: add -fno-fast-math (MSVC: /fp:precise) last"
#endif

#ifdef CONCEPTLEARN_SEPARATE_COMPILATION
#define CONCEPTLEARN_INLINE
#else
#define CONCEPTLEARN_INLINE inline
#define CONCEPTLEARN_INCLUDE_DEFINITIONS
#endif
