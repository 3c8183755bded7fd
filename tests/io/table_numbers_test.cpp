// Columns of numbers: their spellings, and what makes them text.
#include <algorithm>
#include <map>

#include <conceptlearn/io/table.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::concatenate;
using support::format_notices;
using support::make_column_csv;
using support::make_sequence;

TEST_CASE("Versions and lists of choices are never merged as numbers") {
  CHECK(cl::parse_table("x,version\na,3.1\nb,3.10\nc,3\nd,3.0\n").schema().classes().size() == 3);
  const std::string text =
      GENERATE(make_column_csv({"3.9", "3.1", "3.10"}), make_column_csv({"1", "1,2", "2,3", "3"}),
               make_column_csv({"1", "1,3", "3,1"}, ';'));
  CHECK_THROWS_WITH(cl::parse_table(text), contains_text(R"(`text = {"x"}`)"));
  CHECK(cl::parse_table(text, {.text = {"x"}}).column(0).attribute().is_nominal());
  CHECK(cl::parse_table(text, {.numeric = {"x"}}).column(0).attribute().is_numeric());
  CHECK(cl::parse_table(make_column_csv({"1", "1.0", "3.1", "3.10", "3.05"})).column(0)[3] == 3.1);
  CHECK(cl::parse_table(make_column_csv({"1", "1,5", "2,5", "5"}, ';')).column(0)[1] == 1.5);
}

TEST_CASE("An outlier word among many numbers is an error with a remedy") {
  const std::size_t count = GENERATE(8U, 3000U);
  const std::string text = make_column_csv(concatenate(make_sequence(count, ".5"), {"unknown"}));
  CHECK_THROWS_WITH(
      cl::parse_table(text),
      contains_text(fmt::format("line {}, column 'x': 'unknown' is not a number", count + 2)));
  CHECK(cl::parse_table(text, {.missing = {"unknown"}}).column(0).attribute().is_numeric());
  CHECK(cl::parse_table(text, {.text = {"x"}}).column(0)[0] == "10.5");
}

TEST_CASE("Categories that are partly numbers are text, and never silently if most are numbers") {
  const auto doors = cl::parse_table(make_column_csv({"2", "3", "4", "5more", "5more"}));
  CHECK(doors.column(0).attribute().is_nominal());
  CHECK(doors.notices().empty());
  CHECK_THAT(format_notices(cl::parse_table(make_column_csv({"0", "1", "1", "one"}))),
             contains_text("text because of 'one' on line 5"));
}

