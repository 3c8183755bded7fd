#include <sstream>
#include <string>
#include <vector>

#include <conceptlearn/io/cxt.hpp>
#include <conceptlearn/io/fimi.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

TEST_CASE("A .cxt file has the counts, the names and then the crosses") {
  const cl::context birds{{"owl", {"has wings"}}, {"parrot", {"has wings", "say \"hi\""}}};
  const std::string text = "B\n\n2\n2\n\nowl\nparrot\nhas wings\nsay \"hi\"\nX.\nXX\n";

  CHECK(cl::to_cxt(birds) == text);
  CHECK(cl::parse_cxt(text) == birds);
}

TEST_CASE("A .cxt file reads the same however it was saved") {
  const std::string text = GENERATE(
      "\xEF\xBB\xBF"
      "B\r\n\r\n1\r\n2\r\n\r\ncup\r\na\r\nb\r\nXX\r\n",
      "B\nMy title\n1\n2\ncup\na\nb\nxx", "B\n1999\n1\n2\n\ncup \na\nb\nXX \n\n",
      "B\r1\r2\r\rcup\ra\rb\rXX\r");

  CHECK(cl::parse_cxt(text) == cl::context{{"cup", {"a", "b"}}});
}

TEST_CASE("Any context round-trips through .cxt, the empty ones too") {
  support::random_generator random(GENERATE(range(0, 30)));
  const cl::context source =
      support::make_random_context(random, random.draw_below(4), random.draw_below(4), 0.5);

  CHECK(cl::parse_cxt(cl::to_cxt(source)) == source);
}

TEST_CASE("A malformed .cxt file is rejected, with the line") {
  const std::string header = "B\n\n1\n2\n\ncup\na\nb\n";

  CHECK_THROWS_WITH(cl::parse_cxt("a,b\n"), contains_text("starts with a line 'B'"));
  CHECK_THROWS_WITH(cl::parse_cxt("B\n\n1x\n2\n"),
                    contains_text("line 3: expected the number of objects"));
  CHECK_THROWS_WITH(cl::parse_cxt(header), contains_text("ends after line 8"));
  CHECK_THROWS_WITH(cl::parse_cxt(header + "X\n"),
                    contains_text("line 9: the row has 1 cell for 2"));
  CHECK_THROWS_WITH(cl::parse_cxt(header + "X0\n"), contains_text("line 9, column 2"));
  CHECK_THROWS_WITH(cl::parse_cxt(header + "XX\nX.\n"), contains_text("line 10: there is more"));
  CHECK_THROWS_AS(cl::parse_cxt("B\n\n99999999999\n2\n"), cl::limit_error);
  CHECK_THROWS_WITH(cl::to_cxt({{"two\nlines", {}}}), contains_text("cannot hold the name"));
}

TEST_CASE("A FIMI file has a line of item numbers for each object") {
  const std::string text =
      GENERATE("3 7\n\n7 4000000000\n", "7 3 3\r\n\r\n\t7  4000000000 \r\n\r\n",
               "\xEF\xBB\xBF"
               "3 07\r\r7 4000000000");

  CHECK(cl::parse_fimi(text) ==
        cl::context{{"1", {"3", "7"}}, {"2", {}}, {"3", {"7", "4000000000"}}});
  CHECK(cl::parse_fimi("").object_count() == 0);
}

TEST_CASE("A FIMI stream of many blocks reads as its text does") {
  support::random_generator random(1);
  std::string text;
  for (int item = 0; item < 60'000; ++item)
    text += fmt::format("{}{}", 2 * random.draw_below(5000),
                        item > 30'000 && random.draw_bernoulli(0.1) ? "\r\n" : " ");
  std::istringstream stream(text);

  CHECK(cl::read_fimi(stream) == cl::parse_fimi(text));
}

TEST_CASE("A malformed FIMI file is rejected, with its name and the line") {
  support::temporary_directory directory;

  CHECK_THROWS_WITH(cl::read_fimi(directory.write("t.dat", "1 2\n3,4\n")),
                    contains_text("t.dat: line 2, column 2"));
  CHECK_THROWS_WITH(cl::parse_fimi("1 -2\n"), contains_text("line 1, column 3"));
  CHECK_THROWS_WITH(cl::parse_fimi("4294967296"), contains_text("at most 4294967295"));
  CHECK_THROWS_WITH(cl::read_fimi(directory.path() / "none.dat"), contains_text("none.dat"));
}

TEST_CASE("A syntax error in a context file has a code and a line") {
  const bool is_cxt = GENERATE(true, false);
  try {
    (void)(is_cxt ? cl::parse_cxt("B\n\nx\n") : cl::parse_fimi("1\n2\nx\n"));
    FAIL("no input_error");
  } catch (const cl::input_error& error) {
    CHECK(error.code() == cl::diagnostic_code::syntax_error);
    CHECK(error.line() == 3);
  }
}
