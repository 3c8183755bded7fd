// Writes what the C and C++ exports share: tables, rules and prediction functions.
//
// A row's texts are looked up once as integer codes, and the rules are split among small functions,
// so the compile time is linear in the model's size.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/io/export/c_syntax.hpp>
#include <conceptlearn/io/export/c_templates.hpp>
#include <conceptlearn/io/export/exported_rules.hpp>
#include <conceptlearn/rules/inference/row_engine.hpp>

namespace conceptlearn::detail::c {

/// What the placeholders of c_templates.hpp stand for.
struct language_syntax {
  std::string prefix;
  std::string_view function;
  std::string_view constant;
  std::string_view no_exceptions;
  std::string row;
  std::string_view size;
  std::string_view to_double;
  std::string_view to_unsigned;

  /// Must not be given users' text, which could hold a placeholder.
  [[nodiscard, gnu::cold]] std::string expand(std::string_view source) const {
    const std::array<std::pair<std::string_view, std::string_view>, 8> words{
        {{"@", prefix},
         {"$FUNCTION", function},
         {"$CONSTANT", constant},
         {"$NOEXCEPT", no_exceptions},
         {"$ROW", row},
         {"$SIZE", size},
         {"$TO_DOUBLE", to_double},
         {"$TO_UNSIGNED", to_unsigned}}};
    std::string text(source);
    for (const auto& [placeholder, word] : words)
      for (std::size_t i = 0; (i = text.find(placeholder, i)) != std::string::npos;
           i += word.size())
        text.replace(i, placeholder.size(), word);
    return text;
  }

  template <class... Args>
  [[nodiscard]] std::string format(std::string_view pattern, const Args&... args) const {
    return expand_pattern(expand(pattern), args...);
  }
};

class source_writer {
 public:
  source_writer(const rule_model& model, language_syntax language)
      : model_(&model), language_(std::move(language)), rules_(make_exported_rules(model)) {
    text_dictionary names;
    for (const exported_column& column : rules_.columns) {
      const std::string identifier = make_identifier(column.source.name());
      std::string name = identifier;
      for (int suffix = 2; names.find(name) != text_dictionary::not_found; ++suffix)
        name = format_text("{}_{}", identifier, suffix);
      names.insert(name);
      field_names_.push_back(name);
    }
  }

  [[nodiscard]] const language_syntax& language() const { return language_; }
  [[nodiscard]] std::span<const exported_column> columns() const { return rules_.columns; }
  [[nodiscard]] const std::string& field_name(std::size_t c) const { return field_names_[c]; }

  /// The column's name and, if they are few, its training values.
  [[nodiscard, gnu::cold]] std::string describe_field(std::size_t c) const {
    constexpr std::size_t max_described_values = 12;  // More would not fit on a line or two.
    const attribute& column = rules_.columns[c].source;
    std::string comment = quote_in_comment(column.name());
    if (!column.unit().empty()) comment += " in " + quote_in_comment(column.unit());
    if (const auto values = column.values(); values.size() <= max_described_values)
      for (std::size_t i = 0; i < values.size(); ++i)
        comment += (i == 0 ? ": " : ", ") + quote_in_comment(values[i]);
    return comment;
  }

  /// The array `name` of `type`. `items` must not be empty.
  [[nodiscard, gnu::cold]] std::string format_array(std::string_view type, std::string_view name,
                                                    std::span<const std::string> items) const {
    constexpr std::size_t line_bytes = 80;
    std::string text = language_.format("$CONSTANT {} @{}[] = {{", language_.expand(type), name);
    std::size_t line_start = 0;
    for (const std::string& item : items) {
      const bool is_full = text.size() - line_start + item.size() > line_bytes;
      if (is_full) line_start = text.size();
      if (is_full || !text.ends_with('{')) text += is_full ? "\n    " : " ";
      text += item + ',';
    }
    text.back() = '}';
    return text + ";\n";
  }

