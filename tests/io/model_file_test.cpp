#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/rules/count_rules.hpp>
#include <conceptlearn/rules/learn.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/random_models.hpp"
#include "support/temporary_directory.hpp"

namespace cl = conceptlearn;

namespace {

/// A list on `pressure` and `valve` whose rule, on line 4, is `rule`.
cl::rule_model parse_with_rule(std::string_view rule) {
  return cl::parse_model(fmt::format(R"(conceptlearn model 1
form: list
target: state in {{fault, ok}}
{}
otherwise ok
column pressure: number
column valve: text in {{open, shut}}
end)",
                                     rule));
}

}  // namespace

TEST_CASE("A saved model is its printed rules, and loads back equal") {
  const support::temporary_directory directory;
  const cl::rule_model model = support::make_plan_set();
  cl::save_model(model, directory.path() / "churn.rules");

  CHECK_THAT(directory.read("churn.rules"), contains_text(to_string(model)));
  CHECK(cl::load_model(directory.path() / "churn.rules") == model);
}

TEST_CASE("Any model reads back equal, and writes the same text again") {
  support::random_generator random(GENERATE(range(0, 10)));
  const auto form = GENERATE(cl::form::set, cl::form::list);
  const auto data = support::make_specimen_dataset(support::make_random_specimens(random, 100, 20));
  const auto model =
      cl::recount(support::make_random_model(random, data, form, random.draw_below(30)), data);
  const std::string text = cl::model_text(model);
  CHECK(cl::parse_model(text) == model);
  CHECK(cl::model_text(cl::parse_model(text)) == text);
}

TEST_CASE("A value that is not UTF-8, or starts with a curly quote, reads back equal") {
  const auto [literal, value] = GENERATE(table<std::string, std::string>({{R"("S\xfcd ü\xc3")",
                                                                           "S\xFC"
                                                                           "d ü\xC3"},
                                                                          {R"("\xff")", "\xFF"},
                                                                          {R"("„so“")", "„so“"}}));
  const cl::rule_model model = parse_with_rule("if valve = " + literal + " then fault");
  CHECK(model.predict({{"valve", value}}).label == "fault");
  CHECK_THAT(cl::model_text(model), contains_text(literal));
  CHECK(cl::parse_model(cl::model_text(model)) == model);
}

TEST_CASE("A learned model holds no values of a column that its rules do not test") {
  cl::dataset::cell_rows rows;
  for (int i = 0; i < 40; ++i)
    rows.push_back({i % 2 == 0 ? "basic" : "pro", i % 4 < 2 ? "secret" : "private", i % 2 == 0});
  const cl::rule_model model =
      cl::learn_rules({{"plan", "comment", "leaves"}, rows},
                      {.learner = GENERATE(cl::learner::compact, cl::learner::rulearner)});
  CHECK_THAT(
      cl::model_text(model),
      contains_text("column plan: text in {basic, pro}, never missing\ncolumn comment: text\n"));
  CHECK(cl::parse_model(cl::model_text(model)) == model);
}

// Users' files are in this format. Never edit the samples; add new ones for a new format.
TEST_CASE("Files of format 1 always open") {
  cl::rule_model list = support::make_plan_list();
  list.set_counts(std::vector<cl::rule_counts>{{1, 1}, {2, 1}, {1, 1}});
  CHECK(cl::load_model("tests/io/format-1/list.rules") == list);

  const cl::rule_model set = cl::load_model("tests/io/format-1/set.rules");
  CHECK(!set.exact());
  CHECK(set.predict({{"x", 1}, {"kind", "and"}, {"note", "ok"}}).totals == std::vector{4, 12, 18});
  CHECK(set.predict({{"kind", "a\\b\n\t"}}).label == "l'eau");
  CHECK(set.predict({{"x", 7}, {"kind", "and"}}).label == "bolt, M4");
}

TEST_CASE("A manually edited model needs no numbers, counts, classes or columns") {
  const cl::rule_model model = cl::parse_model(
      "\xEF\xBB\xBF"
      "conceptlearn model 1\r\n"
      "form: list\r\n"
      "target: state\r\n"
      "IF Pressure>=5 AND valve=shut THEN fault  # Agreed with the plant.\r\n"
      "\totherwise ok\r\n"
      "end");
  CHECK(model.predict({{"pressure", 5}, {"valve", "shut"}}).label == "fault");
  CHECK(model.predict({{"pressure", 4.9}, {"valve", "shut"}}).label == "ok");
}

