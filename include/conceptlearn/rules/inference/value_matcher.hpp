// Matches a cell's text with a value that a model knows, in the spellings of other programs.
//
// 1. An exact match wins.
// 2. In a boolean column, every spelling of true or false matches.
// 3. Otherwise true, false, yes and no ignore case, and a whole number ignores a trailing ".0",
//    provided that this identifies one known value.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/text.hpp>
#include <conceptlearn/data/attribute.hpp>

namespace conceptlearn::detail {

class value_matcher {
 public:
  value_matcher() = default;

  [[gnu::cold]] explicit value_matcher(std::span<const std::string> known_values) {
    for (const std::string& value : known_values) known_.insert(value);
    const std::size_t first = size() == 0 ? words.size() : find_boolean_word(known_[0]);
    is_boolean_ =
        size() == 2 ? (first ^ find_boolean_word(known_[1])) == 1 : size() == 1 && first < 2;
    for (code index = 0; index < size(); ++index) {
      const std::string_view key = make_key(known_[index]);
      if (key.empty()) continue;
      const std::size_t key_index = keys_.insert(key);
      if (key_index == index_by_key_.size()) {
        index_by_key_.push_back(index);
      } else {
        index_by_key_[key_index] = missing_code;
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return known_.size(); }
  [[nodiscard]] std::string_view operator[](code index) const { return known_[index]; }

  /// Whether the known values are one pair such as yes and no, or only true, or only false.
  [[nodiscard]] bool is_boolean() const { return is_boolean_; }

  /// The index of the known value that `text` stands for, or `missing_code`. It does not allocate.
  [[nodiscard]] code find(std::string_view text) const {
    const code index = known_.find(text);
    return index != text_dictionary::not_found ? index : find_by_key(text);
  }

  /// The lower-case texts that match `value`, or none if only `value` itself does. Of a whole
  /// number's suffixes it lists only ".0".
  [[nodiscard, gnu::cold]] std::vector<std::string> list_spellings(std::string_view value) const {
    std::vector<std::string> spellings;
    if (find_by_key(value) == missing_code) return spellings;
    const std::string_view key = make_key(value);
    spellings.emplace_back(key);
    for (std::size_t i = find_boolean_word(key) + 2; is_boolean_ && i < words.size(); i += 2)
      spellings.emplace_back(words[i]);
    if (is_whole_number(spellings.back())) spellings.push_back(spellings.back() + ".0");
    return spellings;
  }

 private:
  /// Pairs of false and true.
  static constexpr std::array<std::string_view, 10> words{"false", "true", "no", "yes", "f",
                                                          "t",     "n",    "y",  "0",   "1"};
  /// The words after these have other meanings outside a boolean column.
  static constexpr std::size_t unambiguous_word_count = 4;

  static bool is_whole_number(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
  }

  /// "3" for "3", "3.0" and "3.00"; empty for text that is no whole number.
  static std::string_view remove_zero_fraction(std::string_view text) {
    const std::size_t point = text.find_last_not_of('0');
    if (point < text.size() - 1 && text[point] == '.') text = text.substr(0, point);
    return is_whole_number(text) ? text : std::string_view();
  }

  /// An index into `words`, or its size.
  static std::size_t find_boolean_word(std::string_view text) {
    if (const std::string_view number = remove_zero_fraction(text); !number.empty()) text = number;
    std::size_t index = 0;
    while (index < words.size() && !is_same_name(words[index], text)) ++index;
    return index;
  }

  /// Equal for all the spellings of a value, and empty if it has only one.
  [[nodiscard]] std::string_view make_key(std::string_view text) const {
    if (text.empty()) return {};
    const std::size_t index = find_boolean_word(text);
    if (is_boolean_) return index < words.size() ? words[index % 2] : std::string_view();
    return index < unambiguous_word_count ? words[index] : remove_zero_fraction(text);
  }

  [[nodiscard, gnu::noinline]] code find_by_key(std::string_view text) const {
    if (index_by_key_.empty()) return missing_code;
    const code key_index = keys_.find(make_key(text));
    return key_index == text_dictionary::not_found ? missing_code : index_by_key_[key_index];
  }

  text_dictionary known_;
  text_dictionary keys_;
  std::vector<code> index_by_key_;  ///< `missing_code` for a key that several values share.
  bool is_boolean_ = false;
};

}  // namespace conceptlearn::detail
