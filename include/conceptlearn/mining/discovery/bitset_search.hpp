// Branch and bound on bitsets, for a class, rows without counts, and columns of few values.
//
// As in Eclat (Zaki 2000), each node keeps only the selectors that are still promising, and as in
// the lattice search it copies them without the rows that it does not cover. A descendant has at
// most the node's positives, and at least its negatives less those that each further selector
// excludes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/core/simd/bit_kernels.hpp>
#include <conceptlearn/core/simd/rank_sort.hpp>
#include <conceptlearn/lattice/index_lists.hpp>
#include <conceptlearn/mining/discovery/candidate_pool.hpp>
#include <conceptlearn/mining/discovery/selector_space.hpp>
#include <conceptlearn/mining/discovery/step_meter.hpp>

namespace conceptlearn::detail {

class bitset_search {
 public:
  bitset_search(const selector_space& space, const search_target& target, step_meter& meter,
                instruction_set instructions)
      : space_(&space),
        meter_(&meter),
        instructions_(instructions),
        kernels_(bit_kernels_for(instructions)),
        selectors_(list_indices(space.combinable_count())),
        stride_(bit_columns::stride_for(space.combinable_count())),
        covers_(stride_ * count_words(space.row_count()) + lane_padding),
        positives_(select_rows(std::span(target.rows()),
                               [](const row_totals& row) { return row.sum > 0; })) {
    for (const selector_id id : selectors_) {
      const bitset cover = space.compute_cover(space[id]);
      for (std::size_t w = 0; w < cover.words().size(); ++w)
        covers_[w * stride_ + id] = cover.words()[w];
    }
  }

  /// Offers `pool` the conjunctions of `length` selectors, measured on `rows`. Returns false if no
  /// longer conjunction can enter it.
  bool run(const bitset& rows, std::size_t length, candidate_pool& pool) {
    pool_ = &pool;
    can_continue_ = false;
    path_.clear();
    levels_.resize(length);
    const bitset positives = rows & positives_;
    const bitset negatives = rows - positives_;
    const auto make_root_mask = [&](const bitset& members, std::vector<mask_word>& buffer) {
      return make_mask(members.words().data(), 1, 0, members.words().size(), stride_, buffer);
    };
    const node root{covers_.data(),
                    selectors_,
                    make_root_mask(positives, levels_[0].positive_mask),
                    make_root_mask(negatives, levels_[0].negative_mask),
                    positives.count(),
                    negatives.count()};
    explore(root);
    return can_continue_;
  }

 private:
  /// The rows of `path_`, and the selectors that may extend it.
  struct node {
    const word* covers;  ///< Of `selectors`, interleaved with the stride of the masks' offsets.
    std::span<const selector_id> selectors;
    sparse_mask positives;
    sparse_mask negatives;
    std::size_t positive_count;
    std::size_t negative_count;

    [[nodiscard]] bit_columns get_columns() const {
      return {covers, bit_columns::stride_for(selectors.size())};
    }
  };

  /// The buffers of one depth.
  struct level {
    std::vector<mask_word> positive_mask;
    std::vector<mask_word> negative_mask;
    std::vector<std::uint32_t> positive_counts;
    std::vector<std::uint32_t> negative_counts;
    std::vector<std::uint32_t> promising;    ///< Indices in the node's selectors.
    std::vector<std::size_t> useful_counts;  ///< By child.
    std::vector<selector_id> selectors;
    std::vector<word> covers;
  };

  /// The words `set[w * step]` that are not zero, for w in [first, end).
  static sparse_mask make_mask(const word* set, std::size_t step, std::size_t first,
                               std::size_t end, std::size_t stride,
                               std::vector<mask_word>& buffer) {
    mask_word* const words = ensure_capacity(buffer, end - first);
    std::size_t count = 0;
    for (std::size_t w = first; w < end; ++w) {
      words[count] = {w * stride, set[w * step]};
      count += set[w * step] != 0 ? 1U : 0U;
    }
    return {words, count};
  }

  const std::uint32_t* count_rows(const node& current, sparse_mask mask,
                                  std::vector<std::uint32_t>& buffer) const {
    std::uint32_t* const counts = ensure_capacity(buffer, current.selectors.size());
    kernels_.count(current.get_columns(), mask, counts);
    return counts;
  }

  void explore(const node& current) {
    constexpr std::size_t steps_per_node = 50;
    constexpr std::size_t rows_per_step = 256;
    meter_->add(steps_per_node +
                current.get_columns().stride *
                    (2 + (current.positive_count + current.negative_count) / rows_per_step));
    level& buffers = levels_[path_.size()];
    const std::size_t remaining_length = levels_.size() - path_.size();
    const std::uint32_t* const positives =
        count_rows(current, current.positives, buffers.positive_counts);
    std::span<std::uint32_t> promising = select_promising(current, positives, buffers.promising);
    if (promising.size() < remaining_length) return;

    const std::uint32_t* const negatives =
        count_rows(current, current.negatives, buffers.negative_counts);
    if (remaining_length == 1) {
      can_continue_ = true;
      for (const std::uint32_t i : promising)
        pool_->offer(path_, current.selectors[i], make_totals(positives[i], negatives[i]));
      return;
    }
    promising = sort_by_negatives(current, buffers, promising);
    if (promising.size() >= remaining_length)
      explore_children(current, promising, remaining_length);
  }

  static row_totals make_totals(double positive_count, double negative_count) {
    return {positive_count + negative_count, positive_count};
  }

