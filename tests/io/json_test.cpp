#include <cmath>

#include <conceptlearn/io/json.hpp>
#include <conceptlearn/io/model_file.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"

namespace cl = conceptlearn;
using nlohmann::json;

TEST_CASE("A list is exported as JSON") {
  cl::rule_model model = support::make_plan_list();
  model.set_counts(std::vector<cl::rule_counts>{{29, 28}, {5, 4}, {1, 1}});
  CHECK(json::parse(cl::to_json(model)) == json::parse(R"({
    "form": "list", "exact": true, "target": "churn", "classes": ["leaves", "stays"],
    "default": "stays", "default_probability": 0.7,
    "rules": [{"if": [{"attribute": "plan", "op": "!=", "value": "basic"}], "then": "stays",
               "probability": 0.9, "covers": 29, "correct": 28},
              {"if": [{"attribute": "calls", "op": ">", "value": 3}], "then": "leaves",
               "probability": 0.8, "covers": 5, "correct": 4}]})"));
}

TEST_CASE("A set's JSON has points, and uses only six operators") {
  cl::model_parts parts = support::make_plan_parts(cl::form::set);
  parts.rules[0].body = {{"plan", cl::text_set::one_of({"3\" pipe", "größe"})},
                         {"calls", cl::number_range::only_missing()}};
  parts.rules[1].body = {{"calls", cl::number_range::below(2)}};
  const json set = json::parse(cl::to_json(cl::rule_model(parts)));

  CHECK(set["base"] == json::parse(R"({"leaves": 0, "stays": 10})"));
  CHECK(set["rules"][0]["points"] == 10);
  CHECK(set["rules"][0]["if"] == json::parse(R"([
    {"attribute": "plan", "op": "in", "value": ["3\" pipe", "größe"]},
    {"attribute": "calls", "op": "missing", "value": null}])"));
  CHECK(set["rules"][1]["if"][0]["op"] == "<=");
  CHECK(set["rules"][1]["if"][0]["value"] == std::nextafter(2.0, 0.0));
}

TEST_CASE("A set's JSON has the costs in its base, and not in its probability_base") {
  const json set = json::parse(cl::to_json(cl::load_model("tests/io/format-2/set.rules")));
  CHECK(set["costs"] == json::parse(R"({"fault": 5, "ok": 1, "worn": 3})"));
  CHECK(set["probability_base"] == json::parse(R"({"fault": 0, "ok": 30, "worn": 10})"));
  CHECK(set["base"] == json::parse(R"({"fault": 23, "ok": 30, "worn": 26})"));
  CHECK(set["points_per_doubling"] == 10);
  CHECK(set["tie_break"] == "first in classes");
}

TEST_CASE("A list's JSON has every class's probability, and a timestamp as ISO text") {
  const json list = json::parse(cl::to_json(cl::load_model("tests/io/format-2/list.rules")));
  CHECK(list["exact"] == false);
  CHECK(list["rules"][0]["if"][0] ==
        json::parse(R"({"attribute": "seen", "op": ">", "value": "2026-04-09T14:30:05.249999"})"));
  CHECK(list["rules"][0]["probabilities"]["ok"] == 0.6);
  CHECK(std::abs(list["rules"][0]["probabilities"]["worn"].get<double>() - 0.1) < 1e-12);
  CHECK(list["default_probabilities"]["fault"] == 0.05);
}

TEST_CASE("A scorecard's JSON has its positive class, its fixed rules and their comments") {
  const json scorecard = json::parse(cl::to_json(cl::parse_model(R"(conceptlearn model 2
    form: set
    target: risk in {bad, good}
    positive: bad
    fixed: if age <= 25 then +9  # Policy 7.
    fixed with points: if age > 60 then -12
    if age > 70 then +3
    end)")));
  CHECK(scorecard["positive"] == "bad");
  CHECK(scorecard["rules"][0]["fixed"] == "conditions");
  CHECK(scorecard["rules"][0]["comment"] == "Policy 7.");
  CHECK(scorecard["rules"][1] == json::parse(R"({
    "if": [{"attribute": "age", "op": ">", "value": 60}], "then": "good", "points": 12,
    "covers": null, "correct": null, "fixed": "conditions_and_points"})"));
  CHECK_FALSE(scorecard["rules"][2].contains("fixed"));
}

TEST_CASE("A regression's JSON has a base and each rule's value, and no classes") {
  CHECK(json::parse(cl::to_json(cl::load_model("tests/io/format-2/regression.rules"))) ==
        json::parse(R"({
    "form": "set", "exact": true, "target": "price", "base": 0.1,
    "rules": [{"if": [{"attribute": "area", "op": ">", "value": 50}], "value": 0.2, "covers": 40},
              {"if": [{"attribute": "area", "op": ">", "value": 80},
                      {"attribute": "view", "op": "in", "value": ["lake", "sea"]}],
               "value": -1250.75, "covers": 5}]})"));
}

TEST_CASE("An evaluation is exported as JSON") {
  const cl::dataset rows({"plan", "calls", "churn"}, {{"pro", 9, "stays"}, {"pro", 9, "leaves"}});
  const json scores = json::parse(cl::to_json(cl::evaluate(support::make_plan_list(), rows)));
  CHECK(scores["accuracy"] == 0.5);
  CHECK(scores["confusion"] == json::parse("[[0, 1], [0, 1]]"));
  CHECK(scores["per_class"]["leaves"]["precision"].is_null());
  CHECK(scores["per_rule"][0]["covers"] == 2);
}

TEST_CASE("Text that is not UTF-8 cannot go into JSON") {
  cl::model_parts parts = support::make_plan_parts(cl::form::set);
  parts.rules[0].body = {{"plan", cl::text_set::only("\xFF")}};
  CHECK_THROWS_AS(cl::to_json(cl::rule_model(parts)), cl::input_error);
}
