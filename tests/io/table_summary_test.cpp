// A table's summary.
#include <set>

#include <conceptlearn/io/table.hpp>
#include <conceptlearn/io/table_summary.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::make_column_csv;

TEST_CASE("A summary gives each column's type and counts, the class balance and the notices") {
  const cl::table_summary summary =
      cl::summarize(cl::parse_table("sky,heat,go\nsun,3,y\nsun,?,y\nrain,-1,n\n,3,\n"));
  CHECK(summary.columns[0].value_counts[0].value == "sun");
  CHECK(summary.columns[1].missing_count == 1);
  CHECK(fmt::format("{}", summary) == R"(3 rows, 2 columns and the target

column     type  distinct  missing  values
sky     nominal         2        0  sun, rain
heat    numeric         2        1  -1 to 3

target: go
class  rows   share
y         2  66.67%
n         1  33.33%

notice: 1 row with no class in column 'go' is skipped
)");
}

TEST_CASE("A summary counts a column's distinct numbers as a set does") {
  support::random_generator random(GENERATE(range(0, 4)));
  std::vector<double> numbers{0.0, -0.0};
  while (numbers.size() < 3'000)
    numbers.push_back(static_cast<double>(random.draw_below(2'000)) / 8 - 99);
  const std::set<double> distinct(numbers.begin(), numbers.end());
  numbers.insert(numbers.begin(), std::nan(""));
  const cl::column_summary summary = cl::summarize(cl::series::numeric("x", numbers));
  CHECK(summary.distinct_count == distinct.size());
  CHECK(summary.min == *distinct.begin());
  CHECK(summary.max == *distinct.rbegin());
}

TEST_CASE("A summary shows the range of a column of dates") {
  CHECK_THAT(
      to_string(cl::summarize(cl::parse_table(make_column_csv({"2026-04-10", "2026-04-09"})))),
      contains_text("date         2        0  2026-04-09 to 2026-04-10"));
}
