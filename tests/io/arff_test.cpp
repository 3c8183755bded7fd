#include <conceptlearn/io/arff.hpp>
#include <conceptlearn/io/table.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::format_cells;
using support::format_notices;
using support::generate_table_text;

TEST_CASE("ARFF declares its columns, and a declared value need not occur") {
  const std::string text = R"(% The weather
@RELATION 'the weather'
@attribute sky { sunny, 'light rain', snow}
@Attribute "heat index" REAL
@attribute level	integer [1,10]
@attribute go {1,0}

@data
sunny, 21.5, 3, 1  % a comment
'light rain',?,NaN,0)";
  const cl::dataset weather = cl::parse_arff(text);
  CHECK(format_cells(weather) ==
        "sky:text|heat index:number|level:number|go\nsunny|21.5|3|1\nlight rain|?|?|0\n");
  CHECK(weather.column("sky").attribute().find("snow"));
  CHECK(format_cells(cl::parse_table(text)) == format_cells(weather));
}

TEST_CASE("ARFF's quotes and escapes are undone") {
  const auto table = cl::parse_arff(R"(@attribute a {'l\'eau',"3\" pipe",'a\nb, 5\%','\\'}
@attribute c {x}
@data
"l'eau",x
'3" pipe',x
'a\nb, 5%',x
'\\',x
)");
  CHECK(format_cells(table) == "a:text|c\nl'eau|x\n3\" pipe|x\na\nb, 5%|x\n\\|x\n");
}

TEST_CASE("A sparse row's other cells are 0 or the first declared value, and rows have weights") {
  const auto table = cl::parse_arff(
      "@attribute n numeric\r\n@attribute k {z,a}\r\n@attribute c {no,yes}\r\n@data\r\n{}\r\n{0 4, "
      "2 yes},{2.5}\r\n1,a,no {3}\r\n{1 ?}\r\n");
  CHECK(format_cells(table) == "n:number|k:text|c\n0|z|no\n4|z|yes\n1|a|no\n0|?|no\n");
  CHECK(std::vector(table.weights().begin(), table.weights().end()) ==
        std::vector<double>{1, 2.5, 3, 1.0});
}

TEST_CASE("A short sparse file that stands for a huge table is rejected") {
  std::string text;
  for (int j = 0; j < 20'000; ++j) text += fmt::format("@attribute a{} numeric\n", j);
  CHECK_THROWS_AS(
      cl::parse_arff(generate_table_text(text + "@data", 50'000, [](std::size_t) { return "{}"; })),
      cl::limit_error);
}

TEST_CASE("Values are those that Weka reads") {
  const auto table = cl::parse_arff(R"(@attribute a {'?','a b',' a b','\101\344'}
@attribute n numeric
@attribute c {NA}
@data
'?',Infinity,NA
?,-Infinity,NA
' a b',1,NA
'\101\344',2,NA
)");
  CHECK(format_cells(table) == "a:text|n:number|c\n'?'|inf|NA\n?|-inf|NA\n a b|1|NA\nAä|2|NA\n");
}

TEST_CASE("KEEL's inputs and outputs choose the columns") {
  CHECK(format_cells(cl::parse_table(R"(@relation t
@attribute Class{p, n}
@attribute Len real[1.0,7.9]
@attribute Other integer [0, 5]
@inputs Len
@outputs Class
@data
p, 5.1, 3
n, <null>, 0
)")) == "Len:number|Class\n5.1|p\n?|n\n");
}

TEST_CASE("A string attribute is left out with a notice") {
  const std::string text = "@attribute note string\n@attribute c {x}\n@data\n'a, b',x\n";
  const auto table = cl::parse_arff(text);
  CHECK(format_cells(table) == "c\nx\n");
  CHECK_THAT(format_notices(table), contains_text("'note' is left out"));
  CHECK(cl::parse_arff(text, {.keep = {"note"}}).column("note")[0] == "a, b");
}

TEST_CASE("A date attribute is read with its pattern") {
  const auto [pattern, text, expected] = GENERATE(table<std::string, std::string, std::string>(
      {{"", "2024-05-01T14:30:00", "2024-05-01T14:30:00"},
       {"M/d/yyyy", "5/1/2024", "2024-05-01"},
       {"yyyyMMdd", "20240501", "2024-05-01"},
       {"'yyyy MM'", "'2024 05'", "2024-05-01"},
       {"\"dd-MMM-yy'T'hh:mm a\"", "'01-May-24T02:30 PM'", "2024-05-01T14:30:00"}}));
  const auto read = cl::parse_arff(
      fmt::format("@attribute c {{x}}\n@attribute day date {}\n@data\nx,{}\n", pattern, text));
  CHECK(read.column("day")[0].text() == expected);
}

TEST_CASE("A numeric last attribute is the target only if it has few values") {
  const std::string header = "@attribute a numeric\n@attribute y numeric\n@data\n1,?";
  const auto codes = cl::parse_arff(generate_table_text(
      header, 30'000, [](std::size_t i) { return fmt::format("{},{}", i, i % 2); }));
  CHECK(codes.size() == 30'000);
  CHECK(codes.label(29'999) == "1");
  const auto continuous = cl::parse_arff(
      generate_table_text(header, 60, [](std::size_t i) { return fmt::format("1,{}.5", i); }));
  CHECK(continuous.size() == 60);
  CHECK(continuous.is_regression());
}

TEST_CASE("Malformed ARFF gets an error with its line") {
  const std::string header = "@attribute n numeric\n@attribute c {yes,no}\n@data\n";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {header + "1,yes\n2,yess\n",
       "line 5, column 'c': 'yess' is not among the declared values; the nearest is 'yes'"},
      {header + "one,yes\n", "line 4, column 'n': 'one' is not a number"},
      {header + "1\n", "line 4 has fewer values"},
      {header + "1,yes,2\n", "line 4 has more values"},
      {header + "1,'yes\n", "line 4: the quote"},
      {header + "1,yes,{-1}\n", "line 4: the row has the weight '-1'"},
      {header + "{2 1}\n", "line 4: '2' is not an attribute's index"},
      {header + "{1 no, 0 1}\n", "line 4: '0' is not an attribute's index"},
      {header + "{0 1\n", "line 4: expected '}'"},
      {header, "no rows"},
      {"@attribute a numeric\n", "no @data"},
      {"@data\n1\n", "line 1: no @attribute"},
      {"@attribute bag relational\n", "the type 'relational' cannot be read"},
      {"@attribute a {x}\n@attribute A {x}\n@data\nx,x\n", "differ only in case"},
      {"a,b\n1,2\n", "line 1: expected @relation"},
  }));
  CAPTURE(text);
  CHECK_THROWS_WITH(cl::parse_arff(text), contains_text(message));
}
