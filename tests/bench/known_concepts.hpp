// Generates tables whose class is a known concept of a few columns, among irrelevant ones.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/data/dataset.hpp>

#include "support/random.hpp"

namespace known_concepts {

namespace cl = conceptlearn;
using support::random_generator;

/// A row's numbers, and its nominal values as indices.
using row_view = std::span<const double>;

struct target_concept {
  /// Each column's number of values, or `numeric` for a number in [0, 1000).
  std::vector<std::size_t> cardinalities{};
  std::function<std::size_t(row_view)> classify{};
  /// Of the concept as it is stated.
  std::size_t condition_count = 0;
  std::size_t class_count = 2;
};

inline constexpr std::size_t numeric = 0;

/// Passes a cell in (low, high].
struct range_test {
  std::size_t column;
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
};
struct list_entry {
  std::vector<range_test> tests{};
  std::size_t label = 1;
};

inline range_test make_equality(std::size_t column, std::size_t value) {
  return {column, static_cast<double>(value) - 0.5, static_cast<double>(value)};
}

inline double draw_number(random_generator& random, std::size_t low, std::size_t high) {
  return static_cast<double>(random.draw_between(low, high));
}

/// A test that about `share` of the rows pass, if the column is numeric.
inline range_test draw_test(random_generator& random, std::span<const std::size_t> cardinalities,
                            std::size_t column, double share) {
  if (cardinalities[column] != numeric)
    return make_equality(column, random.draw_below(cardinalities[column]));
  const double width = std::round(1000 * share) + draw_number(random, 0, 200) - 100;
  return random.draw_bernoulli(0.5) ? range_test{.column = column, .high = width}
                                    : range_test{.column = column, .low = 1000 - width};
}

/// The first matching entry's label, or else 0.
inline target_concept make_list_concept(std::vector<std::size_t> cardinalities,
                                        std::vector<list_entry> entries) {
  target_concept result{.cardinalities = std::move(cardinalities)};
  for (const list_entry& entry : entries) {
    result.class_count = std::max(result.class_count, entry.label + 1);
    for (const range_test& test : entry.tests) {
      const bool is_two_sided =
          result.cardinalities[test.column] == numeric && std::isfinite(test.low - test.high);
      result.condition_count += is_two_sided ? 2 : 1;
    }
  }
  result.classify = [entries = std::move(entries)](row_view row) -> std::size_t {
    for (const list_entry& entry : entries)
      if (std::all_of(entry.tests.begin(), entry.tests.end(), [&](const range_test& test) {
            return test.low < row[test.column] && row[test.column] <= test.high;
          }))
        return entry.label;
    return 0;
  };
  return result;
}

/// A conjunction on `size` different columns.
inline list_entry draw_term(random_generator& random, std::span<const std::size_t> cardinalities,
                            std::size_t size, double share, std::size_t label = 1) {
  list_entry term{.label = label};
  const std::vector<std::size_t> columns = random.draw_permutation(cardinalities.size());
  for (std::size_t i = 0; i < size; ++i)
    term.tests.push_back(draw_test(random, cardinalities, columns[i], share));
  return term;
}

inline target_concept draw_dnf(random_generator& random, std::vector<std::size_t> cardinalities,
                               std::size_t min_size, std::size_t max_size,
                               std::size_t max_term_count) {
  std::vector<list_entry> terms(random.draw_between(2, max_term_count));
  for (list_entry& term : terms)
    term = draw_term(random, cardinalities, random.draw_between(min_size, max_size), 0.4);
  return make_list_concept(std::move(cardinalities), std::move(terms));
}

inline target_concept draw_two_sided_boxes(random_generator& random) {
  std::vector<list_entry> boxes(random.draw_between(1, 2));
  for (list_entry& box : boxes) {
    const std::vector<std::size_t> columns = random.draw_permutation(4);
    for (std::size_t i = 0; i < 2; ++i) {
      const double low = draw_number(random, 100, 450);
      box.tests.push_back({columns[i], low, low + draw_number(random, 300, 450)});
    }
  }
  return make_list_concept(std::vector(4, numeric), std::move(boxes));
}

inline target_concept make_bands(std::size_t band_count,
                                 const std::function<double()>& draw_offset) {
  std::vector<double> edges;
  for (std::size_t i = 1; i < band_count; ++i)
    edges.push_back(1000 * static_cast<double>(i) / static_cast<double>(band_count) +
                    draw_offset());
  return {{numeric},
          [edges](row_view row) {
            return static_cast<std::size_t>(std::lower_bound(edges.begin(), edges.end(), row[0]) -
                                            edges.begin()) %
                   2;
          },
          edges.size()};
}

inline target_concept draw_value_set(random_generator& random) {
  const std::size_t cardinality = random.draw_between(8, 30);
  const std::size_t size = random.draw_between(3, cardinality / 2);
  const std::vector<std::size_t> ranks = random.draw_permutation(cardinality);
  const double threshold = draw_number(random, 250, 600);
  return {{cardinality, numeric},
          [=](row_view row) -> std::size_t {
            return ranks[static_cast<std::size_t>(row[0])] < size && row[1] > threshold ? 1 : 0;
          },
          size + 1};
}

inline std::size_t count_ones(row_view bits) {
  return static_cast<std::size_t>(std::count(bits.begin(), bits.end(), 1.0));
}

/// Its size is that of the shorter of its two disjunctive normal forms.
inline target_concept draw_m_of_n(random_generator& random) {
  const std::size_t n = random.draw_between(4, 7);
  const std::size_t m = random.draw_between(2, n - 1);
  std::size_t term_count = 1;
  for (std::size_t i = 1; i <= m; ++i) term_count = term_count * (n - m + i) / i;
  return {std::vector<std::size_t>(n, 2),
          [=](row_view row) -> std::size_t { return count_ones(row.first(n)) >= m ? 1 : 0; },
          term_count* m};
}

inline target_concept draw_decision_list(random_generator& random) {
  std::vector<std::size_t> cardinalities{numeric, numeric, numeric, 2, 2, 3, 4};
  std::vector<list_entry> entries;
  for (std::size_t r = 0, count = random.draw_between(3, 5); r < count; ++r)
    entries.push_back(
        draw_term(random, cardinalities, random.draw_between(r < 2 ? 2 : 1, 2), 0.4, 1 + r % 3));
  return make_list_concept(std::move(cardinalities), std::move(entries));
}

inline target_concept draw_rare_exception(random_generator& random) {
  std::vector<std::size_t> cardinalities{numeric, numeric, 2, 5, 6};
  std::vector<list_entry> entries{
      {{make_equality(3, random.draw_below(5)), make_equality(4, random.draw_below(6))}, 0}};
  for (std::size_t r = 0, count = random.draw_between(1, 2); r < count; ++r)
    entries.push_back(draw_term(random, std::span(cardinalities).first(3), count, 0.6));
  return make_list_concept(std::move(cardinalities), std::move(entries));
}

inline target_concept make_tic_tac_toe() {
  constexpr std::array<std::array<std::size_t, 2>, 8> starts_and_steps{
      {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}}};
  std::vector<list_entry> lines;
  lines.reserve(starts_and_steps.size());
  for (const auto& [start, step] : starts_and_steps)
    lines.push_back({{make_equality(start, 0), make_equality(start + step, 0),
                      make_equality(start + 2 * step, 0)}});
  return make_list_concept(std::vector<std::size_t>(9, 3), std::move(lines));
}

