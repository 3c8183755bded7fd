// Top-k subgroup discovery by branch and bound with optimistic estimates (Wrobel 1997).
//
// A search takes the conjunctions of one selector, then of two, and so on: the short ones give the
// bound for the long ones, and a search that ends early has still seen the short ones. Variations
// are left out by sequential covering: each search finds one subgroup on the rows that remain, and
// removes its rows. It is listed unless it overlaps too much with those before it.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/mining/discovery/bitset_search.hpp>
#include <conceptlearn/mining/discovery/extension_search.hpp>
#include <conceptlearn/mining/discovery/table_search.hpp>
#include <conceptlearn/mining/discovery/threshold_refinement.hpp>

namespace conceptlearn::detail {

struct found_subgroup {
  const subgroup_candidate& candidate;  ///< As the search found it, with thresholds at the cuts.
  const std::vector<subgroup_term>& terms;
  const bitset& cover;
  double new_count;  ///< Its observations that no earlier subgroup covers.
  double quality;    ///< On the whole table.
};

class subgroup_finder {
 public:
  using subgroup_visitor = function_ref<void(const found_subgroup&)>;

  subgroup_finder(const selector_space& space, const quality_function& quality, double min_support,
                  const subgroup_options& options)
      : space_(&space),
        quality_(&quality),
        options_(&options),
        min_support_(min_support),
        has_counts_(std::any_of(quality.target().rows().begin(), quality.target().rows().end(),
                                [](const row_totals& row) { return row.count != 1; })),
        meter_(options.run),
        all_rows_(bitset::full(space.row_count())),
        remaining_rows_(all_rows_) {
    if (are_bitsets_cheaper()) {
      bitset_search_.emplace(space, quality.target(), meter_,
                             options.run.resolve_instruction_set());
    } else {
      table_search_.emplace(space, quality, meter_);
    }
  }

  /// The length whose conjunctions a search did not finish, if any; the least of them.
  [[nodiscard]] std::optional<std::size_t> unfinished_length() const { return unfinished_length_; }
  [[nodiscard]] bool is_stopped() const { return meter_.is_stopped(); }

  void run(subgroup_visitor visit) {
    if (options_->keep_variations) {
      for (const subgroup_candidate& candidate : search(options_->top, options_->budget)) {
        const std::vector<subgroup_term> terms = make_terms(candidate);
        visit({candidate, terms, intersect_terms(terms, all_rows_), candidate.totals.count,
               candidate.quality});
      }
      return;
    }
    for (std::size_t round = 0; listed_covers_.size() < options_->top && !is_stopped(); ++round) {
      const std::size_t remaining = options_->budget - std::min(options_->budget, meter_.count());
      if (remaining == 0 && round >= options_->top && unfinished_length_) return;
      // Half of the remaining budget is reserved for the later subgroups.
      const std::vector<subgroup_candidate> best =
          search(1, options_->top == 1 ? remaining : remaining / 2);
      if (best.empty()) return;
      accept_candidate(best.front(), visit);
    }
  }

 private:
  static constexpr double max_jaccard_index = 0.5;
  static constexpr double min_new_share = 0.1;

  /// A conjunction costs `bitset_search` a step for about 256 rows, and a set of up to three
  /// columns costs `table_search` 2 steps for each row.
  [[nodiscard]] bool are_bitsets_cheaper() const {
    constexpr double max_conjunctions_per_table = 512;
    constexpr std::size_t max_bit_count = std::size_t{1} << 33U;  // 1 GiB.
    if (!quality_->target().is_binary() || has_counts_ || options_->max_conditions == 1 ||
        space_->combinable_count() * space_->row_count() > max_bit_count)
      return false;
    const std::size_t column_count = space_->columns().size();
    const std::size_t axis_count =
        std::min({options_->max_conditions, column_count, std::size_t{3}});
    double table_count = 1;
    for (std::size_t k = 0; k < axis_count; ++k)
      table_count *= static_cast<double>(column_count - k) / static_cast<double>(k + 1);
    return space_->count_conjunctions(axis_count) <= max_conjunctions_per_table * table_count;
  }

  /// The best `capacity` conjunctions on the remaining rows.
  std::vector<subgroup_candidate> search(std::size_t capacity, std::size_t budget) {
    candidate_pool pool(*quality_, capacity, min_support_);
    constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
    const std::size_t limit = meter_.count() + std::min(budget, unlimited - meter_.count());
    std::size_t length = 1;
    const bool is_finished = run_until_stopped([&] {
      for (; length <= std::min(options_->max_conditions, space_->max_length()); ++length) {
        meter_.set_limit(length == 1 ? unlimited : limit);
        pool.begin_length(length);
        if (length == 1)
          offer_extensions(*space_, quality_->target(), {}, remaining_rows_, space_->id_columns(),
                           pool);
        if (!(bitset_search_ ? bitset_search_->run(remaining_rows_, length, pool)
                             : table_search_->run(remaining_rows_, length, pool)))
          return;
      }
    });
    if (!is_finished) unfinished_length_ = std::min(unfinished_length_.value_or(length), length);
    if (!is_finished && capacity == 1 && !is_stopped())
      extend_greedily(*space_, quality_->target(), remaining_rows_, options_->max_conditions, pool);
    return pool.take_candidates();
  }

  /// A test after the search, not a constraint on it: the search would add a needless condition to
  /// stay just within a bound.
  [[nodiscard]] bool is_variation(const bitset& cover, double new_count) const {
    const double count = count_observations(cover);
    return new_count < min_new_share * count ||
           std::any_of(
               listed_covers_.begin(), listed_covers_.end(),
               [&](const bitset& listed) {
                 return count_observations(cover & listed) >
                        max_jaccard_index * count_observations(cover | listed);
               });
  }

  [[nodiscard]] double count_observations(const bitset& rows) const {
    return has_counts_ ? quality_->target().compute_totals(rows).count
                       : static_cast<double>(rows.count());
  }

  [[nodiscard]] std::vector<subgroup_term> make_terms(const subgroup_candidate& candidate) const {
    std::vector<subgroup_term> terms;
    for (const selector_id id : candidate.selectors) {
      const selector& test = (*space_)[id];
      const bool has_threshold = test.op == relation::above || test.op == relation::at_most;
      terms.push_back({test, has_threshold ? space_->get_column(test).cuts[test.value] : 0,
                       space_->compute_cover(test)});
    }
    return terms;
  }

  void accept_candidate(const subgroup_candidate& candidate, subgroup_visitor visit) {
    std::vector<subgroup_term> terms = make_terms(candidate);
    subgroup_threshold_refiner(*space_, *quality_, min_support_)
        .refine_thresholds(terms, remaining_rows_);
    const bitset cover = intersect_terms(terms, all_rows_);
    const double new_count = count_observations(cover & remaining_rows_);
    remaining_rows_ -= cover;
    if (is_variation(cover, new_count)) return;
    const double quality =
        quality_->compute_quality(quality_->target().compute_totals(cover), terms.size());
    if (quality <= 0) return;
    visit({candidate, terms, cover, new_count, quality});
    listed_covers_.push_back(cover);
  }

  const selector_space* space_;
  const quality_function* quality_;
  const subgroup_options* options_;
  double min_support_;
  bool has_counts_;
  step_meter meter_;
  std::optional<bitset_search> bitset_search_;
  std::optional<table_search> table_search_;
  bitset all_rows_;
  bitset remaining_rows_;
  std::vector<bitset> listed_covers_;
  std::optional<std::size_t> unfinished_length_;
};

}  // namespace conceptlearn::detail
