#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include <conceptlearn/hypothesis/version_space.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "textbook.hpp"
#include "trees.hpp"

namespace cl = conceptlearn;

namespace {

using text_multiset = std::multiset<std::string>;

template <class Hypothesis>
text_multiset format_members(const std::vector<Hypothesis>& members) {
  text_multiset all;
  for (const Hypothesis& member : members) all.insert(to_string(member));
  return all;
}

/// The version space as a plain list of its members.
template <class Hypothesis>
struct brute_force_space {
  using instance_type = typename Hypothesis::instance_type;

  static bool covers(const Hypothesis& h, const instance_type& row) {
    if constexpr (std::same_as<Hypothesis, cl::dynamic_hypothesis>) {
      return h.covers(row);
    } else {
      return std::apply([&](const auto&... cells) { return h.covers(cells...); }, row);
    }
  }

  void learn(const instance_type& row, bool positive) {
    std::erase_if(members, [&](const Hypothesis& h) { return covers(h, row) != positive; });
  }

  [[nodiscard]] text_multiset compute_boundary(bool general) const {
    text_multiset found;
    for (const Hypothesis& h : members)
      if (std::ranges::none_of(
              members, [&](const Hypothesis& other) { return general ? other > h : other < h; }))
        found.insert(to_string(h));
    return found;
  }

  [[nodiscard]] std::size_t count_votes(const instance_type& row) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(members, [&](const Hypothesis& h) { return covers(h, row); }));
  }

  /// The members on the smaller side of the vote.
  [[nodiscard]] std::size_t count_minority(const instance_type& row) const {
    const std::size_t votes = count_votes(row);
    return std::min(votes, members.size() - votes);
  }

  /// `queries` are all the instances that `find_best_query` may return.
  void check_equal(const cl::version_space<Hypothesis>& space,
                   const std::vector<instance_type>& queries) const {
    CHECK(space.size() == members.size());
    CHECK(format_members(space.list_members()) == format_members(members));
    CHECK(format_members(space.specific()) == compute_boundary(false));
    CHECK(format_members(space.general()) == compute_boundary(true));
    std::size_t best_minority = 0;
    for (const instance_type& row : queries)
      best_minority = std::max(best_minority, count_minority(row));
    const auto query = space.find_best_query();
    CHECK((query ? count_minority(query->instance) : 0) == best_minority);
    CHECK(query.has_value() == (best_minority > 0));
    if (query) CHECK((query->is_exact && query->vote.yes == count_votes(query->instance)));
  }

  void check_vote(const cl::version_space<Hypothesis>& space, const instance_type& row) const {
    const std::size_t votes = count_votes(row);
    CHECK(space.vote(row).yes == votes);
    CHECK((space.classify(row) == cl::verdict::no) == (votes == 0));
    CHECK((space.classify(row) == cl::verdict::yes) == (votes == members.size()));
  }

  std::vector<Hypothesis> members;
};

/// Every range with ends among `values` that is not empty. Only ? is unbounded on both sides.
template <class T>
std::vector<cl::interval<T>> list_ranges(const std::vector<T>& values, bool has_open_ends) {
  using bound = typename cl::interval<T>::bound;
  std::vector<std::optional<bound>> lows{std::nullopt};
  std::vector<std::optional<bound>> highs{std::nullopt};
  for (const T value : values) {
    lows.push_back(bound{value, true});
    highs.push_back(bound{value, true});
    if (has_open_ends || value == values.back()) lows.push_back(bound{value, false});
    if (has_open_ends || value == values.front()) highs.push_back(bound{value, false});
  }
  std::vector ranges{cl::interval<T>::any()};
  for (const auto& low : lows)
    for (const auto& high : highs)
      if (const cl::interval<T> range(low, high); (low || high) && range.has_values())
        ranges.push_back(range);
  return ranges;
}

using digit = cl::exact<int>;
using habitat = cl::hypothesis<plants, cl::interval<int>, digit>;

brute_force_space<habitat> list_habitats() {
  std::vector kinds{plants::any()};
  for (int kind = 0; kind <= static_cast<int>(plant::tree); ++kind)
    kinds.push_back(plants::only(static_cast<plant>(kind)));
  brute_force_space<habitat> all{{habitat()}};
  for (const plants& kind : kinds)
    for (const cl::interval<int>& depth : list_ranges<int>({0, 2, 4}, false))
      for (const digit& zone : {digit::any(), digit::only(0), digit::only(1)})
        all.members.emplace_back(kind, depth, zone);
  return all;
}

std::vector<habitat::instance_type> list_habitat_instances() {
  std::vector<habitat::instance_type> rows;
  for (const std::optional<plant> kind :
       {std::optional<plant>(), {plant::oak}, {plant::elm}, {plant::pine}, {plant::fern}})
    for (const int depth : {0, 2, 4})
      for (const std::optional<int> zone : {std::optional<int>(), {0}, {1}})
        rows.emplace_back(kind, depth, zone);
  return rows;
}

