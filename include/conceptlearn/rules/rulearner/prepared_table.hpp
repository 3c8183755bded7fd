// A training table as the Rulearner's features, from which it can learn with any noise.
#pragma once

#include <cstddef>
#include <vector>

#include <conceptlearn/core/error.hpp>
#include <conceptlearn/lattice/features.hpp>
#include <conceptlearn/rules/rulearner/features.hpp>
#include <conceptlearn/rules/rulearner/model_builder.hpp>
#include <conceptlearn/rules/rulearner/node_search.hpp>

namespace conceptlearn::detail {

class prepared_table {
 public:
  /// `data` must outlive this object.
  [[gnu::cold]] explicit prepared_table(const dataset& data)
      : data_(&data),
        features_(make_rulearner_features(data)),
        table_(compute_extents(), data.size()) {}

  /// `options.noise` is not `auto_noise`.
  [[nodiscard, gnu::cold]] model_parts learn(const learn_options& options,
                                             search_effort effort) const {
    node_search search(table_, data_->target_column(), options, effort);
    const covering_result covering = cover_rows(search, data_->size(), options);
    const bool is_truncated = !options.max_rules && covering.nodes.size() == max_model_rules;
    completion status =
        search.is_exact() && !is_truncated ? completion::complete : completion::out_of_budget;
    if (covering.is_stopped || search.is_stopped()) status = completion::stopped;
    return build_rulearner_model(*data_, options, features_, table_, covering, status);
  }

 private:
  [[nodiscard]] std::vector<bitset> compute_extents() const {
    constexpr std::size_t max_cell_count = std::size_t{1} << 32U;  // 1 GiB in the two layouts.
    if (features_.size() * data_->size() > max_cell_count)
      throw limit_error(diagnostic_code::limit_exceeded,
                        "the Rulearner takes at most {} rows times features, got {} times {}; omit "
                        "a column with many values, or use the compact learner",
                        max_cell_count, data_->size(), features_.size());
    return extents_of(*data_, features_);
  }

  const dataset* data_;
  std::vector<condition> features_;
  feature_table table_;
};

}  // namespace conceptlearn::detail
