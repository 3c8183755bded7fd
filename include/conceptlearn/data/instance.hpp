// One row, as cells by column name.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/cell.hpp>
#include <conceptlearn/data/schema.hpp>

namespace conceptlearn {

/// `{{"island", "Dream"}, {"bill_length_mm", 49.2}}`. A column that it omits is missing.
class instance {
 public:
  struct entry {
    std::string name;
    cell value;
  };

  instance() = default;
  instance(std::initializer_list<entry> entries);
  explicit instance(std::vector<entry> entries);

  [[nodiscard]] std::span<const entry> entries() const { return entries_; }
  [[nodiscard]] bool contains(std::string_view name) const { return find(name) != nullptr; }

  [[nodiscard]] cell operator[](std::string_view name) const;
  /// As `operator[]`, in constant time if the column is at `index_hint`.
  [[nodiscard]] cell at(std::string_view name, std::size_t index_hint) const;

 private:
  [[nodiscard]] const entry* find(std::string_view name) const;

  std::vector<entry> entries_;
};

namespace detail {

/// Throws if `row` names a column that `columns` lacks. Call it for a row that omits a column,
/// where an unknown name is probably a typo.
void check_column_names(const instance& row, const schema& columns);

}  // namespace detail
}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/data/impl/instance.hpp>
#endif
