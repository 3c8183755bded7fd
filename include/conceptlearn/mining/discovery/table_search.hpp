// Branch and bound on contingency tables, for any target, counts and columns.
//
// One pass over the rows fills the table of up to three columns, which gives the totals of all the
// conjunctions on them. Where such a table would be large or nearly empty, and for the selectors
// before the last three, the search selects the rows of one selector at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/lattice/index_lists.hpp>
#include <conceptlearn/mining/discovery/candidate_pool.hpp>
#include <conceptlearn/mining/discovery/contingency_table.hpp>
#include <conceptlearn/mining/discovery/step_meter.hpp>

namespace conceptlearn::detail {

class table_search {
 public:
  table_search(const selector_space& space, const quality_function& quality, step_meter& meter)
      : space_(&space),
        meter_(&meter),
        values_(quality.target().rows()),
        potentials_(quality.potentials()) {
    for (const selector_column& column : space.columns()) {
      if (column.first_selector != column.end_selector) columns_.push_back(&column);
      for (selector_id id = column.first_selector; id < column.end_selector; ++id)
        differences_.emplace_back(space[id], column);
    }
    // The widest columns come first, so that the tables of the later ones are small.
    detail::stable_sort(columns_, std::greater{},
                        [](const selector_column* column) { return column->code_count(); });
  }

  /// As `bitset_search::run`.
  bool run(const bitset& rows, std::size_t length, candidate_pool& pool) {
    pool_ = &pool;
    can_continue_ = false;
    path_.clear();
    levels_.resize(length);
    explore(to_list(rows), 0);
    return can_continue_;
  }

 private:
  /// 16 MiB, which the last-level cache holds.
  static constexpr std::size_t max_table_size = std::size_t{1} << 20U;
  static constexpr std::size_t max_table_axes = 3;

  /// A column, and those of its selectors that pass the bound.
  struct promising_column {
    std::size_t index = 0;  ///< In `columns_`.
    const selector_column* column = nullptr;
    std::span<const selector_id> selectors{};
    double cover_ratio = 0;  ///< The sum of the selectors' counts, over the node's count.
  };
  using column_span = std::span<const promising_column>;

  /// The buffers of one depth.
  struct level {
    std::vector<selector_id> selectors;
    std::vector<promising_column> columns;
    std::vector<std::uint32_t> grouped_rows;
    std::vector<std::uint32_t> slot_ends;
    std::vector<std::uint32_t> child_rows;
  };

  struct selector_pair {
    selector_id first;
    selector_id second;
    double potential;
  };

  [[nodiscard]] bool can_follow(selector_id previous, selector_id next) const {
    return (*space_)[previous].can_precede((*space_)[next]);
  }
  [[nodiscard]] bool can_extend_path(selector_id id) const {
    return path_.empty() || can_follow(path_.back(), id);
  }

  /// Extends `path_`, which covers `rows`, with selectors of `columns_[first_index]` and later.
  void explore(index_span rows, std::size_t first_index) {
    const std::size_t remaining_length = levels_.size() - path_.size();
    if (remaining_length == 1) {
      for (const selector_column* const column : std::span(columns_).subspan(first_index)) {
        fill_table(rows, values_, {}, *column);
        can_continue_ = true;
        for (selector_id id = column->first_selector; id < column->end_selector; ++id)
          if (can_extend_path(id))
            pool_->offer(path_, id, differences_[id].get_totals(table_.data()));
      }
      return;
    }
    for (column_span columns = find_promising_columns(rows, first_index); !columns.empty();
         columns = columns.subspan(1)) {
      if (!is_table_cheaper(rows.size(), columns, remaining_length)) {
        explore_each_selector(rows, columns.front());
      } else if (remaining_length == 2) {
        search_column_pairs(rows, columns);
      } else {
        for (column_span rest = skip_unless_numeric(columns); !rest.empty(); rest = rest.subspan(1))
          search_column_triples(rows, columns.front(), rest);
      }
    }
  }

  /// The columns that may follow the first: only a numeric one may follow itself.
  static column_span skip_unless_numeric(column_span columns) {
    return columns.subspan(columns.front().column->is_ordered() ? 0 : 1);
  }

