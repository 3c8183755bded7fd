// Joins one column's arrays from all the batches, as numbers or as coded text.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/huge_pages.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/error.hpp>
#include <conceptlearn/data/attribute.hpp>
#include <conceptlearn/io/arrow/arrow_cells.hpp>
#include <conceptlearn/io/table/parse/messages.hpp>
#include <conceptlearn/io/table_options.hpp>

namespace conceptlearn::detail {

struct coded_text {
  std::vector<std::string> values;  ///< Those that some row has.
  std::vector<code> codes;
};

class arrow_column {
 public:
  /// Throws if the type is unsupported, or if an array does not fit it.
  [[gnu::cold]] arrow_column(std::string name, const ArrowSchema& field,
                             std::span<const ArrowArray> batches, std::size_t column_index)
      : name_(std::move(name)),
        type_(parse_type(field.dictionary != nullptr ? *field.dictionary : field)) {
    if (field.dictionary != nullptr) index_type_ = parse_type(field);
    if (index_type_ && (!index_type_->is_integer() || field.dictionary->dictionary != nullptr))
      throw_malformed("its dictionary's indices are not integers, or its values are a dictionary");
    for (const ArrowArray& batch : batches) {
      if (batch.length == 0) continue;
      const ArrowArray* const array = batch.children[column_index];
      validate_array(array, index_type_.value_or(type_), batch.offset + batch.length);
      if (index_type_) validate_array(array->dictionary, type_, 0);
      const auto length = static_cast<std::size_t>(batch.length);
      for (std::size_t row = 0; row < length; row += block_size)
        blocks_.push_back({&batch, array, static_cast<std::size_t>(batch.offset) + row,
                           std::min(block_size, length - row)});
      row_count_ += length;
    }
  }

  /// Of the values, if the column has a dictionary.
  [[nodiscard]] const arrow_type& get_type() const { return type_; }

  /// For a type that is not text.
  [[nodiscard]] std::vector<double> read_numbers() const {
    constexpr double nan = std::numeric_limits<double>::quiet_NaN();
    return read_blocks(nan, [&](const block& rows, std::span<double> numbers) {
      if (!index_type_) {
        decode_numbers(type_, *rows.array, rows.get_first_index(), numbers);
        return;
      }
      look_up_rows(rows, numbers, [&](std::size_t entry) {
        double number = nan;
        if (const auto index = find_entry(rows, entry))
          decode_numbers(type_, *rows.array->dictionary, *index, {&number, 1});
        return number;
      });
    });
  }

  /// Nothing if there are over `table_limits::distinct_texts` values.
  [[nodiscard]] std::optional<coded_text> read_text() const {
    text_dictionary values;
    entry_cache cache;
    std::vector<code> codes =
        read_blocks(missing_code, [&](const block& rows, std::span<code> block_codes) {
          if (values.size() > table_limits::distinct_texts) return;
          index_type_ ? encode_entries(rows, values, cache, block_codes)
                      : encode_cells(rows, values, block_codes);
        });
    if (values.size() > table_limits::distinct_texts) return std::nullopt;
    coded_text result{std::vector<std::string>(values.size()), std::move(codes)};
    for (std::size_t index = 0; index < values.size(); ++index)
      result.values[index] = values[index];
    return result;
  }

 private:
  static constexpr std::size_t block_size = 2048;  // A block stays in the L1 cache between passes.

  /// Consecutive rows of one batch.
  struct block {
    const ArrowArray* batch;
    const ArrowArray* array;
    std::size_t first_row;  ///< In the batch's buffers.
    std::size_t size;

    [[nodiscard]] std::size_t get_first_index() const {
      return first_row + static_cast<std::size_t>(array->offset);
    }
  };

  /// The code of each of a dictionary's entries, found when a row first has it.
  struct entry_cache {
    static constexpr code unknown = missing_code - 1;

    const ArrowArray* dictionary = nullptr;
    std::vector<code> codes;
  };

