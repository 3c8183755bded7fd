// Each rule on the report's rows beside its training rows, so that drift shows.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <conceptlearn/evaluate/metrics/row_sizes.hpp>
#include <conceptlearn/evaluate/metrics/statistics.hpp>
#include <conceptlearn/io/report/html.hpp>
#include <conceptlearn/rules/inference/block_reader.hpp>
#include <conceptlearn/rules/printing/rule_printer.hpp>

namespace conceptlearn::detail {

struct proportion {
  double part = 0;
  double whole = 0;

  proportion() = default;
  proportion(std::size_t part_count, std::size_t whole_count)
      : part(static_cast<double>(part_count)), whole(static_cast<double>(whole_count)) {}

  [[nodiscard]] std::optional<double> compute_share() const { return compute_ratio(part, whole); }
};

/// Whether two proportions differ by more than chance explains, and by enough to matter.
inline bool has_drifted(const proportion& before, const proportion& after) {
  constexpr double min_z = 3.5;  // One false alarm in 2,000 tests, and a report makes about 100.
  constexpr double min_relative_change = 0.1;
  if (before.whole == 0 || after.whole == 0) return false;
  const double change = std::abs(after.part / after.whole - before.part / before.whole);
  const double pooled = (before.part + after.part) / (before.whole + after.whole);
  const double inverse_size = 1 / before.whole + 1 / after.whole;
  // Half of `inverse_size` is Yates's correction, for rules with few rows.
  return change - inverse_size / 2 > min_z * std::sqrt(pooled * (1 - pooled) * inverse_size) &&
         change > min_relative_change * std::min(pooled, 1 - pooled);
}

struct regression_rule_sums {
  double weight = 0;
  double predicted = 0;
  double actual = 0;
};

/// A block's weights, and its predictions and targets times those.
struct regression_block {
  row_block<double> weight;
  row_block<double> predicted;
  row_block<double> actual;
};

/// The sum of `values` times `factors`, in independent partial sums so that it is vectorized.
inline double compute_dot_product(const row_block<double>& values,
                                  const row_block<double>& factors) {
  constexpr std::size_t width = 8;
  std::array<double, width> sums{};
  for (std::size_t first = 0; first < block_rows; first += width) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < width; ++i) sums[i] += values[first + i] * factors[first + i];
  }
  double total = 0;
  for (const double sum : sums) total += sum;
  return total;
}

inline void add_regression_block(const compiled_model& model, const row_block<bucket>* columns,
                                 const regression_block& rows, regression_rule_sums* sums) {
  for (std::size_t r = 0; r < model.rule_count; ++r) {
    const row_mask matches = match_rule(model.get_tests(r), columns);
    row_block<double> factors;
    for (std::size_t i = 0; i < block_rows; ++i) factors[i] = -matches[i];
    sums[r].weight += compute_dot_product(rows.weight, factors);
    sums[r].predicted += compute_dot_product(rows.predicted, factors);
    sums[r].actual += compute_dot_product(rows.actual, factors);
  }
}

/// For each rule, the weighted sums over the rows that it matches.
[[gnu::hot, gnu::noinline]] inline std::vector<regression_rule_sums> sum_regression_rules(
    const rule_model& model, const dataset& data) {
  const compiled_model& compiled = get_compiled_model(model);
  const std::vector<double> predicted = model.predict(data).values;
  block_reader reader(compiled, model.schema(), data, best_instruction_set());
  std::vector<regression_rule_sums> sums(compiled.rule_count);
  for (std::size_t first_row = 0; first_row < data.size(); first_row += block_rows) {
    reader.select_block(first_row);
    const row_block<bucket>* const columns = reader.load_columns(compiled.columns.size());
    regression_block rows{};
    for (std::size_t i = 0, row = first_row; i < reader.block_size(); ++i, ++row) {
      rows.weight[i] = get_row_size(data, row).weight;
      rows.predicted[i] = rows.weight[i] * predicted[row];
      rows.actual[i] = rows.weight[i] * data.targets()[row];
    }
    dispatch(reader.instructions(),
             [&](auto /*tag*/) { add_regression_block(compiled, columns, rows, sums.data()); });
  }
  return sums;
}

class rule_table_writer {
 public:
  /// The arguments must outlive the writer.
  rule_table_writer(const rule_model& model, const evaluation& scores)
      : model_(&model), scores_(&scores), training_row_count_(model.parts().row_count) {
    if (scores.positive && scores.classes.size() == 2)
      rate_class_ = scores.classes[*scores.positive];
  }

