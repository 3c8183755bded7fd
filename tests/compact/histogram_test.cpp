#include <cstddef>
#include <cstdint>
#include <vector>

#include <conceptlearn/rules/compact/search/histogram.hpp>
#include <conceptlearn/rules/compact/table/row_list.hpp>

#include "bench/known_concepts.hpp"
#include "rules/learning_tables.hpp"
#include "support/catch.hpp"

TEST_CASE("A histogram has the sums that testing each condition on each row gives") {
  using namespace conceptlearn::detail;
  const int seed = GENERATE(range(0, 6));
  support::random_generator random(seed);
  const bool is_wide = seed == 0;
  const std::size_t numeric_count = seed == 1 ? 300 : 2;  // More than one pass adds.
  const auto data =
      is_wide
          ? known_concepts::generate_table(
                {{300, 3}, [](known_concepts::row_view /*row*/) { return 0; }}, 1500, 0.5, random)
          : learning::generate_noisy_table(
                random, {random.draw_between(2, 3000 / numeric_count + 20), 8, numeric_count, 3});
  thread_pool pool(1);
  const binned_table table(data, make_training_rows(data, nullptr, {}, pool), {},
                           conceptlearn::best_instruction_set(), pool);
  const histogram_layout layout(table, pool);
  CHECK(layout.wide_columns().empty() != is_wide);

  conceptlearn::bitset rows(table.rows().size());
  std::vector<gradient_pair> pairs;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (random.draw_bernoulli(0.7)) rows.insert(row);
    pairs.push_back(make_gradient_pair(static_cast<std::int32_t>(random.draw_below(100)) - 50,
                                       static_cast<std::int32_t>(random.draw_below(100))));
  }
  histogram actual(table, layout);
  actual.fill(row_list(rows.size(), table.instructions()).list_rows(rows, rows), pairs);

  for (std::uint32_t column = 0; column < table.columns().size(); ++column) {
    for (bin_index bin = 0; bin <= table.columns()[column].literal_count(); ++bin) {
      for (const bool is_negated : {false, true}) {
        if (is_negated && bin == missing_bin) continue;
        const literal test = table.make_literal(column, bin, is_negated);
        gradient_pair expected = 0;
        for (const std::size_t row : table.compute_cover({&test, 1}, rows)) expected += pairs[row];
        REQUIRE(actual.get_sums(is_negated)[layout.get_first_slot(column) + bin] == expected);
      }
    }
  }
}
