// Finds a good rule body: a beam down the lattice of conditions, then local changes.
//
// Cost: one histogram for each body that is expanded.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/search/step_search.hpp>

namespace conceptlearn::detail {

struct scored_body {
  conjunction body{};
  bitset cover{};  ///< Of all training rows.
  float score = min_score;
};

/// Conditions may matter only together, as in an exclusive or, and then a beam has no reason to
/// take the first. The searches for pairs and triples halve the rows blindly, once or twice.
enum class search_kind : std::uint8_t { beam, pairs, triples };

/// Scratch space for one thread.
class rule_search {
 public:
  explicit rule_search(const search_space& space)
      : space_(&space), table_(&space.table()), steps_(space) {}

  /// `task` must outlive its use.
  void start_task(const search_task& task) {
    task_ = &task;
    steps_.start_task(task);
  }

  /// The body is empty if there is none.
  scored_body find_rule(search_kind kind) {
    unconstrained_ = {};
    scored_body best = kind == search_kind::beam ? find_by_beam() : find_by_halving(kind);
    if (kind == search_kind::beam)
      if (scored_body range = find_narrow_range(best.score); range.score > best.score)
        best = std::move(range);
    return best;
  }

  /// The best body of the last beam, if it was rejected for having no lift; else an empty one.
  [[nodiscard]] const scored_body& unconstrained_rule() const { return unconstrained_; }

  /// `parent` with the best test that raises its score; an empty body if there is none.
  scored_body extend_rule(const scored_body& parent) {
    steps_.clear_steps(1);
    const gradient_pair sums = steps_.expand_body(parent.body, parent.cover, 0);
    scored_body best;
    take_best_step(
        parent,
        compute_score(task_->objective, sums, space_->penalties().compute_penalty(parent.body)),
        best);
    return best;
  }

  [[nodiscard]] scored_body score_body(conjunction body, bitset cover) const {
    gradient_pair sums = 0;
    for (const std::size_t row : cover & task_->sample.rows()) sums += task_->sample.pairs()[row];
    return score_sums(std::move(body), std::move(cover), sums);
  }

  /// Drops, swaps or adds one test at a time while that helps. `is_grown` says that no addition
  /// helps.
  scored_body improve_rule(scored_body best, bool is_grown) {
    // A turn is for the test that starts at `first`, or at the end for adding one.
    std::size_t first = 0;
    for (std::size_t unchanged_count = is_grown ? 1 : 0; unchanged_count <= best.body.size();) {
      const bool is_addition = first >= best.body.size();
      const std::size_t test_size = is_addition ? 1 : table_->get_test(best.body, first).size();
      scored_body rest{is_addition ? best.body : table_->remove_test(best.body, first)};
      rest.cover = is_addition ? best.cover : table_->compute_cover(rest.body);
      first = is_addition ? 0 : first + test_size;
      unchanged_count += test_size;

      steps_.clear_steps(1 + count_spare_steps(), best.score);
      const gradient_pair sums = steps_.expand_body(rest.body, rest.cover, 0);
      const float rest_score = rest.body.empty()
                                   ? min_score
                                   : compute_score(task_->objective, sums,
                                                   space_->penalties().compute_penalty(rest.body));
      bool has_changed = take_best_step(rest, rest_score, best);
      if (!is_addition && rest_score > best.score) {
        rest = score_sums(std::move(rest.body), std::move(rest.cover), sums);
        has_changed |= rest.score > best.score;
        if (rest.score > best.score) best = std::move(rest);
      }
      if (has_changed) first = unchanged_count = 0;
    }
    return best;
  }

 private:
  /// Steps that stand by in case the best ones have no lift.
  [[nodiscard]] std::size_t count_spare_steps() const {
    return task_->is_readable ? task_->beam_width - 1 : 0;
  }

