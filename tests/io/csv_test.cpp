// The syntax and layout of CSV.
#include <algorithm>
#include <sstream>
#include <utility>

#include <conceptlearn/io/csv.hpp>
#include <conceptlearn/io/csv_writer.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/tables.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;
using support::format_cells;
using support::format_notices;
using support::generate_table_text;

TEST_CASE("A CSV file becomes typed columns and a class for each row") {
  const cl::dataset penguins = cl::read_csv("examples/data/penguins.csv", {.target = "species"});
  CHECK(penguins.size() == 344);
  CHECK(penguins.schema().classes().size() == 3);
  CHECK(penguins.column("island")[0] == "Dream");
  CHECK(penguins.column("bill_length_mm")[0] == 43.2);
  CHECK(penguins.label(0) == "Chinstrap");
  CHECK(penguins.notices().empty());
}

TEST_CASE("A table reads the same however a spreadsheet or a person wrote it") {
  const std::string_view text = GENERATE(
      "sky,heat,go\nsunny,12,yes\nrainy,3.5,no\n",
      "\xEF\xBB\xBFsky,heat,go\nsunny,12,yes\nrainy,3.5,no\n",
      "sky,heat,go\r\nsunny,12,yes\r\nrainy,3.5,no\r\n",
      "sky,heat,go\rsunny,12,yes\rrainy,3.5,no\r", "sky,heat,go\r\nsunny,12,yes\rrainy,3.5,no",
      "sky;heat;go\nsunny;12;yes\nrainy;3.5;no\n",
      "sky\theat\tgo\nsunny\t12\tyes\nrainy\t3.5\tno\n",
      "sky|heat|go\nsunny|12|yes\nrainy|3.5|no\n",
      "sep=:\r\nsky:heat:go\nsunny:12:yes\nrainy:3.5:no\n",
      "\"sky\",\"heat\",\"go\"\n\"sunny\",\"12\",\"yes\"\n\"rainy\",\"3.5\",\"no\"",
      " sky , heat,go \nsunny\xC2\xA0, \"12\" ,\tyes\n\" rainy \",3.5 ,no\n",
      "\nsky,heat,go\n\nsunny,12,yes\n  \n,,\nrainy,3.5,no\n,,\n\n",
      "sky,heat,go,\nsunny,12,yes,\nrainy,3.5,no,\n", "sky,heat,go\nsunny,12,yes,\nrainy,3.5,no,\n",
      ",sky,heat,go\n,sunny,12,yes\n,rainy,3.5,no\n",
      "sky,heat,go\nsunny,12.0,yes\nrainy,+3.50,no\n",
      "sky,heat,go\nsunny,1.2e1,yes\nrainy,35E-1,no\n",
      "sky;heat;go\nsunny;12,0;yes\nrainy;3,5;no\n",
      "| sky | heat | go |\n|:---|---:|---|\n| sunny | 12 | yes |\n| rainy | 3.5 | no |\n",
      "sky heat go\nsunny 12 yes\nrainy 3.5 no\n",
      "  sky  heat   go\nsunny    12  yes \nrainy   3,5   no\n",
      "sky\theat\tgo\n1\tsunny\t12\tyes\n2\trainy\t3.5\tno\n",
      "\"sky\" \"heat\" \"go\"\n\"day one\" \"sunny\" 12 \"yes\"\n\"day two\" \"rainy\" 3.5 "
      "\"no\"\n",
      "go\tsky\theat\tnote\nyes "
      "no\td\tcontinuous\ts\nclass\t\t\tmeta\nyes\tsunny\t12\ta\nno\trainy\t3.5\tb\n",
      "sky\theat\tgo\n2\tsunny\t12\tyes\n1\trainy\t3.5\tno\n",
      "sky    heat\tgo\nsunny    12\tyes\nrainy   3.5\tno\n",
      "sky\theat\tgo\nsunny\t\t12\tyes\nrainy\t3.5\tno\n",
      "sky,heat,go\ndiscrete,continuous,discrete\n,,class\nsunny,12,yes\nrainy,3.5,no\n",
      "cD#go,sky,C#heat,mS#note\nyes,sunny,12,a\nno,rainy,3.5,b\n",
      "Weather\n\nsky,heat,go\nsunny,12,yes\nrainy,3.5,no\n",
      "Weather,,\nExported,2024-05-01,\n,,\nsky,heat,go\nsunny,12,yes\nrainy,3.5,no\n",
      "Weather, by day, 2024\nsky;heat;go\nsunny;12;yes\nrainy;3,5;no\n");
  CAPTURE(text);
  CHECK(format_cells(cl::parse_csv(text)) ==
        "sky:text|heat:number|go\nsunny|12|yes\nrainy|3.5|no\n");
}

