// find-s, version-space and lattice.
#include "shell.hpp"

namespace {

/// All crosses but the diagonal, as FIMI: 2^size concepts.
std::string make_contranominal_fimi(int size) {
  std::string text;
  for (int row = 0; row < size; ++row) {
    for (int item = 0; item < size; ++item) text += item == row ? "" : fmt::format("{} ", item);
    text += '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("find-s traces the poisonous seeds") {
  CHECK(shell().output("conceptlearn find-s $DATA/seeds.csv --positive yes --trace | head -4") ==
        "example 1 (+): h = {green, hard, no, wrinkled}\nexample 2 (-): h = {green, hard, no, "
        "wrinkled}\nexample 3 (-): h = {green, hard, no, wrinkled}\nexample 4 (+): h = {?, hard, "
        "no, wrinkled}\n");
}

TEST_CASE("version-space votes on new instances, and ends with its boundaries and size") {
  shell sh;
  sh.write("new.csv",
           "sky,air,humidity,wind,water,forecast\nsunny,warm,normal,strong,cool,change\nrainy,warm,"
           "high,strong,warm,same\n");
  const std::string output = sh.output(
      "conceptlearn version-space $DATA/enjoy-sport.csv --positive yes --classify new.csv");
  CHECK_THAT(output, contains_text("instance 1: yes (6 of 6") &&
                         contains_text("instance 2: undecided (2 of 6"));
  CHECK_THAT(output, contains_text("\nS = {sunny, warm, ?, strong, ?, ?}\n") &&
                         contains_text("\nG = {sunny, ?, ?, ?, ?, ?}\n") &&
                         contains_text("\nG = {?, warm, ?, ?, ?, ?}\n"));
  CHECK(output.ends_with("\nsize = 6\n"));
}

TEST_CASE("version-space takes ranges, lists its members and finds the next query") {
  shell sh;
  sh.write("t.csv", "x,class\n4,+\n6,+\n1,-\n7,-\n");
  CHECK(sh.output("conceptlearn version-space t.csv --positive + --members --query") ==
        "S = {[4, 6]}\nG = {(1, 7)}\nsize = 4\n"
        "member = {[4, 6]}\nmember = {[4, 7)}\nmember = {(1, 6]}\nmember = {(1, 7)}\n"
        "query: x = 2 (2 of 4 hypotheses cover it)\n");
}

TEST_CASE("learn --trace shows the Rulearner's steps before the model") {
  shell sh;
  sh.write("t.csv", "skin,kind\nfur,mammal\nfur,mammal\nscales,reptile\n");
  CHECK_THAT(
      sh.output("conceptlearn learn t.csv --learner rulearner --trace --noise auto --shorten"),
      contains_text("step 1: selects node 1\n") &&
          contains_text("*    1      2  mammal   skin = fur\n") &&
          contains_text("if skin = fur then mammal"));
  CHECK_THAT(sh.error(2, "conceptlearn learn t.csv --trace"), contains_text("--learner rulearner"));
}

TEST_CASE("A negative example can come first") {
  shell sh;
  sh.write("t.csv", "tree,soil,ok\noak,wet,no\npine,dry,yes\nelm,dry,yes\n");
  CHECK_THAT(sh.output("conceptlearn version-space t.csv --positive yes --trace | head -1"),
             contains_text("{pine, ?}") && contains_text("{elm, ?}") && contains_text("{?, dry}"));
}

TEST_CASE("When no conjunction fits, both learners say so") {
  shell sh;
  sh.write("t.csv", "x,y,c\na,b,+\nb,a,+\na,a,-\n");
  CHECK(sh.output("conceptlearn version-space t.csv --positive +") ==
        "collapsed at example 3: no conjunction fits the examples\nsize = 0\n");
  CHECK_THAT(sh.error(1, "conceptlearn version-space t.csv --positive + --classify t.csv"),
             contains_text("cannot classify"));
  const command_result result = sh.run("conceptlearn find-s t.csv --positive +");
  CHECK(result.out == "h = {?, ?}\n");
  CHECK_THAT(result.err, contains_text("covers 1 negative example"));
}

TEST_CASE("lattice shows a cross table in each form") {
  shell sh;
  sh.write("t.csv", ",h,k,l\ncup,x,x,\nmug,x,,x\njar,x,,\n");
  CHECK(sh.output("conceptlearn lattice t.csv") ==
        "objects: 3\nattributes: 3\nconcepts: 4\nedges: 4\n");
  CHECK(sh.output("conceptlearn lattice t.csv --show count") == "concepts: 4\n");
  CHECK(sh.output("conceptlearn lattice t.csv --show concepts --extents --min-support 3") ==
        "{h} (support 3): {cup, mug, jar}\n");
  CHECK(sh.output("conceptlearn lattice t.csv --show implications") == "{} -> {h} (support 3)\n");
  CHECK_THAT(sh.output("conceptlearn lattice t.csv --reduce"),
             contains_text("attributes: 2\nconcepts: 4"));
}

TEST_CASE("Names with spaces and quotes survive CSV, .cxt and DOT") {
  shell sh;
  sh.write("t.csv", "name,has wings,\"say \"\"hi\"\"\"\nowl,x,\nparrot,x,x\nman,,x\n");
  const std::string cxt = sh.output("conceptlearn lattice t.csv --show cxt | tee t.CXT");
  CHECK_THAT(cxt, contains_text("\nhas wings\nsay \"hi\"\n"));
  CHECK(sh.output("conceptlearn lattice - --show cxt <t.CXT") == cxt);
  CHECK_THAT(sh.output("conceptlearn lattice t.CXT --show dot"),
             contains_text("has wings") && !contains_text("say \"hi\""));
}

TEST_CASE("A labelled table is scaled by column, coloured by class and marked with rules") {
  shell sh;
  sh.write("t.csv", "size,mass,ok\nS,1,no\nM,5,yes\nL,9,yes\nS,9,no\n");
  CHECK_THAT(sh.output("conceptlearn lattice t.csv --show cxt --scale size=ordinal:S,M,L --scale "
                       "mass=interordinal:4"),
             contains_text("size <= S\nsize <= M\nmass <= 4\nmass > 4\n"));
  CHECK_THAT(sh.output("conceptlearn lattice t.csv --show dot --mark-rules"),
             contains_text("rule 1") && contains_text("yes"));
  CHECK_THAT(sh.output("conceptlearn lattice t.csv --show cxt --no-target"),
             contains_text("ok = yes"));
}

TEST_CASE("Support and the budget bound a lattice that explodes") {
  shell sh;
  sh.write("ten.dat", make_contranominal_fimi(10));
  sh.write("forty.dat", make_contranominal_fimi(40));
  CHECK(sh.output("conceptlearn lattice - --show count <ten.dat") == "concepts: 1024\n");
  CHECK(sh.output("conceptlearn lattice ten.dat --show count --min-support 9") == "concepts: 11\n");
  CHECK_THAT(sh.error(1, "conceptlearn lattice ten.dat --show dot"), contains_text("support"));
  const std::string show = GENERATE("count", "summary");
  CHECK_THAT(sh.error(1, "conceptlearn lattice forty.dat --max-concepts 5000 --show " + show),
             contains_text("more than 5000"));
}

TEST_CASE("An empty file of transactions has one concept, and a notice") {
  const command_result counted = shell().run("conceptlearn lattice - --format fimi --show count");
  CHECK(counted.out == "concepts: 1\n");
  CHECK_THAT(counted.err, contains_text("no objects"));
}

TEST_CASE("A chain of 2,000 concepts does not overflow the stack") {
  shell sh;
  std::string row;
  std::string staircase;
  for (int item = 0; item < 2'000; ++item) staircase += (row += fmt::format("{} ", item)) + '\n';
  sh.write("t.dat", staircase);
  CHECK_THAT(sh.output("conceptlearn lattice t.dat"),
             contains_text("concepts: 2000\nedges: 1999\n"));
}
