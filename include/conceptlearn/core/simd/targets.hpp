// The processor features of each instruction set. The target attributes and the run-time detection
// expand the same lists, so no kernel can use a feature that was not detected.
#pragma once

#if defined(__x86_64__) && !defined(_WIN32)  // GCC on Windows misaligns vector spills.
#define CONCEPTLEARN_X86_KERNELS 1

// clang-format off
#define CONCEPTLEARN_AVX2_FEATURES(F) F("avx2") F("bmi") F("bmi2") F("popcnt")
#define CONCEPTLEARN_AVX512_FEATURES(F)                                 \
  CONCEPTLEARN_AVX2_FEATURES(F)                                         \
  F("avx512f") F("avx512bw") F("avx512dq") F("avx512vl") F("avx512cd")  \
  F("avx512vbmi") F("avx512vbmi2") F("avx512bitalg") F("avx512vpopcntdq")
// clang-format on

#define CONCEPTLEARN_AND_TARGET(feature) "," feature
#define CONCEPTLEARN_AVX2 gnu::target("sse2" CONCEPTLEARN_AVX2_FEATURES(CONCEPTLEARN_AND_TARGET))
#define CONCEPTLEARN_AVX512 \
  gnu::target("sse2" CONCEPTLEARN_AVX512_FEATURES(CONCEPTLEARN_AND_TARGET))
#else
#define CONCEPTLEARN_X86_KERNELS 0
#endif
