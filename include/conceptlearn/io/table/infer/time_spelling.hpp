// Dates and timestamps in the common spellings.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <conceptlearn/data/temporal.hpp>
#include <conceptlearn/io/table/infer/number_spelling.hpp>

namespace conceptlearn::detail {

inline constexpr std::size_t iso_date_size = 10;

/// `2024-05-31` or `2024-05-31 14:30:05`, as programs write them, several times as fast as
/// `time_spelling`. Nothing for any other text.
[[gnu::always_inline]] inline std::optional<double> read_iso_seconds(std::string_view text) {
  const bool has_time = text.size() == 19 || (text.size() == 20 && text[19] == 'Z');
  if ((!has_time && text.size() != iso_date_size) || text[4] != '-' || text[7] != '-' ||
      (has_time && ((text[10] != ' ' && text[10] != 'T') || text[13] != ':' || text[16] != ':')))
    return std::nullopt;
  // The offset and the largest value of each pair of digits.
  constexpr std::array<std::array<unsigned, 2>, 7> layout{
      {{0, 99}, {2, 99}, {5, 12}, {8, 31}, {11, 23}, {14, 59}, {17, 60}}};
  std::array<unsigned, layout.size()> pairs{};
#pragma GCC unroll 7
  for (std::size_t index = 0; index < layout.size(); ++index) {
    const auto [offset, max] = layout[index];
    if (offset > iso_date_size && !has_time) break;
    pairs[index] = static_cast<unsigned>((10 * (text[offset] - '0')) + text[offset + 1] - '0');
    if (!is_digit(text[offset]) || !is_digit(text[offset + 1]) || pairs[index] > max)
      return std::nullopt;
  }
  const auto days =
      count_epoch_days(static_cast<int>((100 * pairs[0]) + pairs[1]), pairs[2], pairs[3]);
  const unsigned seconds = (3600 * pairs[4]) + (60 * pairs[5]) + pairs[6];
  if (!days) return std::nullopt;
  return static_cast<double>((*days * seconds_per_day) + seconds);
}

class time_spelling {
 public:
  /// `pattern` is Java's SimpleDateFormat, as ARFF declares it. Without one, `text` is a date in
  /// three fields such as `2024/5/1`, `1.5.2024` or `Wed, 1 May 24`, and optionally a time.
  [[gnu::noinline]] time_spelling(std::string_view text, std::string_view pattern) : text_(text) {
    is_valid_ = (pattern.empty() ? scan_date() && scan_time() : scan_pattern(pattern)) &&
                text_.empty() && (year_.size == 2 || year_.size == 4) && month_.size <= 2 &&
                day_.size <= 2 && hour_.value <= 23 && minute_.value <= 59 && second_.value <= 60;
  }

  [[nodiscard]] bool has_time_of_day() const { return hour_.size > 0; }
  /// Whether the day and the month are numbers that precede the year.
  [[nodiscard]] bool is_order_open() const { return is_order_open_; }

  [[nodiscard]] std::optional<double> count_seconds(bool is_day_first) const {
    if (!is_valid_) return std::nullopt;
    const unsigned century = year_.value < 69 ? 2000 : 1900;  // As POSIX's %y.
    const auto days = count_epoch_days(
        static_cast<int>(year_.value + (year_.size == 2 ? century : 0)),
        (is_day_first ? day_ : month_).value, (is_day_first ? month_ : day_).value);
    if (!days) return std::nullopt;
    const std::int64_t minutes =
        (((*days * 24) + hour_.value) * 60) + minute_.value - zone_minutes_;
    std::int64_t nanoseconds = fraction_.value;
    for (std::size_t size = fraction_.size; size < max_digits; ++size) nanoseconds *= 10;
    return to_epoch_seconds(
        (((minutes * 60) + second_.value) * microseconds_per_second) + (nanoseconds / 1000),
        microseconds_per_second);
  }

 private:
  static constexpr std::size_t max_digits = 9;

  struct field {
    unsigned value = 0;
    std::size_t size = 0;  ///< In digits.
  };

  static bool is_gap(char c) { return c == ',' || c == ' '; }
  static bool is_date_mark(char c) { return c == '-' || c == '/' || c == '.'; }

  [[gnu::always_inline]] std::string_view take_while(bool (*predicate)(char),
                                                     std::size_t max_size = max_digits) {
    std::size_t size = 0;
    while (size < std::min(max_size, text_.size()) && predicate(text_[size])) ++size;
    const std::string_view taken = text_.substr(0, size);
    text_.remove_prefix(size);
    return taken;
  }

  field take_number(std::size_t max_size = max_digits) {
    field number;
    for (; number.size < max_size && !text_.empty() && is_digit(text_[0]); text_.remove_prefix(1))
      number = {(10 * number.value) + static_cast<unsigned>(text_[0] - '0'), number.size + 1};
    return number;
  }

  [[gnu::always_inline]] bool accept(std::string_view word) {
    if (!is_same_name(text_.substr(0, word.size()), word)) return false;
    text_.remove_prefix(word.size());
    return true;
  }

