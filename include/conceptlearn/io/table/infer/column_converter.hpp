// Decides a column's type from all of its cells, never from their order, and makes its series.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/io/table/infer/class_labels.hpp>
#include <conceptlearn/io/table/infer/column_builder.hpp>
#include <conceptlearn/io/table/infer/column_plan.hpp>
#include <conceptlearn/io/table/infer/conventions.hpp>
#include <conceptlearn/io/table/infer/missing_markers.hpp>
#include <conceptlearn/io/table/validate/column_checks.hpp>

namespace conceptlearn::detail {

/// A column is ordered if it holds numbers or times. Each `convert_` function consumes the cells.
class column_converter {
 public:
  [[gnu::noinline]] column_converter(const planned_column& plan, column_builder& cells,
                                     const table_options& options, const line_index& lines)
      : plan_(plan), cells_(cells), texts_(cells.texts()), options_(options), lines_(lines) {
    if (plan.is_text() || cells.exceeds_text_limit()) return;
    parse_tokens();
    find_words();
  }

  [[nodiscard]] bool is_mostly_ordered() const { return ordered_count_ > words_.size(); }

  /// Throws if the column is ordered except for a few words, or if its numbers may be labels.
  /// `cause` tells why a column of mostly numbers is text, with the remedy.
  [[nodiscard, gnu::noinline]] bool classify_as_ordered(std::optional<notice>& cause) const {
    if (plan_.is_text() || cells_.exceeds_text_limit() || has_classes()) return false;
    const bool has_codes =
        max_kind_ == token_kind::digit_code && !plan_.declared && cells_.can_restore_tokens();
    if (words_.empty() && !has_codes) return plan_.declared || !has_number_labels();
    if (!has_codes) check_fixed_convention();
    if (may_have_lost_tokens_ || plan_.declared) throw_word_error();
    cause = find_mixed_units(plan_.name, texts_, quantities_);
    if (ordered_count_ < 2 && !words_.empty()) return false;
    // Ranks (2 to 10, J, Q, K, A) and sizes (2, 3, 4, 5more) are text; a word among prices is not.
    const std::size_t word_cells = count_cells(words_);
    const std::size_t filled_cells = cells_.size() - count_cells(markers_);
    const bool are_words_rare = word_cells <= 2 || 20 * word_cells <= filled_cells;
    if (!has_codes &&
        ((ordered_count_ >= 6 && are_words_rare) || (ordered_count_ >= 20 && words_.size() <= 10)))
      throw_word_error();
    if (ordered_count_ < 12 && word_cells > 1 && 10 * word_cells > filled_cells) return false;
    const code index = has_codes ? first_of_max_kind_ : words_[0];
    cause = make_notice(diagnostic_code::type_mismatch, {find_line(index), plan_.name},
                        "column '{}' is read as text because of '{}' on line {}; for {}s, {}",
                        plan_.name, format_excerpt(texts_[index]), find_line(index), get_noun(),
                        has_codes ? "pass " + format_column_option("numeric", plan_.name)
                                  : "correct it, or use `missing` or `skip_rows`");
    return false;
  }

  [[gnu::noinline]] void collect_evidence(convention_evidence& evidence) const {
    evidence.is_time = is_time_;
    for (code index = 0; index < values_.size(); ++index)
      if (auto* const example = evidence.add(values_[index]); example != nullptr && !*example)
        *example = {std::string(texts_[index]), find_line(index), values_[index].readings};
  }

  /// By code, whether a token is a missing cell if the column is text.
  [[nodiscard, gnu::noinline]] std::vector<bool> find_missing_tokens() const {
    const bool has_only_numbers = words_.empty() && ordered_count_ > 0;
    std::vector<bool> is_missing(texts_.size());
    for (code index = 0; index < texts_.size(); ++index) {
      const std::string_view text = texts_[index];
      const bool is_marker = has_only_numbers ? is_number_marker(text)
                                              : !plan_.is_literal && is_text_marker(text) &&
                                                    (text != "NA" || !has_region_codes());
      is_missing[index] = is_missing_cell(text, options_) ||
                          (is_marker && (plan_.expected == nullptr || !plan_.expected->find(text)));
    }
    return is_missing;
  }

