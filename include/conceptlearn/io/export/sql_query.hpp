// The queries for a list, a set and a regression. Each is linear in the rules and the classes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <conceptlearn/core/detail/text_dictionary.hpp>
#include <conceptlearn/io/export/sql_cells.hpp>

namespace conceptlearn::detail::sql {

class query_writer {
 public:
  /// `table` is already quoted.
  query_writer(const rule_model& model, const dialect_syntax& syntax, std::string table)
      : model_(&model),
        syntax_(&syntax),
        rules_(make_exported_rules(model)),
        table_(std::move(table)) {
    // MySQL rejects a CASE whose results differ in collation, so all or none have an introducer.
    const auto classes = model.classes();
    const bool is_plain = std::all_of(classes.begin(), classes.end(), is_plain_ascii);
    for (const std::string& name : classes)
      labels_.push_back(syntax.needs_introducer && !is_plain ? format_introduced_literal(name)
                                                             : quote_text(name, '\''));
    for (const std::int32_t points : model.parts().base) max_total_ += std::abs(points);
    for (const rule& current : model.rules()) max_total_ += std::abs(current.points);
  }

  [[nodiscard, gnu::cold]] std::string format_query(bool with_probabilities) const {
    if (model_->is_regression()) return format_regression();
    if (model_->form() == form::list)
      return with_probabilities ? format_list_probabilities() : format_list_labels();
    if (labels_.size() == 2) return format_scorecard(with_probabilities);
    return with_probabilities ? format_set_probabilities() : format_set();
  }

 private:
  /// With more classes, a list writes the probability that most of them share only once.
  static constexpr std::size_t max_dense_classes = 8;
  /// PostgreSQL's POWER fails if it overflows or underflows, beyond about this many points.
  static constexpr std::int64_t max_exponent_points = 10'000;

  /// A column that is computed from the cells, with the indexes of the rules that it tests.
  struct rule_result {
    named_expression item;
    std::vector<std::size_t> rule_indexes;
  };

  /// A rule's index and what it adds to a sum.
  using addend = std::pair<std::size_t, std::int64_t>;

  [[nodiscard, gnu::cold]] std::string format_test(const exported_test& test) const {
    const exported_column& column = rules_.columns[test.column_index];
    const std::string name = cell_query::format_reference(column, *syntax_);
    if (test.op == relation::is_missing) return name + " IS NULL";
    if (test.values.empty()) return "1 = 0";
    if (column.source.is_numeric()) {
      const double number = test.values.front().number().value_or(0);
      return expand_pattern(column.source.is_temporal() ? "{0} {1} {2} /* {3} */" : "{0} {1} {2}",
                            name, to_string(test.op), format_number_literal(number),
                            format_iso_time(number, column.source.temporal()));
    }
    std::vector<std::string> values;
    values.reserve(test.values.size());
    for (const cell& value : test.values)
      values.emplace_back(get_canonical_value(column, value.text()));
    const bool is_equal = test.op == relation::equal;
    const std::string list = format_text_list(values, *syntax_);
    if (values.size() == 1) return format_text("{} {} {}", name, is_equal ? "=" : "<>", list);
    return format_text("{} {} ({})", name, is_equal ? "IN" : "NOT IN", list);
  }

  [[nodiscard, gnu::cold]] std::string format_condition(std::size_t rule_index) const {
    std::vector<std::string> terms;
    for (const exported_test& test : rules_.bodies[rule_index]) terms.push_back(format_test(test));
    return terms.empty() ? "1 = 1" : format_chain(terms, " AND ", max_chain_length);
  }

  [[nodiscard, gnu::cold]] cell_query make_cell_query(std::span<const rule_result> results) const {
    std::vector<char> is_used(rules_.columns.size());
    for (const rule_result& result : results)
      for (const std::size_t r : result.rule_indexes)
        for (const exported_test& test : rules_.bodies[r]) is_used[test.column_index] = 1;
    cell_query cells(*syntax_);
    for (std::size_t c = 0; c < is_used.size(); ++c)
      if (is_used[c] != 0) cells.add_column(rules_.columns[c]);
    return cells;
  }

