// inspect, learn, evaluate, predict and export.
#include <algorithm>

#include "shell.hpp"

TEST_CASE("The tool learns rules, saves them and predicts with them") {
  shell sh;
  CHECK_THAT(sh.output("conceptlearn learn $DATA/penguins.csv -o penguins.rules"),
             contains_text("then Gentoo"));
  CHECK(sh.output(
            "head -4 $DATA/penguins.csv | conceptlearn predict penguins.rules - --carry species") ==
        "prediction,species\nChinstrap,Chinstrap\nAdelie,Adelie\nGentoo,Gentoo\n");
  CHECK_THAT(sh.output("conceptlearn predict penguins.rules $DATA/penguins.csv --explain"),
             contains_text("totals: Adelie"));
  CHECK_THAT(sh.output("conceptlearn export penguins.rules --to json"),
             contains_text("\"form\": \"set\""));
  CHECK_THAT(sh.output("conceptlearn export penguins.rules --to sql --table birds"),
             contains_text("FROM \"birds\""));
  CHECK_THAT(
      sh.output(
          "conceptlearn export - --to cpp --namespace zoo -o zoo.hpp <penguins.rules; cat zoo.hpp"),
      contains_text("namespace zoo"));
  CHECK_THAT(
      sh.output("conceptlearn export penguins.rules --to sql --dialect mysql --probabilities"),
      contains_text("AS `probability_Gentoo`"));
  CHECK_THAT(sh.output("conceptlearn export penguins.rules --to c --prefix zoo --cost Gentoo=4"),
             contains_text("zoo_predict_probabilities"));
}

TEST_CASE("inspect shows types, counts, the class balance and notices") {
  shell sh;
  CHECK_THAT(sh.output("conceptlearn inspect $DATA/penguins.csv --target SEX --ignore island"),
             contains_text("333 rows, 5 columns") && contains_text("female") &&
                 contains_text("11 rows with no class") && !contains_text("island"));
  sh.write("t.ARFF", "@relation r\n@attribute a numeric\n@attribute b {x}\n@data\n1,x\n");
  CHECK_THAT(sh.output("conceptlearn inspect - --no-target <t.ARFF"),
             contains_text("1 row, 2 columns\n"));
}

TEST_CASE("evaluate cross-validates a learner or scores a saved model, as text or JSON") {
  shell sh;
  const std::string folds =
      "conceptlearn evaluate $DATA/penguins.csv --folds 3 --form list --seed 7";
  CHECK_THAT(sh.output(folds), contains_text("344 rows, cross-validated in 3 folds"));
  CHECK(sh.output(folds + " --threads 1") == sh.output(folds + " --threads 2"));
  sh.output("conceptlearn learn $DATA/penguins.csv --learner rulearner -o m");
  CHECK_THAT(sh.output("conceptlearn evaluate $DATA/penguins.csv --model m --json"),
             contains_text("\"per_rule\""));
}

TEST_CASE("predict -o writes the predictions, and evaluate -o the model with renewed counts") {
  shell sh;
  sh.write("t.csv", "k,c\n" + repeat_text("a,x\nb,y\n", 10));
  sh.write("new.csv", "k,c\n" + repeat_text("a,x\nb,y\n", 37));
  sh.output("conceptlearn learn t.csv --learner rulearner -o m");
  CHECK(sh.output("conceptlearn predict m t.csv -o p").empty());
  CHECK(sh.read("p") == "prediction\n" + repeat_text("x\ny\n", 10));
  CHECK_THAT(sh.output("conceptlearn evaluate new.csv --model m -o renewed"),
             contains_text("74 rows"));
  CHECK_THAT(sh.output("conceptlearn export renewed --to json"), contains_text("\"covers\": 37"));
}

TEST_CASE("Every learning option reaches its learner, and the other learner rejects it") {
  shell sh;
  const auto [option, learner_name] =
      GENERATE(table<std::string, std::string>({{"--max-conditions 1", "compact"},
                                                {"--detail 0.05", "compact"},
                                                {"--weights w", "compact"},
                                                {"--equality-only", "compact"},
                                                {"--noise 0.2", "rulearner"},
                                                {"--only-class Gentoo", "rulearner"},
                                                {"--shorten", "rulearner"},
                                                {"--budget 1", "rulearner"}}));
  sh.output("sed '1s/^/w,/; 1!s/^/2,/' $DATA/penguins.csv >t.csv");
  const std::string learn = "conceptlearn learn t.csv --learner ";
  sh.output(learn + learner_name + ' ' + option);
  CHECK_THAT(sh.error(2, learn + (learner_name == "compact" ? "rulearner " : "compact ") + option),
             contains_text("only the learner"));
}

