// The rows that the compact learner works on: distinct, and in the order of their hashes, which
// makes the model independent of the table's row order.
//
// A row has a weight, which is its share of the loss, and a number of observations, which is its
// share of the evidence. User weights and copied rows change only the first.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <conceptlearn/rules/compact/parameters.hpp>
#include <conceptlearn/rules/compact/table/row_sampling.hpp>

namespace conceptlearn::detail {

/// A regression has two "classes": rules of the first lower the prediction, and of the second raise
/// it.
inline constexpr code decrease_label = 0;
inline constexpr code increase_label = 1;

struct training_rows {
  std::vector<std::uint32_t> source_rows{};  ///< Indices into the dataset.
  std::vector<std::uint32_t> copies{};       ///< The dataset's rows that equal it.
  std::vector<float> observations{};

  // These are padded with zeros to whole words of rows.
  std::vector<float> weights{};  ///< They sum to `total_weight`, the number of observations.
  std::vector<code> labels{};
  std::vector<float> targets{};  ///< In a regression: standardised, with outliers clipped.

  std::vector<double> class_weights{};
  double total_weight = 0;
  bool has_weights = false;  ///< Whether any row's weight differs from its observations.
  /// Of an observation in the class that the user weights most; 0 with no weights.
  double max_class_observation_weight = 0;
  double target_mean = 0;
  double target_scale = 1;
  double min_target = 0;  ///< Targets are clipped to these.
  double max_target = 0;

  [[nodiscard]] std::size_t size() const { return source_rows.size(); }
  [[nodiscard]] std::size_t padded_size() const { return weights.size(); }
  [[nodiscard]] std::size_t class_count() const { return class_weights.size(); }
  [[nodiscard]] bool is_regression() const { return !targets.empty(); }
};

/// Numbers the distinct cells of `column` in `value_indices`, and returns a bound on the indices.
inline std::size_t index_values(const series& column, const training_rows& rows,
                                std::span<std::uint32_t> value_indices) {
  if (!column.attribute().is_numeric()) {
    const code_vector& codes = column.stored_codes();
    for (std::size_t i = 0; i < rows.size(); ++i) value_indices[i] = codes[rows.source_rows[i]] + 1;
    return column.attribute().values().size() + 1;
  }
  const std::span<const double> numbers = column.numbers();
  hash_table table;
  std::vector<std::uint64_t> hashes;  // Hashing one word is a bijection.
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::uint64_t key = to_sort_key(numbers[rows.source_rows[i]]);
    const std::uint64_t hash = combine_hash(0, key ^ key >> 32U);
    value_indices[i] = table.find(hash, [&](std::uint32_t k) { return hashes[k] == hash; });
    if (value_indices[i] != hash_table::not_found) continue;
    value_indices[i] = table.insert(hash, [&](std::uint32_t k) { return hashes[k]; });
    hashes.push_back(hash);
  }
  return hashes.size();
}

/// Multiplies each row's entry in `expected_copies` by the frequency of its value in `column`.
inline void multiply_by_value_frequency(const series& column, const training_rows& rows,
                                        double total_copies, std::span<double> expected_copies) {
  std::vector<std::uint32_t> value_indices(rows.size());
  std::vector<std::uint32_t> counts(index_values(column, rows, value_indices));
  for (std::size_t i = 0; i < rows.size(); ++i) counts[value_indices[i]] += rows.copies[i];
  const double row_share = 1 / total_copies;
  for (std::size_t i = 0; i < rows.size(); ++i)
    expected_copies[i] *= counts[value_indices[i]] * row_share;
}

/// Equal rows are separate observations as far as chance explains them; beyond that they are
/// copies.
inline void discount_copied_rows(const dataset& data, std::span<const std::uint64_t> hashes,
                                 const compact_parameters& parameters, training_rows& rows) {
  constexpr double min_repeated_share = 0.05;  // Fewer change no rule.
  double total_copies = 0;
  for (const std::uint32_t copies : rows.copies) total_copies += copies;
  if (static_cast<double>(rows.size()) > total_copies * (1 - min_repeated_share)) return;

  std::vector<double> expected_copies(rows.size(), total_copies * parameters.repeat_tolerance);
  for (const std::size_t index : data.schema().by_name())
    multiply_by_value_frequency(data.column(index), rows, total_copies, expected_copies);

  const auto has_same_cells = [&](std::size_t a, std::size_t b) {
    return b < rows.size() &&
           (hashes[rows.source_rows[a]] ^ hashes[rows.source_rows[b]]) <= hash_label_mask;
  };
  std::vector<float> observations = rows.observations;
  double copied_count = 0;
  double conflicting_count = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double max_copies = 1 + expected_copies[i] + std::sqrt(expected_copies[i]);
    if (rows.copies[i] <= max_copies) continue;
    observations[i] *= static_cast<float>(max_copies / rows.copies[i]);
    ++copied_count;
    if (has_same_cells(i, i - 1) || has_same_cells(i, i + 1)) ++conflicting_count;
  }
  if (conflicting_count <= copied_count * parameters.max_conflicting_copy_share)
    rows.observations = std::move(observations);
}