TEST_CASE("Quotes protect separators, quotes and line breaks") {
  const auto parts = cl::parse_csv(
      "part,ok\n\"bolt, M4\",y\n\"3\"\" pipe\",y\n3\" pipe,y\nl'eau,n\ngröße,n\n\"a\r\nb\",n\n");
  CHECK(format_cells(parts) ==
        "part:text|ok\nbolt, M4|y\n3\" pipe|y\n3\" pipe|y\nl'eau|n\ngröße|n\na\nb|n\n");
}

TEST_CASE("Single spaces may separate empty fields") {
  CHECK(format_cells(cl::parse_csv("a b c\n1  x\n2 3 y\n")) ==
        "a:number|b:number|c\n1|?|x\n2|3|y\n");
}

TEST_CASE("Rows of single letters in a comma file are not Orange's types and roles") {
  CHECK(cl::parse_csv("shape,kind\ns,t\n,c\nx,t\n").size() == 3);
}

TEST_CASE("Semicolons inside the fields of a comma file do not become its separator") {
  CHECK(format_cells(cl::parse_csv("tags,ok\na;b;c,y\nd;e;f,n\n")) ==
        "tags:text|ok\na;b;c|y\nd;e;f|n\n");
}

TEST_CASE("Written CSV reads back cell for cell, wherever the reader's blocks end") {
  support::random_generator random(GENERATE(range(0, 6)));
  const std::vector<std::string> pieces{"a", "bc", ",", "\"", "\n",
                                        " ", ";",  "ß", "語", "0123456789"};
  const auto draw_field = [&] {
    std::string text = "x";
    for (std::size_t remaining = random.draw_below(6); remaining > 0; --remaining)
      text += pieces[random.draw_below(pieces.size())];
    return text + 'x';
  };
  cl::csv_writer csv;
  csv.field("a").field("b").end_row();
  std::string expected = "a:text|b:text|\n";
  for (int row = 0; row < 9'000; ++row) {
    const std::string a = draw_field();
    const std::string b = draw_field();
    csv.field(a).field(b).end_row();
    expected += fmt::format("{}|{}|\n", a, b);
  }
  std::string text;
  for (const char c : csv.take())
    text += c == '\n' && random.draw_bernoulli(0.5) ? "\r\n" : std::string(1, c);
  const cl::table_options as_text{.has_target = false, .text = {"a", "b"}};
  CHECK((format_cells(cl::parse_csv(text, as_text)) == expected));
  const auto lines = std::ranges::count(text, '\n');
  CHECK_THROWS_WITH(cl::parse_csv(text + "ragged\n", as_text),
                    contains_text(fmt::format("line {} has", lines + 1)));
}

