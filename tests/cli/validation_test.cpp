// evaluate's groups, times, costs and counts, and report.
#include <string>

#include <fmt/format.h>

#include "shell.hpp"

namespace {

/// 40 customers with 5 visits each. A customer's name gives the outcome away, and nothing else
/// does.
std::string make_visit_table() {
  std::string table = "id,customer,plan,outcome\n";
  for (int visit = 0; visit < 200; ++visit)
    table +=
        fmt::format("{},c{},basic,{}\n", visit + 1, visit % 40, visit % 2 == 0 ? "bad" : "good");
  return table;
}

}  // namespace

TEST_CASE(
    "evaluate --group and --time take a column that looks like an id, and do not learn from it") {
  shell sh;
  sh.write("t.csv", make_visit_table());
  const std::string command = "conceptlearn evaluate t.csv --learner rulearner --folds 4 ";
  CHECK_THAT(sh.output(command + "--keep id"), contains_text("accuracy: 9"));  // The name leaks.
  CHECK_THAT(sh.output(command + "--group customer"), contains_text("accuracy: 50.00%"));
  CHECK_THAT(sh.output(command + "--group id"), contains_text("200 rows"));
  CHECK_THAT(sh.output(command + "--time id"), contains_text("160 rows"));
  CHECK_THAT(sh.error(1, command + "--time customer"), contains_text("--time needs numbers"));
  CHECK_THAT(sh.error(2, command + "--time id --group customer"), contains_text("excludes"));
}

TEST_CASE("A frequency table scores as its expansion does") {
  shell sh;
  sh.write(
      "table.csv",
      "w,deck,sex,fate\n140,upper,f,saved\n4,upper,f,lost\n62,upper,m,saved\n118,upper,m,lost\n"
      "90,lower,f,saved\n107,lower,f,lost\n88,lower,m,saved\n422,lower,m,lost\n");
  sh.output(
      "awk '{ n = NR == 1 ? 1 : $0 + 0; sub(/[^,]*,/, \"\"); while (n--) print }' table.csv "
      ">rows.csv");
  CHECK(sh.output("conceptlearn evaluate table.csv --counts w") ==
        sh.output("conceptlearn evaluate rows.csv"));

  sh.output("conceptlearn learn rows.csv -o m");
  const std::string command = "conceptlearn evaluate --model m --cost saved=3 ";
  CHECK(sh.output(command + "table.csv --counts w") == sh.output(command + "rows.csv"));
  CHECK(sh.output(command + "table.csv --weights w | grep -E '^(acc|AUC|expected)'") ==
        sh.output(command + "rows.csv | grep -E '^(acc|AUC|expected)'"));
}

TEST_CASE("report writes a page, unless no class is the model's") {
  shell sh;
  sh.write("t.csv", "x,y\na,low\nb,high\na,low\nb,high\n");
  sh.write("other.csv", "x,y\na,low.\nb,high.\n");
  sh.output("conceptlearn learn t.csv --learner rulearner -o m");
  CHECK(sh.output("conceptlearn report m ./t.csv --title Levels -o page.html").empty());
  CHECK_THAT(sh.read("page.html"),
             contains_text("<h1>Levels</h1>") && contains_text("<td>t.csv</td>"));
  for (const std::string command : {"report m other.csv", "evaluate other.csv --model m"})
    CHECK_THAT(sh.error(1, "conceptlearn " + command), contains_text("the nearest is 'high'"));
}