  /// The array `classes`; `suffix` follows each string literal.
  [[nodiscard, gnu::cold]] std::string format_classes(std::string_view type,
                                                      std::string_view suffix) const {
    std::string text = language_.format("$CONSTANT {} @classes[] = {{\n", type);
    for (const std::string& name : model_->classes()) {
      const std::string literal = format_string_literal(name);
      const std::string comment = quote_in_comment(name);
      text += format_text("    {}{},{}\n", literal, suffix,
                          comment == literal ? "" : "  // " + comment);
    }
    return text + "};\n";
  }

  /// `from_float` and `make_time`, which users call to fill a row.
  [[nodiscard, gnu::cold]] std::string format_conversions() const {
    std::vector<double> thresholds(1);
    for (const exported_column& column : rules_.columns)
      for (const double threshold : column.thresholds)
        if (std::abs(threshold) <= double{std::numeric_limits<float>::max()} &&
            !column.source.is_temporal())
          thresholds.push_back(static_cast<float>(threshold));
    sort_unique(thresholds);
    // Any other float is on the same side of every threshold as its shortest decimal.
    std::vector<std::string> items;
    for (const double threshold : thresholds) {
      const std::string digits =
          add_decimal_point(format_text("{}", static_cast<float>(threshold)));
      items.push_back(format_text("{{{0}f, {0}}}", digits));
    }
    return language_.expand("\nstruct @float_threshold { float rounded; double decimal; };\n") +
           format_array("struct @float_threshold", "float_thresholds", items) +
           language_.expand(float_conversion) +
           (has_times() ? language_.expand(time_conversion) : "");
  }

  [[nodiscard]] bool has_times() const {
    return std::any_of(rules_.columns.begin(), rules_.columns.end(),
                       [](const exported_column& column) { return column.source.is_temporal(); });
  }

  /// Everything after `row` and `classes`. `cell_expressions` read a number from the row `r`, or a
  /// text as a pointer and a size.
  [[nodiscard, gnu::cold]] std::string format_model(std::span<const std::string> cell_expressions) {
    const std::string rule_functions = format_rule_functions();
    std::string text = format_text_tables() + format_cells(cell_expressions);
    if (!value_sets_.empty()) text += language_.expand(set_membership) + '\n' + value_sets_;
    text += rule_functions;
    if (model_->is_regression()) return text + format_regression();
    return text + (model_->form() == form::list ? format_list() : format_set());
  }

 private:
  /// Optimizers take more than linear time in a function's size.
  static constexpr std::size_t rules_per_function = 32;
  /// A test of more values searches an array.
  static constexpr std::size_t max_inline_values = 4;
  static constexpr int missing_text_code = 0;
  static constexpr int other_text_code = 1;
  static constexpr int first_value_code = 2;

  struct entry {
    std::string text;
    int code = 0;
  };

  [[nodiscard]] static int get_code(const exported_column& column, const std::string& value) {
    const auto found = std::lower_bound(column.values.begin(), column.values.end(), value);
    return first_value_code + static_cast<int>(found - column.values.begin());
  }

  /// In the order that `find_entry` searches.
  [[gnu::cold]] static void append_entries(std::vector<entry> entries,
                                           std::vector<std::string>& items) {
    stable_sort(entries, [](const entry& a, const entry& b) {
      return a.text.size() != b.text.size() ? a.text.size() < b.text.size() : a.text < b.text;
    });
    for (const entry& item : entries)
      items.push_back(format_text("{{{}, {}, {}}}", format_string_literal(item.text),
                                  item.text.size(), item.code));
  }