TEST_CASE("A malformed table gets an error with its line, column and remedy") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"a,b,c\n1,2,x\n1,y\n3,4,z\n",
       "line 3 has 2 fields, but the table has 3 columns: it ends before column 'c'"},
      {"a,b\n1,x\n2,y\nbolt, M4,z\n", "'z' comes after column 'b'"},
      {"a,b\n1,x\n2,\"y\n3,z\n", "line 3, column 2: the quote before 'y...' is not closed"},
      {"a,b\n1,\"x\n2,\"y\"\n", "line 2, column 2: the quote"},
      {"a,A,c\n1,2,x\n", "line 1: two columns are named 'a' and 'A', which differ only in case"},
      {"a,,c\n1,2,x\n", "line 1: column 2 has values but no name"},
      {"a,b\n1,x,p\n2,y,q\n3,z,r\n", "line 2 has 3 fields"},
      {"a,b\nu,x,p\nv,x,q\nv,y,p\nu,y,p\nv,x,p\n",
       "line 2 has 3 fields, but line 1 above it has 2"},
      {"name,city\nann,rome,x\nbob,oslo,y\n", "line 2 has 3 fields, but line 1 above it has 2"},
      {"full name age\nAnn Lee 31 x y\nBob 4\nCy Ray Day 5\n", "`separator = ' '`"},
      {std::string("PAR1\x15\0", 6), "this is a Parquet file"},
      {std::string("r\x02\0\0\0\0", 6), "this is a binary file"},
      {"\"a\" \"b\"\n\"x\" 1\n\"3\\\"pipe\" 2\n", "line 3, column 1: the quote"},
      {"k,n,c\na,1,1\nb,2,0\nc,4,1\nSumme,7,2\n", "line 5 is a row of totals"},
      {"[{\"a\": 1, \"b\": 2}]", "this is JSON"},
      {"a,b\n1,x\na,b\n2,y\n",
       "line 3 repeats line 1, the header; leave it out with `skip_rows = {3}`"},
      {"a,b\n1,x\n\xEF\xBB\xBF\"a\",b\n2,y\n", "line 3 repeats line 1"},
      {"# by me, today, in a hurry\na,b\n1,x\n", "leave it out with `skip_rows = {1}`"},
      {"\x1F\x8B\x08 compressed", "gzip"},
      {"```csv\na,b\n1,x\n2,y\n```\n", "`skip_rows = {5}`"},
      {"a,b\n", "no rows"},
      {"", "no rows"},
      {"a,b\n1,\n2,?\n", "no row has a class in column 'b'"},
      {"a,b\n1,x\ngr\xF6\xDF"
       "e,y\n",
       "line 3: the byte 0xF6 is not UTF-8 text; convert the file to UTF-8"},
      {"a,b\n1,\xED\xA0\x80\n", "not UTF-8"},
      {"a,b\n1,\xE8\xAA", "not UTF-8"},
      {std::string("a\0,\0b\0", 6), "not UTF-8"},
      {std::string("PK\x03\x04\0", 5), "save the table as CSV"},
  }));
  CAPTURE(text);
  CHECK_THROWS_AS(cl::parse_csv(text), cl::input_error);
  CHECK_THROWS_WITH(cl::parse_csv(text), contains_text(message));
}

TEST_CASE("Units, a second header and totals are rejected by line, and can then be skipped") {
  const auto numbers = [](std::size_t i) {
    return fmt::format("{},{},{}", i % 3 == 0 ? "red" : "blue", i * 7, i % 2);
  };
  const auto words = [](std::size_t i) { return fmt::format("s{},t{},c{}", i % 3, i % 4, i % 2); };
  const auto [text, line] = GENERATE_COPY(table<std::string, std::size_t>({
      {generate_table_text("color,mass,class\n-,kg,-", 40, numbers), 2},
      {generate_table_text("sky,wind,class\nHimmel,Wind,Klasse", 40, words), 2},
      {generate_table_text("color,mass,class", 40, numbers) + "Total,5460,20\n", 42},
      {generate_table_text("Weather,,Result\nsky,wind,class", 40, words), 1},
  }));
  CHECK_THROWS_WITH(cl::parse_csv(text), contains_text(fmt::format("`skip_rows = {{{}}}`", line)));
  CHECK(cl::parse_csv(text, {.skip_rows = {line}}).size() == 40);
}

TEST_CASE("A line to skip must be in the file, and not inside a quoted cell") {
  const std::string text =
      std::string("a,b\n\"two\nlines\",x\nc,y\nd,z") + GENERATE("", "\n", "\r\n");
  CHECK(cl::parse_csv(text, {.skip_rows = {2, 3, 5}}).size() == 1);
  CHECK_THROWS_WITH(cl::parse_csv(text, {.skip_rows = {3}}),
                    contains_text("physical lines") && contains_text("`skip_rows = {2, 3}`"));
  CHECK_THROWS_WITH(cl::parse_csv(text, {.skip_rows = {6}}), contains_text("the file has 5 lines"));
}

TEST_CASE("Lines above the header are reported") {
  CHECK_THAT(format_notices(cl::parse_csv("Title\na,b\n1,x\n2,y\n")),
             contains_text("header is on line 2"));
}

TEST_CASE("A first row that looks like the data below it is an error that names the option") {
  const std::string text = GENERATE(
      std::string("5.1,x\n4.9,x\n2,y\n"), "1,7,3\n4,5,6\n",
      "sunny,warm,normal,yes\nsunny,warm,high,yes\nrainy,cold,high,no\nsunny,warm,high,yes\n",
      "Sunny,Warm,Warm,Yes\nSunny,Warm,Cool,Yes\nRainy,Cold,Warm,No\n",
      generate_table_text("name 0,?,c1", 5'000, [](std::size_t i) {
        return fmt::format("name {},{},c{}", i + 1, i % 7, i % 2);
      }));
  CHECK_THROWS_WITH(cl::parse_csv(text), contains_text("not a header; pass `header = false`"));
  CHECK(std::cmp_equal(cl::parse_csv(text, {.header = false}).size(),
                       std::ranges::count(text, '\n')));
}

