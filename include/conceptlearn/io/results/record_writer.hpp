// Writes millions of records of one layout, at a few nanoseconds for each name and number.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/function_ref.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/io/output_format.hpp>
#include <conceptlearn/io/text/json_string.hpp>
#include <conceptlearn/lattice/formal_concept.hpp>

namespace conceptlearn::detail {

/// Strings that are copied in whole blocks, which takes no call and seldom a branch.
class padded_texts {
 public:
  /// A copy may write this many bytes past its end.
  static constexpr std::size_t block_size = 16;

  [[nodiscard]] std::size_t max_size() const { return max_size_; }

  void add(std::string_view text) {
    entries_.push_back({bytes_.size() - block_size, text.size()});
    bytes_.insert(bytes_.size() - block_size, text);
    max_size_ = std::max(max_size_, text.size());
  }

  /// Concatenates the strings at `indices`, and returns their end.
  char* copy(index_span indices, char* out) const {
    const entry* const entries = entries_.data();
    const char* const bytes = bytes_.data();
    for (const std::uint32_t index : indices) {
      const auto [offset, size] = entries[index];
      std::memcpy(out, bytes + offset, block_size);
      for (std::size_t copied = block_size; copied < size; copied += block_size)
        std::memcpy(out + copied, bytes + offset + copied, block_size);
      out += size;
    }
    return out;
  }

  [[nodiscard]] std::size_t measure(index_span indices) const {
    std::size_t size = 0;
    for (const std::uint32_t index : indices) size += entries_[index].size;
    return size;
  }

 private:
  struct entry {
    std::size_t offset;
    std::size_t size;
  };

  std::vector<entry> entries_;
  std::string bytes_ = std::string(block_size, '\0');
  std::size_t max_size_ = 0;
};

inline constexpr std::string_view set_member_separator = ", ";

/// A name as a member of a set, with the separator after it. In CSV a set is its text in one quoted
/// field, whose opening brace keeps a spreadsheet from reading a formula.
inline std::string encode_set_member(std::string_view name, output_format format) {
  std::string member;
  for (const char c :
       format == output_format::json ? quote_json_string(name) : format_set_member(name))
    member.append(c == '"' && format == output_format::csv ? 2 : 1, c);
  return member.append(set_member_separator);
}

[[gnu::cold]] inline padded_texts encode_attribute_names(const context& source,
                                                         output_format format) {
  padded_texts members;
  for (const std::string& name : source.attribute_names())
    members.add(encode_set_member(name, format));
  return members;
}

/// In the layouts of one record, `%` stands for a field.
struct record_layout {
  std::string_view text;
  std::string_view csv_header;
  std::string_view csv;
  std::string_view json_key;  ///< Of the array of records.
  std::string_view json;
};

/// Each `add_` fills the next field of the layout.
class record_writer {
 public:
  [[gnu::cold]] record_writer(const record_layout& layout, output_format format,
                              const text_sink& sink)
      : sink_(&sink), is_json_(format == output_format::json), buffer_(2 * flush_size) {
    std::string pattern = format_text("{}\n", layout.text);
    if (format == output_format::csv) {
      append(format_text("{}\n", layout.csv_header));
      pattern = format_text("{}\n", layout.csv);
    } else if (is_json_) {
      append(format_text("{{\"{}\": [", layout.json_key));
      pattern = format_text(",\n  {}", layout.json);
    }
    for (std::size_t start = 0; start <= pattern.size();) {
      const std::size_t end = std::min(pattern.find('%', start), pattern.size());
      literals_.add(std::string_view(pattern).substr(start, end - start));
      start = end + 1;
    }
  }

  /// `members` are from `encode_set_member`.
  void add_set(const padded_texts& members, index_span indices) {
    const std::size_t size_bound = indices.size() * members.max_size();
    char* const out = begin_field(size_bound <= flush_size ? size_bound : members.measure(indices));
    end_field(members.copy(indices, out) - (indices.empty() ? 0 : set_member_separator.size()));
  }

  void add_count(std::size_t count) {
    constexpr std::size_t max_digits = 20;
    char* const out = begin_field(max_digits);
    end_field(std::to_chars(out, out + max_digits, count).ptr);
  }

  /// `text` is not escaped.
  void add_text(std::string_view text) {
    end_field(std::copy_n(text.data(), text.size(), begin_field(text.size())));
  }

  void end_record() {
    end_field(begin_field(0));
    field_index_ = 0;
    if (record_count_++ == 0 && is_json_) remove_first_comma();
    if (size_ >= flush_size) flush();
  }

  /// Calls `add_records`, which returns whether the list is complete, and ends the output. The
  /// records before a `limit_error` are written.
  void write_all(function_ref<bool()> add_records) {
    bool is_complete = false;
    try {
      is_complete = add_records();
    } catch (const limit_error&) {
      if (record_count_ > 0) flush();
      throw;
    }
    if (is_json_) append(format_text("\n], \"complete\": {}}}\n", is_complete));
    flush();
  }

 private:
  /// Amortizes the system call, and stays in the L2 cache.
  static constexpr std::size_t flush_size = std::size_t{1} << 17U;

  /// Writes the literal before the field, and reserves `max_size` bytes after it.
  char* begin_field(std::size_t max_size) {
    const std::size_t end = size_ + literals_.max_size() + max_size + padded_texts::block_size;
    if (end > buffer_.size()) grow(end);
    const std::uint32_t literal = field_index_++;
    return literals_.copy({&literal, 1}, buffer_.data() + size_);
  }

  void end_field(const char* end) { size_ = static_cast<std::size_t>(end - buffer_.data()); }

  [[gnu::cold, gnu::noinline]] void grow(std::size_t size) { buffer_.resize(2 * size); }

  /// A JSON record starts with the comma after the record before it.
  [[gnu::cold]] void remove_first_comma() {
    buffer_.erase(std::find(buffer_.begin(), buffer_.end(), ','));
    --size_;
  }

  /// For a header or a footer, which always fits.
  void append(std::string_view text) {
    end_field(std::copy_n(text.data(), text.size(), buffer_.data() + size_));
  }

  [[gnu::noinline]] void flush() {
    if (size_ > 0) (*sink_)({buffer_.data(), size_});
    size_ = 0;
  }

  const text_sink* sink_;
  bool is_json_;
  padded_texts literals_;
  std::vector<char> buffer_;
  std::size_t size_ = 0;
  std::size_t record_count_ = 0;
  std::uint32_t field_index_ = 0;
};

}  // namespace conceptlearn::detail