  [[nodiscard, gnu::cold]] std::string format_text_table(std::size_t c) const {
    const exported_column& column = rules_.columns[c];
    std::vector<entry> values(1, {{}, missing_text_code});
    std::vector<entry> spellings;
    for (const std::string& value : column.values) {
      values.push_back({value, get_code(column, value)});
      for (const std::string& spelling : column.matcher->list_spellings(value))
        if (strip_zero_fraction(spelling) == spelling)
          spellings.push_back({spelling, values.back().code});
    }
    const auto has = [](const std::vector<std::string>& texts, std::string_view text) {
      return std::find(texts.begin(), texts.end(), text) != texts.end();
    };
    for (const std::string_view marker : program_markers)
      if (!has(column.missing_texts, marker) && !has(column.values, marker))
        values.push_back({std::string(marker), other_text_code});

    std::vector<std::string> items;
    append_entries(values, items);
    append_entries(spellings, items);
    return format_array("struct @entry", "entries_of_" + field_names_[c], items) +
           language_.format(
               "$CONSTANT struct @column @column_of_{0} = {{@entries_of_{0}, {1}, {2}, {3:d}, "
               "{4:d}}};\n",
               field_names_[c], values.size(), spellings.size(), column.is_trimmed,
               column.tests_missing);
  }

  [[nodiscard, gnu::cold]] std::string format_text_tables() const {
    std::string tables;
    for (std::size_t c = 0; c < rules_.columns.size(); ++c)
      if (rules_.columns[c].source.is_nominal()) tables += '\n' + format_text_table(c);
    if (tables.empty()) return {};
    std::vector<entry> markers(1, {"?", missing_text_code});
    for (const std::string_view marker : program_markers)
      markers.push_back({std::string(marker), missing_text_code});
    std::vector<std::string> items;
    append_entries(markers, items);
    return language_.expand(
               "\nstruct @entry { const char *text; $SIZE size; int code; };\n"
               "// A text column's entries are its exact values, and then their lower-case "
               "spellings.\n"
               "struct @column {\n  const struct @entry *entries;\n"
               "  $SIZE value_count, spelling_count;\n  int is_trimmed, tests_missing;\n};\n") +
           format_array("struct @entry", "missing_texts", items) + language_.expand(text_lookup) +
           tables;
  }

  [[nodiscard, gnu::cold]] std::string format_cells(
      std::span<const std::string> expressions) const {
    std::string fields = expressions.empty() ? "  int unused;\n" : "";
    std::string values = expressions.empty() ? "      ((void)r, 0),\n" : "";
    for (std::size_t c = 0; c < expressions.size(); ++c) {
      const bool is_text = rules_.columns[c].source.is_nominal();
      fields += format_text("  {} {};\n", is_text ? "int" : "double", field_names_[c]);
      values +=
          language_.format(is_text ? "      @find_code(&@column_of_{0}, {1}),\n" : "      {1},\n",
                           field_names_[c], expressions[c]);
    }
    return language_.format(
        "\n// A row with its texts as codes. NaN fails every comparison but that with itself.\n"
        "struct @cells {{\n{}}};\n\n"
        "$FUNCTION struct @cells @read_cells($ROWr) {{\n"
        "  const struct @cells cells = {{\n{}  }};\n  return cells;\n}}\n",
        fields, values);
  }

  [[nodiscard, gnu::cold]] std::string format_text_test(const exported_test& test,
                                                        const std::string& field) {
    std::vector<std::string> codes;
    codes.reserve(test.values.size());
    for (const cell& value : test.values)
      codes.push_back(format_text("{}", get_code(rules_.columns[test.column_index], value.text())));
    const bool is_equal = test.op == relation::equal;
    std::string text = is_equal ? "" : format_text("{} != {} && ", field, missing_text_code);
    if (codes.size() > max_inline_values) {
      const std::string name = format_text("value_set_{}", ++value_set_count_);
      value_sets_ += format_array("int", name, codes);
      return text + language_.format("{}@contains(@{}, {}, {})", is_equal ? "" : "!", name,
                                     codes.size(), field);
    }
    for (std::string& term : codes)
      term = format_text("{} {} {}", field, is_equal ? "==" : "!=", term);
    text += join_text(codes, is_equal ? " || " : " && ");
    return is_equal && codes.size() > 1 ? '(' + text + ')' : text;
  }

