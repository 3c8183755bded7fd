// The Rulearner's covering loop (Sahami, "Learning classification rules using lattices", ECML 1995,
// section 3), shared by the scan of a stored lattice and by branch and bound.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/rules/learn_options.hpp>
#include <conceptlearn/rules/rule.hpp>

namespace conceptlearn::detail {

[[gnu::cold]] inline void validate_rulearner_request(const dataset& data,
                                                     const learn_options& options) {
  require_classes(data.schema(), "the Rulearner");
  if (!data.counts().empty())
    throw option_error(diagnostic_code::unsupported_option,
                       "only the learner 'compact' takes `counts`");
  validate_request(data, options, learner::rulearner);
}

/// Feature indices in ascending order.
using feature_list = std::vector<std::uint32_t>;

/// A lattice node that is labelled with a class.
struct labelled_node {
  feature_list intent;
  code label = 0;
  std::size_t uncovered_count = 0;  ///< Its rows that no earlier rule covers.
  std::size_t support = 0;          ///< All its rows.

  /// The paper's order: the most uncovered rows, then the fewest features. Remaining ties go to the
  /// largest support, then to the first features by name.
  [[nodiscard]] bool is_better_than(const labelled_node& other) const {
    if (uncovered_count != other.uncovered_count) return uncovered_count > other.uncovered_count;
    if (intent.size() != other.intent.size()) return intent.size() < other.intent.size();
    if (support != other.support) return support > other.support;
    for (std::size_t i = 0; i < intent.size(); ++i)
      if (intent[i] != other.intent[i]) return intent[i] < other.intent[i];
    return false;
  }
};

/// The conditions under which a node is labelled with a class. Rows of that class are its
/// positives, and all others its negatives.
class labelling_criteria {
 public:
  labelling_criteria(const attribute& target, const learn_options& options)
      : is_list_(options.form != form::set),
        min_support_(options.min_support),
        negatives_per_positive_(get_noise_share(options) / (1 - get_noise_share(options))),
        only_class_(options.only_class ? target.code_of(*options.only_class) : missing_code) {}

  /// A list labels a node from its uncovered rows, and a set from all its rows.
  [[nodiscard]] bool is_list() const { return is_list_; }
  [[nodiscard]] std::size_t get_min_support() const { return min_support_; }
  [[nodiscard]] bool allows_noise() const { return negatives_per_positive_ > 0; }
  [[nodiscard]] bool allows_label(code label) const {
    return only_class_ == missing_code || label == only_class_;
  }

  [[nodiscard]] std::uint32_t get_max_negatives(std::uint32_t positive_count) const {
    constexpr double rounding_margin = 1 + 1e-12;  // The bound `noise` is inclusive.
    return static_cast<std::uint32_t>(positive_count * negatives_per_positive_ * rounding_margin);
  }

 private:
  bool is_list_;
  std::size_t min_support_;
  double negatives_per_positive_;
  code only_class_;
};

template <class Finder>
concept node_finder = requires(Finder finder, const bitset& uncovered, const labelled_node& node) {
  { finder.find_best_node(uncovered) } -> std::same_as<std::optional<labelled_node>>;
  { finder.compute_extent(node) } -> std::same_as<bitset>;
};

struct covering_result {
  std::vector<labelled_node> nodes{};  ///< In order of selection.
  bitset uncovered{};
  bool is_stopped = false;
};

/// Selects the best labelled node, marks its rows as covered, and repeats.
covering_result cover_rows(node_finder auto& finder, std::size_t row_count,
                           const learn_options& options) {
  covering_result result{.uncovered = bitset::full(row_count)};
  const std::size_t max_rules = options.max_rules.value_or(max_model_rules);
  while (!result.uncovered.none() && result.nodes.size() < max_rules) {
    result.is_stopped = options.run.report_progress({"rules", result.nodes.size()}) == flow::stop;
    if (result.is_stopped) break;
    std::optional<labelled_node> best = finder.find_best_node(result.uncovered);
    if (!best) break;
    result.uncovered -= finder.compute_extent(*best);
    result.nodes.push_back(std::move(*best));
  }
  return result;
}

}  // namespace conceptlearn::detail
