#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/rules/compact/table/training_rows.hpp>

#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

cl::detail::training_rows make_rows(const cl::dataset& data, std::size_t max_rows = 10'000,
                                    const cl::bitset* required_rows = nullptr) {
  cl::detail::thread_pool pool(1);
  return make_training_rows(data, required_rows,
                            {.max_training_rows = max_rows, .min_sampled_training_rows = 1}, pool);
}

}  // namespace

TEST_CASE("Equal rows that chance explains become one training row of as many observations") {
  const auto rows = make_rows(learning::repeat_rows({"x", "class"}, {{7, {"a", "yes"}}}));
  CHECK(rows.copies == std::vector<std::uint32_t>{7});
  CHECK(rows.total_weight == 7);
}

TEST_CASE("Copies of rows that chance would not repeat add no observations") {
  const auto data = learning::generate_table({"x", "y", "z", "class"}, 1000,
                                             [next = 0]() mutable -> learning::row {
                                               const int id = next++ / 5;
                                               return {id, -id, 2 * id, id % 2 == 0 ? "yes" : "no"};
                                             });
  CHECK(make_rows(data).total_weight == Approx(200).epsilon(0.05));
}

TEST_CASE("Row subsampling keeps rare classes and required rows, and each class's share") {
  const auto data =
      learning::generate_table({"x", "class"}, 4000, [x = 0]() mutable -> learning::row {
        ++x;
        return {x, x <= 20 ? "rare" : "common"};
      });
  const cl::code rare = data.schema().target().code_of("rare");
  const cl::bitset required_rows(data.size(), {100, 2000, 3999});
  const auto rows = make_rows(data, 400, &required_rows);

  CHECK(static_cast<double>(rows.size()) == Approx(400).epsilon(0.15));
  CHECK(std::count(rows.labels.begin(), rows.labels.end(), rare) == 20);
  CHECK(rows.class_weights[rare] / rows.total_weight == Approx(0.005).epsilon(0.15));
  for (const std::size_t row : required_rows)
    CHECK(std::count(rows.source_rows.begin(), rows.source_rows.end(), row) == 1);
}
