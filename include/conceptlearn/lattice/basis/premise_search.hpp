// The premises of the canonical basis (the pseudo-intents), by Close-by-One over the sets that the
// implications found so far close, as in LinCbO (Janostik, Konecny and Krajca 2021).
//
// LinCbO copies a counter for each implication at each step. Here `watched_implications` replaces
// the counters.
//
// Cost: a step for each concept and each premise. There can be exponentially many of both.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/simd/bit_operations.hpp>
#include <conceptlearn/lattice/basis/watched_implications.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/enumeration_options.hpp>
#include <conceptlearn/lattice/order/attribute_ranks.hpp>
#include <conceptlearn/lattice/search/concept_meter.hpp>

namespace conceptlearn::detail {

class premise_search {
 public:
  using premise_visitor =
      function_ref<void(const bitset& premise, const bitset& closure, std::size_t support)>;

  premise_search(const context& source, const attribute_ranks& ranks,
                 const enumeration_options& options)
      : width_(ranks.size()),
        word_count_(count_words(width_)),
        object_count_(source.object_count()),
        min_support_(options.min_support.to_count(source.object_count())),
        meter_(options),
        implications_(width_),
        all_attributes_(bitset::full(width_)),
        closure_(width_) {
    if (source.object_count() * width_ > max_cells)
      throw limit_error(
          diagnostic_code::limit_exceeded,
          "a basis takes at most {} cells, got {} objects by {} attributes; raise `min_support`",
          max_cells, source.object_count(), width_);
    rows_.resize(source.object_count() * word_count_);
    for (std::size_t object = 0; object < source.object_count(); ++object)
      for (const std::uint32_t attribute : source.rows()[object])
        if (const std::uint32_t rank = ranks.rank_by_attribute[attribute];
            rank != attribute_ranks::infrequent)
          rows_[rank / word_bits * object_count_ + object] |= make_bit(rank % word_bits);
    path_.push_back({.intent = bitset(width_),
                     .objects = list_indices(source.object_count()),
                     .support = source.object_count()});
  }

  /// Visits each premise, after all the premises that it includes.
  void run(premise_visitor visit) {
    node& top = path_[0];
    if (compute_closure(top)) visit(top.intent, closure_, top.support);
    top.intent = closure_;
    for (const std::size_t rank : all_attributes_ - closure_)
      top.candidates.push_back({static_cast<std::uint32_t>(rank)});
    top.pending_count = top.candidates.size();
    meter_.add(1);

    for (std::size_t depth = 1; depth > 0;) {
      if (depth == path_.size()) path_.emplace_back();
      node& parent = path_[depth - 1];
      if (parent.pending_count == 0) {
        --depth;
      } else if (try_extend(parent, parent.candidates[--parent.pending_count], path_[depth],
                            visit)) {
        ++depth;
        meter_.add(1);
        meter_.report_progress_if_due();
      }
    }
  }

 private:
  /// 2 GiB of rows.
  static constexpr std::size_t max_cells = std::size_t{1} << 34U;

  /// A node within both bounds is small: the trie has room to close its children, and their extents
  /// are quick to compute and often empty.
  static constexpr std::size_t max_small_size = premise_trie::max_set_size - 3;
  static constexpr std::size_t max_small_support = 64;

  /// Counting a word's 64 attributes costs about as much as selecting the objects of this many.
  static constexpr std::size_t min_counted_candidates = 6;

  using word_supports = std::array<std::size_t, word_bits>;

  struct candidate {
    std::uint32_t attribute = 0;
    /// An earlier attribute that it implies. A set that lacks that one cannot add it.
    std::uint32_t required_attribute = no_attribute;
    bool is_frequent = true;
  };

  struct node {
    bitset intent{};
    std::vector<std::uint32_t> objects{};  ///< The first `support` of them are the extent.
    std::size_t support = 0;
    std::vector<candidate> candidates{};  ///< In ascending order, and tried from the last.
    std::size_t pending_count = 0;
    /// The intent as a list, if `is_small`.
    std::vector<std::uint32_t> members{};
    bool is_small = false;
  };

  /// Returns whether adding the candidate leads to a new concept, which is then `child`.
  bool try_extend(const node& parent, candidate& added, node& child, premise_visitor visit) {
    const std::uint32_t attribute = added.attribute;
    if (added.required_attribute != no_attribute &&
        !parent.intent.contains(added.required_attribute))
      return false;
    if (!try_close(parent, added, child)) return false;

    if (compute_closure(child)) {
      visit(child.intent, closure_, child.support);
      implications_.add(child.intent, closure_, attribute);
      const auto find_next_implied = [&] {
        return find_first_missing(closure_.words().data(), child.intent.words());
      };
      if (find_next_implied() < attribute) {
        added.required_attribute = find_next_implied();
        return false;
      }
      while (find_next_implied() != no_attribute)
        implications_.extend(child.intent, find_next_implied(), attribute);
    }

    child.candidates.clear();
    for (const candidate& later : std::span(parent.candidates).subspan(parent.pending_count + 1))
      if (later.is_frequent && !child.intent.contains(later.attribute) &&
          (later.required_attribute >= attribute ||
           child.intent.contains(later.required_attribute)))
        child.candidates.push_back(later);
    remove_infrequent_candidates(child);
    child.pending_count = child.candidates.size();
    list_small_intent(child);
    return true;
  }

