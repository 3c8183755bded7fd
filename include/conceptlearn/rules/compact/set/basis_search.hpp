// Rewrites a short set of one output in fewer or shorter rules.
//
// Greedy growth may say `not A and not B`, `not B` and `A and B` where the truth is `A` plus `B`.
// No one of those rules can go while the others keep their weights, so here all weights move
// together, by least squares on the loss's quadratic approximation. A move drops a rule, or swaps
// it for a variant of any rule: one with a test removed or negated.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/rules/compact/search/readability.hpp>
#include <conceptlearn/rules/compact/set/weighted_set.hpp>

namespace conceptlearn::detail {

/// Inverts a positive definite matrix of `size` rows in place, by Gauss-Jordan elimination.
inline void invert_matrix(std::span<double> matrix, std::size_t size) {
  for (std::size_t k = 0; k < size; ++k) {
    double* const pivot_row = &matrix[k * size];
    const double pivot = std::exchange(pivot_row[k], 1);
    for (std::size_t j = 0; j < size; ++j) pivot_row[j] /= pivot;
    for (std::size_t i = 0; i < size; ++i) {
      if (i == k) continue;
      const double factor = std::exchange(matrix[i * size + k], 0);
      for (std::size_t j = 0; j < size; ++j) matrix[i * size + j] -= factor * pivot_row[j];
    }
  }
}

class basis_search {
 public:
  basis_search(const search_space& space, weighted_set& set, double l2_regularization)
      : space_(&space),
        table_(&space.table()),
        l2_regularization_(l2_regularization),
        rows_(*table_),
        list_(table_->rows().size(), table_->instructions()) {
    set.open_label(increase_label).compute_gradients(rows_, HUGE_VALF);
    for (const weighted_rule& rule : set.rules()) {
      const auto weight = static_cast<float>(get_signed_weight(rule));
      for (const std::uint32_t row : list_.list_rows(rule.cover, rule.cover))
        rows_.gradients()[row] += weight * rows_.hessians()[row];
    }
    terms_.push_back(make_term({}, table_->all_rows()));
    for (const weighted_rule& rule : set.rules())
      terms_.push_back(make_term(rule.body, rule.cover));
    solve_weights();
  }

  /// Drops the weakest rule while it gains less than its penalty.
  void drop_rules() {
    for (;;) {
      move best;
      for (std::size_t r = 1; r < terms_.size(); ++r) {
        const double gain = terms_[r].penalty - compute_rule_gain(r);
        if (gain > best.gain) best = {gain, r};
      }
      if (!make_move(std::move(best))) return;
    }
  }

  /// Makes the best swap while one lowers the loss plus the penalties.
  void swap_rules() {
    for (std::size_t count = 2 * terms_.size(); count > 0 && make_move(find_best_swap()); --count)
      drop_rules();
  }

  [[nodiscard]] weighted_set make_set() const {
    weighted_set set(*table_);
    for (std::size_t r = 1; r < terms_.size(); ++r)
      set.add_rule({{terms_[r].body, terms_[r].cover, get_label(weights_[r])}},
                   {.inside = std::abs(weights_[r])});
    set.fit_bases();
    return set;
  }

  /// The rules that gain less than `factor` times their penalty.
  [[nodiscard]] std::size_t count_weak_rules(double factor) const {
    std::size_t count = 0;
    for (std::size_t r = 1; r < terms_.size(); ++r)
      count += compute_rule_gain(r) < factor * terms_[r].penalty ? 1U : 0U;
    return count;
  }

 private:
  /// A column of the least-squares problem. The first matches all rows.
  struct term {
    conjunction body;
    bitset cover;
    gradient_sum sums;  ///< The gradient is as if no rule had any weight.
    double penalty;
    std::vector<double> overlaps{};  ///< The Hessian of the rows that it shares with each term.
  };

  struct move {
    double gain = 0;
    std::size_t removed = 0;
    std::optional<term> added{};
  };

  static code get_label(double weight) { return weight > 0 ? increase_label : decrease_label; }
  static double get_signed_weight(const weighted_rule& rule) {
    return rule.label == increase_label ? rule.weight : -rule.weight;
  }

  gradient_sum sum_rows(const bitset& a, const bitset& b) {
    gradient_sum sums;
    for (const std::uint32_t row : list_.list_rows(a, b))
      sums = sums + gradient_sum{rows_.gradients()[row], rows_.hessians()[row]};
    return sums;
  }

  [[nodiscard]] double compute_penalty(const conjunction& body, const bitset& cover,
                                       code label) const {
    return -compute_readable_score(*space_, body, cover, label, 0,
                                   space_->penalties().compute_penalty(body));
  }