  [[gnu::cold]] std::string format_rule_section(const dataset& data) {
    const bool is_list = model_->form() == form::list;
    if (model_->rules().empty() && !is_list) return {};
    if (model_->is_regression()) sums_ = sum_regression_rules(*model_, data);
    std::string rows;
    for (std::size_t r = 0; r < model_->rules().size(); ++r)
      rows += format_row(r, model_->rules()[r]);
    if (is_list) rows += format_row(model_->rules().size(), model_->parts().otherwise);

    const std::string rate = rate_class_.empty() ? "correct" : truncate_text(rate_class_, 20);
    return format_section(
        "Each rule on this data", describe_drift(),
        format_text(
            R"(<div class="scroll"><table class="rules"><thead><tr><th>#</th>)"
            R"(<th class="text">rule</th><th>rows</th>)"
            "<th>coverage<br>in training</th><th>coverage<br>here</th>{}</tr></thead>\n"
            "{}</table></div>",
            model_->is_regression()
                ? "<th>mean<br>predicted</th><th>mean<br>actual</th>"
                : format_text("<th>{0}<br>in training</th><th>{0}<br>here</th>", escape_html(rate)),
            rows));
  }

 private:
  [[nodiscard]] std::string describe_drift() const {
    const std::string coverage = format_text("Coverage is the share of rows that a rule matches{}.",
                                             model_->form() == form::list ? " first" : "");
    if (training_row_count_ == 0 && drifted_count_ == 0)
      return coverage + " The model does not record how many rows it was learned from.";
    if (drifted_count_ == 0)
      return coverage + " No rule has moved further from training than chance explains.";
    return format_text("{} {} moved further from training than chance explains, marked ▲ or ▼.",
                       coverage, format_count(drifted_count_, "rule"));
  }

  [[nodiscard]] proportion get_rate(const rule& source, const rule_counts& counts) const {
    const bool is_complement = !rate_class_.empty() && source.label != rate_class_;
    return {is_complement ? counts.covers - counts.correct : counts.correct, counts.covers};
  }

  [[gnu::cold]] static std::string format_change(const proportion& before,
                                                 const proportion& after) {
    const std::string html =
        format_text(R"(<td class="before">{}</td>)", format_percent(before.compute_share()));
    const std::string share = format_percent(after.compute_share());
    if (!has_drifted(before, after)) return html + format_element("td", share);
    return format_text(R"({}<td class="drift">{} {}</td>)", html,
                       after.compute_share() > before.compute_share() ? "▲" : "▼", share);
  }

  [[gnu::cold]] std::string format_row(std::size_t index, const rule& source) {
    const bool is_default = index == model_->rules().size();
    const rule_counts& counts = scores_->per_rule.at(index).counts;
    const proportion old_coverage =
        source.counts ? proportion(source.counts->covers, training_row_count_) : proportion();
    const proportion coverage(counts.covers, scores_->rows());
    bool is_drifted = has_drifted(old_coverage, coverage);
    std::string html = format_text(
        R"(<tr><td>{}</td><td class="text">{}</td><td>{}</td>{})",
        is_default ? "" : format_text("{}", index + 1),
        escape_html(is_default
                        ? "otherwise " + quote_if_needed(source.label)
                        : format_model_rule(source, model_->parts(), set_layout::abbreviated)),
        counts.covers, format_change(old_coverage, coverage));
    if (model_->is_regression()) {
      const regression_rule_sums& sum = sums_[index];
      for (const double total : {sum.predicted, sum.actual})
        html += format_element("td", sum.weight > 0 ? format_amount(total / sum.weight) : "-");
    } else {
      const proportion old_rate = source.counts ? get_rate(source, *source.counts) : proportion();
      is_drifted |= has_drifted(old_rate, get_rate(source, counts));
      html += format_change(old_rate, get_rate(source, counts));
    }
    drifted_count_ += is_drifted ? 1 : 0;
    return html + "</tr>\n";
  }

  const rule_model* model_;
  const evaluation* scores_;
  std::size_t training_row_count_;
  std::string rate_class_;  ///< The class whose rate is shown; if empty, each rule's own.
  std::vector<regression_rule_sums> sums_;
  std::size_t drifted_count_ = 0;
};

}  // namespace conceptlearn::detail
