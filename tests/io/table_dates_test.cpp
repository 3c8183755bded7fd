// Columns of dates and timestamps.
#include <algorithm>

#include <conceptlearn/io/table.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::concatenate;
using support::make_column_csv;

TEST_CASE("Dates and timestamps are read in their common spellings") {
  const auto [text, expected] = GENERATE(
      table<std::string, std::string>({{"2024-05-31", "2024-05-31"},
                                       {"2024/5/31", "2024-05-31"},
                                       {"31.05.2024", "2024-05-31"},
                                       {"2024. 05. 31.", "2024-05-31"},
                                       {"2024年5月31日", "2024-05-31"},
                                       {"5/31/24", "2024-05-31"},
                                       {"31-May-99", "1999-05-31"},
                                       {"May 1st, 2024", "2024-05-01"},
                                       {"1 September 2024", "2024-09-01"},
                                       {"2024-05-31 14:30:05.25", "2024-05-31T14:30:05.25"},
                                       {"2024-05-31T14:30+02:00", "2024-05-31T12:30:00"},
                                       {"5/31/2024 2:30 PM", "2024-05-31T14:30:00"},
                                       {"31/05/2024, 12:05:00 am", "2024-05-31T00:05:00"},
                                       {"Fri, 31 May 2024 14:30:05 GMT", "2024-05-31T14:30:05"}}));
  const auto read = cl::parse_table(make_column_csv({text, "NaT"}));
  CHECK(read.column(0).attribute().is_temporal());
  CHECK(read.column(0)[0].text() == expected);
  CHECK(read.column(0)[1].is_missing());
  const std::string label = GENERATE("1.2.10", "10-11-12", "2024-02-30", "2024-05", "12:30");
  CHECK(cl::parse_table(make_column_csv({label})).column(0)[0] == label);
}

TEST_CASE("The table or `dates` settles the order of day and month") {
  std::vector<std::string> cells;
  for (int year = GENERATE(1999, 1400); year <= 2000; ++year)
    cells.push_back(fmt::format("01/02/{}", year));
  const auto read_date = [&](const std::vector<std::string>& others,
                             const cl::table_options& options = {}) {
    return cl::parse_table(make_column_csv(concatenate(others, cells)), options)
        .column(0)[others.size() + cells.size() - 1]
        .text();
  };
  CHECK_THROWS_WITH(read_date({}), contains_text("`dates = date_order::day_first` reads it as"));
  CHECK(read_date({}, {.dates = cl::date_order::day_first}) == "2000-02-01");
  CHECK(read_date({"13/02/2000"}) == "2000-02-01");
  CHECK(read_date({"02/13/2000"}) == "2000-01-02");
  CHECK_THROWS_WITH(read_date({"02/13/2000", "13/02/2000"}), contains_text("its day first"));
  CHECK_THROWS_WITH(read_date({"02/13/2000"}, {.numeric = {"x"}}),
                    contains_text("are not numbers"));
  CHECK(cl::parse_table("start,end,c\n1/2/2000,13/2/2000,a\n").column(0)[0].text() == "2000-02-01");
}

TEST_CASE("A column of many times has the values that each has alone") {
  const auto kind = GENERATE(cl::temporal_kind::date, cl::temporal_kind::timestamp);
  const double step = kind == cl::temporal_kind::date ? 86'400 * 37 : 3'196'801;
  std::vector<double> expected;
  std::vector<std::string> cells;
  for (int index = -300; index < 700; ++index)
    cells.push_back(cl::format_iso_time(expected.emplace_back(index * step), kind));
  CHECK(std::ranges::equal(cl::parse_table(make_column_csv(cells)).column(0).numbers(), expected));
  cells.back().replace(5, 5, "02-30");
  CHECK_THROWS_WITH(cl::parse_table(make_column_csv(cells)), contains_text("is not a date"));
}