struct concept_family {
  std::string_view name;
  target_concept (*draw)(random_generator&);
};

inline constexpr std::array<concept_family, 12> families{{
    {"nominal DNF",
     [](random_generator& random) { return draw_dnf(random, {3, 3, 3, 4, 4, 4, 5, 3}, 2, 3, 4); }},
    {"boolean DNF",
     [](random_generator& random) {
       return draw_dnf(random, std::vector<std::size_t>(12, 2), 3, 4, 5);
     }},
    {"one-sided boxes",
     [](random_generator& random) { return draw_dnf(random, std::vector(6, numeric), 1, 3, 3); }},
    {"two-sided boxes", draw_two_sided_boxes},
    {"bands",
     [](random_generator& random) {
       return make_bands(random.draw_between(3, 8),
                         [&] { return draw_number(random, 0, 60) - 30; });
     }},
    {"value set", draw_value_set},
    {"multiplexer",
     [](random_generator& /*random*/) {
       return target_concept{
           std::vector<std::size_t>(11, 2),
           [](row_view row) {
             return static_cast<std::size_t>(
                 row[3 + static_cast<std::size_t>(4 * row[0] + 2 * row[1] + row[2])]);
           },
           32};
     }},
    {"parity",
     [](random_generator& /*random*/) {
       return target_concept{
           {2, 2, 2}, [](row_view row) { return count_ones(row.first(3)) % 2; }, 12};
     }},
    {"m-of-n", draw_m_of_n},
    {"decision list", draw_decision_list},
    {"rare exception", draw_rare_exception},
    {"tic-tac-toe", [](random_generator& /*random*/) { return make_tic_tac_toe(); }},
}};

/// Appends columns that the class does not depend on, alternately numeric and nominal.
inline target_concept add_irrelevant_columns(target_concept target, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    target.cardinalities.push_back(i % 2 == 0 ? numeric : 2 + i / 2 % 5);
  return target;
}

inline std::vector<std::string> make_names(std::string_view prefix, std::size_t count) {
  std::vector<std::string> names(count);
  for (std::size_t i = 0; i < count; ++i) names[i] = fmt::format("{}{}", prefix, i);
  return names;
}

/// Independent, uniform columns `x0`, `x1` and so on, with values `v0`, `v1`, and classes `c0`,
/// `c1`. The share `noise` of the rows gets one of the other classes.
inline cl::dataset generate_table(const target_concept& target, std::size_t row_count, double noise,
                                  random_generator& random) {
  const std::size_t column_count = target.cardinalities.size();
  std::vector<std::vector<double>> columns(column_count, std::vector<double>(row_count));
  std::vector<cl::code> labels(row_count);
  std::vector<double> row(column_count);
  for (std::size_t i = 0; i < row_count; ++i) {
    for (std::size_t c = 0; c < column_count; ++c)
      columns[c][i] = row[c] = target.cardinalities[c] == numeric
                                   ? draw_number(random, 0, 99'999) / 100
                                   : draw_number(random, 0, target.cardinalities[c] - 1);
    const std::size_t shift =
        random.draw_bernoulli(noise) ? random.draw_between(1, target.class_count - 1) : 0;
    labels[i] = static_cast<cl::code>((target.classify(row) + shift) % target.class_count);
  }
  cl::dataset::parts parts{
      .labels = cl::series::nominal("class", make_names("c", target.class_count), labels)};
  const std::vector<std::string> names = make_names("x", column_count);
  for (std::size_t c = 0; c < column_count; ++c) {
    if (target.cardinalities[c] == numeric) {
      parts.columns.push_back(cl::series::numeric(names[c], std::move(columns[c])));
      continue;
    }
    std::vector<cl::code> codes(row_count);
    for (std::size_t i = 0; i < row_count; ++i) codes[i] = static_cast<cl::code>(columns[c][i]);
    parts.columns.push_back(
        cl::series::nominal(names[c], make_names("v", target.cardinalities[c]), std::move(codes)));
  }
  return cl::dataset(std::move(parts));
}

}  // namespace known_concepts