  [[nodiscard, gnu::cold]] std::string format_test(const exported_test& test) {
    const bool is_text = rules_.columns[test.column_index].source.is_nominal();
    const std::string field = "c->" + field_names_[test.column_index];
    if (test.op == relation::is_missing)
      return is_text ? format_text("{} == {}", field, missing_text_code)
                     : format_text("{0} != {0}", field);
    if (test.values.empty()) return "0";
    if (is_text) return format_text_test(test, field);
    return format_text("{} {} {}", field, test.op == relation::equal ? "==" : to_string(test.op),
                       format_double_literal(test.values.front().number().value_or(0)));
  }

  /// The test with its column's name and its values, for a comment.
  [[nodiscard, gnu::cold]] std::string describe_test(const exported_test& test) const {
    constexpr std::size_t max_described_values = 8;
    const attribute& column = rules_.columns[test.column_index].source;
    std::vector<std::string> values;
    for (std::size_t i = 0; i < std::min(test.values.size(), max_described_values); ++i)
      values.push_back(column.is_nominal() ? quote_in_comment(test.values[i].text())
                                           : format_iso_time(test.values[i].number().value_or(0),
                                                             column.temporal()));
    if (test.values.size() > values.size())
      values.push_back(format_text("and {} more", test.values.size() - values.size()));
    const std::string name = quote_in_comment(column.name());
    if (test.op == relation::is_missing) return name + " is missing";
    if (values.size() == 1)
      return format_text("{} {} {}", name, to_string(test.op), values.front());
    return format_text("{} {} {{{}}}", name, test.op == relation::equal ? "in" : "not in",
                       join_text(values, ", "));
  }

  [[nodiscard, gnu::cold]] std::string format_rule(std::size_t r) {
    const rule& current = model_->rules()[r];
    std::vector<std::string> terms;
    std::vector<std::string> descriptions;
    for (const exported_test& test : rules_.bodies[r]) {
      terms.push_back(format_test(test));
      descriptions.push_back(describe_test(test));
    }
    std::string action = format_text("return {}", r);
    if (model_->is_regression()) {
      action = format_text("*sum += {}", model_->scale().to_integer(current.value));
    } else if (model_->form() == form::set) {
      action = format_text("scores[{}] += {}", model_->schema().target().code_of(current.label),
                           current.points);
    }
    return format_text("  // if {} then {}\n  if ({}) {};\n",
                       terms.empty() ? "always" : join_text(descriptions, " and "),
                       model_->is_regression() ? format_text("{:+}", current.value)
                                               : quote_in_comment(current.label),
                       terms.empty() ? "(void)c, 1" : join_text(terms, " && "), action);
  }

  /// Also sets `calls_` and `value_sets_`.
  [[nodiscard, gnu::cold]] std::string format_rule_functions() {
    const bool is_list = model_->form() == form::list;
    const std::string_view output = model_->is_regression() ? "&sum" : "scores";
    const std::size_t rule_count = model_->rules().size();
    std::string text;
    calls_ = language_.expand(rule_count == 0 ? "  (void)@read_cells(r);\n"
                                              : "  const struct @cells c = @read_cells(r);\n");
    for (std::size_t first = 0; first < rule_count; first += rules_per_function) {
      const std::size_t end = std::min(first + rules_per_function, rule_count);
      std::string statements;
      for (std::size_t r = first; r < end; ++r) statements += format_rule(r);
      text += language_.format(
          is_list
              ? "\n$FUNCTION int @match_rules_{0}(const struct @cells *c) {{\n{1}  return -1;\n}}\n"
              : "\n$FUNCTION void @apply_rules_{0}(const struct @cells *c, {2}) {{\n{1}}}\n",
          first, statements, model_->is_regression() ? "long long *sum" : "long *scores");
      calls_ += language_.format(is_list ? "  if (rule < 0) rule = @match_rules_{0}(&c);\n"
                                         : "  @apply_rules_{0}(&c, {1});\n",
                                 first, output);
    }
    return text;
  }

  [[nodiscard, gnu::cold]] std::string format_regression() const {
    const value_scale& scale = model_->scale();
    return language_.format(
        "\n// The values are added as integers, so the result has no rounding error.\n"
        "$FUNCTION double @predict($ROWr) $NOEXCEPT{{\n  long long sum = {};\n{}"
        "  return $TO_DOUBLE(sum) * {} / {};\n}}\n",
        scale.to_integer(model_->parts().base_value), calls_,
        format_double_literal(scale.multiplier), format_double_literal(scale.divisor));
  }