  [[nodiscard, gnu::noinline]] series convert_to_ordered(std::size_t convention) {
    std::vector<double> readings(values_.size());
    for (code index = 0; index < readings.size(); ++index)
      readings[index] = values_[index].readings[convention];
    std::vector<double> numbers = cells_.take_numbers(readings);
    for (const std::string& marker : options_.missing)
      if (const token_value value = cells_.parser().parse(marker);
          value.unit.empty() && value.is_time() == is_time_)
        std::replace(numbers.begin(), numbers.end(), value.get_any_reading(), not_a_number);
    if (!is_time_) return series::numeric(plan_.name, std::move(numbers), std::string(unit_));
    return series::numeric(
        plan_.name, std::move(numbers),
        max_kind_ == token_kind::timestamp ? temporal_kind::timestamp : temporal_kind::date);
  }

  /// Nothing if the column has more distinct texts than the limit.
  [[nodiscard, gnu::noinline]] std::optional<series> convert_to_text() {
    if (plan_.declared && !plan_.declared->values().empty()) check_declared_values();
    code_vector codes = cells_.take_codes();
    if (cells_.exceeds_text_limit()) return std::nullopt;
    const std::vector<bool> is_missing = find_missing_tokens();
    std::vector<std::string_view> values(texts_.size());
    for (code index = 0; index < values.size(); ++index)
      if (!is_missing[index]) values[index] = remove_comma_zero(texts_[index]);
    if (plan_.declared)
      for (const std::string& value : plan_.declared->values())
        if (!is_missing_cell(value, options_)) values.emplace_back(value);
    return series::encoded(plan_.name, values, std::move(codes));
  }

 private:
  [[nodiscard]] std::string_view get_noun() const { return is_time_ ? "date" : "number"; }

  /// `7` for `7,0` in scoring data with decimal commas. The model itself matches `7.0`.
  [[nodiscard]] std::string_view remove_comma_zero(std::string_view text) const {
    if (plan_.expected == nullptr || !text.ends_with(",0") || plan_.expected->find(text))
      return text;
    const std::string_view whole = text.substr(0, text.size() - 2);
    return is_digits(whole) && (options_.decimal == ',' || cells_.separator() == ';') ? whole
                                                                                      : text;
  }

  /// Of the token's first cell.
  [[nodiscard, gnu::noinline]] std::size_t find_line(code index) const {
    for (std::size_t row = 0; row < cells_.size(); ++row)
      if (cells_.get_code(row) == index) return lines_[row];
    return lines_[0];  // Its row is skipped, but the token remains as evidence.
  }

  [[nodiscard, gnu::noinline]] std::size_t count_cells(const std::vector<code>& tokens) const {
    std::vector<std::uint8_t> is_counted(texts_.size() + 1);  // At `code + 1`.
    for (const code index : tokens) is_counted[index + 1] = 1;
    std::size_t count = 0;
    for (std::size_t row = 0; row < cells_.size() && !tokens.empty(); ++row)
      count += is_counted[code{cells_.get_code(row) + 1}];
    return count;
  }

  /// Also decides between numbers and times, and finds the unit.
  void parse_tokens() {
    std::size_t time_count = 0;
    std::size_t plain_count = 0;
    std::size_t unitless_count = 0;  // Of words too, but not of 0, which needs no unit.
    bool has_fraction = false;
    values_.reserve(texts_.size());
    for (code index = 0; index < texts_.size(); ++index) {
      const std::string_view text = texts_[index];
      const bool is_missing = is_missing_cell(text, options_);
      const token_value& value =
          values_.emplace_back(is_missing ? token_value{} : cells_.parser().parse(text));
      if (is_missing || (value.is_word() && is_number_marker(text))) {
        markers_.push_back(index);
      } else if (!value.unit.empty()) {
        quantities_.push_back(index);
      } else {
        if (text != "0") ++unitless_count;
        if (!value.is_word()) ++(value.is_time() ? time_count : plain_count);
        has_fraction = has_fraction || value.kind == token_kind::number;
      }
    }
    if (plan_.role == column_role::target) time_count = 0;
    is_time_ = plan_.declared ? plan_.declared->is_temporal() : time_count > plain_count;
    may_have_lost_tokens_ = !cells_.can_restore_tokens() || time_count > max_number_tokens ||
                            (plain_count > max_number_tokens && has_fraction);
    unit_ = find_unit(plain_count <= max_number_tokens && quantities_.size() > unitless_count);
  }