  [[nodiscard]] scored_body score_sums(conjunction body, bitset cover, gradient_pair sums) const {
    const float penalty = space_->penalties().compute_penalty(body);
    float score = compute_score(task_->objective, sums, penalty);
    if (task_->is_readable)
      score = static_cast<float>(
          compute_readable_score(*space_, body, cover, task_->label, score + penalty, penalty));
    return {std::move(body), std::move(cover), score};
  }

  [[nodiscard]] scored_body take_step(const scored_body& parent, const search_step& step) const {
    return score_sums(binned_table::add_test(parent.body, step.literals()),
                      table_->compute_cover(step.literals(), parent.cover), step.sums);
  }

  /// Replaces `best` if one of the collected steps from `parent` is better. A step must exceed
  /// `parent_score`, or a test on a random column could lend a rule the lift that it lacks.
  bool take_best_step(const scored_body& parent, float parent_score, scored_body& best) const {
    bool is_replaced = false;
    for (const search_step& step : steps_.steps()) {
      if (step.score <= std::max(parent_score, best.score)) break;
      scored_body child = take_step(parent, step);
      // The same body may score a rounding error higher by another route.
      if (child.score <= best.score || child.body == best.body) continue;
      best = std::move(child);
      is_replaced = true;
    }
    return is_replaced;
  }

  /// The beam may pass through bodies that are no acceptable rule, as on the way to a parity, but
  /// it keeps half of its width for bodies that are.
  scored_body find_by_beam() {
    const std::size_t width = task_->beam_width;
    scored_body best;
    std::vector<scored_body> beam{{.cover = table_->all_rows()}};
    while (!beam.empty()) {
      // A step far below the best rule leads nowhere.
      const float floor =
          best.score - std::abs(best.score) * static_cast<float>(space_->parameters().beam_slack);
      steps_.clear_steps(width + count_spare_steps(), std::max(floor, min_score));
      for (std::size_t parent = 0; parent < beam.size(); ++parent)
        steps_.expand_body(beam[parent].body, beam[parent].cover, parent);
      beam = take_beam_steps(beam, best);
    }
    return best;
  }

  /// The next level of the beam; empty unless a step improves `best` or the unconstrained rule.
  std::vector<scored_body> take_beam_steps(std::span<const scored_body> beam, scored_body& best) {
    const std::size_t width = task_->beam_width;
    std::vector<scored_body> children;
    bool has_improved = false;
    std::size_t unacceptable_count = 0;
    for (const search_step& step : steps_.steps()) {
      if (children.size() == width) break;
      if (!has_improved && step.score <= std::min(unconstrained_.score, best.score)) break;
      scored_body child = take_step(beam[step.parent], step);
      const bool is_acceptable = child.score > min_score;
      if (child.score > best.score && step.score > beam[step.parent].score) {
        best = child;
        has_improved = true;
      }
      child.score = step.score;
      if (step.score > unconstrained_.score) {
        unconstrained_ = is_acceptable ? scored_body{.score = step.score} : child;
        has_improved = true;
      }
      if (is_acceptable || ++unacceptable_count <= width / 2) children.push_back(std::move(child));
    }
    if (!has_improved) children.clear();
    return children;
  }