  /// Selects the table's columns and `results`.
  [[nodiscard, gnu::cold]] std::string format_select(std::span<const rule_result> results) const {
    const cell_query cells = make_cell_query(results);
    std::vector<named_expression> items;
    for (const rule_result& result : results) {
      std::string& expression = items.emplace_back(result.item).expression;
      if (syntax_->binding == cell_binding::json_table) expression = cells.guard_result(expression);
      if (syntax_->binding == cell_binding::scalar_subquery)
        expression = make_cell_query({&result, 1}).format_subquery(indent(expression));
    }
    if (syntax_->binding == cell_binding::lateral_join)
      return format_text(
          "SELECT input_row.*, results.*\nFROM {} AS input_row\n"
          "LEFT JOIN LATERAL {} AS results ON TRUE",
          table_, cells.format_subquery(format_select_list(items)));
    return format_text(
        "SELECT input_row.*,\n{}\nFROM {} AS input_row{}", format_select_list(items), table_,
        syntax_->binding == cell_binding::json_table ? cells.format_json_tables() : "");
  }

  /// Adds the columns of each of `steps` in turn to the query `scores`.
  [[nodiscard, gnu::cold]] std::string format_steps(
      std::string scores, std::span<const std::vector<named_expression>> steps) const {
    // Two classes repeat little work, and without a fence a filter on the result can use an index.
    const std::string_view pattern =
        labels_.size() > 2 ? syntax_->materialized_table : "{0} AS (\n{1}\n)";
    std::vector<std::string> tables;
    for (const std::vector<named_expression>& step : steps) {
      const std::string name = format_text("prediction_step_{}", tables.size() + 1);
      tables.push_back(expand_pattern(pattern, name, indent(scores)));
      scores = format_text("SELECT *,\n{}\nFROM {}", format_select_list(step), name);
    }
    return format_text("WITH {}\n{}", join_text(tables, ",\n"), scores);
  }

  /// `prefix` and each class, with its number if the name is too long or differs only in case.
  [[nodiscard, gnu::cold]] std::vector<std::string> make_class_columns(
      std::string_view prefix) const {
    constexpr std::size_t suffix_bytes = 8;
    std::vector<std::string> columns;
    text_dictionary lower_names;
    for (const std::string& label : model_->classes()) {
      std::string name = std::string(prefix) + label;
      if (name.size() > max_name_bytes || name.ends_with(' ') ||
          lower_names.find(to_ascii_lower(name)) != text_dictionary::not_found) {
        name.resize(measure_utf8_prefix(name.substr(0, max_name_bytes - suffix_bytes)));
        name += format_text(" #{}", columns.size() + 1);
      }
      lower_names.insert(to_ascii_lower(name));
      columns.push_back(format_identifier(name, *syntax_));
    }
    return columns;
  }

  /// The value of the first matching rule; the last of `values` is the default's.
  [[nodiscard, gnu::cold]] rule_result make_first_match(std::string name,
                                                        std::span<const std::string> values) const {
    rule_result result{{std::move(name), values.back()}, {}};
    std::string clauses;
    for (std::size_t r = 0; r + 1 < values.size(); ++r) {
      clauses += format_text("WHEN {} THEN {}\n", format_condition(r), values[r]);
      result.rule_indexes.push_back(r);
    }
    if (!clauses.empty())
      result.item.expression =
          format_text("CASE\n{}\nEND", indent(clauses + "ELSE " + values.back()));
    return result;
  }

  /// The label of each of a list's rules, and then the default's.
  [[nodiscard, gnu::cold]] std::vector<std::string> list_rule_labels() const {
    const attribute& target = model_->schema().target();
    std::vector<std::string> labels;
    for (const rule& current : model_->rules())
      labels.push_back(labels_[target.code_of(current.label)]);
    labels.push_back(labels_[target.code_of(model_->default_class())]);
    return labels;
  }

  [[nodiscard, gnu::cold]] std::string format_list_labels() const {
    const rule_result result = make_first_match("prediction", list_rule_labels());
    return format_select({&result, 1});
  }

  /// Maps `key`, from `first_key` upwards, to `values`.
  [[nodiscard, gnu::cold]] static std::string format_lookup(std::string_view key,
                                                            std::size_t first_key,
                                                            std::span<const std::string> values) {
    std::string clauses;
    for (std::size_t i = 0; i < values.size(); ++i)
      clauses += format_text("\n  WHEN {} THEN {}", first_key + i, values[i]);
    return format_text("CASE {}{}\nEND", key, clauses);
  }

  [[nodiscard]] std::string cast_to_double(const std::string& expression) const {
    return format_text("CAST({} AS {})", expression, syntax_->double_type);
  }