TEST_CASE("A header may have numbers, or a name that is one of its column's values") {
  CHECK(cl::parse_csv("1,7,3\n4,5,6\n", {.verbatim = true}).size() == 1);
  const std::string text =
      GENERATE(std::string("0,1,2\n1,1,0\n0,1,1\n"), "mass,spam\n1,spam\n2,ham\n",
               "sky,wind,play\nsun,low,play\nsun,low,stay\nsun,low,play\n",
               generate_table_text("town,2019,2020,class", 40, [](std::size_t i) {
                 return fmt::format("t{},{},{},c{}", i % 5, i, i % 7, i % 2);
               }));
  CHECK(std::cmp_equal(cl::parse_csv(text).size() + 1, std::ranges::count(text, '\n')));
}

TEST_CASE("A row's position does not decide how it is read") {
  const std::string rows = generate_table_text("b,c,", 30'000, [](std::size_t) { return "b,d,"; });
  CHECK(cl::parse_csv(rows, {.header = false}).schema().target().name() == "column2");
  CHECK(format_cells(cl::parse_csv(rows + "a,c,e\n", {.header = false})) ==
        "column1:text|column2:text|column3\na|c|e\n");
  const std::string losses = generate_table_text("loss,cost,c", 40, [](std::size_t i) {
    return fmt::format("{},{},c{}", i % 3 == 0 ? "none" : "partial", i, i % 2);
  });
  CHECK(cl::parse_csv(losses + "total,55,c1\n").size() == 41);
}

TEST_CASE("Options override the separator and the header") {
  CHECK_THAT(format_notices(cl::parse_csv("a:b\n1:x\n2:y\n")), contains_text("`separator`"));
  CHECK(format_cells(cl::parse_csv("1 a,b\n2 c,d\n", {.separator = ' ', .header = false})) ==
        "column1:number|column2\n1|a,b\n2|c,d\n");
  CHECK_THROWS_AS(cl::parse_csv("a,b\n1,x\n", {.separator = '"'}), cl::option_error);
}

TEST_CASE("Files and streams are read alike, and a file's errors carry its name") {
  support::temporary_directory directory;
  std::istringstream stream("a,b\n1,x\n");
  CHECK(format_cells(cl::read_csv(directory.write("größe (2).CSV", stream.str()))) ==
        format_cells(cl::read_csv(stream)));
  CHECK_THROWS_WITH(cl::read_csv(directory.write("bad.csv", "a,b\n1\n")),
                    contains_text("bad.csv: line 2"));
  CHECK_THROWS_WITH(cl::read_csv(directory.path() / "absent.csv"), contains_text("absent.csv"));
  CHECK_THROWS_WITH(cl::read_csv(directory.path()), contains_text("directory"));
}

TEST_CASE("A file's error has a code, a line and a column") {
  support::temporary_directory directory;
  try {
    cl::read_csv(directory.write("t.csv", "a,b\n1,x\nlow,y\n"), {.numeric = {"a"}});
    FAIL("expected input_error");
  } catch (const cl::input_error& error) {
    CHECK(error.code() == cl::diagnostic_code::type_mismatch);
    CHECK(error.line() == 3);
    CHECK(error.column() == "a");
  }
}

TEST_CASE("Text that a spreadsheet would run stays text, and numbers stay numbers") {
  cl::csv_writer csv;
  csv.field("=1+1")
      .field("@SUM(A1)")
      .field("+x")
      .field("-2+3")
      .field(" =A1")
      .field("\t=A1")
      .end_row();
  csv.field("-1").field("+2.5").field("-").field("<=50K").field("a;=b").field(0.25).end_row();
  csv.field("").end_row();
  CHECK(csv.take() ==
        "'=1+1,'@SUM(A1),'+x,'-2+3,\"' =A1\",\"'\t=A1\"\n-1,+2.5,-,<=50K,\"a;=b\",0.25\n\"\"\n");
  CHECK(csv.take().empty());
}
