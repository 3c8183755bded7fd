#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <conceptlearn/hypothesis/dataset_find_s.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "textbook.hpp"

namespace cl = conceptlearn;

namespace {

/// Positive examples stay near each column's centre, so that not every column ends as ?.
cl::dataset generate_concept_table(support::random_generator& random) {
  const double positive_share = std::array{0.02, 0.5, 0.95}.at(random.draw_below(3));
  cl::dataset::cell_rows rows;
  for (std::size_t i = random.draw_below(400); i > 0; --i) {
    const bool positive = random.draw_bernoulli(positive_share);
    const double outlier_probability = positive ? 0.002 : 0.1;
    const auto number = [&](double scale) {
      const double centred = static_cast<double>(random.draw_below(positive ? 90 : 110)) - 50;
      return random.draw_bernoulli(outlier_probability) ? cl::cell() : cl::cell(centred * scale);
    };
    const auto text = [&] {
      return random.draw_bernoulli(outlier_probability)
                 ? std::array{"b", "?"}.at(random.draw_below(2))
                 : "a";
    };
    rows.push_back(
        {number(1), number(1 / static_cast<double>(i)), text(), text(), positive ? "yes" : "no"});
  }
  rows.push_back({0, 0, "a", "a", "yes"});
  return {{"steady", "drifting", "c", "d", "class"}, rows};
}

}  // namespace

TEST_CASE("Find-S on EnjoySport gives the textbook's answer") {
  const auto found = cl::find_s(make_enjoy_sport(), "yes");
  CHECK(to_string(found.hypothesis) == "{sunny, warm, ?, strong, ?, ?}");
  CHECK(found.consistent());
  CHECK(found.hypothesis.covers({{"sky", "sunny"}, {"air", "warm"}, {"wind", "strong"}}));
}

TEST_CASE("The trace on the poisonous seeds ends by covering everything") {
  const cl::dataset seeds({"color", "toughness", "fungus", "appearance", "poisonous"},
                          {{"green", "hard", "no", "wrinkled", "yes"},
                           {"green", "hard", "yes", "smooth", "no"},
                           {"brown", "soft", "no", "wrinkled", "no"},
                           {"orange", "hard", "no", "wrinkled", "yes"},
                           {"green", "soft", "yes", "smooth", "yes"}});
  std::vector<std::string> trace;
  cl::find_s_trace(seeds, "yes",
                   [&](std::size_t, const auto& h) { trace.push_back(to_string(h)); });
  CHECK(trace == std::vector<std::string>{
                     "{green, hard, no, wrinkled}", "{green, hard, no, wrinkled}",
                     "{green, hard, no, wrinkled}", "{?, hard, no, wrinkled}", "{?, ?, ?, ?}"});
  CHECK(std::ranges::equal(cl::find_s(seeds, "yes").covered_negatives, std::array{1U, 2U}));
}

TEST_CASE("Find-S says when its answer covers a negative example") {
  const auto found = cl::find_s(make_inconsistent_table(), "+");
  CHECK(to_string(found.hypothesis) == "{?, ?}");
  CHECK(found.covered_negatives.size() == 1);
  CHECK(found.covered_negatives.front() == 2);
}

TEST_CASE("Find-S refuses a row that was never observed") {
  cl::dataset frequencies({"sky", "go"}, {{"sunny", "yes"}, {"rainy", "yes"}});
  frequencies.set_counts({3, 0});
  CHECK_THROWS_WITH(cl::find_s(frequencies, "yes"), contains_text("row 2 has the count 0"));
}

TEST_CASE("In Find-S numbers become ranges, and a missing cell becomes ?") {
  const cl::dataset data({"x", "y", "z", "class"},
                         {{1, 5, "a", "+"}, {3, "?", "?", "+"}, {9, 9, "a", "-"}});
  CHECK(to_string(cl::find_s(data, "+").hypothesis) == "{[1, 3], ?, ?}");
  const auto none = cl::find_s(data.select(std::vector<std::size_t>{2}), "+");
  CHECK(to_string(none.hypothesis) == "{ϕ, ϕ, ϕ}");
  CHECK(none.consistent());
  CHECK_THROWS_WITH(cl::find_s(data, "yes"), contains_text("has no value 'yes'"));
}

TEST_CASE("Find-S on a dataset equals generalising row by row") {
  support::random_generator random(GENERATE(range(0, 60)));
  const cl::dataset data = generate_concept_table(random);
  cl::dynamic_hypothesis expected;
  cl::find_s_trace(data, "yes", [&](std::size_t, const auto& h) { expected = h; });
  std::vector<std::size_t> covered;
  for (std::size_t row = 0; row < data.size(); ++row)
    if (data.label(row) != "yes" && expected.covers(data[row])) covered.push_back(row);

  const auto found = cl::find_s(data, "yes");
  CHECK(found.hypothesis == expected);
  CHECK(std::ranges::equal(found.covered_negatives, covered));
}

TEST_CASE("Find-S on the halves of a dataset joins into Find-S on the whole") {
  const cl::dataset data = make_enjoy_sport();
  const auto find_s_on_rows = [&](const std::vector<std::size_t>& rows) {
    return cl::find_s(data.select(rows), "yes").hypothesis;
  };
  CHECK(cl::join(find_s_on_rows({0, 1}), find_s_on_rows({2, 3})) ==
        cl::find_s(data, "yes").hypothesis);
  CHECK(find_s_on_rows({2}) < find_s_on_rows({0}));
  CHECK(find_s_on_rows({0}) < find_s_on_rows({0, 1}));
}

TEST_CASE("Conditions on one column merge, and their order does not matter") {
  using range = cl::number_range;
  const cl::dynamic_hypothesis h{
      {"x", range::above(1)}, {"c", cl::text_set::only("a")}, {"X", range::at_most(2)}};
  CHECK(to_string(h) == "{(1, 2], {a}}");
  cl::dynamic_hypothesis built{{"c", cl::text_set::only("a")}, {"y", range::any()}};
  built.require({"x", range::at_most(2)});
  built.require({"x", range::above(1)});
  CHECK(built == h);
  CHECK_THROWS_WITH(built.require({"c", range::above(1)}), contains_text("cannot be combined"));
}

TEST_CASE("A code such as 3 matches whether it comes as text or as a number") {
  const auto h = cl::find_s(cl::dataset({"code", "x", "class"}, {{"3", 2, "+"}}), "+").hypothesis;
  CHECK(h.covers({{"code", 3}, {"x", "2"}}));
  CHECK(!h.covers({{"code", 4}, {"x", "2"}}));
}

TEST_CASE("A range of dates prints as dates, and covers ISO text") {
  const cl::dataset data({"day", "class"}, {{"2026-04-09", "+"}, {"2026-04-12", "+"}});
  const cl::dynamic_hypothesis found = cl::find_s(data, "+").hypothesis;
  CHECK(to_string(found) == "{[2026-04-09, 2026-04-12]}");
  CHECK(found.covers({{"day", "2026-04-10"}}));
  CHECK_FALSE(found.covers({{"day", "2026-04-13"}}));
}
