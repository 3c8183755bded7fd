// Drafts a decision list by covering: each step takes the rule whose smoothed precision on the rows
// still uncovered leads its class's share by most.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/list/decision_list.hpp>
#include <conceptlearn/rules/compact/search/rule_search.hpp>
#include <conceptlearn/rules/compact/search/threshold_refinement.hpp>

namespace conceptlearn::detail {

struct covering_rule : candidate_rule {
  float score = 0;
};

struct covering_request {
  const bitset& rows;
  std::span<const double> class_weights;  ///< Of `rows`.
  search_kind kind = search_kind::beam;
  /// The m of the m-estimate as a share of `rows`. A large one finds broad rules.
  double smoothing_share = 0;
  /// Ranks the classes' rules by log-likelihood, on which a common class can compete with a rare
  /// one.
  bool is_graded = false;
};

/// Scratch space for one thread.
class covering_search {
 public:
  explicit covering_search(const search_space& space)
      : space_(&space), sample_(space.table()), search_(space) {}

  /// An empty rule unless the best one is significant.
  covering_rule find_rule(const covering_request& request, code label, std::uint32_t seed) {
    const compact_parameters& parameters = space_->parameters();
    const binned_table& table = space_->table();
    double total_weight = 0;
    for (const double weight : request.class_weights) total_weight += weight;
    const double share = request.class_weights[label] / total_weight;
    if (request.class_weights[label] <= 0 || share >= 1) return {{.label = label}};

    sample_.fill_class_gradients(request.rows, label, static_cast<float>(share));
    sample_.draw_rows(space_->sample_row_count(), 0, seed);
    // Among a graded list's last rows, a rule for the common class has only a few rare rows to
    // exclude.
    const double penalty_rows =
        parameters.draft_penalty_rows * (request.is_graded ? 2 * (1 - share) : 1);
    const double smoothing =
        std::max(parameters.smoothing_rows, total_weight * request.smoothing_share *
                                                (request.is_graded ? std::sqrt(2 * share) : 1));
    const search_task task{request.rows, sample_,
                           precision_gain{static_cast<float>(1 / sample_.unit() / penalty_rows),
                                          static_cast<float>(smoothing * sample_.unit())},
                           label, parameters.list_beam_width};
    search_.start_task(task);
    scored_body best = search_.find_rule(request.kind);
    if (best.body.size() > 1)
      best = search_.improve_rule(std::move(best), request.kind == search_kind::beam);
    if (best.body.empty()) return {{.label = label}};

    const auto [weight, class_weight] = table.sum_weights(best.cover & request.rows, label);
    const double gain = compute_divergence(class_weight, weight, share) +
                        compute_divergence(request.class_weights[label] - class_weight,
                                           total_weight - weight, share);
    // The best of so many interactions must gain three times as much.
    const double min_gain = space_->penalties().compute_penalty(best.body) *
                            (request.kind == search_kind::beam ? 1.0 : 3.0);
    if (class_weight <= weight * share || gain <= min_gain ||
        !space_->has_support(best.cover & request.rows))
      return {{.label = label}};
    precision_ = (class_weight + 1) / (weight + 2);
    share_ = share;
    const double score = request.is_graded
                             ? (gain - min_gain) / std::pow(weight, parameters.cover_exponent)
                             : best.score;
    covering_rule found{{std::move(best.body), std::move(best.cover), label},
                        std::max(static_cast<float>(score), 1e-9F)};
    refine_rule(found, request.rows);
    return found;
  }

 private:
  /// Otherwise later rules would patch the rows that a precise rule gets wrong within one bin.
  void refine_rule(covering_rule& rule, const bitset& rows) const {
    const binned_table& table = space_->table();
    if (precision_ < 0.5 || precision_ <= share_ || !has_coarse_threshold(table, rule.body)) return;
    const double outside = std::min(share_, 1 - precision_);
    const double hit = std::log(precision_ / outside);
    const double miss = std::log((1 - precision_) / (1 - outside));
    conjunction body = refine_thresholds(table, rule.body, rows, [&](std::size_t row) {
      return table.rows().weights[row] * (table.rows().labels[row] == rule.label ? hit : miss);
    });
    bitset cover = table.compute_cover(body);
    if (!space_->has_support(cover & rows)) return;
    rule.body = std::move(body);
    rule.cover = std::move(cover);
  }

