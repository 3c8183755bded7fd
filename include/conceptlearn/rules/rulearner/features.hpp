// The Rulearner's features: `attribute = value`, and the intervals of a discretized numeric column.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/lattice/features.hpp>
#include <conceptlearn/rules/binning/entropy_cuts.hpp>

namespace conceptlearn::detail {

/// Ordered by column name and then by value. A missing cell has no feature.
[[gnu::cold]] inline std::vector<condition> make_rulearner_features(const dataset& data) {
  std::vector<condition> features;
  std::optional<entropy_discretizer> discretizer;
  for (const std::size_t index : data.schema().by_name()) {
    const series& column = data.column(index);
    if (column.attribute().is_numeric()) {
      if (!discretizer) discretizer.emplace(data.size(), data.schema().classes().size());
      const sorted_numbers sorted(column.numbers(), data.labels());
      const std::vector<double> cuts = discretizer->find_cuts(column.attribute(), sorted);
      for (condition& bin : make_bin_features(column.attribute(), cuts))
        features.push_back(std::move(bin));
    }
    for (const std::string& value : column.attribute().values())
      features.push_back({column.name(), text_set::only(value)});
  }
  return features;
}

}  // namespace conceptlearn::detail
