#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <istream>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/sorting.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/detail/utf8.hpp>
#include <conceptlearn/io/baskets/spmf_lines.hpp>
#include <conceptlearn/io/fimi.hpp>
#include <conceptlearn/io/read_file.hpp>
#include <conceptlearn/io/text/line_reader.hpp>
#include <conceptlearn/io/text/streams.hpp>

namespace conceptlearn {

namespace detail {

class fimi_parser {
 public:
  /// `text_size` is an estimate, for reserving memory.
  explicit fimi_parser(std::size_t text_size) { rows_.items.reserve(text_size / 3); }

  /// The text may be split into blocks anywhere.
  void add_block(std::string_view block) {
    const std::size_t complete_size = block.find_last_of('\n') + 1;
    if (complete_size > 0) {
      add_lines(partial_line_.append(block.substr(0, complete_size)));
      partial_line_.clear();
    }
    partial_line_ += block.substr(complete_size);
    if (8 * rows_.size() + 4 * rows_.items.size() + partial_line_.size() > max_context_bytes)
      throw limit_error(diagnostic_code::limit_exceeded, {.line = get_line_number()},
                        "line {}: the context is larger than the limit of 1 GiB",
                        get_line_number());
  }

  [[nodiscard]] context finish() && {
    add_block("\n");
    while (rows_.size() > 0 && rows_[rows_.size() - 1].empty()) rows_.starts.pop_back();
    std::vector<std::string> names;
    for (const std::uint32_t item : renumber_items()) {
      std::string number = std::to_string(item);
      const std::uint32_t index = named_items_.find(number);
      names.push_back(index == text_dictionary::not_found ? std::move(number) : item_names_[index]);
    }
    return context({.attributes = std::move(names), .rows = std::move(rows_)});
  }

 private:
  static constexpr std::int64_t max_item = std::numeric_limits<std::uint32_t>::max();

  [[nodiscard]] std::size_t get_line_number() const {
    return rows_.size() + skipped_line_count_ + 1;
  }

  /// Returns the line's end.
  [[gnu::cold]] const char* add_metadata(std::string_view line) {
    if (is_table_declaration(line))
      throw input_error(diagnostic_code::unsupported_format, {.line = get_line_number()},
                        "line {}: '@relation' starts a table; read it with `format = "
                        "context_format::table`",
                        get_line_number());
    if (line.starts_with(spmf_item_prefix)) add_item_name(line.substr(spmf_item_prefix.size()));
    ++skipped_line_count_;
    return line.data() + line.size();
  }

  /// `declaration` is as "7=tea".
  [[gnu::cold]] void add_item_name(std::string_view declaration) {
    const std::size_t equals = declaration.find('=');
    const std::string_view name = trim_spaces(declaration.substr(equals + 1));
    if (equals == std::string_view::npos || name.empty())
      throw input_error(diagnostic_code::syntax_error, {.line = get_line_number()},
                        "line {}: expected @ITEM=NUMBER=NAME", get_line_number());
    if (measure_utf8_prefix(name) != name.size())
      throw input_error(diagnostic_code::invalid_encoding, {.line = get_line_number()},
                        "line {}: the item's name is not UTF-8 text; convert the file to UTF-8",
                        get_line_number());
    const std::uint32_t index = named_items_.insert(trim_spaces(declaration.substr(0, equals)));
    if (index == item_names_.size()) item_names_.emplace_back(name);
    if (item_names_[index] != name)
      throw input_error(diagnostic_code::syntax_error, {.line = get_line_number()},
                        "line {}: item {} is already named '{}'", get_line_number(),
                        named_items_[index], item_names_[index]);
  }

  /// The text ends with a line feed, which stops every scan.
  void add_lines(std::string_view text) {
    if (get_line_number() == 1) text = remove_byte_order_mark(text);
    line_items_.resize(std::max(line_items_.size(), text.size() / 2));
    for (const char* position = text.data(); position != text.data() + text.size(); ++position) {
      const std::string_view rest(position, text.data() + text.size());
      const bool is_blank_in_spmf = skipped_line_count_ > 0 && is_line_end(*position);
      position = is_spmf_metadata(rest) || is_blank_in_spmf ? add_metadata(get_first_line(rest))
                                                            : add_line(position);
      if (position[0] == '\r' && position[1] == '\n') ++position;
    }
  }