TEST_CASE("A hand-edited rule may use == and <>") {
  CHECK(parse_with_rule("if valve <> open and pressure == 5 then fault") ==
        parse_with_rule("if valve != open and pressure = 5 then fault"));
}

TEST_CASE("A mistake in a hand-edited rule is rejected with its line") {
  const auto [rule, message] = GENERATE(table<std::string, std::string>({
      {"if presure > 5 then fault", "there is no column 'presure'; the nearest is 'pressure'"},
      {"if pressure > 5 then falt", "column 'state' has no value 'falt'; the nearest is 'fault'"},
      {"if pressure > high then fault", "expected a number but found 'high'"},
      {"if pressure > 1,5 then fault",
       "expected 'and' or 'then' but found ','; write a number with a decimal point"},
      {"if valve = half open then fault",
       "expected 'and' or 'then' but found 'open'; put a value with spaces in double quotes"},
      {"if age > 5 then fault", "there is no column 'age'; the known ones are 'pressure', 'valve'"},
      {"if valve != S\xFC"
       "d then fault",
       "the byte 0xFC is not UTF-8 text"},
      {"if valve = “open” then fault",
       "expected a value but found '“open”'; use straight double quotes"},
      {"if valve > 5 then fault", "column 'valve' holds text"},
      {"if pressure != 5 then fault", "column 'pressure' holds numbers"},
      {"if valve = ? then fault", "to test 'valve' for an empty cell or ?, write 'is missing'"},
      {"if valve = 'open' then fault",
       "expected a value but found ''open''; use straight double quotes"},
      {"if valve = \"open then fault", "a quote is not closed"},
      {"if valve = open or valve = shut then fault",
       "expected 'and' or 'then' but found 'or'; for 'or', write 'in {a, b}' or a second rule"},
      {"if valve = open then fault +5", "expected the end of the line"},
      {"if valve = open then fault (probability 2)", "probability must be in [0, 1]"},
      {"form: set", "'form' is given twice"},
  }));
  CHECK_THROWS_WITH(parse_with_rule(rule), contains_text("line 4: " + message));
}

TEST_CASE("A parse error carries its code, line and column") {
  using enum cl::diagnostic_code;
  const auto [rule, code, column] = GENERATE(table<std::string, cl::diagnostic_code, std::string>({
      {"if pressure > high then fault", syntax_error, ""},
      {"if valve > 5 then fault", type_mismatch, "valve"},
      {"if valve = \xFF then fault", invalid_encoding, ""},
      {"form: set", invalid_model, ""},
  }));
  try {
    static_cast<void>(parse_with_rule(rule));
    FAIL("expected input_error");
  } catch (const cl::input_error& error) {
    CHECK(error.code() == code);
    CHECK(error.line() == 4);
    CHECK(error.column() == column);
  }
}

TEST_CASE("A hand-edited rule that looks like a mistake gets a notice") {
  const auto get_notice = [](std::string_view rule) {
    return cl::notices(parse_with_rule(rule)).at(0).message;
  };
  CHECK_THAT(get_notice("if pressure > 5 and pressure < 2 then fault"),
             contains_text("can never fire"));
  CHECK_THAT(get_notice("if valve = opn then fault"), contains_text("the nearest is 'open'"));
}

TEST_CASE("A file truncated at any byte is rejected") {
  const std::string text =
      cl::model_text(GENERATE(support::make_plan_list(), support::make_plan_set()));
  for (std::size_t size = 0; size + 1 < text.size(); ++size)
    CHECK_THROWS_AS(cl::parse_model(text.substr(0, size)), cl::input_error);
}

TEST_CASE("A newer format, another kind of file and no file are each rejected by name") {
  support::temporary_directory directory;
  CHECK_THROWS_WITH(cl::load_model(directory.write("new", "conceptlearn model 3\nanything\n")),
                    contains_text("new: line 1: format version 3 is newer"));
  CHECK_THROWS_WITH(cl::load_model(directory.write("table", "a,b\n1,2\n")),
                    contains_text("not a model"));
  CHECK_THROWS_WITH(cl::load_model(directory.path() / "absent"), contains_text("cannot read"));
  CHECK_THROWS_WITH(cl::load_model(directory.path()), contains_text("it is a directory"));
}