/// The extreme of `sorted` that no wide gap separates from the rest: the upper one for a `step` of
/// 1, and the lower one for -1.
inline double find_outlier_fence(std::span<const double> sorted, std::ptrdiff_t step,
                                 const compact_parameters& parameters) {
  const auto tail_size = static_cast<std::ptrdiff_t>(
      std::ceil(static_cast<double>(sorted.size() - 1) * parameters.max_outlier_share));
  const double* const extreme = step > 0 ? &sorted.back() : sorted.data();
  const double median = sorted[sorted.size() / 2];
  const double spread = sorted[sorted.size() * 9 / 10] - sorted[sorted.size() / 10];
  const double* value = extreme - step * tail_size;
  for (; value != extreme; value += step) {
    const double distance = std::max(std::abs(*value - median), spread);
    if (distance > 0 && std::abs(value[step] - median) > distance * parameters.outlier_gap_ratio)
      break;
  }
  return *value;
}

inline void standardise_targets(std::span<const double> targets,
                                const compact_parameters& parameters, training_rows& rows) {
  std::vector<keyed_index> order;
  order.reserve(rows.size());
  for (const std::uint32_t row : rows.source_rows)
    order.push_back({to_sort_key(targets[row]), row});
  sort_by_key(order);
  std::vector<double> sorted;
  sorted.reserve(order.size());
  for (const keyed_index& item : order) sorted.push_back(targets[item.index]);
  const double low = rows.min_target = find_outlier_fence(sorted, -1, parameters);
  const double high = rows.max_target = find_outlier_fence(sorted, 1, parameters);
  const auto get_target = [&](std::size_t i) {
    return std::clamp(targets[rows.source_rows[i]], low, high);
  };

  for (std::size_t i = 0; i < rows.size(); ++i)
    rows.target_mean += rows.weights[i] * get_target(i) / rows.total_weight;
  const double range = low < high ? high - low : 1;  // Keeps the squares finite.
  double variance = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double deviation = (get_target(i) - rows.target_mean) / range;
    variance += rows.weights[i] * deviation * deviation / rows.total_weight;
  }
  rows.targets.resize(rows.padded_size());
  if (low == high) rows.target_mean = low;
  if (low == high || variance == 0) return;
  rows.target_scale = std::sqrt(variance) * range;
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows.targets[i] = static_cast<float>((get_target(i) - rows.target_mean) / rows.target_scale);
}

/// Scales `raw_weights` to one for each observation on average.
inline void normalise_weights(std::span<const double> raw_weights, training_rows& rows) {
  double raw_total = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    raw_total += raw_weights[i];
    rows.total_weight += rows.observations[i];
  }
  rows.weights.resize(count_words(rows.size()) * word_bits);
  rows.labels.resize(rows.padded_size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows.weights[i] = static_cast<float>(raw_weights[i] / raw_total * rows.total_weight);
    rows.class_weights[rows.labels[i]] += rows.weights[i];
    rows.has_weights |= rows.weights[i] != rows.observations[i];
  }
}

inline double find_max_class_observation_weight(const dataset& data, const training_rows& rows) {
  if (data.weights().empty() || rows.class_count() <= 2) return 0;
  std::vector<double> observations(rows.class_count());
  for (std::size_t i = 0; i < rows.size(); ++i)
    observations[rows.labels[i]] += rows.observations[i];
  double max_weight = 0;
  for (std::size_t k = 0; k < observations.size(); ++k)
    if (observations[k] > 0)
      max_weight = std::max(max_weight, rows.class_weights[k] / observations[k]);
  return max_weight;
}

