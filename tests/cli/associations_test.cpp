#include <string>

#include "shell.hpp"

TEST_CASE("associations gives the same rule from baskets, pairs and an SPMF file") {
  shell sh;
  sh.write("baskets.csv", "tea,milk\nmilk,jam\ntea,milk,jam\nmilk\n");
  sh.write("pairs.csv", "order,item\nA,tea\nA,milk\nB,milk\nB,jam\nC,tea\nC,milk\nC,jam\nD,milk\n");
  sh.write("spmf.txt", "@ITEM=1=tea\n@ITEM=2=milk\n@ITEM=3=jam\n# four\n1 2\n2 3\n1 2 3\n2\n");
  const std::string file = GENERATE("baskets.csv", "pairs.csv --format pairs", "spmf.txt");
  CHECK(sh.output("conceptlearn associations --min-support 50% --min-confidence 0.9 "
                  "--antecedent jam " +
                  file) ==
        "{jam} -> {milk} (support 2, confidence 1.000, lift 1.00, leverage 0)\n");
  CHECK_THAT(sh.error(1, "conceptlearn associations pairs.csv"),
             contains_text("--format pairs or --format table"));
}

TEST_CASE("associations lists itemsets, and a table's class is an item") {
  shell sh;
  sh.write("t.csv", "size,shape,ok\nS,round,no\nS,round,no\nL,round,yes\n");
  CHECK(sh.output("conceptlearn associations t.csv --show maximal --min-support 2") ==
        "{size = S, shape = round, ok = no} (support 2)\n");
  CHECK_THAT(sh.error(2, "conceptlearn associations t.csv --show closed --min-lift 2"),
             contains_text("--show rules"));
  CHECK_THAT(sh.error(2, "conceptlearn associations t.csv --min-confidence 80"),
             contains_text("--min-confidence"));
  CHECK_THAT(sh.run("conceptlearn associations t.csv --min-support 4").err,
             contains_text("lower --min-support"));
}

TEST_CASE("associations counts a frequency table's rows, and no rule has a column twice") {
  shell sh;
  sh.write("t.csv", "load,fails,n\n1,no,5\n2,no,0\n3,no,4\n9,yes,3\n");
  CHECK(sh.output("conceptlearn associations t.csv --counts n --sort support --min-confidence 1") ==
        "{load = 1} -> {fails = no} (support 5, confidence 1.000, lift 1.33, leverage 0.104)\n"
        "{load = 3} -> {fails = no} (support 4, confidence 1.000, lift 1.33, leverage 0.0833)\n"
        "{load = 9} -> {fails = yes} (support 3, confidence 1.000, lift 4.00, leverage 0.188)\n"
        "{fails = yes} -> {load = 9} (support 3, confidence 1.000, lift 4.00, leverage 0.188)\n");
  CHECK_THAT(sh.error(1, "conceptlearn associations t.csv --counts n --item yes"),
             contains_text("no item 'yes'") && contains_text("'fails = yes'"));
}

TEST_CASE("-o takes its format from the extension, and a passed budget keeps the old file") {
  shell sh;
  sh.write("t.dat", "1 2\n1\n");
  CHECK(sh.output("conceptlearn lattice t.dat --show concepts -o out.csv; cat out.csv") ==
        "intent,support\n\"{1}\",2\n\"{1, 2}\",1\n");
  CHECK_THAT(sh.error(1, "conceptlearn associations t.dat --max-results 1 -o out.csv"),
             contains_text("--max-results"));
  CHECK_THAT(sh.read("out.csv"), contains_text("intent,support"));
  CHECK_THAT(sh.output("conceptlearn lattice t.dat -o t.dot; cat t.dot"), contains_text("digraph"));
  CHECK(sh.output("conceptlearn lattice t.dat --show count --output-format json") ==
        "{\"concepts\": 2}\n");
  CHECK_THAT(sh.error(1, "conceptlearn lattice t.dat --show count --max-concepts 1"),
             contains_text("--max-concepts"));
}

TEST_CASE("The summary of a large lattice leaves out the edges, and names the flag") {
  shell sh;
  const command_result result =
      sh.run("for i in $(seq 20); do seq 20 | grep -vx $i | xargs; done | conceptlearn lattice -");
  CHECK_THAT(result.out, contains_text("concepts: 1048576\nedges: not counted\n"));
  CHECK_THAT(result.err, contains_text("--edges"));
}
