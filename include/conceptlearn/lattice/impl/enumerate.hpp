#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <numeric>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/thread_pool.hpp>
#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/lattice/order/ranked_table.hpp>
#include <conceptlearn/lattice/search/concept_meter.hpp>
#include <conceptlearn/lattice/search/search.hpp>
#include <conceptlearn/lattice/search/transposition.hpp>

namespace conceptlearn {

CONCEPTLEARN_INLINE std::span<const std::uint32_t> concept_view::attributes() const {
  batch_->compute_intent(index_, *intent_buffer_);
  detail::sort_indices(*intent_buffer_, context_->attribute_count());
  return *intent_buffer_;
}

CONCEPTLEARN_INLINE concept_view::operator formal_concept() const {
  const index_span list = attributes();
  return {*context_, {list.data(), list.data() + list.size()}, support()};
}

CONCEPTLEARN_INLINE enumeration_result count_concepts(const context& source,
                                                      const enumeration_options& options) {
  return detail::count_concepts_in_parallel(source, options, "max_concepts");
}

namespace detail {

/// Searches the transpose, and passes each of its concepts to `receive` as a concept of `source`.
inline void search_transpose(const context& source, const enumeration_options& options,
                             traversal::receiver receive) {
  const std::size_t min_support = options.min_support.to_count(source.object_count());
  const context transpose = transpose_crosses(source);
  const auto report_concept = [&](index_span intent, word support) {
    const word only_row = 1;
    receive({.common_attributes = intent, .weights = &support, .extents = {&only_row, 1}});
  };
  // The top comes first in every enumeration.
  std::vector<std::uint32_t> top_intent;
  for (std::uint32_t attribute = 0; attribute < source.attribute_count(); ++attribute)
    if (transpose.rows()[attribute].size() == source.object_count())
      top_intent.push_back(attribute);
  report_concept(top_intent, source.object_count());

  const ranked_table table(transpose.rows(), transpose.attribute_count());
  extent_cursor cursor(table);
  std::vector<std::uint32_t> objects;
  concept_search(transpose, {.run = options.run}).run([&](const concept_batch& batch) {
    for (std::size_t i = 0; i < batch.extents.size(); ++i) {
      batch.compute_intent(i, objects);  // In the order of the search, so prefixes repeat.
      if (objects.size() >= min_support && objects.size() < source.object_count())
        report_concept(cursor.compute_extent(objects, batch.compute_support(i)), objects.size());
    }
  });
}

CONCEPTLEARN_INLINE bool for_each_concept_batch(const context& source,
                                                const enumeration_options& options,
                                                function_ref<flow(const concept_batch&)> visit) {
  concept_meter meter(options);
  // A batch is split at each check, so that the limit and a stop take effect at the exact concept.
  const auto visit_slices = [&](const concept_batch& batch) {
    concept_batch slice = batch;
    for (std::span rest = batch.extents; !rest.empty(); rest = rest.subspan(slice.extents.size())) {
      slice.extents = rest.first(std::min(rest.size(), meter.count_until_next_check()));
      meter.add(slice.extents.size());
      if (visit(slice) == flow::stop) throw search_stopped{};
      meter.report_progress_if_due();
    }
  };
  return run_until_stopped([&] {
    if (should_search_transpose(source, options.min_support.to_count(source.object_count())))
      search_transpose(source, options, visit_slices);
    else
      concept_search(source, options).run(visit_slices);
  });
}

CONCEPTLEARN_INLINE enumeration_result count_concepts_in_parallel(
    const context& source, const enumeration_options& options, std::string_view limit_name) {
  // A smaller search ends before a thread has started.
  constexpr std::size_t min_parallel_cross_count = 400;
  // Each worker's count has a cache line of its own.
  constexpr std::size_t count_stride = 64 / sizeof(std::size_t);
  thread_pool pool(source.cross_count() < min_parallel_cross_count ? 1 : options.run.threads);
  concept_meter meter(options, limit_name);
  std::mutex meter_mutex;
  const std::size_t min_support = options.min_support.to_count(source.object_count());
  const bool is_transposed = should_search_transpose(source, min_support);
  // The search of the transpose finds an empty extent whatever the minimum support.
  std::size_t surplus = is_transposed && min_support == 1 && !has_full_row(source) ? 1 : 0;
  std::vector<std::size_t> pending_counts((pool.size() + 2) * count_stride);
  const auto count_batch = [&](const concept_batch& batch, std::size_t worker) {
    std::size_t& pending_count = pending_counts[(worker + 1) * count_stride];
    pending_count += batch.extents.size();
    if (pending_count < concept_meter::report_interval) return;
    const std::scoped_lock lock(meter_mutex);
    meter.add(std::exchange(pending_count, 0) - std::exchange(surplus, 0));
    meter.report_progress_if_due();
  };
  const bool is_complete = run_until_stopped([&] {
    concept_search(is_transposed ? transpose_crosses(source) : source,
                   {.min_support = is_transposed ? 0 : min_support, .run = options.run})
        .run_parallel(pool, count_batch);
  });
  meter.add(std::accumulate(pending_counts.begin(), pending_counts.end(), 0 - surplus));
  return {meter.count(), is_complete};
}

}  // namespace detail

}  // namespace conceptlearn