  /// Sets the child's objects, and its intent to the closure under the implications so far. Returns
  /// false if it is infrequent, or if an earlier attribute follows.
  bool try_close(const node& parent, candidate& added, node& child) {
    const std::uint32_t attribute = added.attribute;
    const auto select_frequent_objects = [&] {
      select_objects(parent, attribute, child);
      return added.is_frequent = child.support >= min_support_;
    };
    // An empty extent has no descendants, so the watches need not move.
    std::optional<std::uint32_t> required_attribute;
    if (parent.is_small && !select_frequent_objects()) return false;
    if (parent.is_small && child.support == 0) {
      child.intent = parent.intent;
      required_attribute =
          implications_.extend_small_set(child.intent, parent.members, attribute, attribute);
    }
    if (!required_attribute) {
      child.intent = parent.intent;
      required_attribute = implications_.extend(child.intent, attribute, attribute);
    }
    added.required_attribute = *required_attribute;
    return added.required_attribute == no_attribute &&
           (parent.is_small || select_frequent_objects());
  }

  /// One pass over the extent counts all the attributes, where each candidate would take its own.
  void remove_infrequent_candidates(node& current) {
    if (min_support_ <= 1 || current.support <= max_small_support) return;
    std::vector<candidate>& candidates = current.candidates;
    std::size_t kept_count = 0;
    for (std::size_t first = 0, last = 0; first < candidates.size(); first = last) {
      const std::size_t word_index = candidates[first].attribute / word_bits;
      while (last < candidates.size() && candidates[last].attribute / word_bits == word_index)
        ++last;
      const bool is_counted = last - first >= min_counted_candidates;
      const auto supports = is_counted ? count_supports(current, word_index) : word_supports{};
      for (std::size_t i = first; i < last; ++i)
        if (!is_counted || supports[candidates[i].attribute % word_bits] >= min_support_)
          candidates[kept_count++] = candidates[i];
    }
    candidates.resize(kept_count);
  }

  /// How many of the node's objects have each attribute of one word of the rows.
  [[nodiscard]] word_supports count_supports(const node& current, std::size_t word_index) const {
    constexpr std::size_t max_byte_count = 255;
    constexpr word low_bits = 0x0101010101010101U;
    word_supports supports{};
    for (std::size_t first = 0; first < current.support; first += max_byte_count) {
      // Byte b of `sums[i][j]` counts the bit 8 * b + 4 * j + i.
      std::array<word_pair, 4> sums{};
      for (std::size_t i = first; i < std::min(first + max_byte_count, current.support); ++i) {
        const word row = rows_[word_index * object_count_ + current.objects[i]];
        const word_pair halves{row, row >> 4U};
        sums[0] += halves & low_bits;
        sums[1] += (halves >> 1U) & low_bits;
        sums[2] += (halves >> 2U) & low_bits;
        sums[3] += (halves >> 3U) & low_bits;
      }
      for (std::size_t bit = 0; bit < word_bits; ++bit)
        supports[bit] += (sums[bit % 4][bit / 4 % 2] >> (bit / 8 * 8)) & max_byte_count;
    }
    return supports;
  }

  static void list_small_intent(node& current) {
    current.members.clear();
    current.is_small = current.support <= max_small_support;
    for (auto member = current.intent.begin(); current.is_small && member != current.intent.end();
         ++member) {
      current.members.push_back(static_cast<std::uint32_t>(*member));
      current.is_small = current.members.size() <= max_small_size;
    }
  }

  void select_objects(const node& parent, std::size_t attribute, node& child) const {
    if (child.objects.size() < parent.support) child.objects.resize(parent.support);
    const word* const column = rows_.data() + attribute / word_bits * object_count_;
    std::size_t count = 0;
    for (const std::uint32_t object : std::span(parent.objects).first(parent.support)) {
      child.objects[count] = object;
      count += (column[object] >> (attribute % word_bits)) & 1U;
    }
    child.support = count;
  }

  /// Sets `closure_` to what the node's objects share, and returns whether that is more than its
  /// intent.
  bool compute_closure(const node& current) {
    for (std::size_t w = 0; w < word_count_; ++w) {
      const word intent_bits = current.intent.words()[w];
      word shared = all_attributes_.words()[w];
      for (std::size_t i = 0; i < current.support && shared != intent_bits; ++i)
        shared &= rows_[w * object_count_ + current.objects[i]];
      closure_.words()[w] = shared;
    }
    return !closure_.is_subset_of(current.intent);
  }

  std::size_t width_;
  std::size_t word_count_;
  std::size_t object_count_;
  std::size_t min_support_;
  concept_meter meter_;
  watched_implications implications_;
  bitset all_attributes_;
  bitset closure_;
  std::vector<word> rows_;  ///< The first word of each row, then the second of each, and so on.
  std::vector<node> path_;  ///< From the top down; the nodes past the current depth are scratch.
};

}  // namespace conceptlearn::detail
