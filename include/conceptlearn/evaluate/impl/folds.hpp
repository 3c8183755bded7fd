#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/evaluate/folds.hpp>
#include <conceptlearn/evaluate/folds/copy_detection.hpp>
#include <conceptlearn/evaluate/folds/stratified_assignment.hpp>

namespace conceptlearn {
namespace detail {

[[gnu::cold]] inline void validate_fold_count(std::size_t fold_count, std::size_t min_count,
                                              std::uint64_t max_count, std::string_view bound) {
  constexpr std::uint64_t limit = 1'000'000;  // Each fold learns a model.
  if (max_count > limit) bound = "the limit";
  max_count = std::min(max_count, limit);
  if (fold_count < min_count || fold_count > max_count)
    throw option_error(diagnostic_code::invalid_option, "`folds` must be from {} to {}, {}, got {}",
                       min_count, bound, max_count, fold_count);
}

[[gnu::cold]] inline std::uint64_t count_observations(const dataset& data) {
  constexpr std::uint64_t max_count = std::uint64_t{1} << 53U;  // Exact as a double.
  std::uint64_t count = 0;
  for (std::size_t row = 0; row < data.size(); ++row) {
    count += get_observation_count(data, row);
    if (count > max_count)
      throw limit_error(diagnostic_code::limit_exceeded,
                        "`counts` must add up to at most {} to be divided into folds", max_count);
  }
  return count;
}

/// The column of `options.group` or `options.time`, or null.
[[gnu::cold]] inline const series* find_fold_column(const dataset& data,
                                                    const fold_options& options) {
  if (!options.group.empty() && !options.time.empty())
    throw option_error(diagnostic_code::invalid_option, "`group` and `time` cannot both be given");
  const std::string& name = options.time.empty() ? options.group : options.time;
  if (name.empty()) return nullptr;
  if (is_same_name(name, data.schema().target().name()))
    throw option_error(diagnostic_code::invalid_option, {.column = name},
                       "`{}` names '{}', which is the target; name another with `target`",
                       options.time.empty() ? "group" : "time", name);
  return &data.column(name);
}

/// Cuts the rows into `fold_count + 1` periods of about equal size. Equal times share a period.
[[gnu::cold]] inline std::vector<fold_entry> assign_periods(const dataset& data, const series& time,
                                                            std::size_t fold_count) {
  if (!time.attribute().is_numeric())
    throw input_error(diagnostic_code::type_mismatch, {.column = time.name()},
                      "`time` needs numbers or dates, but column '{}' is text", time.name());
  std::vector<keyed_index> rows;
  for (std::uint32_t row = 0; row < data.size(); ++row) {
    if (has_missing_cell(time, row))
      throw input_error(diagnostic_code::invalid_argument, {.column = time.name()},
                        "`time` needs a value in every row, but row {} has no '{}'", row + 1,
                        time.name());
    if (get_observation_count(data, row) > 0) rows.push_back({get_cell_key(time, row), row});
  }
  sort_by_key(rows);
  std::size_t times_left = 0;
  for_each_run(rows, [&](std::span<keyed_index> /*run*/) { ++times_left; });
  validate_fold_count(fold_count, 1, std::max<std::size_t>(times_left, 1) - 1,
                      "the number of different times after the first");

  std::vector<fold_entry> entries;
  std::uint32_t period = 0;
  std::uint64_t period_size = 0;
  std::uint64_t count_left = count_observations(data);  // In this period and the later ones.
  for_each_run(rows, [&](std::span<keyed_index> run) {
    const std::size_t later_periods = fold_count - period;
    if (period_size > 0 && later_periods > 0 &&
        (period_size >= count_left / (later_periods + 1) || times_left == later_periods)) {
      count_left -= std::exchange(period_size, 0);
      ++period;
    }
    --times_left;
    for (const keyed_index& row : run) {
      entries.push_back({row.index, period, get_observation_count(data, row.index)});
      period_size += entries.back().count;
    }
  });
  return entries;
}

/// The distinct rows that must stay together, sorted by a key that those of one group share.
[[gnu::cold]] inline std::vector<keyed_index> find_group_members(const dataset& data,
                                                                 const distinct_row_table& table,
                                                                 const series* group,
                                                                 std::vector<notice>& notices) {
  const bitset copied = find_copied_rows(data, table);
  std::vector<keyed_index> members;
  std::size_t copy_count = 0;
  for (std::uint32_t i = 0; i < table.entries().size(); ++i) {
    const distinct_row_table::entry& row = table.entries()[i];
    if (group != nullptr && !has_missing_cell(*group, row.get_row())) {
      members.push_back({get_cell_key(*group, row.get_row()), i});
    } else if (copied.contains(i)) {
      members.push_back({row.copies.front().key, i});
      copy_count += row.count - 1;
    }
  }
  if (copy_count > 0)
    notices.push_back(make_notice(
        diagnostic_code::copied_rows, {},
        "the table has {} of other rows, more than chance explains; copies share a fold",
        copy_count == 1 ? "1 exact copy" : format_text("{} exact copies", copy_count)));
  sort_by_key(members);
  return members;
}

[[gnu::cold]] inline std::vector<fold_entry> assign_folds(const dataset& data, const series* group,
                                                          const fold_options& options,
                                                          std::vector<notice>& notices) {
  std::uint64_t unit_count = count_observations(data);
  const distinct_row_table table(data);
  std::vector<keyed_index> members = find_group_members(data, table, group, notices);
  if (group != nullptr) {
    for (const keyed_index& member : members) unit_count -= table.entries()[member.index].count;
    for_each_run(members, [&](std::span<keyed_index> /*run*/) { ++unit_count; });
  }
  validate_fold_count(options.folds, 2, unit_count,
                      group != nullptr ? "the number of groups" : "the number of rows");

  std::vector<fold_entry> entries;
  const auto add_entry = [&](std::uint32_t row, std::size_t fold, std::uint64_t count) {
    entries.push_back({row, static_cast<std::uint32_t>(fold), count});
  };
  const stratified_assignment::entry_sink sink = add_entry;
  stratified_assignment assignment(data, table, options.folds, options.seed, sink);
  assignment.assign_groups(members);
  assignment.assign_remaining_rows();
  return entries;
}

}  // namespace detail

[[gnu::cold]] CONCEPTLEARN_INLINE fold_splitter::fold_splitter(const dataset& data,
                                                               const fold_options& options)
    : data_(&data),
      omitted_column_(detail::find_fold_column(data, options)),
      is_chronological_(!options.time.empty()) {
  const std::vector<detail::fold_entry> entries =
      is_chronological_ ? detail::assign_periods(data, *omitted_column_, options.folds)
                        : detail::assign_folds(data, omitted_column_, options, notices_);
  std::vector<detail::keyed_index> order(entries.size());
  std::uint32_t last_fold = 0;  // Folds fill in order, so only the last ones can be empty.
  for (std::uint32_t i = 0; i < entries.size(); ++i) {
    order[i] = {entries[i].row, i};
    last_fold = std::max(last_fold, entries[i].fold);
  }
  fold_count_ = last_fold + (is_chronological_ ? 0 : 1);
  detail::sort_by_key(order);
  for (const detail::keyed_index& item : order) entries_.push_back(entries[item.index]);
}

CONCEPTLEARN_INLINE split fold_splitter::operator[](std::size_t fold) const {
  if (fold >= fold_count_)
    throw input_error(diagnostic_code::invalid_argument, "fold must be below {}, got {}",
                      fold_count_, fold);
  const std::size_t test_fold = is_chronological_ ? fold + 1 : fold;
  return {select_folds(0, is_chronological_ ? fold : fold_count_, test_fold),
          select_folds(test_fold, test_fold, fold_count_ + 1)};
}

CONCEPTLEARN_INLINE dataset fold_splitter::select_folds(std::size_t first_fold,
                                                        std::size_t last_fold,
                                                        std::size_t skipped_fold) const {
  std::vector<std::size_t> rows;
  std::vector<double> counts;
  for (const auto& [row, fold, count] : entries_) {
    if (fold < first_fold || fold > last_fold || fold == skipped_fold) continue;
    if (rows.empty() || rows.back() != row) {
      rows.push_back(row);
      counts.push_back(0);
    }
    counts.back() += static_cast<double>(count);
  }
  dataset selected = data_->select(rows);
  if (!selected.counts().empty()) selected.set_counts(std::move(counts));
  if (omitted_column_ != nullptr) selected.remove_column(omitted_column_->name());
  return selected;
}

CONCEPTLEARN_INLINE split hold_out(const dataset& data, const fold_options& options) {
  if (options.time.empty()) return fold_splitter(data, options)[0];
  detail::validate_fold_count(options.folds, 2, detail::count_observations(data),
                              "the number of rows");
  fold_options periods = options;
  --periods.folds;
  return fold_splitter(data, periods)[periods.folds - 1];
}

CONCEPTLEARN_INLINE split split_by_fold(const dataset& data,
                                        std::span<const std::size_t> fold_by_row,
                                        std::size_t test_fold) {
  std::vector<std::size_t> train_rows;
  std::vector<std::size_t> test_rows;
  for (std::size_t row = 0; row < fold_by_row.size(); ++row)
    (fold_by_row[row] == test_fold ? test_rows : train_rows).push_back(row);
  return {data.select(train_rows), data.select(test_rows)};
}

}  // namespace conceptlearn