TEST_CASE("All the outlier words of a column are named at once, with one remedy") {
  const auto cells = concatenate(make_sequence(40), {"-", "k.A.", "don't know"});
  CHECK_THROWS_WITH(cl::parse_table(make_column_csv(cells)),
                    contains_text(R"(`missing = {"-", "k.A.", "don't know"}`)") &&
                        contains_text("`skip_rows = {42, 43, 44}`"));
}

TEST_CASE("Numbers that all carry one currency sign, percent sign or unit are read as written") {
  const auto [text, separator, number] =
      GENERATE(table<std::string, char, double>({{"93,54 €", ';', 93.54},
                                                 {"$1,200.5", ',', 1200.5},
                                                 {"-$5", ',', -5},
                                                 {"£-.5", ',', -0.5},
                                                 {"10,0%", ';', 10},
                                                 {"CHF 1'200", ';', 1200},
                                                 {"($1,200.5)", ',', -1200.5},
                                                 {"$(5.00)", ',', -5},
                                                 {"kr 12,50", ';', 12.5},
                                                 {"12\u202F%", ';', 12}}));
  const auto read = cl::parse_table(make_column_csv({text, "0", "NA"}, separator));
  CHECK(read.column(0)[0] == number);
  CHECK(read.column(0)[1] == 0);
  CHECK_THAT(format_notices(read), contains_text("is read as numbers, without their"));
}

TEST_CASE("Labels with digits stay text, and units are never mixed") {
  const auto read_first_cell = [](const std::vector<std::string>& cells,
                                  const cl::table_options& options = {.keep = {"x"}}) {
    return cl::parse_table(make_column_csv(cells), options).column(0)[0];
  };
  CHECK(read_first_cell(make_sequence(900, " kg")) == 10);
  CHECK(read_first_cell(make_sequence(3, " doors")) == "10 doors");
  CHECK(read_first_cell(make_sequence(3, " doors"), {.numeric = {"x"}}) == 10);
  CHECK(read_first_cell(concatenate(make_sequence(20, "th"), {"1st"})) == "10th");
  CHECK(read_first_cell({"A1", "A2"}, {}) == "A1");
  CHECK_THAT(format_notices(
                 cl::parse_table(make_column_csv(concatenate(make_sequence(15, " kg"), {"5 g"})))),
             contains_text("one unit"));
  CHECK_THROWS_WITH(read_first_cell(concatenate(make_sequence(30, "%"), {"0.5"})),
                    contains_text("'0.5' is not a number with the unit '%'"));
  CHECK_THROWS_WITH(read_first_cell({"1", "2", "3k"}, {.numeric = {"x"}}),
                    contains_text("'3k' is not a number"));
}

TEST_CASE("Codes with leading zeros, or too long for a number, are text") {
  const std::string code = GENERATE("02134", "12345678901234567890");
  const std::size_t count = GENERATE(2U, 700U);
  const std::string text =
      make_column_csv(concatenate(concatenate(make_sequence(count), make_sequence(count)), {code}));
  const auto table = cl::parse_table(text, {.keep = {"x"}});
  CHECK(table.column(0)[1] == "11");
  CHECK(table.column(0)[2 * count] == code);
  CHECK(cl::parse_table(text, {.numeric = {"x"}}).column(0)[1] == 11);
}

TEST_CASE("Decimal commas and grouped thousands are read where they have one meaning") {
  const auto read_last_cell = [](const std::vector<std::string>& cells, char separator,
                                 const cl::table_options& options = {}) {
    return cl::parse_table(make_column_csv(cells, separator), options).column(0)[cells.size() - 1];
  };
  CHECK(read_last_cell({"2.5", "1,234.5"}, ',') == 1234.5);
  CHECK(read_last_cell({"2.5", "1,234"}, ',') == 1234);
  CHECK(read_last_cell({"7", "1,234,567"}, ';') == 1234567);
  CHECK(read_last_cell({"2,5", "-1.234,5"}, ';') == -1234.5);
  CHECK(read_last_cell({"7", "1,234"}, ';') == 1.234);
  CHECK(read_last_cell({"7", "12 345 678"}, ';') == 12345678);
  CHECK(read_last_cell({"7", "-1\u202F234,5"}, ';') == -1234.5);
  CHECK(read_last_cell({"7", "1\u00A0234.5"}, ',') == 1234.5);
  CHECK(read_last_cell({"7", "1'234.5"}, ';') == 1234.5);
  CHECK(read_last_cell({"7", "\u22121,5"}, ';') == -1.5);
  CHECK(read_last_cell({"7", "1,23,456.5"}, ',') == 123456.5);
  CHECK(read_last_cell({"7", "(1.25)"}, ',') == -1.25);
  CHECK(read_last_cell({"7", "(1)"}, ',') == "(1)");
  CHECK(read_last_cell({"7", "114 55"}, ';') == "114 55");
  CHECK(read_last_cell({"7", "12,5"}, ',') == 12.5);
  CHECK(read_last_cell(make_sequence(900, ",25"), ';') == 909.25);
  CHECK(read_last_cell({"2,5", "1.234"}, ';', {.decimal = ','}) == 1234);
  CHECK_THROWS_WITH(read_last_cell({"2,5", "1.234"}, ';'), contains_text("`decimal = ','`"));
  CHECK_THROWS_WITH(read_last_cell({"2.5", "3,5"}, ','), contains_text("line 3, column 'x'"));
  CHECK_THROWS_WITH(cl::parse_table("a,b,c\n\"2,5\",3.750,x\n"),
                    contains_text("'3.750' may be thousands"));
  CHECK_THROWS_WITH(
      read_last_cell({"2,5", "3,5", "-"}, ';', {.decimal = '.'}),
      contains_text("'2,5' is not a number with `decimal = '.'`; pass `decimal = ','`"));
  CHECK_THAT(format_notices(cl::parse_table(make_column_csv({"7", "1,234"}))),
             contains_text("is read as 1234"));
}

TEST_CASE("A number that may be thousands or a fraction is never resolved silently") {
  const std::size_t count = GENERATE(2U, 900U);
  const auto parse_semicolon_csv = [](const std::vector<std::string>& cells,
                                      const cl::table_options& options = {}) {
    return cl::parse_table(make_column_csv(cells, ';'), options);
  };
  const auto grouped = concatenate(make_sequence(count, ".125"), {"936"});
  CHECK_THROWS_WITH(
      parse_semicolon_csv(grouped),
      contains_text("`decimal = ','` reads it as 10125, and `decimal = '.'` as 10.125"));
  CHECK(parse_semicolon_csv(grouped, {.decimal = ','}).column(0)[0] == 10125);
  CHECK(parse_semicolon_csv(concatenate(grouped, {"0.5"})).notices().empty());
  CHECK_THAT(format_notices(parse_semicolon_csv(make_sequence(count, ".125"))),
             contains_text("is read as 10.125"));
  CHECK_THAT(
      format_notices(parse_semicolon_csv(concatenate(make_sequence(count, ",125"), {"936"}))),
      contains_text("is read as 10.125"));
  CHECK(parse_semicolon_csv(make_sequence(count, ",125")).notices().empty());
}

TEST_CASE("A number with one reading resolves the thousands of the other columns") {
  const std::size_t rows = GENERATE(3U, 2'000U);
  const auto [group, unambiguous_number] =
      GENERATE(table<char, std::string>({{'.', "2,51"}, {',', "2.51"}}));
  std::vector<double> expected;
  std::string text = "income;use;y\n";
  for (std::size_t i = 0; i < rows; ++i) {
    const std::size_t income = 950 + 25 * i;
    expected.push_back(static_cast<double>(income));
    text += income < 1000 ? fmt::format("{}", income)
                          : fmt::format("{}{}{:03}", income / 1000, group, income % 1000);
    text += fmt::format(";{};a\n", i + 1 == rows ? unambiguous_number : "7");
  }
  const auto read = cl::parse_table(text + "5e-1;7;a\n");
  expected.push_back(0.5);
  CHECK(std::ranges::equal(read.column("income").numbers(), expected));
  CHECK_THAT(format_notices(read), contains_text("is read as 1000 because '" + unambiguous_number));
}

TEST_CASE("Every number is read as the double that from_chars gives") {
  support::random_generator random(GENERATE(range(0, 3)));
  std::vector<std::string> cells;
  while (cells.size() < 3'000) {
    std::string text;
    for (std::size_t remaining = random.draw_between(1, 10); remaining > 0; --remaining)
      text += static_cast<char>('0' + random.draw_below(10));
    if (random.draw_bernoulli(0.8))
      text.insert(random.draw_below(text.size() + 1), random.draw_bernoulli(0.9) ? "." : "");
    if (random.draw_bernoulli(0.05)) text += "e2";
    cells.push_back(random.draw_bernoulli(0.3) ? '-' + text : text);
  }
  std::vector<double> expected(cells.size());
  std::ranges::transform(cells, expected.begin(),
                         [](auto& text) { return *cl::cell(text).number(); });
  CHECK(std::ranges::equal(cl::parse_table(make_column_csv(cells)).column(0).numbers(), expected));
  for (std::string& text : cells) std::ranges::replace(text, '.', ',');
  CHECK(std::ranges::equal(cl::parse_table(make_column_csv(cells, ';')).column(0).numbers(),
                           expected));
}

TEST_CASE("A column's type and cells never depend on the order of the rows") {
  support::random_generator random(GENERATE(range(0, 150)));
  const std::vector<std::string_view> forms{
      "{}",      "{}.50",     "0{}",          "w{}",        "{},5",        "NA",   "{}e1",
      "1.{:03}", "1.{:03},5", "1{:03}-01-31", "1/2/1{:03}", "13/2/1{:03}", "{} kg"};
  std::vector<std::string> cells;
  for (std::size_t run = random.draw_between(1, 3); run > 0; --run) {
    const std::string_view form =
        forms[random.draw_bernoulli(0.4) ? 0 : random.draw_below(forms.size())];
    for (std::size_t i = random.draw_bernoulli(0.3) ? 2 : random.draw_between(100, 700); i > 0; --i)
      cells.push_back(fmt::format(fmt::runtime(form), i));
  }
  const char separator = random.draw_bernoulli(0.5) ? ',' : ';';
  const auto read_cells = [&](const std::vector<std::string>& order) {
    std::map<std::string, cl::cell> read;
    try {
      const auto table = cl::parse_table(make_column_csv(order, separator), {.keep = {"x"}});
      for (std::size_t row = 0; row < order.size(); ++row) read[order[row]] = table.column(0)[row];
    } catch (const cl::input_error&) {
      read.clear();
    }
    return read;
  };
  std::vector<std::string> shuffled;
  for (const std::size_t i : random.draw_permutation(cells.size())) shuffled.push_back(cells[i]);
  CHECK((read_cells(shuffled) == read_cells(cells)));
  CHECK((read_cells({cells.rbegin(), cells.rend()}) == read_cells(cells)));
}

TEST_CASE("A notice has a code, a column and the line that caused it") {
  const auto table = cl::parse_table(make_column_csv({"0", "1", "1", "one"}));
  REQUIRE(table.notices().size() == 1);
  CHECK(table.notices()[0].code == cl::diagnostic_code::type_mismatch);
  CHECK(table.notices()[0].column == "x");
  CHECK(table.notices()[0].line == 5);
}