  /// Consumes a word, and returns whether it is an English month's name or its abbreviation.
  bool accept_month_name() {
    static constexpr std::array<std::string_view, 12> names{
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    const std::string_view word = take_while(is_letter);
    month_ = {};
    for (unsigned index = 0; index < names.size() && word.size() >= 3; ++index)
      if (is_same_name(word, names[index].substr(0, word.size()))) month_.value = index + 1;
    return month_.value > 0;
  }

  /// What separates two fields of a date; NUL for only a gap or an ordinal's suffix.
  char take_mark() {
    if (!text_.empty() && !is_date_mark(text_[0])) {
      if (accept("年") || accept("月")) return '/';
      for (const std::string_view ordinal : {"st", "nd", "rd", "th"}) accept(ordinal);
    }
    const std::string_view mark = take_while(is_date_mark, 1);
    take_while(is_gap, 2);
    return mark.empty() ? '\0' : mark[0];
  }

  void skip_weekday() {
    if (text_.empty() || !is_letter(text_[0])) return;
    for (const std::string_view weekday : {"mon", "tue", "wed", "thu", "fri", "sat", "sun"})
      if (accept(weekday)) take_while(is_letter);
    take_while(is_gap);
  }

  bool scan_date() {
    skip_weekday();
    std::array<field, 3> fields;  // Empty for a month's name.
    std::array<char, 2> marks{};
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (index > 0) marks[index - 1] = take_mark();
      fields[index] = take_number();
      if (fields[index].size == 0 && (index == 2 || month_.value > 0 || !accept_month_name()))
        return false;
    }
    const bool is_year_first = fields[0].size == 4;
    if (is_year_first) accept(marks[0] == '.' ? "." : "日");
    year_ = fields[is_year_first ? 0 : 2];
    day_ = fields[is_year_first ? 2 : 1];
    if (day_.size == 0) day_ = fields[0];
    if (month_.value > 0) return true;
    month_ = fields[is_year_first ? 1 : 0];
    is_order_open_ = !is_year_first;
    // `1.2.10` is a version, `24-05-01` may start with its year, and `1,2,2024` is a list.
    const bool is_padded = month_.size == 2 && day_.size == 2;
    return marks[0] == marks[1] && marks[0] != '\0' &&
           (year_.size == 4 || marks[0] == '/' || (marks[0] == '.' && is_padded));
  }

  bool scan_time() {
    if (text_.empty()) return true;
    if (!accept("T")) take_while(is_gap);
    hour_ = take_number(2);
    if (hour_.size == 0 || !accept(":")) return false;
    minute_ = take_number(2);
    if (accept(":")) second_ = take_number(2);
    if (accept(".") || accept(",")) fraction_ = take_number();
    if (text_.empty()) return minute_.size == 2;
    scan_half_day();
    return scan_zone() && minute_.size == 2;
  }

  void scan_half_day() {
    if (!accept(" ")) accept("\u202F");
    const bool is_afternoon = accept("PM");
    if (is_afternoon || accept("AM")) hour_.value = (hour_.value % 12) + (is_afternoon ? 12 : 0);
  }

  bool scan_zone() {
    accept(" ");
    if (!accept("UTC") && !accept("GMT")) accept("Z");
    const bool is_negative = accept("-");
    if (!is_negative && !accept("+")) return true;
    const field hours = take_number(2);
    accept(":");
    const field minutes = take_number(2);
    zone_minutes_ = (is_negative ? -1 : 1) * static_cast<int>((60 * hours.value) + minutes.value);
    return hours.size == 2 && hours.value <= 23 && minutes.size != 1 && minutes.value <= 59;
  }

  bool scan_pattern(std::string_view pattern) {
    month_ = day_ = {1, 1};
    for (bool is_quoted = false; !pattern.empty();) {
      const char letter = pattern[0];
      const bool is_field = !is_quoted && is_letter(letter);
      const std::size_t width =
          is_field ? std::min(pattern.find_first_not_of(letter), pattern.size()) : 1;
      pattern.remove_prefix(width);
      const bool is_adjacent = !pattern.empty() && is_letter(pattern[0]);
      if (letter == '\'') {
        is_quoted = !is_quoted;
      } else if (is_field ? !scan_field(letter, width, is_adjacent) : !accept({&letter, 1})) {
        return false;
      }
    }
    return true;
  }

  /// Only its `width` ends a number that is adjacent to the next field.
  bool scan_field(char letter, std::size_t width, bool is_adjacent) {
    const std::array fields{&year_, &month_, &day_, &hour_, &hour_, &minute_, &second_, &fraction_};
    const std::size_t index = std::string_view("yMdHhmsS").find(letter);
    if (letter == 'M' && width >= 3) return accept_month_name();
    if (letter == 'E') return !take_while(is_letter).empty();
    if (letter == 'a') scan_half_day();
    if (index >= fields.size()) return letter == 'a' || scan_zone();
    *fields[index] = take_number(is_adjacent ? std::min(width, max_digits) : max_digits);
    return fields[index]->size > 0;
  }

  std::string_view text_;
  field year_, month_, day_, hour_, minute_, second_, fraction_;
  int zone_minutes_ = 0;
  bool is_order_open_ = false;
  bool is_valid_ = false;
};

}  // namespace conceptlearn::detail