TEST_CASE("The caps and choices on the command line show in the rules") {
  shell sh;
  const std::string form = GENERATE("set", "list");
  const auto learn_rules = [&](const std::string& options) {
    return sh.output("conceptlearn learn $DATA/penguins.csv --form " + form + ' ' + options +
                     " | grep '^ *[0-9]*\\. '");
  };
  CHECK(std::ranges::count(learn_rules("--max-rules 1"), '\n') == 1);
  CHECK(std::ranges::count(learn_rules("--max-rules 2 --learner rulearner"), '\n') == 2);
  CHECK_THAT(learn_rules("--max-conditions 1"), !contains_text(" and "));
  CHECK(learn_rules("--detail 0.1").size() < learn_rules("--detail 10").size());
  CHECK_THAT(learn_rules("--learner rulearner --only-class Gentoo"), !contains_text("Adelie"));
}

TEST_CASE("--equality-only removes the != and `is missing` that the default uses") {
  shell sh;
  const auto [rows, condition] = GENERATE(table<std::string, std::string>({
      {"a,p,yes\nb,p,yes\nc,p,yes\nd,p,yes\ne,p,no\na,q,no\nb,q,no\nc,q,no\nd,q,no\ne,q,no\nf,r,"
       "no\n",
       "!="},
      {",p,yes\na,p,no\nb,p,no\nc,p,no\n", "is missing"},
  }));
  sh.write("t.csv", "k,m,c\n" + repeat_text(rows, 30));
  CHECK_THAT(sh.output("conceptlearn learn t.csv | grep ' then '"), contains_text(condition));
  CHECK_THAT(sh.output("conceptlearn learn t.csv --equality-only | grep ' then '"),
             !contains_text(condition));
}

TEST_CASE("--weights changes the majority class") {
  shell sh;
  sh.write("t.csv", "k,w,c\n" + repeat_text("a,1,light\n", 20) + repeat_text("a,9,heavy\n", 10));
  const auto predict_first_row = [&](const std::string& options) {
    return sh.output("conceptlearn learn t.csv -o - " + options +
                     " | conceptlearn predict - t.csv | sed -n 2p");
  };
  CHECK(predict_first_row("--ignore w") == "light\n");
  CHECK(predict_first_row("--weights w") == "heavy\n");
}

TEST_CASE("A constant column gives the majority class, and a hint") {
  shell sh;
  sh.write("t.csv", "k,result\n" + repeat_text("a,pass\n", 9) + "a,fail\n");
  const command_result learned = sh.run("conceptlearn learn t.csv -o m");
  CHECK_THAT(learned.out, contains_text("pass"));
  CHECK_THAT(learned.err, contains_text("no rule beat the default") && contains_text("--"));
  CHECK(sh.output("conceptlearn predict m t.csv") == "prediction\n" + repeat_text("pass\n", 10));
  CHECK_THAT(sh.output("conceptlearn export m --to json"), contains_text("\"default\": \"pass\""));
}

TEST_CASE("Equal rows with mixed classes give probabilities that agree with the prediction") {
  shell sh;
  sh.write("t.csv", "k,c\n" + repeat_text("a,yes\n", 3) + repeat_text("a,no\n", 7));
  sh.output("conceptlearn learn t.csv -o m");
  CHECK(sh.output("conceptlearn predict m t.csv --probabilities | awk -F, 'NR == 2 { print $1, ($3 "
                  "< 0.5), $2 + $3 }'") == "no 1 1\n");
}

TEST_CASE("Three classes get three predictions and three probabilities") {
  shell sh;
  sh.write("t.csv", "light,do\n" + repeat_text("red,stop\namber,wait\ngreen,go\n", 10));
  sh.output("conceptlearn learn t.csv -o m");
  CHECK(sh.output("conceptlearn predict m t.csv") ==
        "prediction\n" + repeat_text("stop\nwait\ngo\n", 10));
  CHECK_THAT(sh.output("conceptlearn predict m t.csv --probabilities"),
             contains_text("prediction,probability_go,probability_stop,probability_wait\n"));
}

TEST_CASE("Two rows are enough, and the Rulearner fits both") {
  shell sh;
  sh.write("t.csv", "switch,lit\non,1\noff,0\n");
  sh.output("conceptlearn learn t.csv");
  CHECK(sh.output(
            "conceptlearn learn t.csv --learner rulearner -o - | conceptlearn predict - t.csv") ==
        "prediction\n1\n0\n");
}

TEST_CASE("--balance finds a rare class") {
  shell sh;
  sh.write("t.csv", "vib,state\n" + repeat_text("high,fault\n", 5) + repeat_text("high,ok\n", 10) +
                        repeat_text("low,ok\n", 85));
  sh.output("conceptlearn learn t.csv --balance -o m");
  CHECK_THAT(sh.output("conceptlearn evaluate t.csv --model m | tr -s ' '"),
             contains_text("fault 5 33.33% 100.00%"));
}

TEST_CASE("Awkward values pass unchanged through a model, and formulas stay text") {
  shell sh;
  const std::string rows =
      "\"bolt, M4\",\"3\"\" pipe\"\n\"3\"\" pipe\",l'eau\nl'eau,größe\ngröße,-1\n";
  sh.write("t.csv", "part,next\n" + repeat_text(rows + "=A1,@x\n", 10));
  sh.output("LC_ALL=C conceptlearn learn t.csv --learner rulearner -o m");
  CHECK(sh.output("head -6 t.csv | conceptlearn predict m - --carry part") ==
        "prediction,part\n\"3\"\" pipe\",\"bolt, M4\"\nl'eau,\"3\"\" "
        "pipe\"\ngröße,l'eau\n-1,größe\n'@x,'=A1\n");
}

