// Bad usage, bad input, failed writes, caps and interruptions.
#include "shell.hpp"
#include "support/random.hpp"

TEST_CASE("Bad usage exits with 2, and bad input with 1") {
  shell sh;
  sh.write("t.csv", "a,w,c\nx,1,yes\ny,-2,no\n");
  const auto [status, arguments, message] = GENERATE(table<int, std::string, std::string>({
      {2, "", "name a command"},
      {2, "lern t.csv", "'lern' is not a command; the nearest is 'learn'"},
      {2, "learn", "DATA"},
      {2, "learn t.csv --max-rules -1", "--max-rules must be a whole number"},
      {2, "learn t.csv --form tree", "set|list"},
      {2, "learn t.csv --learner rulearner --noise 0.5", "--noise must be in [0, 0.5)"},
      {2, "learn t.csv --encoding klingon", "klingon"},
      {2, "learn t.csv --skip-rows 0", "lines from 1"},
      {2, "learn t.csv --skip-rows -1", "lines from 1"},
      {2, "evaluate t.csv -o m", "--model"},
      {2, "evaluate t.csv --model m --max-rules 3", "excludes"},
      {2, "predict - -", "standard input"},
      {2, "export m --to json --table t", "--to sql"},
      {2, "export m --to c --dialect mysql", "--to sql"},
      {2, "export m --to cpp --prefix p", "--to c"},
      {1, "learn absent.csv", "absent.csv"},
      {1, "learn .", "directory"},
      {1, "learn - <.", "cannot read"},
      {1, "learn -", "no rows"},
      {1, "learn t.csv --target k", "no column 'k'"},
      {1, "learn t.csv --weights w", "t.csv: line 3, column 'w': row 2"},
      {1, "learn t.csv -o absent/m", "absent/m"},
      {1, "find-s t.csv --positive Yes", "nearest is 'yes'"},
      {1, "predict t.csv t.csv", "model"},
  }));
  CHECK_THAT(sh.error(status, "conceptlearn " + arguments),
             contains_text("error: ") && contains_text(message));
}

TEST_CASE("Help and the version go to standard output") {
  shell sh;
  CHECK_THAT(sh.output("conceptlearn --help"), contains_text("version-space"));
  CHECK_THAT(sh.output("conceptlearn learn --help"), contains_text("--max-rules"));
  CHECK_THAT(sh.output("conceptlearn --version"), contains_text("conceptlearn "));
}

TEST_CASE("An unknown option gets the nearest, and a surplus argument the usage") {
  shell sh;
  CHECK_THAT(sh.error(2, "conceptlearn learn t.csv --max-rule 3"),
             contains_text("learn has no option --max-rule; the nearest is 'max-rules'"));
  CHECK_THAT(sh.error(2, "conceptlearn evaluate m.rules t.csv"),
             contains_text("'t.csv'") && contains_text("evaluate [OPTIONS] DATA"));
}

TEST_CASE("A command's help lists only the options that act on it") {
  shell sh;
  CHECK_THAT(sh.output("conceptlearn learn --help"),
             contains_text("--threads") && contains_text("--keep"));
  CHECK_THAT(sh.output("conceptlearn predict --help"), contains_text("--separator") &&
                                                           !contains_text("--threads") &&
                                                           !contains_text("--keep"));
  CHECK_THAT(sh.output("conceptlearn report --help"),
             contains_text("--counts") && !contains_text("--numeric"));
  CHECK_THAT(sh.output("conceptlearn find-s --help"), !contains_text("--task"));
  CHECK_THAT(sh.output("conceptlearn inspect $DATA/seeds.csv --threads 1"),
             contains_text("target"));
}

