// Seeded splits into training and test rows, in which no test row gives its answer away.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>

namespace conceptlearn {

struct fold_options {
  std::size_t folds = 10;
  std::uint64_t seed = 1;
  /// A column that names an entity, whose rows stay in one fold. The splits omit the column.
  std::string group{};
  /// A column of numbers or dates. The rows are cut into `folds + 1` periods, and each after the
  /// first is tested on all before it. The splits omit the column.
  std::string time{};
};

struct split {
  dataset train;
  dataset test;
};

namespace detail {

/// `count` of a row's observations are in `fold`.
struct fold_entry {
  std::uint32_t row;
  std::uint32_t fold;
  std::uint64_t count;
};

}  // namespace detail

/// Divides a dataset into folds with equal class frequencies. The folds depend on the seed and the
/// rows' contents, and not on the order of the rows or columns. A row with a count is divided as
/// that many rows would be. Exact copies that chance does not explain stay in one fold.
class fold_splitter {
 public:
  /// `data` must outlive the splitter.
  explicit fold_splitter(const dataset& data, const fold_options& options = {});
  explicit fold_splitter(dataset&& data, const fold_options& options = {}) = delete;

  /// `options.folds`, or fewer if copies leave some empty.
  [[nodiscard]] std::size_t size() const { return fold_count_; }
  /// The split that tests on `fold`, which must be below `size()`.
  [[nodiscard]] split operator[](std::size_t fold) const;
  [[nodiscard]] std::span<const notice> notices() const { return notices_; }

 private:
  /// The observations in the folds from `first_fold` to `last_fold`, less those in `skipped_fold`.
  [[nodiscard]] dataset select_folds(std::size_t first_fold, std::size_t last_fold,
                                     std::size_t skipped_fold) const;

  const dataset* data_;
  const series* omitted_column_ = nullptr;
  bool is_chronological_;  ///< The entries' folds are then periods, one more than `fold_count_`.
  std::size_t fold_count_;
  std::vector<detail::fold_entry> entries_;  ///< By ascending row.
  std::vector<notice> notices_;
};

/// Holds out one fold: `{.folds = 5}` keeps a fifth of the rows for testing; with `time`, the
/// latest fifth.
split hold_out(const dataset& data, const fold_options& options = {});

/// For folds of the caller's own: holds out the rows whose entry in `fold_by_row` is `test_fold`.
split split_by_fold(const dataset& data, std::span<const std::size_t> fold_by_row,
                    std::size_t test_fold);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/evaluate/impl/folds.hpp>
#endif