  /// Returns the line's end, which it finds while parsing: `line_reader` would add a second pass.
  const char* add_line(const char* const start) {
    const auto to_digit = [](const char* c) { return static_cast<unsigned char>(*c - '0'); };
    std::uint32_t* end = line_items_.data();
    std::int64_t previous = -1;
    bool is_ascending = true;
    const char* position = start;
    for (;; ++position) {
      if (to_digit(position) < 10) {
        std::int64_t item = to_digit(position++);
        while (to_digit(position) < 10 && item <= max_item) item = item * 10 + to_digit(position++);
        if (item > max_item)
          throw input_error(diagnostic_code::syntax_error, {.line = get_line_number()},
                            "line {}: an item number is at most {}", get_line_number(), max_item);
        is_ascending &= std::exchange(previous, item) < item;
        *end++ = static_cast<std::uint32_t>(item);
      }
      if (*position != ' ' && *position != '\t') break;
    }
    if (!is_line_end(*position))
      throw input_error(diagnostic_code::syntax_error, {.line = get_line_number()},
                        "line {}, column {}: expected whole numbers with spaces between them",
                        get_line_number(), position - start + 1);
    if (!is_ascending) {
      std::sort(line_items_.data(), end);  // In place, since one line may be as long as the file.
      end = std::unique(line_items_.data(), end);
    }
    if (end != line_items_.data()) max_item_seen_ = std::max(max_item_seen_, end[-1]);
    rows_.items.insert(rows_.items.end(), line_items_.data(), end);
    rows_.end_list();
    return position;
  }

  /// Numbers the items from 0 with no gaps, and returns their numbers in the file.
  std::vector<std::uint32_t> renumber_items() {
    std::vector<std::uint32_t>& items = rows_.items;
    std::vector<std::uint32_t> distinct_items;
    if (max_item_seen_ >
        items.size()) {  // An array indexed by item would be larger than the context.
      distinct_items = items;
      sort_unique(distinct_items);
      for (std::uint32_t& item : items)
        item = static_cast<std::uint32_t>(
            std::lower_bound(distinct_items.begin(), distinct_items.end(), item) -
            distinct_items.begin());
      return distinct_items;
    }
    std::vector<std::uint32_t> new_indices(std::size_t{max_item_seen_} + 1);
    for (const std::uint32_t item : items) new_indices[item] = 1;
    for (std::uint32_t item = 0; item < new_indices.size(); ++item)
      if (std::exchange(new_indices[item], static_cast<std::uint32_t>(distinct_items.size())) != 0)
        distinct_items.push_back(item);
    if (distinct_items.size() != new_indices.size())
      for (std::uint32_t& item : items) item = new_indices[item];
    return distinct_items;
  }

  index_lists rows_;
  std::string partial_line_;
  std::vector<std::uint32_t> line_items_;
  std::uint32_t max_item_seen_ = 0;
  std::size_t skipped_line_count_ = 0;
  text_dictionary named_items_;  ///< Their numbers, as text.
  std::vector<std::string> item_names_;
};

}  // namespace detail

CONCEPTLEARN_INLINE context parse_fimi(std::string_view text) {
  detail::fimi_parser parser(text.size());
  for (std::size_t position = 0; position < text.size(); position += detail::text_block_size)
    parser.add_block(text.substr(position, detail::text_block_size));
  return std::move(parser).finish();
}

CONCEPTLEARN_INLINE context read_fimi(std::istream& input) {
  detail::fimi_parser parser(
      static_cast<std::size_t>(std::max<std::streamsize>(input.rdbuf()->in_avail(), 0)));
  for (std::string block; detail::append_block(input, block); block.clear())
    parser.add_block(block);
  return std::move(parser).finish();
}

CONCEPTLEARN_INLINE context read_fimi(const std::filesystem::path& path) {
  return detail::read_file(path, [](std::istream& input) { return read_fimi(input); });
}

}  // namespace conceptlearn