inline std::size_t get_max_training_rows(const dataset& data,
                                         const compact_parameters& parameters) {
  return std::clamp(
      parameters.max_score_count / std::max<std::size_t>(data.schema().classes().size(), 1),
      parameters.min_sampled_training_rows, parameters.max_training_rows);
}

inline std::size_t get_max_required_rows(const dataset& data,
                                         const compact_parameters& parameters) {
  return static_cast<std::size_t>(parameters.max_required_row_share *
                                  static_cast<double>(get_max_training_rows(data, parameters)));
}

/// Those that sampling must not drop.
inline bitset find_kept_rows(const dataset& data, const bitset* required_rows,
                             const compact_parameters& parameters) {
  bitset rows = required_rows == nullptr ? bitset(data.size()) : *required_rows;
  if (data.size() > get_max_training_rows(data, parameters))
    add_rare_value_rows(data, parameters.max_rare_value_rows,
                        get_max_required_rows(data, parameters), rows);
  return rows;
}

/// `required_rows`, if not null, are kept when a long table is sampled.
inline training_rows make_training_rows(const dataset& data, const bitset* required_rows,
                                        const compact_parameters& parameters, thread_pool& pool) {
  training_rows rows;
  rows.class_weights.resize(data.is_regression() ? 2 : data.schema().classes().size());
  const std::vector<std::uint64_t> hashes = compute_row_hashes(data, pool);
  const bitset kept_rows = find_kept_rows(data, required_rows, parameters);
  const row_sampler sampler(data, hashes, get_max_training_rows(data, parameters), kept_rows);
  const std::vector<keyed_index> order = sampler.draw_rows();

  const std::span<const code> labels = data.is_regression() ? std::span<code>() : data.labels();
  const std::span<const double> weights = data.weights();
  const std::span<const double> counts = data.counts();
  const double max_weight = weights.empty() ? 1 : *std::max_element(weights.begin(), weights.end());
  std::vector<double> raw_weights;
  for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
    std::uint32_t copies = 0;
    double observations = 0;
    double weight = 0;
    for (; last < order.size() && order[last].key == order[first].key; ++last) {
      const std::uint32_t row = order[last].index;
      const double count = counts.empty() ? 1 : counts[row];
      if (count == 0 || (!weights.empty() && weights[row] == 0)) continue;
      ++copies;
      observations += count;
      // Whole numbers add exactly, in any order.
      weight += weights.empty() ? count : count * std::ceil(weights[row] / max_weight * 0x1p24);
    }
    if (copies == 0) continue;
    const std::uint32_t row = order[first].index;
    rows.source_rows.push_back(row);
    rows.copies.push_back(copies);
    rows.observations.push_back(static_cast<float>(observations));
    rows.labels.push_back(labels.empty() ? 0 : labels[row]);
    raw_weights.push_back(weight / sampler.get_probability(row));
  }
  if (raw_weights.empty())
    throw input_error(diagnostic_code::invalid_weight, "every row has the weight 0");

  discount_copied_rows(data, hashes, parameters, rows);
  normalise_weights(raw_weights, rows);
  rows.max_class_observation_weight = find_max_class_observation_weight(data, rows);
  if (data.is_regression()) standardise_targets(data.targets(), parameters, rows);
  return rows;
}

/// How much the rows' weights inflate a gain that is due to chance: 1 if each is one observation.
/// It is the mean weight of an observation, each counted by its share of the gradient's variance.
class dispersion_estimator {
 public:
  void add_row(const training_rows& rows, std::size_t row, double residual) {
    if (!rows.has_weights) return;
    const double observation_weight = rows.weights[row] / rows.observations[row];
    const double variance =
        rows.weights[row] * observation_weight * (residual * residual + min_variance);
    min_dispersion_ = rows.max_class_observation_weight;
    variance_sum_ += variance;
    weighted_sum_ += variance * observation_weight;
  }

  /// Among many classes a heavy one hardly moves the mean, yet its own rules are inflated in full.
  [[nodiscard]] double get_dispersion() const {
    return variance_sum_ > 0 ? std::max(weighted_sum_ / variance_sum_, min_dispersion_) : 1;
  }

 private:
  static constexpr double min_variance = 1e-9;  // Keeps the ratio defined when every row fits.

  double min_dispersion_ = 0;
  double variance_sum_ = 0;
  double weighted_sum_ = 0;
};

}  // namespace conceptlearn::detail
