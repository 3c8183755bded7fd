#include <sstream>

#include <conceptlearn/io/context_file.hpp>
#include <conceptlearn/io/lattice_table.hpp>

#include "support/catch.hpp"
#include "support/tables.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

TEST_CASE("A table of marks is a cross table, and its first column names the objects") {
  const cl::dataset table =
      cl::parse_lattice_table(",has wings,\"say \"\"hi\"\"\"\nowl,x,\nparrot,X,1\n");

  CHECK(cl::scale_table(table).context ==
        cl::context{{"owl", {"has wings"}}, {"parrot", {"has wings", "say \"hi\""}}});
}

TEST_CASE("A column of numbers may name the objects of a cross table") {
  std::istringstream in("part,a,b,c\n7,1,0,1\n2,0,1,1\n3,1,1,0\n");
  CHECK(cl::read_context(in, {.scaling = {.object_names = "part"}}).context.attribute_count() == 3);
}

TEST_CASE("Any other table keeps its class out of the lattice") {
  const cl::dataset table = cl::parse_lattice_table("sky,play\nsun,yes\nrain,no\nsun,no\n");

  CHECK(table.schema().target().name() == "play");
  CHECK(cl::scale_table(table).context.attribute_count() == 2);
}

TEST_CASE("A cross table keeps its names and its last column; another table has a class") {
  const auto marks = cl::parse_lattice_table(support::generate_table_text(
      ",has wings,flies", 30,
      [](std::size_t i) { return fmt::format("bird {},x,{}", i, i % 2 == 0 ? "x" : ""); }));
  CHECK(marks.columns().size() == 3);
  CHECK_FALSE(marks.schema().has_target());
  CHECK(cl::parse_lattice_table("a,b,c\nred,x,good\nblue,,bad\n").schema().has_target());
}

TEST_CASE("A cross table may have an empty last column, and a labelled one skips unlabelled rows") {
  CHECK(cl::parse_lattice_table("name,a,b\nowl,x,\nman,,\n").size() == 2);
  const cl::dataset table = cl::parse_lattice_table("sky,play\nsun,yes\nfog,\nsun,no\n");
  CHECK(table.size() == 2);
  CHECK(table.column("sky").attribute().values().size() == 1);
}

TEST_CASE("A context's format is detected from its first line") {
  std::istringstream in(
      GENERATE("B\n\n2\n1\n\nowl\nman\nflies\nX\n.\n", "7\n7\n", "name,flies\nowl,x\nman,\n"));
  const cl::context_file file = cl::read_context(in);
  CHECK(file.context.object_count() == 2);
  CHECK(file.context.attribute_count() == 1);
  CHECK(file.table.has_value() == in.str().starts_with("name"));
}

TEST_CASE("A context's extension overrides its first line, and `format` overrides both") {
  support::temporary_directory directory;
  const auto path = directory.write("numbers.CSV", "1\n0\n1\n");
  CHECK(cl::read_context(path, {.table = {.header = false}}).table.has_value());
  CHECK(cl::read_context(path, {.format = cl::context_format::fimi}).context.object_count() == 3);
}
