// The whole library as one translation unit, for separate compilation without CMake.
#ifndef CONCEPTLEARN_SEPARATE_COMPILATION
#define CONCEPTLEARN_SEPARATE_COMPILATION
#endif
#define CONCEPTLEARN_INCLUDE_DEFINITIONS

#include <conceptlearn/conceptlearn.hpp>
#include <conceptlearn/io/arrow.hpp>
