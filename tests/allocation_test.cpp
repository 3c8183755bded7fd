// A program of its own, because it replaces the global `operator new`.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <vector>

#include <conceptlearn/rules/predictor.hpp>

#include "support/catch.hpp"
#include "support/random_models.hpp"

namespace {
std::size_t allocation_count = 0;
}

// Inlined, these would make GCC see `free` called on the result of `new`.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocation_count;
  return std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* const memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

TEST_CASE("Predicting on a bound struct allocates nothing") {
  namespace cl = conceptlearn;
  support::random_generator random(1);
  const auto form = GENERATE(cl::form::set, cl::form::list);
  const auto rules = GENERATE(5U, 200U);
  const auto rows = support::make_random_specimens(random, 200, 20);
  const cl::predictor predict_label(
      support::make_random_model(random, support::make_specimen_dataset(rows), form, rules),
      support::make_specimen_columns());
  REQUIRE(allocation_count > 0);

  std::vector<double> probabilities(predict_label.model().classes().size());
  const std::size_t before = allocation_count;
  std::size_t total_size = 0;
  for (const support::specimen& row : rows) {
    total_size += predict_label(row).size();
    predict_label.probabilities(row, probabilities);
  }
  const std::size_t after = allocation_count;
  CHECK(after == before);
  CHECK(total_size >= rows.size());
}