TEST_CASE("A hand-written model is checked, and != does not fire on a missing cell") {
  shell sh;
  const auto model = [](const std::string& rule) {
    return "conceptlearn model 1\nform: list\ntarget: c in {no, yes}\n" + rule +
           "\notherwise no\ncolumn plan: text in {basic, pro}\ncolumn pressure: number\nend\n";
  };
  sh.write("t.csv", "plan,pressure\npro,1\n,1\ngold,1\n");
  sh.write("m", model("if plan != basic then yes"));
  const command_result scored = sh.run("conceptlearn predict m t.csv");
  CHECK(scored.out == "prediction\nyes\nno\nyes\n");
  CHECK_THAT(scored.err, contains_text("never saw") && contains_text("gold"));
  sh.write("m", model("if presure > 1 then yes"));
  CHECK_THAT(sh.error(1, "conceptlearn predict m t.csv"),
             contains_text("line 4") && contains_text("'pressure'"));
  sh.write("m", model("if pressure > 5 and pressure < 2 then yes"));
  CHECK_THAT(sh.run("conceptlearn predict m t.csv").err, contains_text("can never fire"));
}

TEST_CASE("Other encodings and separate accents give the same model") {
  shell sh;
  // Long enough for characters to straddle the blocks that are converted.
  sh.write("plain.csv", "café,größe\n" + repeat_text("é,crème\nö,brûlée\n", 9'000));
  sh.write("apart.csv", "cafe\u0301,gro\u0308ße\n" +
                            repeat_text("e\u0301,cre\u0300me\nö,bru\u0302le\u0301e\n", 9'000));
  const std::string model = sh.output("conceptlearn learn plain.csv");
  CHECK(sh.output("conceptlearn learn apart.csv --target gro\u0308ße") == model);
  const std::string encoding = GENERATE("windows-1252", "utf-16");
  sh.output("iconv -f utf-8 -t " + encoding + " plain.csv >other.csv");
  CHECK(sh.output("conceptlearn learn other.csv --encoding " + encoding) == model);
  CHECK_THAT(sh.error(1, "conceptlearn learn other.csv"), contains_text("--encoding"));
  CHECK_THAT(sh.error(1, "conceptlearn learn plain.csv --encoding ascii"),
             contains_text("line 1: the text is not ascii"));
}

TEST_CASE("The reading options reach the reader") {
  shell sh;
  sh.write("t.csv", "junk\n1.200:none:07:a\nmore junk\n3,5:2:08:b\n");
  CHECK(
      sh.output("conceptlearn find-s t.csv --positive a --no-header --skip-rows 1,3-3 --separator "
                ": --decimal comma --missing none --numeric column3 --text column2") ==
      "h = {[1200, 1200], ?, [7, 7]}\n");
}

TEST_CASE("A saved model's costs change its decisions and not its probabilities") {
  shell sh;
  sh.write("t.csv", "vib,state\n" + repeat_text("high,fault\n", 30) + repeat_text("high,ok\n", 70) +
                        repeat_text("low,ok\n", 400));
  sh.write("new.csv", "vib\nhigh\n");
  sh.output("conceptlearn learn t.csv --form set -o m");
  CHECK_THAT(sh.output("conceptlearn decide m --cost fault=5 -o costly"),
             contains_text("cut-off: fault if total >= -23, else ok"));
  CHECK(sh.output("conceptlearn predict m new.csv") == "prediction\nok\n");
  CHECK(sh.output("conceptlearn predict costly new.csv --reasons 1") ==
        "prediction,reason_1\nfault,vib\n");
  CHECK(sh.output("conceptlearn predict m new.csv --cost fault=5") == "prediction\nfault\n");
  CHECK(sh.output("conceptlearn predict m new.csv --probabilities | cut -d, -f2-") ==
        sh.output("conceptlearn predict costly new.csv --probabilities | cut -d, -f2-"));
  CHECK_THAT(sh.error(2, "conceptlearn learn t.csv --cost fault=-1"),
             contains_text("--cost for 'fault' must be positive"));
  CHECK_THAT(sh.error(2, "conceptlearn learn t.csv --cost fault"), contains_text("CLASS=X"));
}

TEST_CASE("-o /dev/stdout appends to a log") {
  shell sh;
  sh.write("t.csv", "a,c\n1,x\n2,y\n");
  sh.output("echo first >log; conceptlearn learn t.csv -o /dev/stdout >>log");
  CHECK(sh.read("log").starts_with("first\nconceptlearn model 2\n"));
}

TEST_CASE("learn takes --min-support as a share of the rows") {
  shell sh;
  CHECK_THAT(sh.output("conceptlearn learn $DATA/penguins.csv --min-support 25% -o -"),
             contains_text("min_support = 86"));
}