  term make_term(conjunction body, bitset cover) {
    const gradient_sum sums = sum_rows(cover, cover);
    const double penalty = std::min(compute_penalty(body, cover, increase_label),
                                    compute_penalty(body, cover, decrease_label));
    term result{std::move(body), std::move(cover), sums, penalty};
    for (const term& other : terms_)
      result.overlaps.push_back(other.body.empty() ? sums.hessian
                                                   : sum_rows(result.cover, other.cover).hessian);
    return result;
  }

  /// Returns false if there is none.
  bool make_move(move chosen) {
    if (chosen.removed == 0) return false;
    if (chosen.added) terms_.push_back(*std::move(chosen.added));
    const auto offset = static_cast<std::ptrdiff_t>(chosen.removed);
    terms_.erase(terms_.begin() + offset);
    for (term& later : std::span(terms_).subspan(chosen.removed))
      later.overlaps.erase(later.overlaps.begin() + offset);
    solve_weights();
    return true;
  }

  [[nodiscard]] std::vector<double> multiply_by_inverse(std::span<const double> values) const {
    std::vector<double> product(values.size());
    for (std::size_t i = 0; i < values.size(); ++i)
      product[i] = compute_dot_product({&inverse_[i * values.size()], values.size()}, values);
    return product;
  }

  static double compute_dot_product(std::span<const double> a, std::span<const double> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
    return sum;
  }

  void solve_weights() {
    const std::size_t size = terms_.size();
    inverse_.resize(size * size);
    std::vector<double> gradients;
    for (std::size_t i = 0; i < size; ++i) {
      gradients.push_back(terms_[i].sums.gradient);
      inverse_[i * size + i] = terms_[i].sums.hessian + l2_regularization_;
      for (std::size_t j = 0; j < i; ++j)
        inverse_[i * size + j] = inverse_[j * size + i] = terms_[i].overlaps[j];
    }
    invert_matrix(inverse_, size);
    weights_ = multiply_by_inverse(gradients);
  }

  [[nodiscard]] double get_variance(std::size_t r) const { return inverse_[r * terms_.size() + r]; }

  /// What the loss grows by if the rule goes and the others take over.
  [[nodiscard]] double compute_rule_gain(std::size_t r) const {
    return weights_[r] * weights_[r] / (2 * get_variance(r));
  }

  move find_best_swap() {
    move best{.gain = l2_regularization_ / 100};  // Ends a cycle of equivalent sets.
    for (const term& source : terms_) {
      for (std::size_t first = 0; first < source.body.size();) {
        const conjunction rest = table_->remove_test(source.body, first);
        const std::span<const literal> test = table_->get_test(source.body, first);
        try_swaps(rest, best);
        if (const conjunction negated = negate_test(test); !negated.empty())
          try_swaps(binned_table::add_test(rest, negated), best);
        first += test.size();
      }
    }
    return best;
  }

  /// Empty if no rule may have such a test.
  [[nodiscard]] conjunction negate_test(std::span<const literal> test) const {
    const binned_column& column = table_->columns()[test.front().column];
    conjunction negated(test.begin(), test.end());
    if (test.front().bin == missing_bin) return {};
    if (!column.is_numeric && column.bin_count == 3 && column.literal_count() == 2) {
      negated.front().bin = 3 - test.front().bin;
      return negated;
    }
    for (literal& value : negated) value.is_negated = !value.is_negated;
    return column.is_numeric || !space_->options().equality_only ? negated : conjunction{};
  }

  /// Extends the solution by one term, and tries each rule's removal from that.
  void try_swaps(const conjunction& body, move& best) {
    bitset cover = table_->compute_cover(body);
    if (body.empty() || !space_->has_support(cover)) return;
    const term added = make_term(body, std::move(cover));
    const std::vector<double> projection = multiply_by_inverse(added.overlaps);
    const double hessian =
        added.sums.hessian + l2_regularization_ - compute_dot_product(projection, added.overlaps);
    const double gradient = added.sums.gradient - compute_dot_product(weights_, added.overlaps);
    for (std::size_t r = 1; r < terms_.size(); ++r) {
      const double weight = weights_[r] - projection[r] * gradient / hessian;
      const double variance = get_variance(r) + projection[r] * projection[r] / hessian;
      const double gain = gradient * gradient / (2 * hessian) - weight * weight / (2 * variance) +
                          terms_[r].penalty - added.penalty;
      if (gain > best.gain) best = {gain, r, added};
    }
  }

  const search_space* space_;
  const binned_table* table_;
  double l2_regularization_;
  gradient_sample rows_;
  row_list list_;
  std::vector<term> terms_;
  std::vector<double> inverse_;  // Of the regularised Hessian.
  std::vector<double> weights_;
};

}  // namespace conceptlearn::detail
