// Merges the rules of a finished set that a reader would take for one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/search/search_space.hpp>
#include <conceptlearn/rules/compact/set/weighted_set.hpp>

namespace conceptlearn::detail {

inline bool share_column(const conjunction& a, const conjunction& b) {
  return std::find_first_of(
             a.begin(), a.end(), b.begin(), b.end(),
             [](const literal& x, const literal& y) { return x.column == y.column; }) != a.end();
}

/// What the model gains if `moved` matches the rows of `cover` in place of its own.
inline double compute_move_gain(const model_scores& scores, const weighted_rule& moved,
                                const bitset& cover) {
  double gain = 0;
  for (const std::size_t row : cover - moved.cover)
    gain += scores.compute_benefit(row, moved.label, moved.weight, false);
  for (const std::size_t row : moved.cover - cover)
    gain -= scores.compute_benefit(row, moved.label, moved.weight, true);
  return gain;
}

/// Merges rules that match nearly the same rows. The prior on the weights prefers two half-weight
/// copies of a rule to the rule itself; here only the rows that they disagree on keep them apart.
inline void merge_similar_rules(const search_space& space, weighted_set& set) {
  const binned_table& table = space.table();
  const std::span<const weighted_rule> rules = set.rules();
  const auto get_weight = [&](const bitset& rows) { return table.sum_weights(rows, 0).weight; };
  std::vector<double> sizes;
  for (const weighted_rule& rule : rules) sizes.push_back(get_weight(rule.cover));

  const auto is_similar = [&](std::size_t a, std::size_t b) {
    const double min_overlap = space.parameters().min_merged_overlap * std::max(sizes[a], sizes[b]);
    // With one output a weaker rule of the other label can be subtracted.
    const bool is_weaker = rules[b].weight < rules[a].weight && table.rows().class_count() == 2;
    return rules[a].weight > 0 && rules[b].weight > 0 &&
           (rules[a].label == rules[b].label || is_weaker) &&
           std::min(sizes[a], sizes[b]) >= min_overlap &&
           share_column(rules[a].body, rules[b].body) &&
           get_weight(rules[a].cover & rules[b].cover) >= min_overlap;
  };
  const auto compute_net_gain = [&](std::size_t moved, std::size_t kept) {
    return compute_move_gain(set.get_scores(), rules[moved], rules[kept].cover) +
           rules[moved].compute_penalty(space.penalties());
  };
  for (std::size_t a = 0; a < rules.size(); ++a) {
    for (std::size_t b = 0; b < rules.size(); ++b) {
      if (a == b || !is_similar(a, b)) continue;
      const double gain = compute_net_gain(b, a);
      if (gain <= 0 || (rules[a].label == rules[b].label && compute_net_gain(a, b) > gain))
        continue;
      set.change_body(b, rules[a].body, rules[a].cover);
      set.merge_rule(b, a);
    }
  }
  set.remove_empty_rules();
}

/// The body that matches the rows of both, if they differ only in the `=` values of one column.
/// Otherwise it is empty.
inline conjunction unite_values(const binned_table& table, const conjunction& a,
                                const conjunction& b) {
  const auto differing = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (differing.first == a.end() || differing.second == b.end()) return {};
  const std::uint32_t column = differing.first->column;
  const auto is_value = [&](const literal& test) {
    return test.column == column && !test.is_negated && test.bin != missing_bin;
  };
  const auto remove_values = [&](conjunction body) {
    std::erase_if(body, is_value);
    return body;
  };
  if (table.columns()[column].is_numeric || !is_value(*differing.second) ||
      remove_values(a) != remove_values(b))
    return {};
  conjunction united = a;
  std::copy_if(b.begin(), b.end(), std::back_inserter(united), is_value);
  detail::stable_sort(united, {}, [&](const literal& test) {
    return std::pair(test.column, is_value(test) ? test.bin : 0);
  });
  return united;
}

/// Gives the values of one column a single rule if their weights do not differ significantly.
inline void merge_value_rules(const search_space& space, weighted_set& set, double dispersion) {
  if (space.options().equality_only) return;
  const std::span<const weighted_rule> rules = set.rules();
  const auto sum_hessians = [&](const weighted_rule& rule) {
    label_scores& scores = set.open_label(rule.label);
    scores.select_cover(rule.cover);
    return scores.sum_gradients().inside.hessian + 1e-9;
  };
  for (std::size_t a = 0; a < rules.size(); ++a) {
    for (std::size_t b = a + 1; b < rules.size() && rules[a].weight > 0; ++b) {
      if (rules[b].weight <= 0 || rules[b].label != rules[a].label) continue;
      conjunction body = unite_values(space.table(), rules[a].body, rules[b].body);
      if (body.empty() || body.size() > space.options().max_conditions.value_or(body.size()) ||
          !(rules[a].cover & rules[b].cover).none())
        continue;
      const double hessian = sum_hessians(rules[b]);
      const double share = hessian / (hessian + sum_hessians(rules[a]));
      const double difference = rules[b].weight - rules[a].weight;
      if (difference * difference * hessian * (1 - share) / 2 >
          space.parameters().max_value_merge_loss * dispersion)
        continue;
      set.set_weight(a, rules[a].weight + share * difference);
      set.set_weight(b, 0);
      set.change_body(a, std::move(body), rules[a].cover | rules[b].cover);
    }
  }
  set.remove_empty_rules();
}

}  // namespace conceptlearn::detail