  [[nodiscard, gnu::cold]] std::string format_list_probabilities() const {
    const bool is_sparse = labels_.size() > max_dense_classes;
    const std::size_t outcome_count = model_->rules().size() + 1;
    std::vector<std::string> numbers(outcome_count);
    std::vector<std::string> shared(outcome_count);
    std::vector<std::string> clauses(labels_.size());
    for (std::size_t r = 0; r < outcome_count; ++r) {
      const std::vector<double> probabilities = model_->rule_probabilities(r);
      const double shared_probability = find_shared_probability(probabilities);
      numbers[r] = format_text("{}", r + 1);
      shared[r] = format_number_literal(shared_probability);
      for (std::size_t k = 0; k < labels_.size(); ++k)
        if (!is_sparse || probabilities[k] != shared_probability)
          clauses[k] +=
              format_text("\n  WHEN {} THEN {}", r + 1, format_number_literal(probabilities[k]));
    }
    std::vector<std::vector<named_expression>> steps(is_sparse ? 2 : 1);
    const std::string fallback = "prediction_other_probability";
    if (is_sparse)
      steps.front().push_back(
          {fallback, cast_to_double(format_lookup("prediction_rule", 1, shared))});
    steps.back().push_back({"prediction", format_lookup("prediction_rule", 1, list_rule_labels())});
    const std::vector<std::string> columns = make_class_columns("probability_");
    for (std::size_t k = 0; k < columns.size(); ++k) {
      const std::string lookup = format_text("CASE prediction_rule{}{}\nEND", clauses[k],
                                             is_sparse ? "\n  ELSE " + fallback : "");
      steps.back().push_back({columns[k], clauses[k].empty() ? fallback : cast_to_double(lookup)});
    }
    const rule_result result = make_first_match("prediction_rule", numbers);
    return format_steps(format_select({&result, 1}), steps);
  }

  /// `number`, as a 64-bit integer if arithmetic on it can reach `bound` and overflow 32 bits.
  [[nodiscard]] std::string format_integer(std::int64_t number, std::int64_t bound) const {
    return expand_pattern(
        bound > std::numeric_limits<std::int32_t>::max() ? "CAST({0} AS {1})" : "{0}", number,
        syntax_->bigint_type);
  }

  [[nodiscard, gnu::cold]] rule_result make_sum(std::string name, std::int64_t base,
                                                std::span<const addend> addends) const {
    std::int64_t bound = std::abs(base);
    for (const auto& [rule_index, amount] : addends) bound += std::abs(amount);
    rule_result result{{std::move(name), {}}, {}};
    std::vector<std::string> terms(1, format_integer(base, bound));
    for (const auto& [rule_index, amount] : addends) {
      terms.push_back(format_text("CASE WHEN {} THEN {} ELSE {} END", format_condition(rule_index),
                                  amount, format_integer(0, bound)));
      result.rule_indexes.push_back(rule_index);
    }
    result.item.expression = format_chain(terms, "\n+ ", max_chain_length);
    return result;
  }

  [[nodiscard, gnu::cold]] std::string format_regression() const {
    const value_scale& scale = model_->scale();
    std::vector<addend> addends;
    for (const rule& current : model_->rules())
      addends.emplace_back(addends.size(), scale.to_integer(current.value));
    rule_result result =
        make_sum("prediction", scale.to_integer(model_->parts().base_value), addends);
    std::string& expression = result.item.expression;
    expression = cast_to_double(expression);
    if (scale.multiplier != 1) expression += " * " + format_number_literal(scale.multiplier);
    if (scale.divisor != 1) expression += " / " + format_number_literal(scale.divisor);
    return format_select({&result, 1});
  }

  /// The odds that a difference of `points` stands for.
  [[nodiscard, gnu::cold]] std::string format_odds(std::string points) const {
    if (max_total_ > max_exponent_points)
      points = format_text("CASE WHEN {0} < -{1} THEN -{1} WHEN {0} > {1} THEN {1} ELSE {0} END",
                           points, max_exponent_points);
    return format_text("POWER(2, {} / {})", cast_to_double(points), points_per_doubling);
  }

  [[nodiscard, gnu::cold]] std::string format_scorecard(bool with_probabilities) const {
    const code positive = get_positive_index(*model_);
    const code negative = 1 - positive;
    std::vector<addend> addends;
    for (const rule& current : model_->rules())
      addends.emplace_back(addends.size(), current.label == model_->classes()[positive]
                                               ? current.points
                                               : -current.points);
    const std::vector<std::int32_t>& base = model_->parts().base;
    rule_result result = make_sum("prediction_score", base[positive] - base[negative], addends);
    const std::vector<std::int32_t>& offsets = model_->decision().offsets;
    const std::int32_t cutoff = offsets[negative] - offsets[positive] +
                                (model_->decision().tie_order.front() == positive ? 0 : 1);
    const auto format_decision = [&](const std::string& score) {
      return format_text("CASE {} >= {} WHEN TRUE THEN {} WHEN FALSE THEN {} END", score, cutoff,
                         labels_[positive], labels_[negative]);
    };
    if (!with_probabilities) {
      result.item = {"prediction",
                     format_decision(format_text("(\n{}\n)", indent(result.item.expression)))};
      return format_select({&result, 1});
    }
    std::vector<named_expression> step{{"prediction", format_decision("prediction_score")}};
    const std::vector<std::string> columns = make_class_columns("probability_");
    for (code k = 0; k < 2; ++k)
      step.push_back({columns[k], format_text("1 / (1 + {})",
                                              format_odds(k == positive ? "-prediction_score"
                                                                        : "prediction_score"))});
    return format_steps(format_select({&result, 1}), {&step, 1});
  }

