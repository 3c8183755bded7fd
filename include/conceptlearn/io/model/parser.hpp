// Parses a model file's text. docs/model-file.md gives the format.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/model/parsed_model.hpp>
#include <conceptlearn/io/model/rule_parser.hpp>
#include <conceptlearn/io/model/statement_reader.hpp>

namespace conceptlearn::detail {

/// The newest format that this release reads, and the one that it writes. Its statements are a
/// superset of format 1's.
inline constexpr unsigned model_format_version = 2;

/// Indexed by `completion`.
inline constexpr std::array<std::string_view, 3> completion_keywords{"complete", "out-of-budget",
                                                                     "stopped"};
/// Indexed by `temporal_kind`.
inline constexpr std::array<std::string_view, 3> numeric_keywords{"number", "date", "timestamp"};

/// The columns follow the rules, so statements are first parsed and then resolved.
class model_parser {
 public:
  explicit model_parser(std::string_view text) : reader_(text) {}

  [[gnu::cold]] model_parts parse() && {
    try {
      parse_statements();
      error_line_ = reader_.line_number();
      return resolve_model(std::move(model_), error_line_);
    } catch (const input_error& cause) {
      const std::size_t line = error_line_ != 0 ? error_line_ : reader_.line_number();
      throw input_error(cause.code(), {line, cause.column()}, "line {}: {}", line, cause.what());
    }
  }

 private:
  static constexpr std::size_t max_comparisons = 20'000;

  void parse_statements() {
    for (std::string text; !(text = reader_.read_statement()).empty();) {
      model_lexer lexer(text);
      if (has_end_) throw input_error(diagnostic_code::syntax_error, "there is text after 'end'");
      has_version_ ? parse_statement(lexer) : parse_version(lexer);
      lexer.expect_end();
      model_.parts.comment += reader_.take_comments();
    }
    model_.parts.comment += reader_.take_comments();
    if (!has_version_)
      throw input_error(diagnostic_code::unsupported_format, "this is not a model: it is empty");
    if (!has_end_)
      throw input_error(diagnostic_code::syntax_error,
                        "the model is truncated: its last line must be 'end'");
    if (!has_form_ || !model_.target)
      throw input_error(diagnostic_code::invalid_model, "the model has no '{}:' line",
                        has_form_ ? "target" : "form");
  }

  void parse_version(model_lexer& lexer) {
    if (!lexer.accept("conceptlearn") || !lexer.accept("model"))
      throw input_error(diagnostic_code::unsupported_format,
                        "this is not a model: it must start with 'conceptlearn model {}'",
                        model_format_version);
    const auto version = lexer.read_integer<unsigned>("a format version");
    if (version == 0)
      throw input_error(diagnostic_code::unsupported_format, "there is no format version 0");
    if (version > model_format_version)
      throw input_error(
          diagnostic_code::unsupported_format,
          "format version {} is newer than this release reads ({}); upgrade conceptlearn", version,
          model_format_version);
    if (version == 1) reader_.skip_format_1_notes();
    has_version_ = true;
  }

  void parse_statement(model_lexer& lexer) {
    lexer.skip_rule_number();
    const fixed_parts fixed = parse_fixed(lexer);
    if (lexer.accept("if")) {
      add_rule(parse_rule(lexer, parse_premise(lexer), fixed));
    } else if (lexer.accept("always")) {
      add_rule(parse_rule(lexer, {}, fixed));
    } else if (lexer.accept("otherwise")) {
      if (has_form_ && model_.parts.form == form::set)
        throw input_error(diagnostic_code::invalid_model,
                          "a set has 'start:' points, not 'otherwise'");
      reject_duplicate("otherwise");
      model_.default_rule = parse_rule(lexer, {}, fixed);
    } else if (fixed != fixed_parts::none) {
      lexer.throw_unexpected("'if'");
    } else if (lexer.accept("start")) {
      parse_start(lexer);
    } else if (lexer.accept("column")) {
      parse_column(lexer);
    } else if (lexer.accept("end")) {
      has_end_ = true;
    } else if (!parse_header_setting(lexer) && !parse_decision_setting(lexer)) {
      lexer.throw_unexpected("'if', 'otherwise', 'start', 'form', 'target', 'column' or 'end'");
    }
  }

  static fixed_parts parse_fixed(model_lexer& lexer) {
    if (!lexer.accept("fixed")) return fixed_parts::none;
    const bool has_points = lexer.accept("with");
    if (has_points) lexer.expect("points");
    lexer.accept(":");
    return has_points ? fixed_parts::conditions_and_points : fixed_parts::conditions;
  }

  void reject_duplicate(std::string_view keyword) {
    if (const std::size_t count = given_keywords_.size(); given_keywords_.insert(keyword) < count)
      throw input_error(diagnostic_code::invalid_model, "'{}' is given twice", keyword);
  }

  /// Consumes "keyword:", which a file may have once.
  bool accept_setting(model_lexer& lexer, std::string_view keyword) {
    if (!lexer.accept(keyword)) return false;
    reject_duplicate(keyword);
    lexer.expect(":");
    return true;
  }

  template <std::size_t Size>
  static std::optional<std::size_t> accept_one_of(
      model_lexer& lexer, const std::array<std::string_view, Size>& keywords) {
    for (std::size_t i = 0; i < Size; ++i)
      if (lexer.accept(keywords[i])) return i;
    return std::nullopt;
  }

