#include <string>

#include "shell.hpp"

TEST_CASE("subgroups prints text, CSV or JSON") {
  shell sh;
  sh.write("t.csv", "host,n,status\na,8,failed\na,2,ok\nb,2,failed\nb,88,ok\n");
  const std::string command = "conceptlearn subgroups t.csv --counts n ";

  CHECK_THAT(sh.output(command), contains_text("80.0%  49.0% to 94.3%  8.00"));
  CHECK_THAT(sh.output(command + "--lower"), contains_text("host = b"));
  CHECK_THAT(sh.output(command + "-o out.csv && cat out.csv"),
             contains_text("\nhost = a,10,10,8,0.8,0.1,8,"));
  CHECK_THAT(sh.output(command + "--quality wracc --output-format json | tr -d ' \\n'"),
             contains_text(R"({"exact":true,)") &&
                 contains_text(R"("subgroups":[{"if":[{"attribute":"host","op":"=","value":"a"}],)"
                               R"("covers":10,)") &&
                 contains_text(R"("quality":0.07,)"));
}

TEST_CASE("subgroups takes a numeric target") {
  shell sh;
  CHECK_THAT(sh.output("conceptlearn subgroups $DATA/penguins.csv --target body_mass_g --top 1"),
             contains_text("body_mass_g has a mean of 4202 in 342 rows"));
}

TEST_CASE("the messages of subgroups name its flags") {
  shell sh;
  const std::string command = "conceptlearn subgroups $DATA/penguins.csv ";
  CHECK_THAT(sh.error(2, command), contains_text("--positive must name one"));
  CHECK_THAT(sh.error(2, command + "--top 0"), contains_text("--top must be at least 1"));
  CHECK_THAT(sh.error(0, command + "--positive Gentoo --budget 1"),
             contains_text("ran out of its --budget"));
}
