#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/io/model_file.hpp>
#include <conceptlearn/rules/learn.hpp>
#include <conceptlearn/rules/predictor.hpp>

#include "support/catch.hpp"
#include "support/plans.hpp"
#include "support/random_models.hpp"

namespace cl = conceptlearn;

namespace {

/// Where `vib` is high, 20% of the rows are faults and 50% are worn.
cl::dataset make_machines(bool is_reversed = false) {
  cl::dataset::cell_rows rows;
  for (int i = 0; i < 1000; ++i) {
    const char* const defect = i < 40 ? "fault" : "worn";
    rows.push_back({i < 200 ? "high" : "low", i % 3, i < 140 ? defect : "ok"});
    if (is_reversed) std::swap(rows.back()[0], rows.back()[1]);
  }
  if (!is_reversed) return {{"vib", "shift", "state"}, rows};
  std::reverse(rows.begin(), rows.end());
  return {{"shift", "vib", "state"}, rows};
}

}  // namespace

TEST_CASE("Under costs every engine gives the least expected cost and the same probabilities") {
  support::random_generator random(GENERATE(range(0, 4)));
  const auto form = GENERATE(cl::form::set, cl::form::list);
  const auto rows = support::make_random_specimens(random, 200, 16);
  const auto data = support::make_specimen_dataset(rows);
  const auto original = support::make_random_model(random, data, form, GENERATE(5U, 70U));
  cl::cost_options options;
  for (const std::string& name : original.classes())
    options.costs.push_back({name, 0.1 + 10 * random.draw_uniform()});
  const cl::rule_model model = cl::apply_costs(original, options);
  CHECK(cl::parse_model(cl::model_text(model)) == model);

  const std::size_t class_count = model.classes().size();
  std::vector<double> batch(data.size() * class_count);
  model.predict_probabilities(data, batch);
  const std::vector<cl::code> classes = model.predict(data).classes;
  const cl::predictor predictor(model, support::make_specimen_columns());
  std::vector<double> bound(class_count);
  bool all_agree = true;
  original.predict_each(data, [&](std::size_t row, const cl::prediction& expected) {
    const cl::code answer = classes[row];
    all_agree &= predictor.probabilities(rows[row], bound) == answer &&
                 model.predict(data[row]).class_index == answer;
    for (std::size_t k = 0; k < class_count; ++k)
      all_agree &= bound[k] == batch[row * class_count + k] &&
                   bound[k] == Approx(expected.probabilities[k]).margin(1e-12) &&
                   bound[k] * model.cost(k) <= bound[answer] * model.cost(answer) * (1 + 1e-6);
  });
  CHECK(all_agree);
}

TEST_CASE("A learner's costs and balance equal those applied to its model afterwards") {
  const cl::dataset data = make_machines();
  cl::learn_options options{.form = GENERATE(cl::form::set, cl::form::list)};
  const cl::rule_model plain = cl::learn_rules(data, options);
  const cl::instance high{{"vib", "high"}};
  CHECK(plain.predict(high).label == "worn");
  options.balance = GENERATE(false, true);
  options.costs = {{"fault", 4}};
  const cl::rule_model costly = cl::learn_rules(data, options);
  CHECK(costly.predict(high).label == "fault");
  CHECK(costly.predict(high).probability() == Approx(0.2).margin(0.05));
  CHECK(cl::recount(cl::apply_costs(plain, cl::get_cost_options(options)), data) == costly);
}

TEST_CASE("A bad cost or class is named") {
  const cl::rule_model model = support::make_plan_set();
  CHECK_THROWS_WITH(cl::apply_costs(model, {{{"leaves", 0}}}),
                    "`costs` for 'leaves' must be positive and finite, got 0");
  CHECK_THROWS_WITH(cl::apply_costs(model, {{{"leave", 2}}}), contains_text("nearest is 'leaves'"));
  CHECK_THROWS_WITH(cl::apply_costs(model, {{{"stays", 2}, {"stays", 3}}}), contains_text("twice"));
  CHECK_THROWS_WITH(cl::apply_costs(model, {.balance = true}), contains_text("row count"));
  CHECK_THROWS_AS(cl::learn_rules(make_machines(), {.positive = "x"}), cl::option_error);
}

TEST_CASE("Provenance ignores the order of rows and columns, but not a cell or its row") {
  const auto model = cl::learn_rules(make_machines(), {.max_rules = 5, .run = {.threads = 2}});
  CHECK(model.parts().provenance == cl::provenance{"learner = compact, max_rules = 5", 1000,
                                                   cl::hash_dataset(make_machines(true))});
  const auto hash_rows = [](const cl::dataset::cell_rows& rows) {
    return cl::hash_dataset({{"a", "b", "y"}, rows});
  };
  const auto hash = hash_rows({{1, 2, "p"}, {3, 4, "q"}});
  CHECK(hash != hash_rows({{2, 1, "p"}, {3, 4, "q"}}));
  CHECK(hash != hash_rows({{1, 4, "p"}, {3, 2, "q"}}));
  CHECK(hash != hash_rows({{1, 2, "q"}, {3, 4, "p"}}));
}

TEST_CASE("A frequency table gives the counts of its expansion") {
  cl::dataset data({"plan", "calls", "churn"},
                   {{"pro", 5, "stays"}, {"basic", 5, "leaves"}, {"basic", 1, "stays"}});
  const cl::dataset expansion = data.select(std::vector<std::size_t>{0, 0, 0, 1, 1, 2});
  data.set_counts({3, 2, 1});
  const cl::rule_model model = GENERATE(support::make_plan_list(), support::make_plan_set());
  CHECK(cl::recount(model, data) == cl::recount(model, expansion));
  CHECK_THAT(to_string(cl::recount(model, data)),
             contains_text("covers 3 rows, 3 correct: 100% against 66.7% overall"));
}

TEST_CASE("A value in another program's spelling gets the same answer") {
  const auto [known, text, is_match] = GENERATE(table<std::string, std::string, bool>({
      {"True, False", "TRUE", true},
      {"True, False", "t", true},
      {"True, False", "FALSE", false},
      {"yes, no", "1.0", true},
      {"True, False, maybe", "true", true},
      {"True, TRUE, False", "TRUE", false},
      {"F, M", "false", false},
      {"3, 4", "3.00", true},
      {"3.0, 4.0", "3", true},
      {"3, 3.0", "3.0", false},
      {"3, 4", "30", false},
      {"3.1, 4", "3.10", false},
  }));
  const cl::rule_model model = cl::parse_model(
      fmt::format("conceptlearn model 2\nform: list\ntarget: y\nif x = {} then hit\n"
                  "otherwise miss\ncolumn x: text in {{{}}}\nend",
                  known.substr(0, known.find(',')), known));
  const std::string expected = is_match ? "hit" : "miss";
  CAPTURE(known, text);
  CHECK(model.predict({{"x", text}}).label == expected);
  CHECK(model.predict(cl::dataset({"x", "y"}, {{text, "miss"}}))[0] == expected);
  const cl::predictor predictor(
      model, cl::columns(cl::column("x", [](const std::string& row) { return row; })));
  CHECK(predictor(text) == expected);
}
