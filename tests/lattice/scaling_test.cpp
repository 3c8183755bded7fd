#include <cstddef>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include <conceptlearn/hypothesis/dataset_find_s.hpp>
#include <conceptlearn/lattice/lattice.hpp>
#include <conceptlearn/lattice/scaling.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace cl = conceptlearn;

namespace {

cl::dataset make_parcels() {
  return {{"size", "mass", "fits"},
          {{"S", 1, "yes"}, {"M", 5, "yes"}, {"L", 9, "no"}, {"S", cl::missing, "no"}}};
}

/// Each attribute and its objects: "size = S: 0 3; ...".
std::string format_columns(const cl::scaled_context& scaled) {
  std::vector<std::string> columns(scaled.context.attribute_count());
  for (std::size_t a = 0; a < scaled.context.attribute_count(); ++a)
    columns[a] = fmt::format("{}: {}", scaled.context.attribute_name(a),
                             fmt::join(scaled.context.columns()[a], " "));
  return fmt::format("{}", fmt::join(columns, "; "));
}

}  // namespace

TEST_CASE(
    "By default text is nominal and numbers are interordinal; a missing cell has no attribute") {
  CHECK(format_columns(cl::scale_table(make_parcels())) ==
        "size = L: 2; size = M: 1; size = S: 0 3; mass <= 1: 0; mass <= 5: 0 1; mass > 1: 1 2; "
        "mass > 5: 2");
}

TEST_CASE("Each column can have a scale of its own") {
  const cl::column_scale size{
      .column = "size", .kind = cl::scale::ordinal, .order = {"S", "M", "L"}};

  CHECK(format_columns(
            cl::scale_table(make_parcels(), {.columns = {size}, .others = cl::scale::nominal})) ==
        "size <= S: 0 3; size <= M: 0 1 3; mass = 1: 0; mass = 5: 1; mass = 9: 2");
  CHECK_THAT(format_columns(cl::scale_table(
                 make_parcels(),
                 {.columns = {{.column = "mass", .kind = cl::scale::interordinal, .cuts = {4}}}})),
             contains_text("mass <= 4: 0; mass > 4: 1 2"));
}

TEST_CASE("A column of many numbers is cut at its quantiles") {
  cl::dataset::cell_rows rows;
  for (int x = 1; x <= 6; ++x) rows.push_back({x, "any"});

  CHECK(format_columns(cl::scale_table(cl::dataset({"x", "class"}, rows), {.max_cuts = 2})) ==
        "x <= 2: 0 1; x <= 4: 0 1 2 3; x > 2: 2 3 4 5; x > 4: 4 5");
}

TEST_CASE("Bins give each number one attribute") {
  CHECK(
      format_columns(cl::scale_table(make_parcels(), {.others = cl::scale::bins, .max_cuts = 1})) ==
      "size = L: 2; size = M: 1; size = S: 0 3; mass <= 5: 0 1; mass = 9: 2");
  const cl::column_scale mass{.column = "mass", .kind = cl::scale::bins, .cuts = {10, 2, 10}};
  CHECK_THAT(format_columns(cl::scale_table(make_parcels(), {.columns = {mass}})),
             contains_text("3; mass = 1: 0; 2 < mass <= 10: 1 2; mass > 10: "));
}

TEST_CASE("A frequency table is scaled once its rows are repeated") {
  cl::dataset parcels = make_parcels();
  parcels.set_counts({2, 0, 1, 0});
  CHECK_THROWS_WITH(cl::scale_table(parcels), contains_text("expand_counts"));
  CHECK_THAT(format_columns(cl::scale_table(parcels.expand_counts())),
             contains_text("size = L: 2; size = M: ; size = S: 0 1;"));
  parcels.set_counts({1e12, 0, 1, 0});
  CHECK_THROWS_AS(parcels.expand_counts(), cl::limit_error);
}

TEST_CASE("A scale that does not fit its column is rejected") {
  const auto scale_with = [](const cl::column_scale& settings) {
    return cl::scale_table(make_parcels(), {.columns = {settings}});
  };

  CHECK_THROWS_WITH(scale_with({.column = "size", .kind = cl::scale::ordinal, .order = {"S", "M"}}),
                    contains_text("must list 'L'"));
  CHECK_THROWS_WITH(scale_with({.column = "size", .cuts = {1}}),
                    contains_text("`cuts` needs a numeric column"));
  CHECK_THROWS_WITH(scale_with({.column = "size", .kind = cl::scale::bins}),
                    contains_text("bins need a numeric column"));
  CHECK_THROWS_WITH(scale_with({.column = "mass", .kind = cl::scale::marks}),
                    contains_text("not a mark"));
  CHECK_THROWS_WITH(scale_with({.column = "mas"}), contains_text("'mass'"));
}

TEST_CASE("Find-S on any rows is the intent of their join") {
  support::random_generator random(GENERATE(range(0, 60)));
  cl::dataset::cell_rows rows;
  std::vector<std::size_t> positive_rows;
  for (std::size_t row = 0; row < 12; ++row) {
    std::vector<cl::cell>& cells = rows.emplace_back();
    for (int column = 0; column < 5; ++column) {
      if (row > 0 && random.draw_bernoulli(0.1))
        cells.emplace_back(cl::missing);
      else
        cells.emplace_back(random.draw_bernoulli(0.7) ? "a" : "b");
    }
    if (row == 11 || random.draw_bernoulli(0.15)) positive_rows.push_back(row);
    cells.emplace_back(!positive_rows.empty() && positive_rows.back() == row ? "in" : "out");
  }
  const cl::dataset data({"p", "q", "r", "s", "t", "class"}, rows);
  const cl::scaled_context scaled = cl::scale_table(data);
  const cl::lattice nodes(scaled.context);

  cl::node_id join = *nodes.instance_node(positive_rows.front());
  for (const std::size_t row : positive_rows) join = nodes.join(join, *nodes.instance_node(row));
  const auto [hypothesis, negatives] = cl::find_s(data, "in");
  std::vector<std::string> required;
  for (const cl::condition& constraint : hypothesis.conditions())
    if (!constraint.is_any())
      required.push_back(constraint.attribute + (constraint.covers("a") ? " = a" : " = b"));

  CHECK(scaled.context.attributes(required) == nodes.intent(join));
  CHECK(scaled.hypothesis(nodes.intent(join)).conditions().size() == required.size());
  CHECK(positive_rows.size() + negatives.size() == nodes.cover(join));
}

TEST_CASE("The features of a date column are named with dates") {
  const cl::dataset days({"day", "class"}, {{"2026-04-09", "a"}, {"2026-04-12", "a"}});
  const cl::scaled_context scaled = cl::scale_table(days);
  CHECK(scaled.context.attribute_name(1) == "day > 2026-04-09");
  CHECK(scaled.hypothesis(cl::bitset(2, {1})).covers({{"day", "2026-05-01"}}));
}