cl::dataset make_rectangle() {
  return {{"x", "y", "class"},
          {{4, 4, "+"},
           {5, 3, "+"},
           {6, 5, "+"},
           {1, 3, "-"},
           {2, 6, "-"},
           {5, 1, "-"},
           {5, 8, "-"},
           {9, 4, "-"}}};
}

/// Each negative example differs from the positive one in its own two columns, which doubles G.
cl::dataset make_exponential_table(std::size_t pairs) {
  std::vector<std::string> names;
  for (std::size_t j = 0; j <= 2 * pairs; ++j) names.push_back(fmt::format("c{}", j));
  cl::dataset::cell_rows rows(pairs + 1, std::vector<cl::cell>(names.size(), "a"));
  for (std::size_t i = 0; i < pairs; ++i)
    rows[i][2 * i] = rows[i][2 * i + 1] = rows[i].back() = "b";
  return {names, rows};
}

}  // namespace

TEST_CASE("EnjoySport leaves six hypotheses between S and G") {
  const auto space = cl::learn_version_space(make_enjoy_sport(), "yes");

  CHECK(format_members(space.specific()) == text_multiset{"{sunny, warm, ?, strong, ?, ?}"});
  CHECK(format_members(space.general()) ==
        text_multiset{"{sunny, ?, ?, ?, ?, ?}", "{?, warm, ?, ?, ?, ?}"});
  CHECK(space.size() == 6);

  CHECK(space.classify({{"sky", "sunny"}, {"air", "warm"}, {"wind", "strong"}}) ==
        cl::verdict::yes);
  CHECK(space.classify({{"sky", "rainy"}, {"air", "cold"}, {"wind", "strong"}}) == cl::verdict::no);
  const cl::instance calm{{"sky", "sunny"}, {"air", "warm"}, {"wind", "light"}};
  CHECK(space.classify(calm) == cl::verdict::undecided);
  CHECK(space.vote(calm).share() == 0.5);
  CHECK(space.find_best_query().value().vote.yes == 3);
  CHECK(space.list_members().front() == space.specific().front());
  CHECK_THROWS_WITH(
      cl::learn_version_space(make_enjoy_sport(), "yes", {.max_members = 5}).list_members(),
      contains_text("more than 5 members"));
}

TEST_CASE("A negative example may come first") {
  using word = cl::exact<std::string>;
  cl::version_space<cl::hypothesis<word, word>> space({{"oak", "pine", "elm"}, {"wet", "dry"}});
  space.learn({"oak", "wet"}, false);
  CHECK(format_members(space.general()) == text_multiset{"{pine, ?}", "{elm, ?}", "{?, dry}"});
  CHECK(format_members(space.specific()) == text_multiset{"{ϕ, ϕ}"});
  CHECK_THROWS_WITH(space.learn({"ash", "wet"}, true), contains_text("example 2 has a value"));
}

TEST_CASE("A collapse names its example and refuses to classify") {
  const auto space = cl::learn_version_space(make_inconsistent_table(), "+");
  CHECK(space.collapsed_at() == 3U);
  CHECK(space.size() == 0);
  CHECK(space.general().empty());
  CHECK_THROWS_WITH(space.classify({{"first", "a"}}), contains_text("collapsed at example 3"));
}

TEST_CASE("A version space takes ranges on numbers, with Find-S's hypothesis as S") {
  const auto space = cl::learn_version_space(make_rectangle(), "+");
  CHECK(format_members(space.specific()) == text_multiset{"{[4, 6], [3, 5]}"});
  CHECK(format_members(space.general()) == text_multiset{"{(2, 9), (1, 8)}", "{(1, 9), (1, 6)}"});
  CHECK(space.classify({{"x", 4.5}, {"y", "5.0"}}) == cl::verdict::yes);
  CHECK(space.classify({{"x", 8.5}, {"y", 4}}) == cl::verdict::undecided);
  CHECK(space.classify({{"x", 99}, {"y", 4}}) == cl::verdict::no);
}

