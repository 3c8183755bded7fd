// What decided a prediction, on one line whose length does not grow with the model.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <conceptlearn/rules/inference/row_predictions.hpp>
#include <conceptlearn/rules/printing/rule_printer.hpp>

namespace conceptlearn::detail {

/// Formats each rule once, however many rows it explains.
class explainer {
 public:
  /// `model` must outlive the explainer.
  explicit explainer(const rule_model& model)
      : model_(&model),
        compiled_(&get_compiled_model(model)),
        is_scorecard_(is_scorecard(model.parts())),
        matches_(model.rules().size()),
        rules_by_class_(std::max<std::size_t>(model.classes().size(), 1)),
        texts_(model.rules().size()),
        class_names_(model.classes().size()) {
    if (is_scorecard_) scorecard_ = summarize_scorecard(model.parts());
  }

  /// The text is valid until the next call.
  const std::string& explain(const prediction& result) {
    for (word& bits : matches_.words()) bits = 0;
    for (const std::size_t r : result.fired) matches_.insert(r);
    return explain_matches(result);
  }

  /// The same for a prediction that may lack a set's `fired`, from the row's bucket in each column.
  const std::string& explain(const bucket* buckets, const prediction& result) {
    if (compiled_->is_list) return explain(result);
    match_all_rules(*compiled_, buckets, matches_.words().data());
    return explain_matches(result);
  }

 private:
  static constexpr std::size_t max_listed_rules = 8;

  struct rule_texts {
    std::string statement;  ///< "rule 2: if ... then yes +5".
    std::string term;       ///< " + 5".
  };

  const std::string& explain_matches(const prediction& result) {
    line_.clear();
    const code runner_up =
        result.totals.empty() ? result.class_index : find_runner_up(compiled_->decision, result);
    const std::size_t match_count = select_deciding_rules(result.class_index, runner_up);
    if (deciding_rules_.size() > max_listed_rules) keep_largest_rules();
    for (const std::size_t r : deciding_rules_) begin_step() += get_texts(r).statement;
    if (match_count == 0)
      begin_step() += "no rule matches, so the default: " + quote_if_needed(result.label);
    if (const std::size_t count = match_count - deciding_rules_.size(); count > 0) {
      const fmt::format_int digits(count);
      begin_step().append(digits.data(), digits.size()) += " other matching rule";
      if (count > 1) line_ += 's';
    }
    append_sums(result, runner_up);
    for (const auto& [name, value] : result.unseen)
      begin_step() +=
          "training never saw " +
          format_comparison(
              {name, value.is_missing() ? relation::is_missing : relation::equal, {value}},
              quote_if_needed(name), {});
    return line_;
  }

  std::string& begin_step() { return line_.empty() ? line_ : (line_ += ';') += ' '; }

  /// What a rule adds to the sum that is printed for it.
  [[nodiscard]] std::int64_t get_amount(std::size_t rule_index) const {
    const rule_outcome& outcome = compiled_->outcomes[rule_index];
    const bool is_against = is_scorecard_ && outcome.class_index != scorecard_.positive;
    return outcome.amount + (is_against ? -outcome.points : outcome.points);
  }

  void append_amount(std::string& text, std::int64_t amount) const {
    if (compiled_->class_count == 0) {
      text += format_text("{}", compiled_->scale.to_value(amount));
    } else {
      const fmt::format_int digits(amount);
      text.append(digits.data(), digits.size());
    }
  }

  void append_term(std::string& text, std::int64_t amount) const {
    append_amount(text.append(amount < 0 ? " - " : " + ", 3), std::abs(amount));
  }

  const rule_texts& get_texts(std::size_t rule_index) {
    rule_texts& texts = texts_[rule_index];
    if (texts.statement.empty()) {
      texts.statement = format_text(
          "rule {}: {}", rule_index + 1,
          format_model_rule(model_->rules()[rule_index], model_->parts(), set_layout::abbreviated));
      append_term(texts.term, get_amount(rule_index));
    }
    return texts;
  }

  std::span<const word> get_class_rules(code class_index) {
    bitset& rules = rules_by_class_[class_index];
    if (rules.size() != compiled_->rule_count) {
      rules = bitset(compiled_->rule_count);
      for (std::size_t r = 0; r < rules.size(); ++r)
        if (compiled_->outcomes[r].class_index == class_index) rules.insert(r);
    }
    return rules.words();
  }