  /// The unit of all quantities. Beside other units, as in `1st`, `2nd` and `4th`, it is part of a
  /// label, unless the column is known to be numeric.
  [[nodiscard]] std::string_view find_unit(bool are_most_quantities) const {
    if (plan_.declared && !plan_.declared->unit().empty()) return plan_.declared->unit();
    if (is_time_ || !are_most_quantities) return {};
    const std::string_view unit = values_[quantities_[0]].unit;
    if (plan_.declared) return unit;
    for (const code index : quantities_)
      if (values_[index].unit != unit) return {};
    return is_money_or_percent(unit) || quantities_.size() >= min_quantities_for_unit ? unit : "";
  }

  /// Turns each token that does not fit the column into a word.
  void find_words() {
    const bool is_unit_optional = plan_.declared && !plan_.declared->unit().empty();
    auto next_marker = markers_.begin();
    for (code index = 0; index < values_.size(); ++index) {
      token_value& value = values_[index];
      const bool has_unit =
          value.unit == unit_ || (value.unit.empty() && (texts_[index] == "0" || is_unit_optional));
      if (next_marker != markers_.end() && *next_marker == index) {
        ++next_marker;
      } else if (value.is_word() || !has_unit || value.is_time() != is_time_) {
        value = {};
        words_.push_back(index);
      } else {
        ++ordered_count_;
        if (value.kind > max_kind_) first_of_max_kind_ = index;
        max_kind_ = std::max(max_kind_, value.kind);
      }
    }
  }

  /// Whether this is a target whose texts are its classes. Of many numbers, the dictionary may lack
  /// some, so the assembler decides about those.
  [[nodiscard, gnu::cold]] bool has_classes() const {
    if (plan_.role != column_role::target || plan_.declared) return false;
    if (options_.like || options_.task == task::classification) return true;
    if (ordered_count_ > max_number_tokens || !cells_.can_restore_tokens()) return false;
    if (ordered_count_ <= max_plain_classes) return true;
    std::vector<double> numbers(values_.size());
    for (code index = 0; index < numbers.size(); ++index)
      numbers[index] = values_[index].get_any_reading();
    return !is_continuous_target(sort_distinct_numbers(numbers), cells_.size());
  }

  /// Versions and lists of choices are classes in a target, and an error in an attribute.
  [[nodiscard]] bool has_number_labels() const {
    if (max_kind_ != token_kind::number || ordered_count_ > max_number_tokens || !unit_.empty())
      return false;
    std::optional<std::string> cause = find_versions(texts_);
    if (!cause && !options_.decimal) cause = find_choice_lists(texts_, cells_.separator() == ',');
    if (!cause || plan_.role == column_role::target) return cause.has_value();
    throw input_error(diagnostic_code::ambiguous_number, {.column = plan_.name},
                      "column '{}' has {}; {} reads it as text, and {} as numbers", plan_.name,
                      *cause, format_column_option("text", plan_.name),
                      format_column_option("numeric", plan_.name));
  }

  [[nodiscard, gnu::cold]] bool has_region_codes() const {
    if (plan_.expected != nullptr) return are_region_codes(plan_.expected->values());
    std::vector<std::string> texts;
    for (code index = 0; index < texts_.size(); ++index)
      if (!is_missing_cell(texts_[index], options_)) texts.emplace_back(texts_[index]);
    return are_region_codes(texts);
  }

