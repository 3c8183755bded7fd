// A whole model as text: instructions, rules, and how their sum decides.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <conceptlearn/rules/inference/model_compiler.hpp>
#include <conceptlearn/rules/inference/row_engine.hpp>
#include <conceptlearn/rules/printing/rule_printer.hpp>

namespace conceptlearn::detail {

constexpr std::string_view describe_early_end(completion status) {
  return status == completion::stopped
             ? "learning was stopped early; these are the rules found so far"
             : "the search ran out of budget, so these rules are not exact";
}

/// "a = 1, b = 2".
template <class T>
[[gnu::cold]] std::string format_by_class(std::span<const std::string> classes,
                                          const std::vector<T>& values,
                                          const char* separator = " = ") {
  std::string text;
  for (std::size_t k = 0; k < values.size(); ++k)
    text += format_text("{}{}{}{}", k == 0 ? "" : ", ", quote_if_needed(classes[k]), separator,
                        values[k]);
  return text;
}

class model_printer {
 public:
  explicit model_printer(const rule_model& model) : model_(&model), parts_(&model.parts()) {}

  [[gnu::cold]] std::string format_model() && {
    append_instructions();
    const bool is_single_sum = model_->is_regression() || is_scorecard(*parts_);
    if (model_->is_regression()) {
      text_ += format_text("start: {}\n", parts_->base_value);
    } else if (is_single_sum) {
      text_ += format_text("start: {}\n", summarize_scorecard(*parts_).start);
    } else if (parts_->form == form::set) {
      text_ += format_text("start: {}\n", format_by_class(model_->classes(), parts_->base, " "));
    }
    is_single_sum ? append_rule_groups() : append_rules(0, parts_->rules.size());
    if (parts_->form == form::list)
      text_ += format_rule_statement("", "otherwise " + quote_if_needed(parts_->otherwise.label),
                                     parts_->otherwise, *parts_);
    if (!parts_->costs.empty())
      text_ += format_text("costs: {}\n", format_by_class(model_->classes(), parts_->costs));
    if (is_scorecard(*parts_)) {
      append_cutoff();
    } else if (!parts_->costs.empty()) {
      append_cost_notes();
    }
    return std::move(text_);
  }

 private:
  void append_note(std::string_view note) { text_ += format_text("{} {}\n", note_prefix, note); }

  [[gnu::cold]] void append_instructions() {
    const std::string target = quote_if_needed(parts_->schema.target().name());
    if (parts_->form == form::list) {
      append_note(format_text("To find {}: use the first rule that matches.", target));
    } else if (model_->is_regression()) {
      append_note(
          format_text("To find {}: add every matching rule's amount to the start.", target));
    } else if (is_scorecard(*parts_)) {
      append_note(
          format_text("To find {}: add every matching rule's points towards {} to the start.",
                      target, quote_if_needed(parts_->positive)));
    } else {
      append_note(format_text(
          "To find {}: add the points of every matching rule to its class's start.", target));
      if (parts_->costs.empty())
        append_note("The top total wins; a tie goes to the first name in ASCII order.");
    }
    append_note("A missing cell matches only \"is missing\".");
    if (!model_->exact())
      append_note(format_text("Note: {}.", describe_early_end(parts_->completion)));
  }

  [[gnu::cold]] void append_rules(std::size_t first, std::size_t end) {
    const std::size_t number_width = format_text("{}", parts_->rules.size()).size();
    for (std::size_t r = first; r < end; ++r)
      text_ +=
          format_rule_statement(format_text("{:>{}}. ", r + 1, number_width),
                                format_model_rule(parts_->rules[r], *parts_, set_layout::wrapped),
                                parts_->rules[r], *parts_);
  }

  /// Null unless the rule tests exactly one column.
  [[nodiscard]] const condition* find_only_condition(std::size_t rule_index) const {
    const auto& conditions = parts_->rules[rule_index].body.conditions();
    return conditions.size() == 1 ? conditions.data() : nullptr;
  }

  /// Consecutive rules on one column form a group, and so do consecutive rules on several.
  [[gnu::cold]] void append_rule_groups() {
    const auto get_heading = [&](std::size_t rule_index) {
      const condition* const only = find_only_condition(rule_index);
      if (only != nullptr) return quote_if_needed(only->attribute);
      return std::string(parts_->rules[rule_index].body.conditions().empty() ? "Every row"
                                                                             : "Several columns");
    };
    for (std::size_t first = 0, end = 0; first < parts_->rules.size(); first = end) {
      const std::string heading = get_heading(first);
      while (end < parts_->rules.size() && get_heading(end) == heading) ++end;
      text_ += '\n';
      append_note(heading);
      append_rules(first, end);
      const condition* const only = find_only_condition(first);
      if (end - first > 1 && only != nullptr && std::holds_alternative<number_range>(only->allowed))
        append_bands(first, end);
    }
    if (!parts_->rules.empty() && !model_->is_regression()) text_ += '\n';
  }