  column_span find_promising_columns(index_span rows, std::size_t first_index) {
    level& buffers = levels_[path_.size()];
    buffers.selectors.resize(space_->size());
    buffers.columns.clear();
    selector_id* end = buffers.selectors.data();
    for (std::size_t index = first_index; index < columns_.size(); ++index) {
      const selector_column& column = *columns_[index];
      fill_table(rows, potentials_, {}, column);
      selector_id* const first = end;
      double count_sum = 0;
      for (selector_id id = column.first_selector; id < column.end_selector; ++id) {
        const row_totals potentials = differences_[id].get_totals(table_.data());
        if (!pool_->has_potential(potentials) || !can_extend_path(id)) continue;
        *end++ = id;
        count_sum += potentials.count;
      }
      const double node_count = table_[0].count + table_[column.code_count() + 1].count;
      if (end != first)
        buffers.columns.push_back({index, &column, {first, end}, count_sum / node_count});
    }
    return buffers.columns;
  }

  /// Compares a table with an axis for the first column, and a smaller table for each selector.
  static bool is_table_cheaper(std::size_t row_count, column_span columns,
                               std::size_t remaining_length) {
    const column_span next_columns = skip_unless_numeric(columns);
    if (remaining_length > max_table_axes || next_columns.empty()) return false;
    auto size = static_cast<double>(count_slots(*columns.front().column));
    for (std::size_t axis = 1; axis < remaining_length; ++axis)
      size *= static_cast<double>(count_slots(*next_columns.front().column));
    constexpr double selection_cost = 3;  // A selector's rows are scattered, and are read twice.
    const auto rows = static_cast<double>(row_count);
    return size <= max_table_size &&
           rows + size < selection_cost * rows * columns.front().cover_ratio;
  }

  /// Fills `table_`, with an axis for each of `leading_columns` and then for `last`. `offsets_` has
  /// each row's position on the leading axes.
  void fill_table(index_span rows, std::span<const row_totals> values,
                  std::initializer_list<const selector_column*> leading_columns,
                  const selector_column& last) {
    const std::size_t width = count_slots(last);
    std::size_t size = width;
    for (const selector_column* const column : leading_columns) size *= count_slots(*column);
    constexpr std::size_t steps_per_table = 50;
    constexpr std::size_t steps_per_slot = 8;  // It includes the conjunctions that the table gives.
    meter_->add(steps_per_table + rows.size() + steps_per_slot * size);

    table_.assign(size, {});
    row_totals* const table = table_.data();
    const code* const codes = last.codes().data();
    if (leading_columns.size() == 0) {
      for (const std::uint32_t row : rows) table[to_slot(codes[row])] += values[row];
    } else {
      add_rows(rows, values.data(), offsets_.data(), codes, width, table);
    }
    for (const selector_column* const column : leading_columns)
      accumulate_axis(table_, *column, size /= count_slots(*column));
    accumulate_axis(table_, last, 1);
  }

  /// The hot loop, apart so that its operands stay in registers.
  [[gnu::noinline]] static void add_rows(index_span rows, const row_totals* values,
                                         const std::uint32_t* offsets, const code* codes,
                                         std::size_t width, row_totals* table) {
    for (const std::uint32_t row : rows)
      table[*offsets++ * width + to_slot(codes[row])] += values[row];
  }

  void set_offsets(index_span rows, const selector_column& column) {
    offsets_.assign(rows.size(), 0);
    add_offset_axis(rows, column);
  }

  void add_offset_axis(index_span rows, const selector_column& column) {
    const auto width = static_cast<std::uint32_t>(count_slots(column));
    const code* const codes = column.codes().data();
    for (std::size_t i = 0; i < rows.size(); ++i)
      offsets_[i] = offsets_[i] * width + to_slot(codes[rows[i]]);
  }

  /// Offers `path_` with `previous` and each selector of `last`. The two axes of `table` are
  /// theirs.
  void offer_selectors(const row_totals* table, selector_id previous,
                       const promising_column& last) {
    line_.resize(count_slots(*last.column));
    differences_[previous].slice_table(table, line_);
    const bool is_same_column = (*space_)[previous].column == (*space_)[last.selectors[0]].column;
    can_continue_ = true;
    path_.push_back(previous);
    for (const selector_id id : last.selectors)
      if (!is_same_column || can_follow(previous, id))
        pool_->offer(path_, id, differences_[id].get_totals(line_.data()));
    path_.pop_back();
  }

  void search_column_pairs(index_span rows, column_span columns) {
    const promising_column& first = columns.front();
    set_offsets(rows, *first.column);
    for (const promising_column& second : skip_unless_numeric(columns)) {
      fill_table(rows, values_, {first.column}, *second.column);
      for (const selector_id id : first.selectors) offer_selectors(table_.data(), id, second);
    }
  }

