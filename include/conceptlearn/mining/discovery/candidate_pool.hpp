// The best conjunctions so far, and the tests by which a search skips the others.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/mining/discovery/quality_function.hpp>
#include <conceptlearn/mining/discovery/selector_space.hpp>

namespace conceptlearn::detail {

struct subgroup_candidate {
  std::vector<selector_id> selectors{};  ///< In ascending order.
  row_totals totals{};                   ///< Of the rows that were searched.
  double quality = 0;

  /// A total order: of equal qualities, the shorter conjunction is better.
  static bool is_better(const subgroup_candidate& a, const subgroup_candidate& b) {
    if (a.quality != b.quality) return a.quality > b.quality;
    if (a.selectors.size() != b.selectors.size()) return a.selectors.size() < b.selectors.size();
    return std::lexicographical_compare(a.selectors.begin(), a.selectors.end(), b.selectors.begin(),
                                        b.selectors.end());
  }
};

class candidate_pool {
 public:
  candidate_pool(const quality_function& quality, std::size_t capacity, double min_support)
      : quality_(&quality),
        mean_(quality.target().mean()),
        capacity_(capacity),
        min_support_(min_support) {}

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] double min_support() const { return min_support_; }

  /// The conjunctions that follow have `length` selectors.
  void begin_length(std::size_t length) {
    length_ = length;
    rejected_excesses_.assign(to_bucket(quality_->target().overall().count) + 1, 0);
    std::fill_n(rejected_excesses_.begin(),
                std::min(to_bucket(min_support_), rejected_excesses_.size()), HUGE_VAL);
    update_min_quality();
  }

  /// The bound: whether a subset of rows with this sum of potentials could enter.
  [[nodiscard]] bool has_potential(double potential) const { return potential >= min_potential_; }
  [[nodiscard]] bool has_potential(row_totals potentials) const {
    return has_potential(potentials.sum) && potentials.count >= min_support_;
  }

  /// False only if a conjunction with these totals could not enter.
  bool could_enter(row_totals totals) {
    const double excess = totals.sum - totals.count * mean_;
    return excess > rejected_excesses_[to_bucket(totals.count)] && test_quality(totals, excess);
  }

  /// Considers the conjunction of `prefix` and `last`.
  void offer(std::span<const selector_id> prefix, selector_id last, row_totals totals) {
    if (could_enter(totals)) insert_candidate(prefix, last, totals);
  }

  /// In no order.
  [[nodiscard]] std::span<const subgroup_candidate> candidates() const { return heap_; }

  /// The best first.
  [[nodiscard]] std::vector<subgroup_candidate> take_candidates() {
    detail::stable_sort(heap_, subgroup_candidate::is_better);
    return std::move(heap_);
  }

 private:
  /// Qualities within this ratio are a tie, which rounding must not decide.
  static constexpr double tie_tolerance = 1e-9;

  /// 16 buckets for each doubling: the exponent and the leading bits of the double.
  static std::size_t to_bucket(double count) {
    constexpr unsigned shift = std::numeric_limits<double>::digits - 1 - 4;
    return (std::bit_cast<std::uint64_t>(count + 1) - std::bit_cast<std::uint64_t>(1.0)) >> shift;
  }

  [[gnu::noinline]] bool test_quality(row_totals totals, double excess) {
    if (totals.count < min_support_) return false;
    if (quality_->compute_quality(totals, length_) >= min_quality_) return true;
    for (std::size_t bucket_index = to_bucket(totals.count - 1) + 1;
         bucket_index < rejected_excesses_.size() && rejected_excesses_[bucket_index] < excess;
         ++bucket_index)
      rejected_excesses_[bucket_index] = excess;
    return false;
  }

  [[gnu::noinline]] void insert_candidate(std::span<const selector_id> prefix, selector_id last,
                                          row_totals totals) {
    subgroup_candidate added{
        {prefix.begin(), prefix.end()}, totals, quality_->compute_quality(totals, length_)};
    added.selectors.push_back(last);
    sort_integers(std::span(added.selectors));
    if (heap_.size() == capacity_) {
      if (!subgroup_candidate::is_better(added, heap_.front())) return;
      std::pop_heap(heap_.begin(), heap_.end(), subgroup_candidate::is_better);
      heap_.pop_back();
    }
    heap_.push_back(std::move(added));
    std::push_heap(heap_.begin(), heap_.end(), subgroup_candidate::is_better);
    update_min_quality();
  }

  void update_min_quality() {
    if (heap_.size() == capacity_) {
      const subgroup_candidate& worst = heap_.front();
      min_quality_ = worst.quality *
                     (worst.selectors.size() < length_ ? 1 + tie_tolerance : 1 - tie_tolerance);
    }
    min_potential_ = std::max(quality_->compute_min_potential(min_quality_, length_), 1.0);
  }

  const quality_function* quality_;
  double mean_;
  std::size_t capacity_;
  double min_support_;
  std::vector<subgroup_candidate> heap_;  ///< The worst is at the front.
  std::size_t length_ = 0;
  double min_quality_ = std::numeric_limits<double>::min();
  double min_potential_ = 0;
  /// By bucket of counts, the greatest excess that was too small for as many rows or fewer. Every
  /// quality rises with the excess and does not rise with the count, so this table saves computing
  /// it for nearly all conjunctions.
  std::vector<double> rejected_excesses_;
};

}  // namespace conceptlearn::detail