  /// Lists the matching rules of the two classes, and returns how many match in all.
  std::size_t select_deciding_rules(code answer, code runner_up) {
    const std::span<const word> answer_rules = get_class_rules(answer);
    const std::span<const word> runner_up_rules = get_class_rules(runner_up);
    deciding_rules_.clear();
    std::size_t match_count = 0;
    for (std::size_t w = 0; w < answer_rules.size(); ++w) {
      const word matches = matches_.words()[w];
      match_count += popcount(portable_tag{}, matches);
      for (word bits = matches & (answer_rules[w] | runner_up_rules[w]); bits != 0;
           bits &= bits - 1)
        deciding_rules_.push_back(w * word_bits + find_lowest_bit(bits));
    }
    return match_count;
  }

  /// Keeps the `max_listed_rules` largest of `deciding_rules_`, in their order. The earlier wins a
  /// tie. The comparisons are unpredictable, so nothing branches on them.
  void keep_largest_rules() {
    const auto get_size = [outcomes = compiled_->outcomes.data()](std::size_t r) {
      return std::abs(outcomes[r].amount + outcomes[r].points);
    };
    std::array<std::int64_t, max_listed_rules> largest{};  // Descending.
    for (const std::size_t r : deciding_rules_) {
      const std::int64_t size = get_size(r);
#pragma GCC unroll 8
      for (std::size_t i = max_listed_rules - 1; i > 0; --i)
        largest[i] = std::max(largest[i], std::min(largest[i - 1], size));
      largest[0] = std::max(largest[0], size);
    }
    const std::int64_t threshold = largest.back();
    int tie_count = 0;
    for (const std::int64_t size : largest) tie_count += static_cast<int>(size == threshold);
    std::size_t* end = deciding_rules_.data();
    for (const std::size_t r : deciding_rules_) {
      const std::int64_t size = get_size(r);
      *end = r;
      end += static_cast<int>(size + static_cast<int>(tie_count > 0) > threshold);
      tie_count -= static_cast<int>(size == threshold);
    }
    deciding_rules_.resize(max_listed_rules);
  }

  /// "10 + 20 - 5 = 25", for the rules of `class_index`, or all of them if it is `missing_code`.
  void append_sum(std::int64_t start, std::int64_t total, code class_index) {
    append_amount(line_, start);
    const std::size_t start_end = line_.size();
    std::int64_t remainder = total - start;
    for (const std::size_t r : deciding_rules_) {
      if (class_index != missing_code && compiled_->outcomes[r].class_index != class_index)
        continue;
      line_ += get_texts(r).term;
      remainder -= get_amount(r);
    }
    if (remainder != 0) {
      append_term(line_, remainder);
      line_ += " (others)";
    }
    if (line_.size() > start_end) append_amount(line_.append(" = "), total);
  }

  void append_sums(const prediction& result, code runner_up) {
    if (compiled_->is_list) return;
    if (model_->is_regression()) {
      begin_step() += "total: ";
      append_sum(compiled_->outcomes.back().amount, compiled_->scale.to_integer(result.value),
                 missing_code);
      return;
    }
    if (is_scorecard_) {
      const auto [positive, start, cutoff] = scorecard_;
      begin_step() += "total: ";
      append_sum(start, std::int64_t{result.totals[positive]} - result.totals[1 - positive],
                 missing_code);
      line_ += result.class_index == positive ? ", at least the cut-off " : ", below the cut-off ";
      append_amount(line_, cutoff);
      return;
    }
    begin_step() += "totals: ";
    append_class_total(result, std::min(result.class_index, runner_up));
    if (runner_up == result.class_index) return;
    line_ += ", ";
    append_class_total(result, std::max(result.class_index, runner_up));
  }

  void append_class_total(const prediction& result, code class_index) {
    std::string& name = class_names_[class_index];
    if (name.empty()) name = quote_if_needed(model_->classes()[class_index]);
    line_.append(name) += ' ';
    append_sum(compiled_->base[class_index], result.totals[class_index], class_index);
    if (const std::int32_t offset = compiled_->decision.offsets[class_index]; offset != 0)
      line_ += format_text(" ({} with its cost)", result.totals[class_index] + offset);
  }

  const rule_model* model_;
  const compiled_model* compiled_;
  bool is_scorecard_;
  scorecard_summary scorecard_{};
  bitset matches_;
  std::vector<bitset> rules_by_class_;    ///< Each is empty until it is needed.
  std::vector<rule_texts> texts_;         ///< By rule, and likewise empty at first.
  std::vector<std::string> class_names_;  ///< Quoted, and likewise empty at first.
  std::vector<std::size_t> deciding_rules_;
  std::string line_;
};

}  // namespace conceptlearn::detail