TEST_CASE("Messages name flags in place of the library's options, and keep the user's text") {
  shell sh;
  const auto [text, arguments, expected] = GENERATE(table<std::string, std::string, std::string>({
      {"a,c\n1,x\nit's,y\n\"\"\"`\",y\n", "inspect - --numeric a",
       R"(--missing 'it'\''s' --missing '"`', or leave the lines out with --skip-rows 3,4)"},
      {"a,c\n\"1\n2\n3\",x\n", "inspect - --skip-rows 3", "and --skip-rows 2-4 leaves"},
      {"a,c\n\"2,5\",x\n", "inspect - --decimal .", "pass --decimal ','; --text 'a' reads"},
      {"5.1,x\n4.9,x\n2,y\n", "inspect -", "pass --no-header, or --verbatim"},
      {"a,c\n1/2/2024,x\n", "inspect -", "--dates day-first reads it as 2024-02-01"},
      {"a,c\nred,good\n", "lattice -", "; --no-target puts it in"},
      {"a,`text`\n1,\n", "inspect -", "column '`text`'; name another with --target"},
  }));
  sh.write("t.csv", text);
  CHECK_THAT(sh.run("conceptlearn " + arguments + " <t.csv 2>&1").out, contains_text(expected));
}

TEST_CASE("No output overwrites an input, under any name") {
  shell sh;
  sh.write("t.csv", "a,c\nx,yes\ny,no\n");
  sh.output("conceptlearn learn t.csv -o m && ln -s t.csv link && cat t.csv m >before");
  const std::string command =
      GENERATE("learn t.csv -o ./t.csv", "learn t.csv -o link", "learn - -o t.csv <t.csv",
               "export m --to sql -o m", "predict m t.csv >>t.csv", "predict m t.csv -o link",
               "evaluate t.csv --model m -o m");
  CHECK_THAT(sh.error(2, "conceptlearn " + command), contains_text("overwrite"));
  CHECK(sh.output("cat t.csv m") == sh.read("before"));
}

TEST_CASE("A model that does not fit on the disk leaves the old one, and no other file") {
  shell sh;
  const std::string old = sh.output("conceptlearn learn $DATA/seeds.csv -o m >/dev/null; cat m");
  const command_result failed = sh.run(
      "set -o pipefail; (ulimit -f 0; conceptlearn learn $DATA/penguins.csv -o m) 2>&1 | cat");
  CHECK(failed.status == 1);
  CHECK_THAT(failed.out, contains_text("cannot write 'm'"));
  CHECK(sh.read("m") == old);
  CHECK(sh.output("LC_ALL=C ls -A") == ".err\n.out\n.script\nm\n");
}

TEST_CASE("predict -o leaves the old file, and no other, after a late error or a signal") {
  shell sh;
  sh.write("t.csv", "a,c\n1,x\n2,y\n");
  sh.output("conceptlearn learn t.csv --learner rulearner -o m; echo old >p");
  sh.error(1, "(echo a; seq 99999; echo word) | conceptlearn predict m - -o p");
  sh.error(143, R"((echo a; yes 1) | conceptlearn predict m - -o p &
    until test -s .draft-*; do kill -0 $! || exit 9; done; kill $!; wait $!)");
  CHECK(sh.output("cat p; LC_ALL=C ls -A") == "old\n.err\n.out\n.script\nm\np\nt.csv\n");
}

#ifdef __linux__
TEST_CASE("No command reports success after a failed write") {
  shell sh;
  sh.output("cp $DATA/seeds.csv t.csv; conceptlearn learn t.csv -o m");
  const std::string command =
      GENERATE("inspect t.csv", "find-s t.csv --positive yes", "version-space t.csv --positive yes",
               "lattice t.csv --show concepts", "learn t.csv", "evaluate t.csv --folds 2",
               "predict m t.csv", "predict m t.csv -o /dev/stdout", "export m --to json", "--help");
  CHECK_THAT(sh.error(1, "conceptlearn " + command + " >/dev/full"),
             contains_text("No space left"));
}

namespace {

/// Writes t.csv, and returns a command whose search of it would not end by itself.
std::string prepare_endless_learning(shell& sh) {
  support::random_generator random(1);
  std::string noise;
  for (int cell = 1; cell <= 3'000 * 60; ++cell)
    noise += fmt::format("v{}{}", random.draw_below(3), cell % 60 == 0 ? '\n' : ',');
  sh.write("t.csv", noise);
  return "conceptlearn learn t.csv --no-header --learner rulearner --form set --budget "
         "1000000000000 -o m";
}

}  // namespace

TEST_CASE("Ctrl-C saves the model so far beside the output, which it leaves untouched") {
  shell sh;
  sh.write("m", "a good model");
  // The signal is sent once the process catches it.
  const command_result stopped = sh.run(prepare_endless_learning(sh) + R"( &
    until grep -Eq '^SigCgt:.*[2367abef]$' /proc/$!/status && grep -q conceptlearn /proc/$!/comm; do
      kill -0 $! || exit 9
    done
    kill -INT $!; wait $!)");
  CHECK(stopped.status == 130);
  CHECK(sh.read("m") == "a good model");
  CHECK_THAT(stopped.err, contains_text("stopped early") && !contains_text("so far:"));
  CHECK_THAT(sh.output("conceptlearn export m.partial --to json"),
             contains_text("\"exact\": false"));
}

TEST_CASE("A terminal shows progress until Ctrl-C is typed") {
  shell sh;
  const std::string screen = sh.output(
      R"((until grep -qs 'so far:' screen || ((SECONDS > 60)); do sleep 0.05; done; printf '\3') | )"
      "script -qfec 'exec " +
      prepare_endless_learning(sh) + "' screen; test $? = 130");
  CHECK_THAT(screen, contains_text("\rrules so far: ") && contains_text("stopped early"));
}

TEST_CASE("Under caps on memory and time, endless input is rejected and scoring streams") {
  shell sh;
  const std::string capped = "(ulimit -v 300000 -t 20; conceptlearn ";
  if (sh.run(capped + "--version)").status != 0) {
    WARN("a sanitizer's build cannot start under a cap on memory");
    return;
  }
  const auto get_error = [&](const std::string& source) {
    return sh.error(1, source + " | " + capped + "learn -)");
  };
  CHECK_THAT(get_error("tr '\\0' x </dev/zero"), contains_text("a row is longer than the limit"));
  CHECK_THAT(get_error("tr '\\0' , </dev/zero"), contains_text("limit of 100000 columns"));
  CHECK_THAT(get_error("(echo 'a,\"b'; yes 1,2)"), contains_text("not closed"));
  CHECK_THAT(get_error("(echo a,b; seq -f 1,c%.0f 1e15)"), contains_text("limit of 1000 classes"));
  CHECK_THAT(get_error("(echo a,b; yes 1,2)"), contains_text("out of memory"));
  const std::string texts = "(echo a,b; seq -f t%.0f,c 1000001) | " + capped;
  CHECK_THAT(sh.output(texts + "inspect -)"), contains_text("over 1000000 different texts"));
  CHECK_THAT(sh.error(1, texts + "inspect - --keep a)"), contains_text("limit of 1000000"));
  CHECK_THAT(get_error("cat /dev/zero"), contains_text("binary file"));

  sh.write("t.csv", "a,c\n1,x\n2,y\n");
  sh.output("conceptlearn learn t.csv --learner rulearner -o m");
  CHECK(sh.output("(echo a; yes 2 | head -8000000) | (ulimit -v 60000; conceptlearn predict m -) | "
                  "grep -c y") == "8000000\n");
}
#endif