  [[noreturn, gnu::cold, gnu::noinline]] void throw_malformed(std::string_view reason) const {
    throw input_error(diagnostic_code::syntax_error, {.column = name_},
                      "column '{}' is not valid Arrow data: {}", name_, reason);
  }

  [[nodiscard, gnu::cold]] arrow_type parse_type(const ArrowSchema& field) const {
    const std::string_view format = field.format == nullptr ? "" : field.format;
    if (const auto type = parse_arrow_type(format)) return *type;
    throw input_error(diagnostic_code::unsupported_format, {.column = name_},
                      "column '{}' has the Arrow format '{}', which is not a number, boolean, "
                      "string, date or timestamp; cast it, or leave it out with {}",
                      name_, format, format_column_option("ignore", name_));
  }

  void validate_array(const ArrowArray* array, const arrow_type& type,
                      std::int64_t min_length) const {
    if (array == nullptr) throw_malformed("an array or its dictionary is null");
    if (array->offset < 0 || array->length < min_length)
      throw_malformed("an array has fewer rows than its batch");
    if (array->n_buffers < type.count_buffers() ||
        (type.count_buffers() > 0 && array->length > 0 && array->buffers[1] == nullptr))
      throw_malformed("an array lacks a buffer");
  }

  /// Calls `visit(i)` for each row of the block that is not null, in the column or in the batch.
  [[gnu::flatten]] static void visit_valid_rows(const block& rows, auto visit) {
    const void* const batch_bits = get_validity(*rows.batch);
    const void* const bits = get_validity(*rows.array);
    const std::size_t first_index = rows.get_first_index();
    const std::size_t size = rows.size;
    if (bits == nullptr && batch_bits == nullptr) {
      for (std::size_t i = 0; i < size; ++i) visit(i);
      return;
    }
    for (std::size_t i = 0; i < size; ++i)
      if ((bits == nullptr || load_bit(bits, first_index + i)) &&
          (batch_bits == nullptr || load_bit(batch_bits, rows.first_row + i)))
        visit(i);
  }

  /// Skips eight valid cells at a time.
  template <class T>
  static void fill_nulls(const void* validity, std::size_t first, std::span<T> cells,
                         T missing_value) {
    if (validity == nullptr) return;
    const std::size_t end = first + cells.size();
    for (std::size_t byte = first / 8; 8 * byte < end; ++byte)
      for (unsigned nulls = load_element<std::uint8_t>(validity, byte) ^ 0xFFU; nulls != 0;
           nulls &= nulls - 1)
        if (const std::size_t i = (8 * byte) + static_cast<std::size_t>(std::countr_zero(nulls));
            i >= first && i < end)
          cells[i - first] = missing_value;
  }

  template <class T>
  [[nodiscard]] std::vector<T> read_blocks(T missing_value, auto decode) const {
    std::vector<T> cells;
    reserve_huge_pages(cells, row_count_);
    std::array<T, block_size> buffer{};
    for (const block& rows : blocks_) {
      const std::span block_cells(buffer.data(), rows.size);
      decode(rows, block_cells);
      fill_nulls(get_validity(*rows.array), rows.get_first_index(), std::span<T>(block_cells),
                 missing_value);
      fill_nulls(get_validity(*rows.batch), rows.first_row, std::span<T>(block_cells),
                 missing_value);
      cells.insert(cells.end(), block_cells.begin(), block_cells.end());
    }
    return cells;
  }

  /// The index of a dictionary's entry in its buffers; nothing if the entry is null.
  static std::optional<std::size_t> find_entry(const block& rows, std::size_t entry) {
    const ArrowArray& dictionary = *rows.array->dictionary;
    const std::size_t index = entry + static_cast<std::size_t>(dictionary.offset);
    const void* const validity = get_validity(dictionary);
    return validity == nullptr || load_bit(validity, index) ? std::optional(index) : std::nullopt;
  }

