// The search of a table of at most 64 rows. A column is one word, and so is a concept: its extent.
//
// Most concepts are found here. A depth-first search would mispredict several branches for each, so
// with few candidates left it sweeps: it intersects each column in turn with all the extents so
// far.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <conceptlearn/lattice/search/short_kernels.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

struct short_table {
  std::span<const word> columns{};  ///< The excluded columns, then the candidates.
  index_span attributes{};          ///< By candidate column.
  std::span<const word> weights{};  ///< By row; empty if each is one object.
};

class short_search {
 public:
  explicit short_search(traversal& state) : traversal_(&state) {}

  /// Reports the concepts below the table's concept.
  void explore(const short_table& table) {
    const std::size_t excluded_count = table.columns.size() - table.attributes.size();
    batch_ = {.column_attributes = table.attributes,
              .columns = table.columns.data() + excluded_count,
              .weights = table.weights.data()};
    is_frequent_ = {.max_infrequent = traversal_->min_support() - 1};
    if (!table.weights.empty() && is_frequent_.max_infrequent != 0) {
      weights_.assign(table.weights);
      is_frequent_.weights = &weights_;
    }
    if (table.weights.empty() && table.attributes.size() <= max_unpruned_width)
      sweep(table.columns, excluded_count);
    else
      descend(~word{0}, table.columns.first(excluded_count), table.columns.subspan(excluded_count),
              scratch_);
  }

 private:
  /// Up to this many candidates, removing columns first costs more than it saves.
  static constexpr std::size_t max_unpruned_width = 6;
  /// A sweep stores all its extents, of which there are up to 2 to this power.
  static constexpr std::size_t max_sweep_width = 18;

  /// Above both counts, most excluded columns are subsets of others, and removing those pays.
  static constexpr std::ptrdiff_t max_unreduced_excluded = 128;
  static constexpr std::ptrdiff_t max_unreduced_candidates = 16;

  struct buffer {
    std::vector<word> words;
  };

  /// Restricts the columns to `extent`, and explores the result.
  void descend(word extent, std::span<const word> excluded, std::span<const word> candidates,
               per_depth<buffer>& level) {
    word* const columns =
        ensure_capacity(level.words, excluded.size() + 2 * candidates.size() + lane_padding);
    word* const restricted = columns + excluded.size() + candidates.size() + lane_padding;
    word* first_candidate = columns;
    word* const end = traversal_->run([&]<class Tag>(Tag) {
      using kernels = short_kernels<Tag>;
      word* const last = kernels::restrict_columns(extent, 0, candidates, is_frequent_, restricted);
      if (last == restricted) return columns;
      // Every extent below includes `common_rows`, so an excluded column matters only if it does
      // too.
      word common_rows = extent;
      for (const word* column = restricted; column != last; ++column) common_rows &= *column;
      first_candidate =
          kernels::restrict_columns(extent, common_rows, excluded, is_frequent_, columns);
      if (first_candidate - columns > max_unreduced_excluded &&
          last - restricted > max_unreduced_candidates)
        first_candidate = kernels::keep_maximal({columns, first_candidate}, extents_);
      return std::copy(restricted,
                       kernels::remove_excluded(restricted, last, {columns, first_candidate}),
                       first_candidate);
    });
    const std::span<const word> remaining(first_candidate, end);
    const auto excluded_count = static_cast<std::size_t>(first_candidate - columns);
    if (remaining.size() <= 1)
      report(remaining);
    else if (remaining.size() <= max_sweep_width)
      sweep({columns, end}, excluded_count);
    else
      branch({columns, end}, excluded_count, level.get_next_level());
  }

  void sweep(std::span<const word> columns, std::size_t excluded_count) {
    report(traversal_->run([&]<class Tag>(Tag) {
      return short_kernels<Tag>::sweep(columns, excluded_count, is_frequent_, extents_);
    }));
  }

  /// No excluded column may include a candidate.
  void branch(std::span<const word> columns, std::size_t excluded_count, per_depth<buffer>& child) {
    traversal_->branch(columns.size() - excluded_count, [&](std::size_t i) {
      const std::size_t c = excluded_count + i;
      if (traversal_->run([&]<class Tag>(Tag) {
            return short_kernels<Tag>::has_superset_column(columns[c],
                                                           columns.subspan(excluded_count, i));
          }))
        return;
      report(columns.subspan(c, 1));
      descend(columns[c], columns.first(c), columns.subspan(c + 1), child);
    });
  }

  void report(std::span<const word> extents) {
    batch_.extents = extents;
    if (!extents.empty()) traversal_->report(batch_);
  }

  traversal* traversal_;
  concept_batch batch_;
  frequency_test is_frequent_;
  weight_sums weights_;
  std::vector<word> extents_;
  per_depth<buffer> scratch_;
};

}  // namespace conceptlearn::detail
