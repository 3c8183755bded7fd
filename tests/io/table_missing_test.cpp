// Which texts are missing cells.
#include <conceptlearn/io/table.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"

namespace cl = conceptlearn;
using support::concatenate;
using support::format_cells;
using support::make_column_csv;
using support::make_sequence;

TEST_CASE("The markers that programs write are missing in a column of any type and length") {
  const std::string marker = GENERATE("NA", "<NA>", "nan", "\\N", "NULL", "#DIV/0!", "#N/A");
  const std::size_t count = GENERATE(1U, 600U);
  CHECK(cl::parse_table(make_column_csv(concatenate(make_sequence(count), {marker})))
            .column(0)[count]
            .is_missing());
  CHECK(cl::parse_table(make_column_csv({"male", marker})).column(0)[1].is_missing());
  CHECK(cl::parse_table(make_column_csv({"male", marker}), {.verbatim = true}).column(0)[1] ==
        marker);
  CHECK(cl::parse_table("a,c\n1,yes\n2," + marker).size() == 1);
}

TEST_CASE("A marker that may be a value is missing only where it cannot be one") {
  const auto read_last_cell = [](const std::vector<std::string>& cells) {
    return cl::parse_table(make_column_csv(cells)).column(0)[cells.size() - 1];
  };
  CHECK(read_last_cell({"1", "n/a"}).is_missing());
  CHECK(read_last_cell({"1", "."}).is_missing());
  CHECK(read_last_cell({"TRUE", "FALSE", "NA"}).is_missing());
  CHECK(read_last_cell({"YES", "NO", "NA"}).is_missing());
  CHECK(read_last_cell({"yes", "N/A"}) == "N/A");
  CHECK(read_last_cell({"Phrae", "Nan"}) == "Nan");
  CHECK(read_last_cell({"ZA", "DE", "NA"}) == "NA");
  CHECK(read_last_cell({"EMEA", "NA"}) == "NA");
}

TEST_CASE("Among R's quoted text a bare NA is missing, and a quoted one is a value") {
  CHECK(format_cells(cl::parse_table(R"("country","name","ok"
"ZA","NA","y"
"NA",NA,"n"
NA,"Ann","y"
"DE","Bob",NA
)")) == "country:text|name:text|ok\nZA|NA|y\nNA|?|n\n?|Ann|y\n");
}

TEST_CASE("Other missing markers can be named") {
  const auto table =
      cl::parse_table("a,b,c\n-99.0,none,x\n1,u,y\nnone,u,none\n", {.missing = {"-99", "none"}});
  CHECK(format_cells(table) == "a:number|b:text|c\n?|?|x\n1|u|y\n");
}

TEST_CASE("A spreadsheet's error in any language is missing among numbers") {
  const std::string marker = GENERATE("#NV", "#WERT!", "#¡DIV/0!", "#N/D", "Err:502", "(null)");
  CHECK(cl::parse_table(make_column_csv({"1", marker})).column(0)[1].is_missing());
  CHECK(cl::parse_table(make_column_csv({"1", "#12"})).column(0)[1] == "#12");
}

TEST_CASE("Quotes make a marker a value only in a file that leaves its markers bare") {
  CHECK(format_cells(cl::parse_table(R"("x","n","c"
"NULL",1,"a"
\N,2,"b"
"u",3,"b"
)")) == "x:text|n:number|c\nNULL|1|a\n?|2|b\nu|3|b\n");
  CHECK(format_cells(cl::parse_table(R"("x","n","c"
"u","nan","a"
"nan",2,"b"
)")) == "x:text|n:number|c\nu|?|a\n?|2|b\n");
}