  [[nodiscard, gnu::cold]] std::string format_list() const {
    const std::size_t rule_count = model_->rules().size();
    std::vector<std::string> outcomes;
    std::vector<std::string> listed;
    for (std::size_t r = 0; r <= rule_count; ++r) {
      const code class_index = model_->schema().target().code_of(
          r < rule_count ? model_->rules()[r].label : model_->default_class());
      const std::vector<double> probabilities = model_->rule_probabilities(r);
      const double shared = find_shared_probability(probabilities);
      const std::size_t first_listed = listed.size();
      for (std::size_t k = 0; k < probabilities.size(); ++k)
        if (k == class_index || probabilities[k] != shared)
          listed.push_back(format_text("{{{}, {}}}", k, format_double_literal(probabilities[k])));
      outcomes.push_back(format_text("{{{}, {}, {}, {}}}", class_index, first_listed, listed.size(),
                                     format_double_literal(shared)));
    }
    return language_.format(
               "\n// The index of the first matching rule, or {0} if there is none.\n"
               "$FUNCTION int @predict_rule($ROWr) $NOEXCEPT{{\n  int rule = -1;\n{1}"
               "  return rule < 0 ? {0} : rule;\n}}\n\n"
               "// By rule. The classes that it does not list have `other_probability`.\n"
               "struct @outcome {{ int class_index; long first_listed, end_listed; double "
               "other_probability; }};\n"
               "struct @listed_probability {{ int class_index; double probability; }};\n",
               rule_count, calls_) +
           format_array("struct @outcome", "outcomes", outcomes) +
           format_array("struct @listed_probability", "listed_probabilities", listed) +
           language_.expand(list_functions);
  }

  [[nodiscard, gnu::cold]] std::string format_set() const {
    std::vector<std::string> base;
    std::vector<std::string> offsets;
    std::vector<std::string> tie_order;
    for (std::size_t k = 0; k < model_->classes().size(); ++k) {
      base.push_back(format_text("{}", model_->parts().base[k]));
      offsets.push_back(format_text("{}", model_->decision().offsets[k]));
      tie_order.push_back(format_text("{}", model_->decision().tie_order[k]));
    }
    std::vector<std::string> powers(points_per_doubling);
    for (std::uint32_t deficit = 0; deficit < powers.size(); ++deficit)
      powers[deficit] = format_double_literal(compute_odds(deficit));
    std::string text =
        '\n' + format_array("long", "base_scores", base) +
        format_array("long", "cost_offsets", offsets) +
        format_array("int", "tie_order", tie_order) +
        format_array("double", "tenth_powers", powers) +
        language_.format(
            "\n// Writes each class's total of points.\n"
            "$FUNCTION void @predict_scores($ROWr, long *scores) $NOEXCEPT{{\n"
            "  for (int k = 0; k < @class_count; ++k) scores[k] = @base_scores[k];\n{}}}\n",
            calls_) +
        language_.expand(set_functions);
    if (base.size() != 2) return text;
    const code positive = get_positive_index(*model_);
    return text +
           language_.format(
               "\n// The scorecard's total: the points towards {}.\n"
               "$FUNCTION long @predict_score($ROWr) $NOEXCEPT{{\n  long scores[2] = {{0}};\n"
               "  @predict_scores(r, scores);\n  return scores[{}] - scores[{}];\n}}\n",
               quote_in_comment(model_->classes()[positive]), positive, 1 - positive);
  }

  const rule_model* model_;
  language_syntax language_;
  exported_rules rules_;
  std::vector<std::string> field_names_;
  std::string calls_;       ///< The statements that run the rules on the row `r`.
  std::string value_sets_;  ///< The arrays that the rules search.
  std::size_t value_set_count_ = 0;
};

}  // namespace conceptlearn::detail::c
