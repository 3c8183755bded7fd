// Finds a header's columns by name, ignoring ASCII case.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/table/parse/row_source.hpp>

namespace conceptlearn::detail {

class column_finder {
 public:
  [[gnu::cold]] explicit column_finder(const table_header& header) : header_(header) {
    for (std::size_t j = 0; j < header.columns.size(); ++j) {
      const std::string& name = header.columns[j].name;
      if (name.empty()) continue;
      const std::size_t index = names_.insert(to_ascii_lower(name));
      if (index == indices_.size()) indices_.push_back(j);
      if (indices_[index] == j) continue;
      const std::string& other = header.columns[indices_[index]].name;
      throw input_error(
          diagnostic_code::duplicate_column, {header.line, name},
          "{}two columns are named '{}'{}; rename one{}", format_location({header.line}), other,
          other == name
              ? ""
              : format_text(" and '{}', which differ only in case, and names match in any case",
                            name),
          header.line == 0
              ? ""
              : format_text(", or if this line is not the header, pass `header = false` or {}",
                            format_skip_rows(header.line)));
    }
  }

  [[nodiscard, gnu::cold]] std::optional<std::size_t> find(std::string_view name) const {
    const std::size_t index = names_.find(to_ascii_lower(name));
    return index < indices_.size() ? std::optional(indices_[index]) : std::nullopt;
  }

  [[nodiscard, gnu::cold]] std::size_t operator[](std::string_view name) const {
    if (const auto found = find(name)) return *found;
    std::vector<std::string> names;
    names.reserve(indices_.size());
    for (const std::size_t j : indices_) names.push_back(header_.columns[j].name);
    throw input_error(diagnostic_code::unknown_column, {.column = std::string(name)},
                      "there is no column '{}'{}", name, format_name_suggestion(name, names));
  }

 private:
  const table_header& header_;
  text_dictionary names_;
  std::vector<std::size_t> indices_;
};

}  // namespace conceptlearn::detail