  /// The indices of the node's selectors that have enough positives, and that suit the last one.
  std::span<std::uint32_t> select_promising(const node& current, const std::uint32_t* positives,
                                            std::vector<std::uint32_t>& buffer) const {
    std::uint32_t* const first = ensure_capacity(buffer, current.selectors.size());
    std::uint32_t* end = first;
    for (std::uint32_t i = 0; i < current.selectors.size(); ++i) {
      *end = i;
      end += pool_->has_potential(positives[i]) ? 1 : 0;
    }
    if (path_.empty()) return {first, end};
    const selector& last = (*space_)[path_.back()];
    return {first, std::remove_if(first, end, [&](std::uint32_t i) {
              return !last.is_compatible((*space_)[current.selectors[i]]);
            })};
  }

  /// Sorts `promising` by ascending negatives, and removes the selectors of too few rows. If only
  /// the best conjunction is kept, it also removes those that exclude no negative: a conjunction is
  /// as good without them, and shorter.
  std::span<std::uint32_t> sort_by_negatives(const node& current, const level& buffers,
                                             std::span<std::uint32_t> promising) {
    const std::size_t negative_limit = current.negative_count + (pool_->capacity() == 1 ? 0 : 1);
    word* const keys = ensure_capacity(sort_keys_, promising.size());
    std::size_t count = 0;
    for (const std::uint32_t i : promising) {
      const std::uint32_t negatives = buffers.negative_counts[i];
      if (negatives < negative_limit &&
          buffers.positive_counts[i] + negatives >= pool_->min_support())
        keys[count++] = word{negatives} << 32U | i;
    }
    word* const sorted = ensure_capacity(sorted_keys_, count);
    rank_sort(instructions_, {keys, count}, sorted);
    for (std::size_t k = 0; k < count; ++k) promising[k] = static_cast<std::uint32_t>(sorted[k]);
    return promising.first(count);
  }

  /// How many of the selectors after `promising[0]` could be among `added_count` that extend it.
  /// Those at the start exclude the most negatives.
  std::size_t count_useful_selectors(const node& current, std::span<const std::uint32_t> promising,
                                     std::size_t added_count) {
    const level& buffers = levels_[path_.size()];
    const double positives = buffers.positive_counts[promising[0]];
    if (!pool_->has_potential(positives)) return 0;
    can_continue_ = true;  // The negatives may rule out this length, but not a greater one.
    const auto count_excluded = [&](std::uint32_t i) {
      return static_cast<double>(current.negative_count - buffers.negative_counts[i]);
    };
    double negatives = buffers.negative_counts[promising[0]];
    for (const std::uint32_t i : promising.subspan(1, added_count - 1))
      negatives -= count_excluded(i);
    const double min_negatives = std::max(pool_->min_support() - positives, 0.0);
    const auto is_useful = [&](std::uint32_t i) {
      return pool_->could_enter(
          make_totals(positives, std::max(negatives - count_excluded(i), min_negatives)));
    };
    const std::span<const std::uint32_t> last_choices = promising.subspan(added_count);
    if (!is_useful(last_choices.front())) return 0;
    const auto end = std::partition_point(last_choices.begin() + 1, last_choices.end(), is_useful);
    return added_count - 1 + static_cast<std::size_t>(end - last_choices.begin());
  }

  void explore_children(const node& current, std::span<const std::uint32_t> promising,
                        std::size_t remaining_length) {
    level& buffers = levels_[path_.size()];
    level& child_buffers = levels_[path_.size() + 1];
    const std::size_t child_count = promising.size() + 1 - remaining_length;
    buffers.useful_counts.resize(child_count);
    std::size_t used_count = 0;
    for (std::size_t i = 0; i < child_count; ++i) {
      const std::size_t count = buffers.useful_counts[i] =
          count_useful_selectors(current, promising.subspan(i), remaining_length - 1);
      if (count > 0) used_count = std::max(used_count, i + 1 + count);
    }
    if (used_count == 0) return;
    promising = promising.first(used_count);
    buffers.selectors.clear();
    for (const std::uint32_t i : promising) buffers.selectors.push_back(current.selectors[i]);

    const std::size_t stride = bit_columns::stride_for(promising.size());
    word* const covers = ensure_capacity(
        buffers.covers, stride * (current.positives.size() + current.negatives.size()));
    const std::size_t positive_end =
        kernels_.compact(current.get_columns(), current.positives, promising, covers);
    const std::size_t negative_end =
        positive_end + kernels_.compact(current.get_columns(), current.negatives, promising,
                                        covers + positive_end * stride);

    for (std::size_t i = 0; i < child_count; ++i) {
      if (buffers.useful_counts[i] == 0) continue;
      path_.push_back(buffers.selectors[i]);
      explore({covers + i + 1,
               std::span(buffers.selectors).subspan(i + 1, buffers.useful_counts[i]),
               make_mask(covers + i, stride, 0, positive_end, stride, child_buffers.positive_mask),
               make_mask(covers + i, stride, positive_end, negative_end, stride,
                         child_buffers.negative_mask),
               buffers.positive_counts[promising[i]], buffers.negative_counts[promising[i]]});
      path_.pop_back();
    }
  }

  const selector_space* space_;
  step_meter* meter_;
  instruction_set instructions_;
  bit_kernels kernels_;
  std::vector<selector_id> selectors_;
  std::size_t stride_;
  std::vector<word> covers_;
  bitset positives_;

  candidate_pool* pool_ = nullptr;
  bool can_continue_ = false;
  std::vector<selector_id> path_;
  std::vector<level> levels_;
  std::vector<word> sort_keys_;
  std::vector<word> sorted_keys_;
};

}  // namespace conceptlearn::detail
