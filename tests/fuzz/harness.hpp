// What the fuzzers share. Each defines `fuzz_input`; a parser may fail only with the library's
// own errors, so any other exception is a finding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include <conceptlearn/core/error.hpp>

void fuzz_input(std::string_view input);

inline void require(bool condition, std::string_view invariant) {
  if (condition) return;
  fmt::print(stderr, "violated invariant: {}\n", invariant);
  std::abort();
}

/// What `parse` returns, or nothing if it rejects the input.
template <class Parse>
auto try_parse(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const conceptlearn::error&) {
    return std::nullopt;
  }
}

// NOLINTNEXTLINE(readability-identifier-naming,misc-definitions-in-headers): libFuzzer's entry.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