  /// Either end of a range of a few bins says too little for the beam to take it.
  scored_body find_narrow_range(float beam_score) {
    constexpr bin_index max_width = 4;
    const histogram_layout& layout = space_->layout();
    const gradient_pair* const sums = steps_.get_root_histogram().get_sums(false);
    float best_score = std::max(beam_score, 0.0F);
    conjunction best;
    for (std::uint32_t c = 0; c < table_->columns().size(); ++c) {
      const binned_column& column = table_->columns()[c];
      if (column.cuts.size() < 2 || space_->count_free_conditions({}) < 2) continue;
      // Quantile bins with no change point differ too little to justify the time, and a column's
      // few distinct numbers justify it only if the beam has failed.
      if (column.change_point_count == 0 && (column.is_coarse || beam_score > 0)) continue;
      conjunction range{table_->make_literal(c, 1, true), table_->make_literal(c, 2, false)};
      if (!space_->keeps_monotone(range[0], task_->label) ||
          !space_->keeps_monotone(range[1], task_->label))
        continue;
      const float penalty = space_->penalties().compute_penalty(range);
      const gradient_pair* const below = sums + layout.get_first_slot(c);
      for (bin_index low = 1; low < column.literal_count(); ++low) {
        for (bin_index high = low + 1; high <= std::min(low + max_width, column.literal_count());
             ++high) {
          const float score = compute_score(task_->objective, below[high] - below[low], penalty);
          if (score <= best_score) continue;
          best_score = score;
          best = {table_->make_literal(c, low, true), table_->make_literal(c, high, false)};
        }
      }
    }
    return best.empty() ? scored_body{} : score_body(best, table_->compute_cover(best));
  }

  scored_body find_by_halving(search_kind kind) {
    const bool is_triple = kind == search_kind::triples;
    if (space_->count_free_conditions({}) < (is_triple ? 3 : 2)) return {};
    const conjunction halves = find_even_splits(count_halved_columns(is_triple));
    scored_body best;
    const auto expand_parent = [&](conjunction body) {
      const scored_body parent{body, table_->compute_cover(body)};
      steps_.clear_steps(1, best.score);
      steps_.expand_body(parent.body, parent.cover, 0);
      take_best_step(parent, min_score, best);
    };
    for (std::size_t i = 0; i < halves.size(); ++i) {
      if (!is_triple) expand_parent({halves[i]});
      for (std::size_t j = 0; is_triple && j < i; ++j)
        expand_parent(binned_table::add_test({halves[i]}, {&halves[j], 1}));
    }
    return best;
  }

  /// A wide table gets fewer, so that the cost stays linear in the columns.
  [[nodiscard]] std::size_t count_halved_columns(bool is_triple) const {
    const compact_parameters& parameters = space_->parameters();
    const std::size_t max_count =
        is_triple ? parameters.max_triple_columns : parameters.max_pair_columns;
    constexpr std::size_t min_count = 8;
    return std::clamp(max_count * max_count / (space_->layout().packs().size() + 1), min_count,
                      max_count);
  }

  /// For at most `max_count` columns, the condition that comes nearest to halving the sample.
  [[nodiscard]] conjunction find_even_splits(std::size_t max_count) {
    const histogram& root = steps_.get_root_histogram();
    const std::int32_t half = get_hessian(root.total()) / 2;
    conjunction splits;
    std::vector<keyed_index> ranking;
    for (std::uint32_t c = 0; c < table_->columns().size(); ++c) {
      const gradient_pair* const sums = root.get_sums(false) + space_->layout().get_first_slot(c);
      std::int32_t min_distance = half - half / 8;  // A sixteenth of the rows tells too little.
      bin_index best = missing_bin;
      for (bin_index bin = 1; bin <= table_->columns()[c].literal_count(); ++bin) {
        const std::int32_t distance = std::abs(get_hessian(sums[bin]) - half);
        if (distance >= min_distance) continue;
        min_distance = distance;
        best = bin;
      }
      if (best == missing_bin) continue;
      literal split = table_->make_literal(c, best, false);
      split.is_negated = !space_->keeps_monotone(split, task_->label);
      ranking.push_back(
          {static_cast<std::uint64_t>(min_distance), static_cast<std::uint32_t>(splits.size())});
      splits.push_back(split);
    }
    sort_by_key(ranking);
    conjunction halves(std::min(ranking.size(), max_count));
    for (std::size_t i = 0; i < halves.size(); ++i) halves[i] = splits[ranking[i].index];
    return halves;
  }

  const search_space* space_;
  const binned_table* table_;
  const search_task* task_ = nullptr;
  step_search steps_;
  scored_body unconstrained_;
};

}  // namespace conceptlearn::detail
