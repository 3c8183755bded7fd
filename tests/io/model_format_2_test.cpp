#include <cstddef>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/io/score_table.hpp>
#include <conceptlearn/rules/learn.hpp>
#include <conceptlearn/rules/reasons.hpp>

#include "support/catch.hpp"

namespace cl = conceptlearn;

namespace {

std::string read_sample(std::string_view name) {
  std::ifstream file(fmt::format("tests/io/format-2/{}.rules", name));
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string replace_text(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string list_reasons(const cl::rule_model& model, const cl::instance& row) {
  std::string text;
  for (const auto& [column, contribution] : cl::find_reasons(model, row, 3))
    text += fmt::format("{} {:.3g};", column, contribution);
  return text;
}

}  // namespace

// Users' files are in this format. Never edit the samples' statements; add samples for a new one.
TEST_CASE("Files of format 2 always open, and are saved as they were") {
  const std::string text = read_sample(GENERATE("scorecard", "set", "list", "regression"));
  CHECK(cl::model_text(cl::parse_model(text)) == text);
}

TEST_CASE("A scorecard has one total and a cut-off") {
  const cl::rule_model model = cl::parse_model(read_sample("scorecard"));
  const cl::prediction result = model.predict({{"age", 22}, {"home", "rent"}});
  CHECK(result.label == "bad");
  CHECK(result.probability() == Approx(0.2353).margin(1e-4));
  CHECK(cl::explain(model, result) ==
        "rule 1: if age <= 25 then +9; rule 2: if age < 50 then +4; "
        "total: -30 + 9 + 4 = -17, at least the cut-off -23");
  CHECK(model.rules()[2].fixed == cl::fixed_parts::conditions);
  CHECK(model.rules()[2].comment == "Policy 7.");
  CHECK(model.rules()[3].comment == "Two lines\nof comment.");
  CHECK(model.schema()[0].unit() == "years");
}

TEST_CASE("A cut-off can be edited by hand, and must agree with the costs") {
  const int cutoff = GENERATE(-500, -26, -25, 0, 1, 77);
  const std::string text =
      replace_text(read_sample("scorecard"), ">= -23", fmt::format(">= {}", cutoff));
  CHECK_THROWS_WITH(cl::parse_model(text), contains_text("the costs give the cut-off -23"));
  const cl::rule_model model =
      cl::parse_model(replace_text(text, "costs: bad = 5, good = 1\n", ""));
  CHECK_THAT(to_string(model), contains_text(fmt::format("bad if total >= {},", cutoff)));
  CHECK(model.predict({{"age", 30}, {"home", "rent"}}).label == (cutoff <= -26 ? "bad" : "good"));
}

TEST_CASE("A regression adds its decimals exactly") {
  const cl::rule_model model = cl::parse_model(read_sample("regression"));
  const cl::prediction result = model.predict({{"area", 60}});
  CHECK(result.value == 0.3);
  CHECK(cl::explain(model, result) == "rule 1: if area > 50 then +0.2; total: 0.1 + 0.2 = 0.3");
  const cl::dataset rows({"area", "view", "unused"}, {{90, "sea", "x"}, {10, "sea", "x"}});
  CHECK(model.predict(rows).values == std::vector{-1250.45, 0.1});
  CHECK(cl::count_rules(model, rows) == std::vector<cl::rule_counts>{{1, 0}, {1, 0}, {1, 0}});
}

TEST_CASE("Reasons are the columns that pushed a row furthest from a typical one") {
  // Not owning a home forgoes 12 points that 70% of the rows get.
  const cl::rule_model scorecard = cl::parse_model(read_sample("scorecard"));
  CHECK(list_reasons(scorecard, {{"age", 22}, {"home", "rent"}}) == "home 8.4;age 8;");

  const cl::rule_model list = cl::parse_model(read_sample("list"));
  CHECK(list_reasons(list, {{"seen", "2026-05-01"}}) == "seen 0.2;");
  CHECK(list_reasons(list, {{"seen", "2026-01-01"}}) == "seen 0.025;");

  const cl::rule_model regression = cl::parse_model(read_sample("regression"));
  CHECK(list_reasons(regression, {{"area", 90}, {"view", "none"}}) == "view 62.5;area 0.12;");

  std::istringstream input("age,home,opened,region\n22,rent,2026-05-01,a\n");
  std::string csv;
  cl::score_table(scorecard, input, {.reasons = 3}, [&](std::string_view text) { csv += text; });
  CHECK(csv == "prediction,reason_1,reason_2,reason_3\nbad,home,age,\n");
}

TEST_CASE("A missing cell is reported in a column that training never saw missing") {
  const cl::rule_model model = cl::parse_model(read_sample("scorecard"));
  CHECK_THAT(cl::explain(model, model.predict({{"home", "own"}})),
             contains_text("training never saw age is missing"));
  const cl::dataset rows(
      {"age", "home", "opened", "region", "unused"},
      {{30, "own", "2026-01-01", cl::missing, "x"}, {cl::missing, "own", "2026-01-01", "a", "x"}});
  const auto unseen = model.predict(rows).unseen;
  REQUIRE(unseen.size() == 1);
  CHECK(to_string(unseen[0]) ==
        "column 'age' has a missing cell, which training never saw, in 1 row");
}

TEST_CASE("A long set of values is wrapped, and abbreviated in an explanation") {
  std::vector<std::string> codes(3000);
  for (std::size_t i = 0; i < codes.size(); ++i) codes[i] = fmt::format("p{:04} #}}", i);
  const bool is_negated = GENERATE(false, true);
  const cl::rule_model model({.schema = cl::schema({cl::attribute::nominal("zip")},
                                                   cl::attribute::nominal("y", {"a", "b"})),
                              .rules = {{{{"zip", is_negated ? cl::text_set::all_but(codes)
                                                             : cl::text_set::one_of(codes)}},
                                         "a"}},
                              .otherwise = {.label = "b"}});
  CHECK_THAT(to_string(model), contains_text(",\n      \"p"));
  CHECK(cl::parse_model(cl::model_text(model)) == model);
  CHECK_THAT(cl::explain(model, model.predict({{"zip", is_negated ? "q" : codes[1234]}})),
             contains_text("and 2995 more} then a"));
}

TEST_CASE("A learned model's file lists no value of a long domain that its rules do not print") {
  cl::dataset::cell_rows rows;
  for (int i = 0; i < 200; ++i)
    rows.push_back({i < 100 ? "spam@x" : fmt::format("user{}@x", i % 30), i < 100 ? "yes" : "no"});
  const cl::rule_model model = cl::learn_rules(
      {{"sender", "spam"}, rows}, {.learner = cl::learner::rulearner, .only_class = "yes"});
  CHECK_THAT(cl::model_text(model), contains_text("spam@x") && !contains_text("user"));
  CHECK(cl::parse_model(cl::model_text(model)).parts() == model.parts());
}

TEST_CASE("Saving a file of format 1 keeps its comments and not its instructions") {
  CHECK(cl::load_model("tests/io/format-1/list.rules").rules()[0].comment.empty());
  const cl::rule_model model = cl::parse_model(
      "conceptlearn model 1\nform: list # First.\ntarget: y\n# Second.\nif x > 1 then a\n"
      "otherwise b # Third.\ncolumn x: number # Fourth.\nend\n# Fifth.");
  CHECK(model.parts().comment == "First.\ncolumn x: Fourth.\nFifth.");
  CHECK(model.rules()[0].comment == "Second.");
  CHECK(model.parts().otherwise.comment == "Third.");
  CHECK(cl::parse_model(cl::model_text(model)) == model);
}

TEST_CASE("Naming a positive class makes a set a scorecard") {
  const cl::rule_model model = cl::parse_model(
      "conceptlearn model 2\nform: set\ntarget: y\npositive: a\nstart: a 5, b -3\n"
      "if x > 1 then b +4\nend");
  CHECK_THAT(to_string(model), contains_text("start: 8\n") && contains_text("x > 1 then -4\n"));
}
