// The enumeration engine: Close-by-One (Kuznetsov 1993) on conditional tables whose equal rows
// merge, as in LCM (Uno, Kiyomi and Arimura 2004), with In-Close5's inherited failures (Andrews
// 2018).
//
// Each node copies the rows and columns that are still relevant, in the form that suits their
// shape:
//
//   sparse_search   lists of columns for each row, while few cells are crosses
//   dense_search    a bit for each cell
//   narrow_search   a word and a weight for each row, once rows repeat and 64 columns are left
//   short_search    a word for each column, once 64 rows are left
//
// Guarantee: each concept once. On one thread their order depends on the context and the minimum
// support alone. Memory is a table for each level of the search, whatever the number of concepts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/enumeration_options.hpp>
#include <conceptlearn/lattice/search/distinct_rows.hpp>
#include <conceptlearn/lattice/search/singleton_extents.hpp>
#include <conceptlearn/lattice/search/sparse_search.hpp>
#include <conceptlearn/lattice/search/task_pool.hpp>
#include <conceptlearn/lattice/search/traversal.hpp>

namespace conceptlearn::detail {

/// Whether an object has every attribute, so that no extent is empty.
inline bool has_full_row(const context& source) {
  for (std::size_t object = 0; object < source.object_count(); ++object)
    if (source.rows()[object].size() == source.attribute_count()) return true;
  return false;
}

class concept_search {
 public:
  concept_search(const context& source, const enumeration_options& options)
      : source_(&source),
        min_support_(options.min_support.to_count(source.object_count())),
        instructions_(options.run.resolve_instruction_set()) {
    if (source.object_count() < std::max<std::size_t>(min_support_, 1)) return;
    const bool is_dense =
        is_dense_table(source.cross_count(), source.object_count(), source.attribute_count());
    if (!is_dense && min_support_ <= 1 && source.object_count() > word_bits)
      singleton_objects_ = find_singleton_extents(source, instructions_);
    if (auto distinct = is_dense ? find_distinct_rows(source.rows(), source.object_count() /
                                                                         min_rows_per_distinct_row)
                                 : std::nullopt) {
      make_root(distinct->objects, 1, table_form::bits);
      root_.weights = std::move(distinct->weights);
      root_.weights.resize(root_.row_count + lane_padding);
    } else {
      make_root(list_indices(source.object_count()), get_search_min_support(), table_form::either);
    }
  }

  /// Passes all the concepts to `receive`, which can end the search by throwing.
  void run(traversal::receiver receive) const {
    traversal state = make_traversal(receive);
    report_special_concepts(state);
    sparse_search(state).explore(root_);
  }

  /// The same on a pool, in no fixed order.
  void run_parallel(thread_pool& pool,
                    function_ref<void(const concept_batch&, std::size_t worker)> receive) const {
    task_pool tasks;
    pool.run_parallel(pool.size(), [&](std::size_t /*index*/, std::size_t worker) {
      std::optional<traversal> state;
      const auto receive_and_share = [&](const concept_batch& batch) {
        receive(batch, worker);
        tasks.share_work(*state);
      };
      sparse_search search(state.emplace(make_traversal(receive_and_share)));
      tasks.run_tasks([&](traversal_task task) {
        if (task.empty()) report_special_concepts(*state);
        state->start(std::move(task));
        search.explore(root_);
      });
    });
  }

 private:
  /// Weights slow each step of the search, so the root merges equal rows only if they are this
  /// common.
  static constexpr std::size_t min_rows_per_distinct_row = 8;

  /// Of the concepts that the search itself finds.
  [[nodiscard]] std::size_t get_search_min_support() const {
    return std::max<std::size_t>(min_support_, singleton_objects_ ? 2 : 1);
  }

  void make_root(index_span objects, std::size_t min_row_count, table_form form) {
    node_header header;
    header.width = source_->attribute_count();
    header.attributes = list_indices(header.width);
    const auto ignore_batch = [](const concept_batch& /*batch*/) {};
    traversal root_traversal(min_row_count, instructions_, ignore_batch);
    projector(root_traversal, form).project({header, source_->rows(), objects, 0}, root_);
    top_intent_ = std::move(root_traversal.intent());
  }

  [[nodiscard]] traversal make_traversal(traversal::receiver receive) const {
    traversal state(get_search_min_support(), instructions_, receive);
    state.intent() = top_intent_;
    return state;
  }

  /// The concepts that are not below the root table: the top, singleton extents, and an empty
  /// bottom.
  void report_special_concepts(traversal& state) const {
    const index_lists& rows = source_->rows();
    if (rows.size() >= state.min_support()) state.report_intent(rows.size());
    if (singleton_objects_)
      for (const std::uint32_t object : *singleton_objects_) {
        state.intent().assign(rows[object].begin(), rows[object].end());
        state.report_intent(1);
      }
    if (min_support_ == 0 && !has_full_row(*source_)) {
      state.intent() = list_indices(source_->attribute_count());
      state.report_intent(0);
    }
    state.intent() = top_intent_;
  }

  const context* source_;
  std::size_t min_support_;
  instruction_set instructions_;
  std::optional<std::vector<std::uint32_t>> singleton_objects_;
  std::vector<std::uint32_t> top_intent_;
  node_table root_;
};

}  // namespace conceptlearn::detail
