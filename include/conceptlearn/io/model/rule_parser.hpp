// Parses the conditions and the outcome of one rule.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <conceptlearn/io/model/lexer.hpp>
#include <conceptlearn/io/model/parsed_rule.hpp>

namespace conceptlearn::detail {

inline relation parse_relation(model_lexer& lexer) {
  if (lexer.accept("==")) return relation::equal;
  if (lexer.accept("<>")) return relation::unequal;
  for (const relation op : {relation::in, relation::equal, relation::unequal, relation::at_most,
                            relation::at_least, relation::below, relation::above})
    if (lexer.accept(to_string(op))) return op;
  lexer.throw_unexpected("=, !=, <=, >, <, >=, 'in', 'not in' or 'is missing'",
                         "put a name with spaces in double quotes");
}

/// `not in` gives `relation::unequal` with several values.
[[gnu::cold]] inline comparison parse_comparison(model_lexer& lexer) {
  comparison test{lexer.read_text("a column's name"), relation::is_missing};
  if (lexer.accept("is")) {
    lexer.expect("missing");
    return test;
  }
  const bool is_negated = lexer.accept("not");
  if (is_negated) lexer.expect("in");
  test.op = is_negated ? relation::unequal : parse_relation(lexer);
  if (is_negated || test.op == relation::in) {
    for (const std::string& value : lexer.read_text_list()) test.values.emplace_back(value);
  } else if (test.op == relation::equal || test.op == relation::unequal) {
    const std::string value = lexer.read_text("a value");
    test.values.emplace_back(value);
  } else {
    test.values.push_back(lexer.read_bound());
  }
  return test;
}

/// What lies between "if" and "then".
[[gnu::cold]] inline std::vector<comparison> parse_premise(model_lexer& lexer) {
  std::vector<comparison> tests;
  for (bool has_next = true; has_next; has_next = lexer.accept("and"))
    tests.push_back(parse_comparison(lexer));
  if (!lexer.accept("then"))
    lexer.throw_unexpected("'and' or 'then'", "put a value with spaces in double quotes");
  return tests;
}

/// What follows "covers". The rates are derived from the counts, so they are skipped.
[[gnu::cold]] inline void parse_counts(model_lexer& lexer, parsed_rule& parsed) {
  rule_counts counts{.covers = lexer.read_integer<std::size_t>("a number of rows")};
  if (!lexer.accept("row")) lexer.expect("rows");
  if (lexer.accept(",")) {
    counts.correct = lexer.read_integer<std::size_t>("a number of rows");
    lexer.expect(parsed.amount ? "positive" : "correct");
  }
  if (lexer.accept(":")) {
    lexer.read_text("a percentage");
    lexer.expect("against");
    lexer.read_text("a percentage");
    lexer.expect("overall");
  }
  lexer.accept(";");
  parsed.outcome.counts = counts;
}

/// A class, in a set with its points; or a number alone, in a scorecard or a regression.
[[gnu::cold]] inline void parse_score(model_lexer& lexer, form model_form, parsed_rule& parsed) {
  if (model_form == form::set && lexer.is_at_last_number()) {
    parsed.amount = lexer.read_number();
    return;
  }
  parsed.outcome.label = lexer.read_text("a class");
  if (model_form == form::set)
    parsed.outcome.points = lexer.read_integer<std::int32_t>("integer points, such as +10,");
}

/// What follows "then".
[[gnu::cold]] inline void parse_outcome(model_lexer& lexer, form model_form, parsed_rule& parsed) {
  parse_score(lexer, model_form, parsed);
  if (!lexer.accept("(")) return;
  if (lexer.accept("covers")) parse_counts(lexer, parsed);
  if (model_form == form::list && lexer.accept("probability")) {
    parsed.outcome.probability = lexer.read_number();
    while (lexer.accept(","))
      parsed.outcome.other_probabilities.push_back({lexer.read_class_key(), lexer.read_number()});
  }
  lexer.expect(")");
}

}  // namespace conceptlearn::detail
