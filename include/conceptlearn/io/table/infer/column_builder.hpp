// Collects one column's cells in a single pass, before its type is known.
//
// Cells start as codes into a dictionary, so only the distinct texts are parsed. A column of many
// different numbers or times changes to storing doubles, with any other cell's code inside a NaN.
// A cell is stored as a double only if the dictionary already has a token of its form, so the
// dictionary holds all the evidence of the column's type, whatever the order of the rows.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/huge_pages.hpp>
#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/data/code_vector.hpp>
#include <conceptlearn/io/table/infer/token_parser.hpp>
#include <conceptlearn/io/table/parse/row_source.hpp>

namespace conceptlearn::detail {

/// With more different numbers or times than this, a column may store them without their tokens.
inline constexpr std::size_t max_number_tokens = 128;

class column_builder {
 public:
  /// Only tokens up to `max_stored_kind` may be stored as doubles.
  column_builder(token_parser parser, char separator, token_kind max_stored_kind)
      : parser_(parser), separator_(separator), max_stored_kind_(max_stored_kind) {}

  [[gnu::noinline]] void add(std::span<const source_row> rows, std::size_t column) {
    // In steps, so that a column of numbers is detected before its dictionary grows large.
    while (!rows.empty() && !stores_numbers_ && !exceeds_text_limit()) {
      const std::size_t step = std::clamp(next_check_ - texts_.size(), max_step / 16, max_step);
      add_codes(rows.first(std::min(rows.size(), step)), column);
      rows = rows.subspan(std::min(rows.size(), step));
      if (texts_.size() >= next_check_) select_storage();
    }
    if (exceeds_text_limit()) {
      codes_ = {};
      numbers_ = std::vector<double>();
    } else if (stores_numbers_) {
      add_numbers(rows, column);
    }
  }

  void reserve(std::size_t rows) {
    expected_rows_ = rows;
    stores_numbers_ ? reserve_huge_pages(numbers_, rows) : codes_.reserve(rows);
  }

  /// Past the limit of distinct texts, the cells are dropped.
  [[nodiscard]] bool exceeds_text_limit() const {
    return texts_.size() > table_limits::distinct_texts;
  }
  [[nodiscard]] bool can_restore_tokens() const { return (forms_ & ~integer_form) == 0; }
  [[nodiscard]] std::size_t size() const { return codes_.size() + numbers_.size(); }
  [[nodiscard]] const text_dictionary& texts() const { return texts_; }
  [[nodiscard]] const token_parser& parser() const { return parser_; }
  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] bool is_blank() const { return texts_.size() == 1 && texts_[0].empty(); }

  /// The index of a row's token in `texts()`; `missing_code` if it is stored as a double.
  [[nodiscard]] code get_code(std::size_t row) const {
    if (!stores_numbers_) return codes_[row];
    return std::isnan(numbers_[row]) ? unbox_code(numbers_[row]) : missing_code;
  }

  /// Empties some rows' cells, and forgets the tokens that only they had.
  [[gnu::noinline]] void clear_cells(const std::vector<bool>& is_cleared) {
    const text_dictionary texts = std::exchange(texts_, {});
    for (std::size_t index = 0; index < texts.size() && stores_numbers_; ++index)
      if (is_storable(parser_.parse(texts[index]))) texts_.insert(texts[index]);
    std::vector<code> codes;
    std::vector<code> new_codes(texts.size(), missing_code);
    for (std::size_t row = 0; row < size(); ++row) {
      code index = get_code(row);
      if (is_cleared[row]) {
        index = texts_.insert("");
      } else if (index != missing_code) {
        if (new_codes[index] == missing_code) new_codes[index] = texts_.insert(texts[index]);
        index = new_codes[index];
      }
      if (!stores_numbers_) codes.push_back(index);
      if (stores_numbers_ && index != missing_code) box_code(index, numbers_[row]);
    }
    codes_ = {};
    codes_.append(codes, texts_.size());
  }

  /// Moves the cells out as numbers; `values` has one for each token.
  [[nodiscard, gnu::noinline]] std::vector<double> take_numbers(std::span<const double> values) {
    for (double& number : std::span(numbers_).first(boxed_end_))
      if (std::isnan(number)) number = values[unbox_code(number)];
    reserve_huge_pages(numbers_, size());
    double* out = extend_numbers(codes_.size());
    for (const std::uint8_t byte : codes_.bytes()) *out++ = values[byte - 1U];
    for (const code index : codes_.words()) *out++ = values[index];
    return std::move(numbers_);
  }

  /// Moves the cells out as indices into `texts()`. Stored numbers, which must be integers, get
  /// their tokens back.
  [[nodiscard, gnu::noinline]] code_vector take_codes() {
    for (std::size_t row = 0; row < numbers_.size() && !exceeds_text_limit(); ++row) {
      const code index =
          std::isnan(numbers_[row])
              ? unbox_code(numbers_[row])
              : texts_.insert(std::to_string(static_cast<std::int64_t>(numbers_[row])));
      codes_.append({&index, 1}, texts_.size());
    }
    return std::move(codes_);
  }

  /// Forgets all cells and tokens.
  [[gnu::cold]] void reset() { *this = column_builder(parser_, separator_, max_stored_kind_); }

 private:
  static constexpr std::size_t max_step = 256;
  static constexpr std::uint64_t integer_form = get_plain_form(token_kind::integer);

  static code unbox_code(double box) {
    return static_cast<code>(std::bit_cast<std::uint64_t>(box));
  }

