// Every concept of a context, streamed to a visitor. The algorithm is in search/search.hpp.
//
// Memory does not grow with the number of concepts.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/lattice/context.hpp>
#include <conceptlearn/lattice/enumeration_options.hpp>
#include <conceptlearn/lattice/formal_concept.hpp>
#include <conceptlearn/lattice/search/concept_batch.hpp>

namespace conceptlearn {

struct enumeration_result {
  std::size_t concepts = 0;
  /// False if the visitor or the progress callback stopped the run.
  bool complete = true;
};

class concept_view;

template <class Visitor>
concept concept_visitor = std::invocable<Visitor&, const concept_view&>;

/// Visits each concept once, the top first. The visitor may return a `flow`. It runs on the
/// caller's thread, in an order that depends only on the context and `min_support`.
template <concept_visitor Visitor>
enumeration_result for_each_concept(const context& source, Visitor&& visitor,
                                    const enumeration_options& options = {});

/// The same search with a visitor that only counts, and so can run on many threads.
enumeration_result count_concepts(const context& source, const enumeration_options& options = {});

/// A concept during its visit. It computes each property on request, and prints as a
/// `formal_concept` does; convert it to one to keep it.
class concept_view {
 public:
  concept_view(const concept_view&) = delete;
  concept_view& operator=(const concept_view&) = delete;

  [[nodiscard]] const conceptlearn::context& context() const { return *context_; }
  /// The intent as a list in ascending order.
  [[nodiscard]] std::span<const std::uint32_t> attributes() const;
  [[nodiscard]] bitset intent() const {
    return detail::to_bitset(attributes(), context_->attribute_count());
  }
  [[nodiscard]] bitset extent() const { return context_->extent_of(attributes()); }
  /// The size of the extent.
  [[nodiscard]] std::size_t support() const { return batch_->compute_support(index_); }

  operator formal_concept() const;

 private:
  template <concept_visitor Visitor>
  friend enumeration_result for_each_concept(const conceptlearn::context& source, Visitor&& visitor,
                                             const enumeration_options& options);

  concept_view(const conceptlearn::context& source, const detail::concept_batch& batch,
               std::size_t index, std::vector<std::uint32_t>& intent_buffer)
      : context_(&source), batch_(&batch), index_(index), intent_buffer_(&intent_buffer) {}

  const conceptlearn::context* context_;
  const detail::concept_batch* batch_;
  std::size_t index_;
  std::vector<std::uint32_t>* intent_buffer_;
};

namespace detail {

/// Runs the search on the caller's thread, and returns false if it was stopped.
bool for_each_concept_batch(const context& source, const enumeration_options& options,
                            function_ref<flow(const concept_batch&)> visit);

/// `count_concepts`, whose error names the option `limit_name` as the source of `max_concepts`.
enumeration_result count_concepts_in_parallel(const context& source,
                                              const enumeration_options& options,
                                              std::string_view limit_name);

}  // namespace detail

template <concept_visitor Visitor>
enumeration_result for_each_concept(const context& source, Visitor&& visitor,
                                    const enumeration_options& options) {
  std::size_t count = 0;
  std::vector<std::uint32_t> intent_buffer;
  const auto visit_batch = [&](const detail::concept_batch& batch) {
    for (std::size_t index = 0; index < batch.extents.size(); ++index) {
      ++count;
      const concept_view view(source, batch, index, intent_buffer);
      if (detail::call_visitor(visitor, view) == flow::stop) return flow::stop;
    }
    return flow::proceed;
  };
  const bool is_complete = detail::for_each_concept_batch(source, options, visit_batch);
  return {count, is_complete};
}

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::concept_view> : fmt::formatter<conceptlearn::formal_concept> {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/lattice/impl/enumerate.hpp>
#endif