  /// What the rules on one numeric column add up to, in each band between their bounds.
  [[gnu::cold]] void append_bands(std::size_t first, std::size_t end) {
    bucketed_column column;
    std::vector<const condition*> conditions(end - first);
    for (std::size_t r = first; r < end; ++r) conditions[r - first] = find_only_condition(r);
    assign_number_buckets(conditions, column);
    if (column.thresholds.empty() || column.bucket_count >= last_bucket) return;
    std::vector<std::int64_t> steps(column.bucket_count);
    std::vector<double> bounds = column.thresholds;  // As written: `x < 5` has a lower threshold.
    const auto add_step = [&](double threshold, double bound, std::int64_t amount) {
      const std::size_t index = column.find_bucket(threshold);
      steps[index] += amount;
      if (bound != threshold) bounds[index - 1] = bound;
    };
    for (std::size_t r = first; r < end; ++r) {
      const auto& range = std::get<number_range>(conditions[r - first]->allowed);
      if (!range.has_values()) continue;
      const rule& current = parts_->rules[r];
      const std::int64_t amount = model_->is_regression()
                                      ? model_->scale().to_integer(current.value)
                                      : get_signed_points(current, *parts_);
      if (range.low()) {
        add_step(get_low_threshold(range), range.low()->value, amount);
      } else {
        steps[0] += amount;
      }
      if (range.high()) add_step(get_high_threshold(range), range.high()->value, -amount);
    }
    std::vector<std::string> bands(bounds.size() + 1);
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      const std::size_t index = std::min(i, bounds.size() - 1);
      const bool is_strict = bounds[index] != column.thresholds[index];
      const relation upper = is_strict ? relation::below : relation::at_most;
      const relation lower = is_strict ? relation::at_least : relation::above;
      sum += steps[i];
      bands[i] = format_text("{} {}: {:+}", to_string(i == index ? upper : lower),
                             format_iso_time(bounds[index], conditions.front()->temporal),
                             model_->scale().to_value(sum));
    }
    append_note("Bands: " + join_wrapped(bands, " |", format_text("\n{}        ", note_prefix)));
  }

  /// The cut-off, and a table from total to probability that spans the possible totals.
  [[gnu::cold]] void append_cutoff() {
    constexpr std::int32_t max_tabulated_total = 100;  // Odds of 1,024 to 1.
    constexpr std::int32_t max_step_count = 8;
    constexpr std::int32_t min_step = points_per_doubling / 2;
    const auto [positive, start, cutoff] = summarize_scorecard(*parts_);
    const std::string label = quote_if_needed(parts_->positive);
    text_ += format_text("cut-off: {} if total >= {}, else {}\n", label, cutoff,
                         quote_if_needed(model_->classes()[1 - positive]));
    std::int32_t lowest = start;
    std::int32_t highest = start;
    for (const rule& current : parts_->rules)
      (current.label == parts_->positive ? highest : lowest) += get_signed_points(current, *parts_);
    lowest = std::clamp(lowest, -max_tabulated_total, 0);
    highest = std::clamp(highest, 0, max_tabulated_total);
    std::int32_t step = min_step;
    while (highest - lowest > max_step_count * step) step += min_step;
    const std::string heading = "probability of " + label;
    std::string totals = format_text("{:<{}}", "total", heading.size());
    std::string probabilities = heading;
    for (std::int32_t total = (lowest - step + 1) / step * step; total < highest + step;
         total += step) {
      const double odds = compute_odds(static_cast<std::uint32_t>(std::abs(total)));
      totals += format_text("{:>7}", total);
      probabilities += format_text("{:>7.3f}", (total < 0 ? odds : 1) / (1 + odds));
    }
    append_note(totals);
    append_note(probabilities);
  }

  [[gnu::cold]] void append_cost_notes() {
    const auto classes = model_->classes();
    if (parts_->form == form::set) {
      std::vector<std::string> names(classes.size());
      for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = quote_if_needed(classes[model_->decision().tie_order[i]]);
      append_note(format_text("For these costs, add to the totals: {}.",
                              format_by_class(classes, model_->decision().offsets)));
      append_note(format_text("The top total then wins; a tie goes to the first of {}.",
                              join_text(names, ", ")));
    } else if (classes.size() == 2) {
      const std::size_t costly = parts_->costs[0] > parts_->costs[1] ? 0 : 1;
      append_note(format_text("Cut-off: a rule names {} if its probability is above {:.3g}.",
                              quote_if_needed(classes[costly]),
                              1 / (1 + parts_->costs[costly] / parts_->costs[1 - costly])));
    } else {
      append_note("Each rule names the class with the highest probability times cost.");
    }
  }

  const rule_model* model_;
  const model_parts* parts_;
  std::string text_;
};

}  // namespace conceptlearn::detail