TEST_CASE("On a grid of integers, the ranges of G are closed") {
  using side = cl::interval<int>;
  const std::vector grid{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
  cl::version_space<cl::hypothesis<side, side>> space({grid, grid});
  const cl::dataset data = make_rectangle();
  for (std::size_t row = 0; row < data.size(); ++row)
    space.learn({static_cast<int>(data.column(0).numbers()[row]),
                 static_cast<int>(data.column(1).numbers()[row])},
                data.label(row) == "+");
  CHECK(format_members(space.general()) == text_multiset{"{[3, 8], [2, 7]}", "{[2, 8], [2, 5]}"});
}

TEST_CASE("Answering the best queries finds a rectangle's sides, at whole numbers") {
  auto space = cl::learn_version_space(make_rectangle(), "+");
  const cl::dynamic_hypothesis target{{"x", cl::number_range::between(3, 7)},
                                      {"y", cl::number_range::between(2, 5)}};
  int query_count = 0;
  while (const auto query = space.find_best_query()) {
    REQUIRE(++query_count <= 10);
    space.learn(query->instance, target.covers(query->instance));
  }
  CHECK(space.specific().front() == target);
}

TEST_CASE("A query on a date column is a date") {
  const cl::dataset data({"day", "class"},
                         {{"2026-04-09", "-"}, {"2026-04-12", "+"}, {"2026-04-13", "-"}});
  const auto space = cl::learn_version_space(data, "+");
  CHECK(format_members(space.general()) == text_multiset{"{(2026-04-09, 2026-04-13)}"});
  CHECK(space.find_best_query().value().instance["day"].text() == "2026-04-10");
}

TEST_CASE("A misspelt column is rejected rather than taken as missing") {
  const auto space = cl::learn_version_space(make_enjoy_sport(), "yes");
  CHECK_THROWS_WITH(space.classify({{"skye", "sunny"}}), contains_text("the nearest is 'sky'"));
}

TEST_CASE("The boundaries, members, votes and queries are those of listing every hypothesis") {
  support::random_generator random(GENERATE(range(0, 30)));
  cl::version_space<habitat> space(
      {{plant::oak, plant::elm, plant::pine, plant::fern}, {4, 0, 2}, {0, 1}});
  auto expected = list_habitats();
  const auto instances = list_habitat_instances();
  const habitat target = expected.members[random.draw_below(expected.members.size())];

  for (std::size_t example = 1; example <= 6 && !expected.members.empty(); ++example) {
    auto row = instances[random.draw_below(instances.size())];
    if (random.draw_bernoulli(0.1)) std::get<1>(row).reset();
    expected.check_vote(space, row);
    expected.check_vote(space, {plant::oak, static_cast<int>(random.draw_below(7)) - 1, 0});

    const bool positive = decltype(expected)::covers(target, row) != random.draw_bernoulli(0.2);
    space.learn(row, positive);
    expected.learn(row, positive);
    expected.check_equal(space, instances);
    CHECK(space.collapsed_at() ==
          (expected.members.empty() ? std::optional(example) : std::nullopt));
  }
}

TEST_CASE("A dataset's ranges are those of listing every hypothesis, as new numbers are learned") {
  support::random_generator random(GENERATE(range(0, 30)));
  const cl::dataset domains({"x", "y", "class"}, {{1.5, 0.5, "+"}});
  cl::version_space<cl::dynamic_hypothesis> space(domains);
  std::set<double> xs{1.5};
  std::set<double> ys{0.5};
  std::vector<std::pair<cl::instance, bool>> examples;
  while (examples.size() < 4 && !space.collapsed_at()) {
    const double x = *xs.insert(0.5 + static_cast<double>(random.draw_below(3))).first;
    const double y = *ys.insert(0.5 + static_cast<double>(random.draw_below(2))).first;
    examples.emplace_back(cl::instance{{"x", x}, {"y", y}}, random.draw_bernoulli(0.5));
    space.learn(examples.back().first, examples.back().second);
  }

  brute_force_space<cl::dynamic_hypothesis> expected{
      {cl::dynamic_hypothesis::most_specific(domains.schema())}};
  for (const cl::number_range& x : list_ranges<double>({xs.begin(), xs.end()}, true))
    for (const cl::number_range& y : list_ranges<double>({ys.begin(), ys.end()}, true))
      expected.members.push_back({{"x", x}, {"y", y}});
  for (const auto& [row, positive] : examples) expected.learn(row, positive);
  std::vector<cl::instance> instances;
  for (int x = 0; x <= 6; ++x)
    for (int y = 0; y <= 4; ++y) instances.push_back({{"x", x / 2.0}, {"y", y / 2.0}});
  expected.check_equal(space, instances);
  if (!space.collapsed_at())
    expected.check_vote(space, instances[random.draw_below(instances.size())]);
}

TEST_CASE("A budget stops an exponential G, whose size is still counted exactly") {
  CHECK(cl::learn_version_space(make_exponential_table(5), "a").general().size() == 32);
  const auto space = cl::learn_version_space(make_exponential_table(45), "a", {.max_general = 100});
  CHECK_THROWS_AS(space.general(), cl::limit_error);
  CHECK_THROWS_WITH(
      cl::learn_version_space(make_exponential_table(5), "a", {.max_states = 1}).size(),
      contains_text("raise `max_states`"));
  CHECK(to_string(space.size()) == "2954312706550833698643");  // 3 to the power 45.
}