  const search_space* space_;
  gradient_sample sample_;
  rule_search search_;
  double precision_ = 0;
  double share_ = 0;
};

class list_covering {
 public:
  explicit list_covering(search_space& space) : space_(&space), searches_(space) {}

  /// The best rule of `label` on `rows`; an empty one if none is significant.
  covering_rule find_rule(const covering_request& request, code label) {
    return searches_.get_state(0).find_rule(request, label, take_seed());
  }

  /// Appends rules of any class but `default_label`, which may be `missing_code`, to `rules`.
  /// Returns false if they need more than `max_condition_count`.
  bool draft_rules(std::vector<candidate_rule>& rules, code default_label, noise_model noise,
                   double smoothing_share, search_kind deepest_kind, double max_condition_count) {
    const compact_parameters& parameters = space_->parameters();
    const bool is_graded = noise == noise_model::per_rule;
    const binned_table& table = space_->table();
    bitset uncovered = table.all_rows();
    model_state state{.dispersion = table.initial_dispersion()};
    for (const candidate_rule& rule : rules) uncovered -= rule.cover;
    std::vector<double> class_weights = table.sum_class_weights(uncovered);
    std::vector<covering_rule> candidates;
    for (code label = 0; label < class_weights.size(); ++label)
      if (label != default_label) candidates.push_back({{.label = label}, 1});

    while (!candidates.empty() && rules.size() < max_model_rules &&
           !space_->should_stop(rules.size())) {
      state.errors = compute_entropy(class_weights);
      space_->penalties().update(
          is_graded ? parameters.graded_draft_penalty : parameters.draft_penalty, state);
      covering_request request{uncovered, class_weights, search_kind::beam, smoothing_share,
                               is_graded};
      const covering_rule* best = &update_candidates(candidates, request);
      while (best->is_empty() && request.kind < deepest_kind) {
        request.kind =
            request.kind == search_kind::beam ? search_kind::pairs : search_kind::triples;
        if (request.kind == search_kind::triples && 2 * uncovered.count() < table.rows().size())
          break;
        best = &update_candidates(candidates, request);
      }
      if (best->is_empty()) break;
      rules.push_back(*best);
      state.condition_count += best->body.size();
      if (static_cast<double>(state.condition_count) > max_condition_count) return false;
      uncovered -= best->cover;
      class_weights = table.sum_class_weights(uncovered);
    }
    return true;
  }

 private:
  std::uint32_t take_seed() { return seed_ += sample_seed_step; }

  /// A class's best rule seldom gets better as rows go, so most classes need no new search.
  const covering_rule& update_candidates(std::span<covering_rule> candidates,
                                         const covering_request& request) {
    constexpr std::size_t batch_size = 2;
    detail::stable_sort(candidates, std::greater{}, &covering_rule::score);
    const covering_rule* best = candidates.data();
    for (std::span<covering_rule> stale = candidates;
         !stale.empty() && best->score <= stale.front().score;) {
      const std::span<covering_rule> batch = stale.first(std::min(batch_size, stale.size()));
      const std::uint32_t seed = take_seed();
      searches_.run_parallel(batch.size(), [&](std::size_t i, covering_search& search) {
        batch[i] = search.find_rule(request, batch[i].label, seed);
      });
      best = std::max_element(
          candidates.data(), batch.data() + batch.size(),
          [](const covering_rule& a, const covering_rule& b) { return a.score < b.score; });
      stale = stale.subspan(batch.size());
    }
    return *best;
  }

  search_space* space_;
  worker_states<covering_search> searches_;
  std::uint32_t seed_ = 0;
};

}  // namespace conceptlearn::detail
