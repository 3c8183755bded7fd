// A CSV or ARFF table, detected by its content: whole, or in batches for scoring.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table_options.hpp>

namespace conceptlearn {

dataset read_table(std::istream& in, const table_options& options = {});
dataset read_table(const std::filesystem::path& path, const table_options& options = {});
dataset parse_table(std::string_view text, const table_options& options = {});

struct table_batch {
  dataset rows;
  /// For each carried column, its cells as the file has them.
  std::vector<std::vector<std::string>> carried{};
};

/// Reads scoring data of any length in constant memory, with a model's types.
class batch_reader {
 public:
  /// `in` must outlive the reader. The columns named by `carried` are returned as text.
  batch_reader(std::istream& in, const schema& model, table_options options = {},
               const std::vector<std::string>& carried = {});
  batch_reader(batch_reader&& other) noexcept;
  batch_reader& operator=(batch_reader&& other) noexcept;
  ~batch_reader();

  /// The carried columns' names as the file has them.
  [[nodiscard]] const std::vector<std::string>& carried_names() const;

  /// The next rows, in order; nothing at the end. A table with no rows at all is an error.
  [[nodiscard]] std::optional<table_batch> next();

 private:
  struct state;
  std::unique_ptr<state> state_;
};

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/table.hpp>
#endif
