#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/lattice/scaling.hpp>

namespace conceptlearn {

namespace detail {

inline bool is_any_token(std::string_view text, std::span<const std::string_view> tokens) {
  return std::any_of(tokens.begin(), tokens.end(),
                     [&](std::string_view token) { return is_same_name(token, text); });
}

inline bool is_mark_token(std::string_view text) {
  static constexpr std::array<std::string_view, 7> tokens{"x", "1", "true", "yes", "y", "×", "✓"};
  return is_any_token(text, tokens);
}

inline bool is_blank_token(std::string_view text) {
  static constexpr std::array<std::string_view, 6> tokens{".", "0", "false", "no", "n", "-"};
  return is_any_token(text, tokens);
}

/// The first value that is neither a mark nor a blank.
inline std::optional<std::string> find_non_binary_value(const series& column) {
  for (const double number : column.numbers())
    if (number != 0 && number != 1 && !std::isnan(number))
      return format_iso_time(number, column.attribute().temporal());
  for (const std::string& value : column.attribute().values())
    if (!is_mark_token(value) && !is_blank_token(value)) return value;
  return std::nullopt;
}

inline condition make_mark_feature(const series& column) {
  if (const auto value = find_non_binary_value(column))
    throw input_error(diagnostic_code::type_mismatch, {.column = column.name()},
                      "column '{}' holds '{}', which is not a mark (x, 1, true, yes) or a blank",
                      column.name(), *value);
  if (column.attribute().is_numeric()) return {column.name(), number_range::only(1)};
  std::vector<std::string> marks;
  for (const std::string& value : column.attribute().values())
    if (is_mark_token(value)) marks.push_back(value);
  return {column.name(), text_set::one_of(std::move(marks))};
}

/// The distinct numbers in ascending order. If there are more than `max_cuts + 1`, only those at
/// that many quantiles, the maximum included.
inline std::vector<double> find_scale_values(const series& column,
                                             std::optional<std::size_t> max_cuts) {
  const std::span<const double> numbers = column.numbers();
  std::vector<keyed_index> sorted;
  for (std::uint32_t row = 0; row < numbers.size(); ++row)
    if (!std::isnan(numbers[row])) sorted.push_back({to_sort_key(numbers[row]), row});
  sort_by_key(sorted);
  std::vector<double> values;
  const auto add_if_new = [&](double number) {
    if (values.empty() || values.back() != number) values.push_back(number);
  };
  for (const keyed_index& item : sorted) add_if_new(numbers[item.index]);
  if (!max_cuts || values.empty() || values.size() - 1 <= *max_cuts) return values;
  const double last_cut = values[values.size() - 2];
  values.clear();
  for (std::size_t k = 1; k <= *max_cuts; ++k)
    add_if_new(
        std::min(last_cut, numbers[sorted[(sorted.size() * k - 1) / (*max_cuts + 1)].index]));
  add_if_new(numbers[sorted.back().index]);
  return values;
}

/// Collects features and their names, and throws if the context would exceed `max_cells`.
class scaler {
 public:
  explicit scaler(std::size_t row_count) : row_count_(row_count) {}

  void add_column(const series& column, const column_scale& settings,
                  std::optional<std::size_t> max_cuts) {
    const bool is_numeric = column.attribute().is_numeric();
    const bool is_ordered = settings.kind == scale::ordinal || settings.kind == scale::interordinal;
    const bool has_cuts = is_numeric && (is_ordered || settings.kind == scale::bins);
    if (!has_cuts && (!settings.cuts.empty() || settings.kind == scale::bins))
      throw option_error(diagnostic_code::invalid_option, {.column = column.name()},
                         "column '{}': {}", column.name(),
                         settings.kind == scale::bins
                             ? "bins need a numeric column"
                             : "`cuts` needs a numeric column, and bins or an ordinal scale");
    if (!settings.order.empty() && (!is_ordered || is_numeric))
      throw option_error(diagnostic_code::invalid_option, {.column = column.name()},
                         "column '{}': `order` needs a text column and an ordinal scale",
                         column.name());
    if (settings.kind == scale::marks) {
      add_feature(make_mark_feature(column), column.name());
    } else if (has_cuts) {
      add_cuts(column, settings, max_cuts);
    } else if (is_ordered) {
      add_ranks(column, settings);
    } else {
      add_values(column);
    }
  }

  [[nodiscard]] scaled_context finish(const dataset& table, std::vector<std::string> objects) && {
    const std::vector<bitset> extents = extents_of(table, features_);
    return {context::from_extents(row_count_, std::move(names_), extents, std::move(objects)),
            std::move(features_)};
  }

 private:
  /// 2 GiB of extents.
  static constexpr std::size_t max_cells = std::size_t{1} << 34U;

  void add_feature(condition feature, std::string name = {}) {
    if ((features_.size() + 1) * row_count_ > max_cells)
      throw limit_error(
          diagnostic_code::limit_exceeded, {.column = feature.attribute},
          "scaling column '{}' exceeds the limit of {} cells; remove the column or set its `cuts`",
          feature.attribute, max_cells);
    names_.push_back(name.empty() ? format_feature_name(feature) : std::move(name));
    features_.push_back(std::move(feature));
  }

  void add_values(const series& column) {
    for (const std::string& value : column.attribute().values())
      add_feature({column.name(), text_set::only(value)});
    for (const double value : find_scale_values(column, std::nullopt))
      add_feature({column.name(), number_range::only(value), column.attribute().temporal()});
  }