  /// Sets each valid row's cell to `convert(entry)` of its dictionary entry.
  template <class T>
  void look_up_rows(const block& rows, std::span<T> cells, auto convert) const {
    const void* const entries = rows.array->buffers[1];
    const std::size_t first = rows.get_first_index();
    const auto entry_count = static_cast<std::size_t>(rows.array->dictionary->length);
    visit_integer_type(index_type_.value_or(type_), [&]<class Index>(Index) {
      visit_valid_rows(rows, [&](std::size_t i) {
        const auto entry = static_cast<std::size_t>(
            static_cast<std::int64_t>(load_element<Index>(entries, first + i)));
        if (entry >= entry_count) throw_malformed("an index is outside its dictionary");
        cells[i] = convert(entry);
      });
    });
  }

  void encode_entries(const block& rows, text_dictionary& values, entry_cache& cache,
                      std::span<code> codes) const {
    const ArrowArray& dictionary = *rows.array->dictionary;
    if (std::exchange(cache.dictionary, &dictionary) != &dictionary)
      cache.codes.assign(static_cast<std::size_t>(dictionary.length), entry_cache::unknown);
    look_up_rows(rows, codes, [&, entry_codes = cache.codes.data()](std::size_t entry) {
      if (entry_codes[entry] == entry_cache::unknown) [[unlikely]]
        entry_codes[entry] = encode_entry(rows, entry, values);
      return entry_codes[entry];
    });
  }

  [[gnu::noinline]] code encode_entry(const block& rows, std::size_t entry,
                                      text_dictionary& values) const {
    const auto index = find_entry(rows, entry);
    return index ? values.insert(format_arrow_cell(type_, *rows.array->dictionary, *index))
                 : missing_code;
  }

  template <class Offset>
  static void encode_strings(const block& rows, text_dictionary& values, std::span<code> codes) {
    const ArrowArray& array = *rows.array;
    const std::size_t first = rows.get_first_index();
    const std::string_view last =
        load_string<Offset>(array, static_cast<std::size_t>(array.offset + array.length - 1));
    const char* const end = last.data() + last.size();
    visit_valid_rows(rows, [&](std::size_t i) {
      const std::string_view text = load_string<Offset>(array, first + i);
      const bool is_padded = end - text.data() >= std::ptrdiff_t{sizeof(std::uint64_t)};
      codes[i] = is_padded ? values.insert_padded(text) : values.insert(text);
    });
  }

  void encode_cells(const block& rows, text_dictionary& values, std::span<code> codes) const {
    const ArrowArray& array = *rows.array;
    const std::size_t first = rows.get_first_index();
    if (type_.layout == arrow_layout::string) {
      type_.byte_width == sizeof(std::int32_t) ? encode_strings<std::int32_t>(rows, values, codes)
                                               : encode_strings<std::int64_t>(rows, values, codes);
    } else if (type_.layout == arrow_layout::string_view) {
      // A view has 12 bytes for a short string, and a long one has more than 8.
      visit_valid_rows(rows, [&](std::size_t i) {
        codes[i] = values.insert_padded(load_string_view(array, first + i));
      });
    } else if (type_.layout == arrow_layout::boolean) {
      std::array<code, 2> bit_codes{missing_code, missing_code};
      visit_valid_rows(rows, [&, bits = array.buffers[1]](std::size_t i) {
        code& bit_code = bit_codes[load_bit(bits, first + i) ? 1 : 0];
        if (bit_code == missing_code) [[unlikely]]
          bit_code = values.insert(format_arrow_cell(type_, array, first + i));
        codes[i] = bit_code;
      });
    } else {
      visit_valid_rows(rows, [&](std::size_t i) {
        codes[i] = values.insert(format_arrow_cell(type_, array, first + i));
      });
    }
  }

  std::string name_;
  arrow_type type_;
  std::optional<arrow_type> index_type_;  ///< Of a column that has a dictionary.
  std::vector<block> blocks_;
  std::size_t row_count_ = 0;
};

}  // namespace conceptlearn::detail