  bool parse_header_setting(model_lexer& lexer) {
    model_parts& parts = model_.parts;
    if (accept_setting(lexer, "form")) {
      const bool is_set = lexer.accept("set");
      if (!is_set && !lexer.accept("list")) lexer.throw_unexpected("'set' or 'list'");
      parts.form = is_set ? form::set : form::list;
      has_form_ = true;
    } else if (accept_setting(lexer, "target")) {
      std::string name = lexer.read_text("the class column's name");
      model_.target = lexer.accept(":") ? parse_type(lexer, std::move(name))
                                        : parse_domain(lexer, std::move(name));
    } else if (accept_setting(lexer, "learning")) {
      const auto index = accept_one_of(lexer, completion_keywords);
      if (!index) lexer.throw_unexpected("'complete', 'out-of-budget' or 'stopped'");
      parts.completion = static_cast<completion>(*index);
    } else if (accept_setting(lexer, "options")) {
      if (!parts.provenance) parts.provenance.emplace();
      parts.provenance->options = lexer.read_remainder();
    } else if (accept_setting(lexer, "data")) {
      if (!parts.provenance) parts.provenance.emplace();
      parts.provenance->row_count = lexer.read_integer<std::size_t>("a number of rows");
      if (!lexer.accept("row")) lexer.expect("rows");
      lexer.expect(",");
      lexer.expect("hash");
      parts.provenance->data_hash = lexer.read_integer<std::uint64_t>("a hexadecimal hash", 16);
    } else {
      return false;
    }
    return true;
  }

  bool parse_decision_setting(model_lexer& lexer) {
    const std::size_t line = reader_.line_number();
    if (accept_setting(lexer, "positive")) {
      model_.positive = {line, lexer.read_text("a class")};
    } else if (accept_setting(lexer, "rows")) {
      model_.parts.row_count = lexer.read_integer<std::size_t>("a number of rows");
      if (!lexer.accept("(")) return true;
      for (bool has_next = true; has_next; has_next = lexer.accept(","))
        model_.class_counts.push_back(
            {line, lexer.read_class_key(), 0, lexer.read_integer<std::size_t>("a number of rows")});
      lexer.expect(")");
    } else if (accept_setting(lexer, "costs")) {
      for (bool has_next = true; has_next; has_next = lexer.accept(","))
        model_.costs.push_back({line, lexer.read_class_key(), lexer.read_number()});
    } else if (accept_setting(lexer, "cut-off")) {
      model_.cutoff = {line, lexer.read_text("the positive class")};
      for (const char* const token : {"if", "total", ">="}) lexer.expect(token);
      model_.cutoff->number = lexer.read_integer<std::int32_t>("integer points");
      if (!lexer.accept(",")) return true;
      lexer.expect("else");
      model_.below_cutoff = lexer.read_text("the other class");
    } else {
      return false;
    }
    return true;
  }

  static attribute parse_domain(model_lexer& lexer, std::string name) {
    return attribute::nominal(
        std::move(name), lexer.accept("in") ? lexer.read_text_list() : std::vector<std::string>{});
  }

  static attribute parse_type(model_lexer& lexer, std::string name) {
    if (lexer.accept("text")) return parse_domain(lexer, std::move(name));
    const auto index = accept_one_of(lexer, numeric_keywords);
    if (!index) lexer.throw_unexpected("'number', 'date', 'timestamp' or 'text'");
    if (*index != 0) return attribute::numeric(std::move(name), static_cast<temporal_kind>(*index));
    return attribute::numeric(std::move(name), lexer.accept("in") ? lexer.read_text("a unit") : "");
  }

  void parse_column(model_lexer& lexer) {
    const std::string name = lexer.read_text("a column's name");
    lexer.expect(":");
    model_.columns.push_back(parse_type(lexer, name));
    if (const std::string comments = reader_.take_comments(); !comments.empty())
      model_.parts.comment += format_text("column {}:{}", quote_if_needed(name), comments);
    if (!lexer.accept(",")) return;
    lexer.expect("never");
    lexer.expect("missing");
    model_.parts.never_missing.push_back(name);
  }

  void parse_start(model_lexer& lexer) {
    if (!has_form_ || model_.parts.form != form::set)
      throw input_error(diagnostic_code::invalid_model, "'start' needs 'form: set' above it");
    lexer.expect(":");
    for (bool has_next = true; has_next; has_next = lexer.accept(",")) {
      model_.starts.push_back({reader_.line_number()});
      parse_score(lexer, form::set, model_.starts.back());
    }
  }

  parsed_rule parse_rule(model_lexer& lexer, std::vector<comparison> tests, fixed_parts fixed) {
    if (!has_form_)
      throw input_error(diagnostic_code::invalid_model,
                        "'form: set' or 'form: list' must come before the rules");
    parsed_rule parsed{reader_.line_number(), std::move(tests)};
    parse_outcome(lexer, model_.parts.form, parsed);
    parsed.outcome.fixed = fixed;
    parsed.outcome.comment = reader_.take_comments();
    return parsed;
  }

  void add_rule(parsed_rule parsed) {
    if (parsed.tests.size() > max_comparisons || model_.rules.size() >= max_model_rules)
      throw limit_error(diagnostic_code::limit_exceeded, {.line = parsed.line},
                        "line {}: a model has at most {} rules of {} conditions", parsed.line,
                        max_model_rules, max_comparisons);
    model_.rules.push_back(std::move(parsed));
  }

  statement_reader reader_;
  std::size_t error_line_ = 0;  ///< While resolving, the line that an error is reported on.
  bool has_version_ = false;
  bool has_form_ = false;
  bool has_end_ = false;
  text_dictionary given_keywords_;
  parsed_model model_;
};

}  // namespace conceptlearn::detail