  void add_cuts(const series& column, const column_scale& settings,
                std::optional<std::size_t> max_cuts) {
    std::vector<double> cuts =
        settings.cuts.empty() ? find_scale_values(column, max_cuts) : settings.cuts;
    if (settings.cuts.empty() && !cuts.empty()) cuts.pop_back();
    for (const double cut : cuts)
      if (std::isnan(cut))
        throw option_error(diagnostic_code::invalid_option, {.column = column.name()},
                           "column '{}': `cuts` must not contain NaN", column.name());
    if (settings.kind == scale::bins) {
      add_bins(column, std::move(cuts));
      return;
    }
    const temporal_kind temporal = column.attribute().temporal();
    for (const double cut : cuts)
      add_feature({column.name(), number_range::at_most(cut), temporal});
    if (settings.kind == scale::interordinal)
      for (const double cut : cuts)
        add_feature({column.name(), number_range::above(cut), temporal});
  }

  /// A bin that holds one value is named by it: `retries = 1`, not `0 < retries <= 1`.
  void add_bins(const series& column, std::vector<double> cuts) {
    detail::stable_sort(cuts);
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    std::vector<number_range> extremes(cuts.size() + 1);
    for (const double number : column.numbers()) {
      if (std::isnan(number)) continue;
      number_range& range = extremes[static_cast<std::size_t>(
          std::lower_bound(cuts.begin(), cuts.end(), number) - cuts.begin())];
      range = range.join(number_range::only(number));
    }
    std::vector<condition> bins = make_bin_features(column.attribute(), cuts);
    for (std::size_t i = 0; i < bins.size(); ++i) {
      if (extremes[i].has_values() && extremes[i].low() == extremes[i].high())
        bins[i].allowed = extremes[i];
      add_feature(std::move(bins[i]));
    }
  }

  void add_ranks(const series& column, const column_scale& settings) {
    const std::vector<std::string>& order = settings.order;
    for (const std::string& value : column.attribute().values())
      if (std::count(order.begin(), order.end(), value) != 1)
        throw option_error(diagnostic_code::invalid_option, {.column = column.name()},
                           "column '{}': `order` must list '{}' once", column.name(), value);
    for (auto cut = order.begin(); order.end() - cut > 1; ++cut)
      add_feature({column.name(), text_set::one_of({order.begin(), cut + 1})},
                  format_text("{} <= {}", column.name(), *cut));
    if (settings.kind == scale::interordinal)
      for (auto cut = order.begin(); order.end() - cut > 1; ++cut)
        add_feature({column.name(), text_set::one_of({cut + 1, order.end()})},
                    format_text("{} > {}", column.name(), *cut));
  }

  std::size_t row_count_;
  std::vector<condition> features_;
  std::vector<std::string> names_;
};

inline const column_scale* find_column_scale(const series& column, const scaling_options& options) {
  for (const column_scale& settings : options.columns)
    if (is_same_name(settings.column, column.name())) return &settings;
  return nullptr;
}

inline const series* find_object_name_column(const dataset& table, const scaling_options& options) {
  if (options.object_names)
    return options.object_names->empty() ? nullptr : &table.column(*options.object_names);
  if (table.columns().size() < 2) return nullptr;
  const series& first = table.column(0);
  if (find_column_scale(first, options) != nullptr || !find_non_binary_value(first)) return nullptr;
  bitset used_codes(first.attribute().values().size());
  const code_vector& codes = first.stored_codes();
  for (std::size_t row = 0; row < codes.size(); ++row)
    if (codes[row] != missing_code) used_codes.insert(codes[row]);
  return used_codes.count() == table.size() ? &first : nullptr;
}

}  // namespace detail

CONCEPTLEARN_INLINE dynamic_hypothesis scaled_context::hypothesis(const bitset& intent) const {
  dynamic_hypothesis result;
  for (const std::size_t attribute : intent) result.require(features.at(attribute));
  return result;
}

CONCEPTLEARN_INLINE bool is_cross_table(const dataset& table, const scaling_options& options) {
  const series* const name_column = detail::find_object_name_column(table, options);
  for (const series& column : table.columns())
    if (&column != name_column && detail::find_column_scale(column, options) == nullptr &&
        detail::find_non_binary_value(column))
      return false;
  return true;
}

CONCEPTLEARN_INLINE scaled_context scale_table(const dataset& table,
                                               const scaling_options& options) {
  if (!table.counts().empty())
    throw option_error(diagnostic_code::unsupported_option,
                       "a context has an object for each row, so scaling takes no `counts`; "
                       "expand_counts() repeats the rows");
  for (const column_scale& settings : options.columns) (void)table.column(settings.column);
  const series* const name_column = detail::find_object_name_column(table, options);
  const scale others = options.others.value_or(
      is_cross_table(table, options) ? scale::marks : options.default_numeric_scale);

  detail::scaler scaler(table.size());
  for (const series& column : table.columns()) {
    if (&column == name_column) continue;
    const column_scale* const given = detail::find_column_scale(column, options);
    const bool is_applicable = others == scale::marks || column.attribute().is_numeric();
    const column_scale settings =
        given != nullptr ? *given : column_scale{.kind = is_applicable ? others : scale::nominal};
    const bool cuts_each_value =
        (given != nullptr || options.others) && settings.kind != scale::bins;
    scaler.add_column(column, settings,
                      cuts_each_value ? std::nullopt : std::optional(options.max_cuts));
  }
  std::vector<std::string> objects;
  if (name_column != nullptr)
    for (std::size_t row = 0; row < table.size(); ++row)
      objects.push_back((*name_column)[row].text());
  return std::move(scaler).finish(table, std::move(objects));
}

}  // namespace conceptlearn
