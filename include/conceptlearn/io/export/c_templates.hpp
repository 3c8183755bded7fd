// The fixed code of the C and C++ exports, in the subset that is both C99 and constexpr C++17.
//
// `@` stands for the prefix of a global name, and each `$NAME` for a word of `language_syntax`.
#pragma once

#include <string_view>

namespace conceptlearn::detail::c {

inline constexpr std::string_view fast_math_guard = R"(
#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "this model needs IEEE 754 arithmetic: add -fno-fast-math (MSVC: /fp:precise) last"
#endif
)";

/// Needs `float_thresholds`, in ascending order.
inline constexpr std::string_view float_conversion = R"(
// A float as the rules should compare it: 1.6f is 1.6, although it widens to 1.6000000238.
$FUNCTION double @from_float(float number) $NOEXCEPT{
  const double widened = $TO_DOUBLE(number);
  $SIZE low = 0;
  $SIZE high = sizeof @float_thresholds / sizeof @float_thresholds[0] - 1;
  while (low < high) {
    const $SIZE middle = low + (high - low) / 2;
    if (@float_thresholds[middle].rounded < number) low = middle + 1; else high = middle;
  }
  return @float_thresholds[low].rounded == number ? @float_thresholds[low].decimal : widened;
}
)";

inline constexpr std::string_view time_conversion = R"(
// Seconds since 1970 of a date and time in UTC.
$FUNCTION double @make_time(long year, int month, int day, int hour, int minute, double second) $NOEXCEPT{
  const long march_year = year + 400 - (month < 3 ? 1 : 0);
  const long days = march_year * 365 + march_year / 4 - march_year / 100 + march_year / 400 +
                    ((month + 9) % 12 * 153 + 2) / 5 + day - 865566L;
  return $TO_DOUBLE(days) * 86400 + $TO_DOUBLE(hour * 3600L + minute * 60L) + second;
}
)";

/// Needs `missing_texts`.
inline constexpr std::string_view text_lookup = R"(
// Searches entries that are sorted by size and then by bytes. Returns -1 if there is none.
$FUNCTION int @find_entry(const struct @entry *entries, $SIZE count, const char *text, $SIZE size,
                          int ignore_case) {
  while (count > 0) {
    const struct @entry *middle = entries + count / 2;
    int order = size < middle->size ? -1 : size > middle->size ? 1 : 0;
    for ($SIZE i = 0; order == 0 && i < size; ++i) {
      const int byte = text[i] & 255;
      order = byte + (ignore_case && byte >= 'A' && byte <= 'Z' ? 32 : 0) - (middle->text[i] & 255);
    }
    if (order == 0) return middle->code;
    if (order > 0) entries = middle + 1;
    count = order > 0 ? count - count / 2 - 1 : count / 2;
  }
  return -1;
}

// The size of the space, tab, line end or no-break space at `text[index]`, or 0.
$FUNCTION $SIZE @measure_space(const char *text, $SIZE size, $SIZE index) {
  const char byte = text[index];
  if (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n') return 1;
  return byte == '\302' && index + 1 < size && text[index + 1] == '\240' ? 2 : 0;
}

// A text's code: 0 if it is missing, 1 if no rule names it, and otherwise that of its entry.
$FUNCTION int @find_code(const struct @column *column, const char *text, $SIZE size) {
  while (column->is_trimmed && size > 0) {
    const $SIZE leading = @measure_space(text, size, 0);
    if (leading > 0) {
      text += leading;
      size -= leading;
    } else if (@measure_space(text, size, size - 1) == 1) {
      size -= 1;
    } else if (size > 1 && @measure_space(text, size, size - 2) == 2) {
      size -= 2;
    } else {
      break;
    }
  }
  int code = @find_entry(column->entries, column->value_count, text, size, 0);
  if (code >= 0) return code;
  if (column->tests_missing &&
      @find_entry(@missing_texts, sizeof @missing_texts / sizeof @missing_texts[0], text, size, 0) == 0)
    return 0;

  // Other spellings: TRUE for true, and 3.0 for 3.
  $SIZE end = size;
  while (end > 0 && text[end - 1] == '0') --end;
  if (end > 1 && end < size && text[end - 1] == '.' && text[end - 2] <= '9') size = end - 1;
  code = @find_entry(column->entries + column->value_count, column->spelling_count, text, size, 1);
  return code >= 0 ? code : 1;
}
)";

inline constexpr std::string_view set_membership = R"(
$FUNCTION int @contains(const int *sorted_codes, int count, int code) {
  int low = 0;
  for (; count > 1; count -= count / 2)
    if (sorted_codes[low + count / 2] <= code) low += count / 2;
  return sorted_codes[low] == code;
}
)";

/// Needs `predict_rule` and the tables of outcomes.
inline constexpr std::string_view list_functions = R"(
// The predicted class's index in `@classes`.
$FUNCTION int @predict_index($ROWr) $NOEXCEPT{ return @outcomes[@predict_rule(r)].class_index; }

// Writes each class's probability, and returns the predicted class's index.
$FUNCTION int @predict_probabilities($ROWr, double *probabilities) $NOEXCEPT{
  const struct @outcome *outcome = &@outcomes[@predict_rule(r)];
  for (int k = 0; k < @class_count; ++k) probabilities[k] = outcome->other_probability;
  for (long i = outcome->first_listed; i < outcome->end_listed; ++i)
    probabilities[@listed_probabilities[i].class_index] = @listed_probabilities[i].probability;
  return outcome->class_index;
}
)";

/// Needs `predict_scores` and the tables of the decision.
inline constexpr std::string_view set_functions = R"(
// The class with the highest score plus offset; a tie goes to the earliest in `@tie_order`.
$FUNCTION int @select_class(const long *scores) {
  int best = @tie_order[0];
  for (int i = 1; i < @class_count; ++i) {
    const int k = @tie_order[i];
    if (scores[k] + @cost_offsets[k] > scores[best] + @cost_offsets[best]) best = k;
  }
  return best;
}

// The predicted class's index in `@classes`.
$FUNCTION int @predict_index($ROWr) $NOEXCEPT{
  long scores[@class_count] = {0};
  @predict_scores(r, scores);
  return @select_class(scores);
}

// 2 to the power of -deficit / 10.
$FUNCTION double @compute_odds(unsigned long deficit) {
  if (deficit >= 10230) return 0;
  double power = 1;
  double factor = 0.5;
  for (unsigned long exponent = deficit / 10; exponent > 0; exponent /= 2, factor *= factor)
    if (exponent % 2 == 1) power *= factor;
  return @tenth_powers[deficit % 10] * power;
}

// Writes each class's probability, and returns the predicted class's index.
$FUNCTION int @predict_probabilities($ROWr, double *probabilities) $NOEXCEPT{
  long scores[@class_count] = {0};
  @predict_scores(r, scores);
  long max_score = scores[0];
  for (int k = 1; k < @class_count; ++k)
    if (scores[k] > max_score) max_score = scores[k];
  double sum = 0;
  for (int k = 0; k < @class_count; ++k) {
    probabilities[k] = @compute_odds($TO_UNSIGNED(max_score) - $TO_UNSIGNED(scores[k]));
    sum += probabilities[k];
  }
  for (int k = 0; k < @class_count; ++k) probabilities[k] /= sum;
  return @select_class(scores);
}
)";

}  // namespace conceptlearn::detail::c