  [[gnu::cold]] void check_declared_values() const {
    for (code index = 0; index < texts_.size(); ++index)
      if (!is_missing_cell(texts_[index], options_) && !plan_.declared->find(texts_[index]))
        throw_at(diagnostic_code::unknown_value, {find_line(index), plan_.name},
                 "'{}' is not among the declared values{}", format_excerpt(texts_[index]),
                 format_name_suggestion(texts_[index], plan_.declared->values()));
  }

  /// Throws if most words would be numbers or times but for `decimal` or `dates`.
  [[gnu::cold]] void check_fixed_convention() const {
    if (!options_.decimal && !options_.dates) return;
    std::vector<code> affected = words_;
    std::erase_if(affected, [&](code index) {
      return parse_token(texts_[index]).is_word() ||
             !cells_.parser().parse(texts_[index]).is_word();
    });
    if (2 * affected.size() <= words_.size()) return;
    const token_value value = parse_token(texts_[affected[0]]);
    const std::size_t convention = value.find_required_convention().value_or(0);
    throw_at(diagnostic_code::type_mismatch, {find_line(affected[0]), plan_.name},
             "'{}' is not a {} with {}; pass {}{}", format_excerpt(texts_[affected[0]]),
             value.is_time() ? "date" : "number",
             format_convention(1 - convention, value.is_time()),
             format_convention(convention, value.is_time()), format_text_remedy());
  }

  [[nodiscard, gnu::cold]] std::string format_text_remedy() const {
    if (options_.like) return {};
    return format_text("; {} reads the column as text", format_column_option("text", plan_.name));
  }

  /// Lists the column's words, with the options that handle them.
  [[noreturn, gnu::cold]] void throw_word_error() const {
    constexpr std::size_t max_listed = 10;
    const input_location location{find_line(words_[0]), plan_.name};
    if (const std::string_view unit = parse_token(texts_[words_[0]]).unit;
        !unit.empty() && !unit_.empty() && options_.like)
      throw_at(diagnostic_code::mixed_units, location,
               "'{0}' has the unit '{1}', but the column's is '{2}'; convert it to '{2}'",
               format_excerpt(texts_[words_[0]]), format_excerpt(unit), unit_);
    const auto join_words = [&](function_ref<std::string(code)> format) {
      return join_truncated(words_.size(), max_listed, ", ",
                            [&](std::size_t rank) { return format(words_[rank]); });
    };
    const bool is_singular = words_.size() == 1;
    const std::string_view plural = is_singular ? "" : "s";
    std::string remedy = is_singular ? "correct it" : "correct them";
    if (words_.size() <= max_listed)
      remedy +=
          format_text(", or call {} missing with `missing = {{{}}}`", is_singular ? "it" : "them",
                      join_words([&](code index) { return format_string_literal(texts_[index]); }));
    if (words_.size() <= max_listed && count_cells(words_) == words_.size())
      remedy +=
          format_text(", or leave the line{} out with `skip_rows = {{{}}}`", plural,
                      join_words([&](code index) { return std::to_string(find_line(index)); }));
    throw_at(diagnostic_code::type_mismatch, location, "{} {} {}{}{}; {}{}",
             join_words([&](code index) { return '\'' + format_excerpt(texts_[index]) + '\''; }),
             is_singular ? "is not a" : "are not", get_noun(), plural,
             unit_.empty() ? "" : format_text(" with the unit '{}'", format_excerpt(unit_)), remedy,
             format_text_remedy());
  }

  const planned_column& plan_;
  column_builder& cells_;
  const text_dictionary& texts_;
  const table_options& options_;
  const line_index& lines_;
  std::vector<token_value> values_;  ///< By code; a word for a missing cell too.
  std::vector<code> markers_;        ///< The tokens that are missing cells among numbers.
  std::vector<code> quantities_;     ///< Those that are numbers with any unit.
  std::vector<code> words_;          ///< Those that are neither ordered nor missing.
  std::string_view unit_;
  std::size_t ordered_count_ = 0;
  token_kind max_kind_ = token_kind::word;
  code first_of_max_kind_ = 0;
  bool is_time_ = false;
  /// Whether, in some order of the rows, the builder would store doubles that have no one spelling.
  bool may_have_lost_tokens_ = false;
};

}  // namespace conceptlearn::detail