  [[nodiscard, gnu::cold]] std::vector<rule_result> make_class_totals() const {
    std::vector<std::vector<addend>> addends(labels_.size());
    for (std::size_t r = 0; r < model_->rules().size(); ++r) {
      const rule& current = model_->rules()[r];
      addends[model_->schema().target().code_of(current.label)].emplace_back(r, current.points);
    }
    std::vector<rule_result> totals;
    for (const std::string& name : make_class_columns("prediction_score_"))
      totals.push_back(make_sum(name, model_->parts().base[totals.size()], addends[totals.size()]));
    return totals;
  }

  /// With K classes, `total * K + rank` is greatest for the predicted class, and its remainder is
  /// that class's rank. So each total is written once.
  [[nodiscard, gnu::cold]] std::string format_best_class(
      std::span<const std::string> totals) const {
    const decision_rule& decision = model_->decision();
    const auto class_count = static_cast<std::int64_t>(totals.size());
    std::int64_t max_offset = 0;
    for (const std::int32_t offset : decision.offsets)
      max_offset = std::max<std::int64_t>(max_offset, std::abs(offset));
    const std::string factor =
        format_integer(class_count, (max_total_ + max_offset + 1) * class_count);
    std::vector<std::string> terms;
    std::vector<std::string> labels_by_rank(totals.size());
    for (const code k : decision.tie_order) {
      const std::size_t rank = totals.size() - 1 - terms.size();
      labels_by_rank[rank] = labels_[k];
      terms.push_back(
          expand_pattern(decision.offsets[k] == 0 ? "({0}) * {2} + {3}" : "({0} + {1}) * {2} + {3}",
                         totals[k], decision.offsets[k], factor, rank));
    }
    return format_greatest(terms, *syntax_, [&](const std::string& greatest) {
      const std::string rank = format_text("({0} % {1} + {1}) % {1}", greatest, class_count);
      return syntax_->list_item.empty()
                 ? format_lookup(rank, 0, labels_by_rank)
                 : expand_pattern(syntax_->list_item, rank, join_wrapped(labels_by_rank));
    });
  }

  [[nodiscard, gnu::cold]] std::string format_set() const {
    rule_result result{{"prediction", {}}, {}};
    std::vector<std::string> totals;
    for (const rule_result& total : make_class_totals()) {
      totals.push_back(total.item.expression);
      for (const std::size_t r : total.rule_indexes) result.rule_indexes.push_back(r);
    }
    result.item.expression = format_best_class(totals);
    return format_select({&result, 1});
  }

  [[nodiscard, gnu::cold]] std::string format_set_probabilities() const {
    const std::vector<rule_result> totals = make_class_totals();
    std::vector<std::string> names;
    std::vector<std::string> odds;
    for (const rule_result& total : totals) {
      names.push_back(total.item.name);
      odds.push_back(format_odds(total.item.name + " - prediction_max_score"));
    }
    std::vector<std::vector<named_expression>> steps(3);
    steps[0].push_back(
        {"prediction_max_score",
         format_greatest(names, *syntax_, [](const std::string& greatest) { return greatest; })});
    steps[1].push_back({"prediction_odds_sum", format_chain(odds, "\n+ ", max_chain_length)});
    // The sum is NULL if any total is, unlike the greatest.
    steps[2].push_back({"prediction", format_text("CASE WHEN prediction_odds_sum > 0 THEN {} END",
                                                  format_best_class(names))});
    const std::vector<std::string> columns = make_class_columns("probability_");
    for (std::size_t k = 0; k < columns.size(); ++k)
      steps[2].push_back({columns[k], odds[k] + " / prediction_odds_sum"});
    return format_steps(format_select(totals), steps);
  }

  const rule_model* model_;
  const dialect_syntax* syntax_;
  exported_rules rules_;
  std::string table_;
  std::vector<std::string> labels_;  ///< Each class as a literal.
  std::int64_t max_total_ = 0;       ///< Bounds every total, and every difference of two.
};

}  // namespace conceptlearn::detail::sql
