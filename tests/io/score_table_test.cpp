// Scoring data: read with the model's types, a batch at a time.
#include <algorithm>
#include <sstream>

#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/io/score_table.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::format_cells;
using support::generate_table_text;

namespace {

cl::rule_model make_shipping_model() {
  return cl::parse_model(R"(conceptlearn model 1
form: list
target: speed in {1, 2}

1. if zone = 7 and mass > 2.5 then 2  (probability 0.75)
otherwise 1  (probability 1)

column zone: text in {7, 08}
column mass: number
column unused: number
end
)");
}

struct scored_text {
  std::string csv;
  std::vector<cl::notice> notices;
};

scored_text score_shipping(const std::string& text, const cl::scoring_options& options = {}) {
  std::istringstream in(text);
  scored_text result;
  result.notices = cl::score_table(make_shipping_model(), in, options,
                                   [&](std::string_view chunk) { result.csv += chunk; });
  return result;
}

}  // namespace

TEST_CASE("A table is scored into CSV, with chosen input columns carried through") {
  CHECK(score_shipping("Order;MASS;zone\n007;3,5;7\n=A1;1;7\n",
                       {.probabilities = true, .carry = {"order"}})
            .csv == "prediction,probability_1,probability_2,Order\n2,0.25,0.75,007\n1,1,0,'=A1\n");
  CHECK_THAT(score_shipping("zone,mass\n7,3\n", {.explain = true}).csv,
             contains_text("explanation\n2,rule 1: if zone = 7"));
}

TEST_CASE("Scoring data takes the model's types, and only the columns that the rules test") {
  const cl::table_options scoring{.like = cl::scoring_schema(make_shipping_model())};
  CHECK(format_cells(cl::parse_table("speed,unused,zone,mass\n2.0,junk,7,007\n", scoring)) ==
        "zone:text|mass:number|speed\n7|7|2.0\n");
  CHECK_THROWS_WITH(score_shipping("zone,mass\n7,heavy\n"), contains_text("line 2, column 'mass'"));
  CHECK_THROWS_WITH(score_shipping("zone,mass kg\n7,3\n"),
                    contains_text("no column 'mass'; the nearest is 'mass kg'"));
  CHECK(score_shipping("zone,mass\n7,\n").notices.at(0).message == "column 'mass' has no values");
  CHECK_THROWS_WITH(
      cl::parse_table("speed,zone,mass\n2,7,3\n", {.weights = "mass", .like = scoring.like}),
      contains_text("both an attribute of the model and `weights`"));
  CHECK(score_shipping("zone;mass\n7,0;3,5\n").csv == "prediction\n2\n");
  CHECK_THROWS_WITH(score_shipping("7,3\n7,4\n"), contains_text("add a header"));
  CHECK_THROWS_WITH(score_shipping("zone,mass\n"), contains_text("no rows"));
}

TEST_CASE(
    "Scoring data may have units, and any of its columns may determine the decimal separator") {
  CHECK(score_shipping("zone;mass\n7;2,6 kg\n7;2,4 kg\n").csv == "prediction\n2\n1\n");
  CHECK(score_shipping("zone;mass;fee\n7;1.200;9,99 €\n7;2;5 €\n").csv == "prediction\n2\n1\n");
  const std::string late_decimal_comma =
      generate_table_text("a;b", 30'000, [](std::size_t) { return "1.200;1"; }) + "1;2,5\n";
  std::istringstream in(late_decimal_comma);
  cl::batch_reader reader(in,
                          cl::schema({cl::attribute::numeric("a"), cl::attribute::numeric("b")}));
  const auto read_all = [&] {
    while (reader.next()) {
    }
  };
  CHECK_THROWS_WITH(read_all(), contains_text("may be thousands"));
}

TEST_CASE("Scoring data must have the model's unit, or none") {
  const cl::table_options scoring{.has_target = false,
                                  .like = cl::schema({cl::attribute::numeric("mass", "kg")})};
  CHECK(format_cells(cl::parse_table("mass\n31 kg\n2\n", scoring)) == "mass:number|\n31|\n2|\n");
  CHECK_THROWS_WITH(cl::parse_table("mass\n500 g\n", scoring),
                    contains_text("'500 g' has the unit 'g', but the column's is 'kg'"));
}

TEST_CASE("In scoring data the model decides what is a date, and whether NA is a value") {
  const cl::table_options scoring{
      .has_target = false,
      .like = cl::schema({cl::attribute::numeric("day", cl::temporal_kind::date),
                          cl::attribute::nominal("country", {"NA", "ZA"}),
                          cl::attribute::nominal("sex", {"f", "m"})})};
  CHECK_THAT(format_cells(cl::parse_table("day,country,sex\n31.5.2024,NA,NA\n", scoring)),
             contains_text("\n2024-05-31|NA|?|\n"));
  CHECK_THROWS_WITH(cl::parse_table("day,country,sex\n45443,ZA,f\n", scoring),
                    contains_text("'45443' is not a date"));
}

TEST_CASE("A row of totals in scoring data gets a prediction and a notice") {
  const scored_text scored = score_shipping("name,zone,mass\na,7,3\nTotal,,3\n");
  CHECK(scored.csv == "prediction\n2\n1\n");
  CHECK_THAT(scored.notices.at(0).message, contains_text("line 3 looks like a row of totals"));
  CHECK_THROWS_WITH(score_shipping("zone,mass\n7,3\n", {.table = {.skip_rows = {3}}}),
                    contains_text("has 2 lines"));
}

TEST_CASE("Every row of scoring data gets a prediction, also one of empty cells") {
  CHECK(score_shipping("zone,mass\n7,3\n,\n\n7,4\n,\n,\n").csv == "prediction\n2\n1\n2\n1\n1\n");
  const cl::table_options one_column{.has_target = false,
                                     .like = cl::schema({cl::attribute::nominal("full name")})};
  CHECK(format_cells(cl::parse_table("full name\nAnn Lee\n\nBob Ray\n\"\"\n\n", one_column)) ==
        "full name:text|\nAnn Lee|\n?|\nBob Ray|\n?|\n");
  const std::string empty_rows =
      generate_table_text("zone,mass", 5'000, [](std::size_t) { return ","; }) + "7,3\n";
  CHECK(std::ranges::count(score_shipping(empty_rows).csv, '\n') == 5'002);
}

TEST_CASE("A long table comes in bounded batches, and its unseen values are reported once") {
  constexpr std::size_t rows = 60'000;
  const std::string text = generate_table_text(
      "zone,mass", rows, [](std::size_t i) { return fmt::format("{},{}", i % 3 == 0 ? 9 : 7, i); });
  std::istringstream in(text);
  cl::batch_reader reader(in, cl::scoring_schema(make_shipping_model()));
  std::vector<double> masses;
  while (const auto batch = reader.next()) {
    CHECK(batch->rows.size() < rows / 2);
    const auto numbers = batch->rows.column("mass").numbers();
    masses.insert(masses.end(), numbers.begin(), numbers.end());
  }
  CHECK(masses.size() == rows);
  CHECK(std::ranges::is_sorted(masses));

  const std::vector<cl::notice> notices = score_shipping(text).notices;
  REQUIRE(notices.size() == 1);
  CHECK_THAT(notices[0].message, contains_text("'9', in 20000 rows"));
  CHECK(notices[0].code == cl::diagnostic_code::unseen_value);
  CHECK(score_shipping(text, {.probabilities = true}).notices == notices);
}
