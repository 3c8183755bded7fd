// Assigns observations to folds: groups whole, to the emptiest fold, and the others at random.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include <conceptlearn/core/bitset.hpp>
#include <conceptlearn/evaluate/folds/distinct_rows.hpp>

namespace conceptlearn::detail {

class stratified_assignment {
 public:
  /// Takes a row, its fold, and how many of the row's observations go there.
  using entry_sink = function_ref<void(std::uint32_t, std::size_t, std::uint64_t)>;

  /// The arguments must outlive the object.
  stratified_assignment(const dataset& data, const distinct_row_table& table,
                        std::size_t fold_count, std::uint64_t seed, const entry_sink& add_entry)
      : data_(&data),
        table_(&table),
        add_entry_(&add_entry),
        generator_(seed),
        is_assigned_(table.entries().size()),
        fold_sizes_(fold_count),
        stratum_sizes_(table.stratum_counts().size() * fold_count) {}

  /// `members` are distinct rows, sorted by the key of their group. Large groups go first, so that
  /// the small ones even the folds out.
  [[gnu::cold]] void assign_groups(std::span<keyed_index> members) {
    std::vector<std::span<keyed_index>> groups;
    for_each_run(members, [&](std::span<keyed_index> group) { groups.push_back(group); });
    std::vector<keyed_index> order(groups.size());
    for (std::uint32_t g = 0; g < groups.size(); ++g) order[g] = {generator_(), g};
    sort_by_key(order);
    for (auto& [key, g] : order) {
      key = ~std::uint64_t{0};
      for (const keyed_index& member : groups[g]) key -= table_->entries()[member.index].count;
    }
    sort_by_key(order);
    for (const keyed_index& item : order) assign_group(groups[item.index]);
  }

  /// Shuffles the observations that are in no group over the folds, a stratum at a time.
  [[gnu::cold]] void assign_remaining_rows() {
    std::vector<keyed_index> rows;
    for (std::uint32_t i = 0; i < table_->entries().size(); ++i)
      if (!is_assigned_.contains(i)) rows.push_back({table_->entries()[i].stratum, i});
    sort_by_key(rows);
    for_each_run(rows, [&](std::span<keyed_index> stratum) { assign_stratum(stratum); });
  }

 private:
  /// Above this count the normal approximation replaces a draw for each observation.
  static constexpr std::uint64_t max_drawn_count = 1024;

  std::uint64_t& get_stratum_size(code stratum, std::size_t fold) {
    return stratum_sizes_[stratum * fold_sizes_.size() + fold];
  }

  /// Goes to the fold with the fewest observations of the group's rarest class.
  void assign_group(std::span<const keyed_index> members) {
    const auto rows = table_->entries();
    code rarest = rows[members.front().index].stratum;
    for (const keyed_index& member : members)
      if (const code stratum = rows[member.index].stratum;
          table_->stratum_counts()[stratum] < table_->stratum_counts()[rarest])
        rarest = stratum;
    std::size_t best = 0;
    for (std::size_t fold = 1; fold < fold_sizes_.size(); ++fold)
      if (std::pair(get_stratum_size(rarest, fold), fold_sizes_[fold]) <
          std::pair(get_stratum_size(rarest, best), fold_sizes_[best]))
        best = fold;
    for (const keyed_index& member : members) {
      const distinct_row_table::entry& row = rows[member.index];
      is_assigned_.insert(member.index);
      fold_sizes_[best] += row.count;
      get_stratum_size(row.stratum, best) += row.count;
      for (const keyed_index& copy : row.copies)
        (*add_entry_)(copy.index, best, get_observation_count(*data_, copy.index));
    }
  }

  void assign_stratum(std::span<const keyed_index> rows) {
    vacancy_sum_ = 0;
    for (const keyed_index& row : rows) vacancy_sum_ += table_->entries()[row.index].count;
    const std::size_t fold_count = fold_sizes_.size();
    std::vector<keyed_index> by_size(fold_count);
    for (std::uint32_t fold = 0; fold < fold_count; ++fold)
      by_size[fold] = {fold_sizes_[fold], fold};
    sort_by_key(by_size);
    vacancies_.assign(fold_count, vacancy_sum_ / fold_count);
    for (std::size_t i = 0; i < vacancy_sum_ % fold_count; ++i) ++vacancies_[by_size[i].index];
    for (std::size_t fold = 0; fold < fold_count; ++fold) fold_sizes_[fold] += vacancies_[fold];

    for (const keyed_index& row : rows) {
      const distinct_row_table::entry& entry = table_->entries()[row.index];
      draw_vacancies(entry.count);
      std::size_t fold = 0;
      for (const keyed_index& copy : entry.copies) {
        for (std::uint64_t left = get_observation_count(*data_, copy.index); left > 0;) {
          while (drawn_[fold] == 0) ++fold;
          const std::uint64_t count = std::min(left, drawn_[fold]);
          (*add_entry_)(copy.index, fold, count);
          drawn_[fold] -= count;
          left -= count;
        }
      }
    }
  }

  /// Moves `count` vacancies to `drawn_`, without replacement: a multivariate hypergeometric draw.
  /// The standard distributions would differ between standard libraries.
  void draw_vacancies(std::uint64_t count) {
    drawn_.assign(vacancies_.size(), 0);
    if (count <= max_drawn_count) {
      for (; count > 0; --count) {
        std::size_t fold = 0;
        for (std::uint64_t index = generator_() % vacancy_sum_--; index >= vacancies_[fold]; ++fold)
          index -= vacancies_[fold];
        --vacancies_[fold];
        ++drawn_[fold];
      }
      return;
    }
    std::uint64_t population = std::exchange(vacancy_sum_, vacancy_sum_ - count);
    for (std::size_t fold = 0; count > 0; ++fold) {
      drawn_[fold] = draw_hypergeometric(population, vacancies_[fold], count);
      population -= vacancies_[fold];
      vacancies_[fold] -= drawn_[fold];
      count -= drawn_[fold];
    }
  }

  std::uint64_t draw_hypergeometric(std::uint64_t population, std::uint64_t successes,
                                    std::uint64_t draws) {
    constexpr int uniform_count = 12;  // Their sum is nearly normal, with variance 1.
    double normal = -uniform_count / 2.0;
    for (int i = 0; i < uniform_count; ++i) normal += static_cast<double>(generator_()) * 0x1p-64;
    const double share = static_cast<double>(successes) / static_cast<double>(population);
    const double mean = static_cast<double>(draws) * share;
    const double variance =
        mean * (1 - share) * (1 - static_cast<double>(draws) / static_cast<double>(population));
    const double result = std::max(std::round(mean + normal * std::sqrt(variance)), 0.0);
    return std::clamp(static_cast<std::uint64_t>(result),
                      draws - std::min(draws, population - successes), std::min(draws, successes));
  }

  const dataset* data_;
  const distinct_row_table* table_;
  const entry_sink* add_entry_;
  std::mt19937_64 generator_;
  bitset is_assigned_;
  std::vector<std::uint64_t> fold_sizes_;
  std::vector<std::uint64_t> stratum_sizes_;  ///< Of the groups alone, by stratum and fold.
  std::vector<std::uint64_t> vacancies_;      ///< By fold, for the current stratum.
  std::uint64_t vacancy_sum_ = 0;
  std::vector<std::uint64_t> drawn_;
};

}  // namespace conceptlearn::detail