  void box_code(code index, double& cell) {
    cell = std::bit_cast<double>(0x7FF8'0000'0000'0000U | index);
    boxed_end_ = std::max(boxed_end_, static_cast<std::size_t>(&cell - numbers_.data()) + 1);
  }

  double* extend_numbers(std::size_t count) {
    numbers_.resize(numbers_.size() + count);
    return numbers_.data() + numbers_.size() - count;
  }

  void add_codes(std::span<const source_row> rows, std::size_t column) {
    std::array<code, max_step> buffer;
    const std::span<code> codes(buffer.data(), rows.size());
    texts_.insert_batch(codes, [=](std::size_t row) { return rows[row].cells[column]; });
    codes_.append(codes, texts_.size());
  }

  void add_numbers(std::span<const source_row> rows, std::size_t column) {
    double* out = extend_numbers(rows.size());
    for (const source_row& row : rows) {
      const std::string_view text = row.cells[column];
      if (stores_times_ ? !read_time(text, *out) : !read_number(text, *out))
        store_token(text, *out);
      ++out;
    }
  }

  /// False unless `text` is a plain number of a known form.
  [[gnu::always_inline]] bool read_number(std::string_view text, double& cell) const {
    const short_number short_form = read_short_number(text, load_word(text));
    cell = short_form.value;
    if (short_form.mark == '\0' ? short_form.is_integer && (forms_ & integer_form) != 0
                                : short_form.mark == decimal_mark_)
      return true;
    if (decimal_mark_ != '.' || text.empty()) return false;
    // Taking the sign here spares `from_chars` a branch that cannot be predicted.
    const int sign_size = text[0] == '-' ? 1 : 0;
    const char* const last = text.data() + text.size();
    double number = 0;
    const auto [end, status] = std::from_chars(text.data() + sign_size, last, number);
    cell = number * (1 - (2 * sign_size));
    return status == std::errc{} && end == last && std::isfinite(number) && !std::signbit(number);
  }

  /// False unless `text` is an ISO time of a known form.
  [[gnu::always_inline]] bool read_time(std::string_view text, double& cell) const {
    const token_kind kind = text.size() == iso_date_size ? token_kind::date : token_kind::timestamp;
    cell = read_iso_seconds(text).value_or(not_a_number);
    return !std::isnan(cell) && (forms_ & get_plain_form(kind)) != 0 &&
           parser_.date_pattern.empty();
  }

  [[gnu::noinline]] void store_token(std::string_view text, double& cell) {
    const token_value value = parser_.parse(text);
    // In a comma file `1.234` has a decimal point, or the table is rejected.
    const bool has_point = separator_ == ',' && !stores_times_ && value.find_mark() == 0;
    cell = value.is_ambiguous() ? value.readings[convention_.value_or(0)] : value.get_any_reading();
    if (!is_storable(value) || add_form(value) ||
        (value.is_ambiguous() && !convention_ && !has_point))
      box_code(texts_.insert(text), cell);
  }

  [[nodiscard]] bool is_storable(const token_value& value) const {
    return !value.is_word() && value.unit.empty() && value.kind != token_kind::digit_code &&
           value.kind <= max_stored_kind_ && value.is_time() == stores_times_;
  }

  /// Returns whether the token's form is new.
  bool add_form(const token_value& value) {
    const std::uint64_t form = value.get_form();
    if ((std::exchange(forms_, forms_ | form) & form) != 0) return false;
    if (!convention_) convention_ = value.find_required_convention();
    if (value.kind == token_kind::number)
      decimal_mark_ = convention_ ? decimal_marks[*convention_] : parser_.decimal.value_or('\0');
    return true;
  }

  /// Changes to storing doubles if most tokens are numbers or times.
  [[gnu::noinline]] void select_storage() {
    // Fewer times in a spelling other than ISO's are faster to look up than to parse.
    constexpr std::size_t max_time_tokens = 1U << 15U;
    next_check_ = 2 * texts_.size();
    if (max_stored_kind_ == token_kind::word) return;
    const std::string_view last_text = texts_[texts_.size() - 1];
    stores_times_ = parser_.parse(last_text).is_time();
    const bool is_slow = stores_times_ && !read_iso_seconds(last_text);
    std::vector<token_value> values;
    for (std::size_t index = 0; index < texts_.size(); ++index)
      if (const token_value value = parser_.parse(texts_[index]); is_storable(value))
        values.push_back(value);
    if (2 * values.size() <= texts_.size() ||
        values.size() <= (is_slow ? max_time_tokens : max_number_tokens))
      return;
    for (const token_value& value : values) add_form(value);
    stores_numbers_ = true;
    reserve_huge_pages(numbers_, expected_rows_);
    double* const out = extend_numbers(codes_.size());
    for (std::size_t row = 0; row < codes_.size(); ++row) box_code(codes_[row], out[row]);
    codes_ = {};
  }

  token_parser parser_;
  char separator_;
  token_kind max_stored_kind_;
  text_dictionary texts_;
  code_vector codes_;
  std::vector<double> numbers_;
  bool stores_numbers_ = false;
  bool stores_times_ = false;
  char decimal_mark_ = '\0';               ///< Once a token or an option requires one.
  std::optional<std::size_t> convention_;  ///< Once a token requires one.
  std::uint64_t forms_ = 0;                ///< A bit for each form that is stored as doubles.
  std::size_t boxed_end_ = 0;              ///< No later element of `numbers_` holds a code.
  std::size_t next_check_ = max_number_tokens + 8;  ///< Leaves room for a few markers.
  std::size_t expected_rows_ = 0;
};

}  // namespace conceptlearn::detail