  /// The triples of `first`, the first of `columns`, and each column that may follow that.
  void search_column_triples(index_span rows, const promising_column& first, column_span columns) {
    const promising_column& second = columns.front();
    find_promising_pairs(rows, first, second);
    if (pairs_.empty()) return;
    add_offset_axis(rows, *second.column);
    for (const promising_column& third : skip_unless_numeric(columns)) {
      if (third.column == first.column) continue;
      fill_table(rows, values_, {first.column, second.column}, *third.column);
      plane_.resize(count_slots(*second.column) * count_slots(*third.column));
      path_.push_back(no_selector);
      for (const selector_pair& pair : pairs_) {
        if (!pool_->has_potential(pair.potential)) continue;
        if (path_.back() != pair.first) differences_[pair.first].slice_table(table_.data(), plane_);
        path_.back() = pair.first;
        offer_selectors(plane_.data(), pair.second, third);
      }
      path_.pop_back();
    }
  }

  void find_promising_pairs(index_span rows, const promising_column& first,
                            const promising_column& second) {
    set_offsets(rows, *first.column);
    fill_table(rows, potentials_, {first.column}, *second.column);
    line_.resize(count_slots(*second.column));
    pairs_.clear();
    for (const selector_id first_id : first.selectors) {
      differences_[first_id].slice_table(table_.data(), line_);
      for (const selector_id second_id : second.selectors)
        if (const row_totals potentials = differences_[second_id].get_totals(line_.data());
            pool_->has_potential(potentials) && can_follow(first_id, second_id))
          pairs_.push_back({first_id, second_id, potentials.sum});
    }
  }

  void explore_each_selector(index_span rows, const promising_column& first) {
    level& buffers = levels_[path_.size()];
    group_rows_by_slot(rows, *first.column, buffers);
    for (const selector_id id : first.selectors) {
      const selector& test = (*space_)[id];
      const std::uint32_t slot = test.op == relation::is_missing ? 0 : to_slot(test.value);
      const std::uint32_t* const grouped = buffers.grouped_rows.data();
      const std::uint32_t* const slot_start =
          grouped + (slot == 0 ? 0 : buffers.slot_ends[slot - 1]);
      const std::uint32_t* const slot_end = grouped + buffers.slot_ends[slot];
      const std::uint32_t* const codes_start = grouped + buffers.slot_ends[0];
      index_span child{test.op == relation::at_most ? codes_start : slot_start, slot_end};
      if (test.op == relation::above) child = {slot_end, grouped + rows.size()};
      if (test.op == relation::unequal) {
        buffers.child_rows.assign(codes_start, slot_start);
        buffers.child_rows.insert(buffers.child_rows.end(), slot_end, grouped + rows.size());
        child = buffers.child_rows;
      }
      path_.push_back(id);
      explore(child, test.op == relation::above ? first.index : first.index + 1);
      path_.pop_back();
    }
  }

  /// A counting sort.
  void group_rows_by_slot(index_span rows, const selector_column& column, level& buffers) {
    meter_->add(2 * rows.size());
    const std::span<const code> codes = column.codes();
    std::vector<std::uint32_t>& ends = buffers.slot_ends;
    ends.assign(count_slots(column), 0);
    for (const std::uint32_t row : rows) ++ends[to_slot(codes[row])];
    for (std::uint32_t start = 0; std::uint32_t& end : ends) start += std::exchange(end, start);
    buffers.grouped_rows.resize(rows.size());
    for (const std::uint32_t row : rows) buffers.grouped_rows[ends[to_slot(codes[row])]++] = row;
  }

  static constexpr selector_id no_selector = missing_code;

  const selector_space* space_;
  step_meter* meter_;
  std::span<const row_totals> values_;
  std::span<const row_totals> potentials_;
  std::vector<const selector_column*> columns_;
  std::vector<slot_difference> differences_;  ///< By selector.

  candidate_pool* pool_ = nullptr;
  bool can_continue_ = false;
  std::vector<selector_id> path_;
  std::vector<level> levels_;
  std::vector<std::uint32_t> offsets_;
  std::vector<selector_pair> pairs_;
  std::vector<row_totals> table_;
  std::vector<row_totals> plane_;  ///< A slice of a table of three axes.
  std::vector<row_totals> line_;   ///< A slice of two axes.
};

}  // namespace conceptlearn::detail
