// Models and evaluations as JSON. This header alone needs nlohmann_json, so it has no
// separately compiled part.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/mining/subgroup.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {
namespace detail {

using json = nlohmann::ordered_json;

inline json to_json_value(const cell& value) {
  return value.is_number() && value.temporal() == temporal_kind::none ? json(*value.number())
                                                                      : json(value.text());
}

/// A hand-written < or >= becomes the <= or > that passes the same doubles.
inline json to_json_value(comparison test) {
  if (test.op == relation::below || test.op == relation::at_least) {
    test.op = test.op == relation::below ? relation::at_most : relation::above;
    cell& bound = test.values.front();
    const double number = *bound.number();
    bound =
        bound.temporal() == temporal_kind::none
            ? cell(get_previous_double(number))
            : cell(time_value{to_epoch_seconds(std::llround(number * microseconds_per_second) - 1,
                                               microseconds_per_second),
                              temporal_kind::timestamp});
  }
  if (test.op == relation::is_missing)
    return {{"attribute", test.attribute}, {"op", "missing"}, {"value", nullptr}};
  json values = json::array();
  for (const cell& value : test.values) values.push_back(to_json_value(value));
  return {{"attribute", test.attribute},
          {"op", to_string(test.op)},
          {"value", test.op == relation::in ? values : values.front()}};
}

/// An object with a member for each class.
template <class T>
json to_json_by_class(const rule_model& model, const std::vector<T>& values) {
  json result = json::object();
  auto& members = result.get_ref<json::object_t&>();  // Appending skips the search for each key.
  for (std::size_t k = 0; k < values.size(); ++k)
    members.emplace_back(model.classes()[k], values[k]);
  return result;
}

inline json to_json_rule(const rule_model& model, std::size_t rule_index) {
  const rule& source = model.rules()[rule_index];
  json result{{"if", json::array()}};
  for (const comparison& test : to_comparisons(source.body))
    result["if"].push_back(to_json_value(test));
  if (model.is_regression()) {
    result["value"] = source.value;
  } else if (model.form() == form::set) {
    result["then"] = source.label;
    result["points"] = source.points;
  } else {
    result["then"] = source.label;
    result["probability"] = source.probability;
    if (!source.other_probabilities.empty())
      result["probabilities"] = to_json_by_class(model, model.rule_probabilities(rule_index));
  }
  result["covers"] = source.counts ? json(source.counts->covers) : json();
  if (!model.is_regression())
    result["correct"] = source.counts ? json(source.counts->correct) : json();
  if (source.fixed != fixed_parts::none)
    result["fixed"] =
        source.fixed == fixed_parts::conditions ? "conditions" : "conditions_and_points";
  if (!source.comment.empty()) result["comment"] = source.comment;
  return result;
}

/// The starts with which the top total is the answer and a tie goes to the first class. If costs
/// reorder the ties, a binary fraction, which adds exactly, encodes that order.
inline json to_json_base(const rule_model& model) {
  const decision_rule& decision = model.decision();
  std::vector<json> base(decision.tie_order.size());
  bool is_ascending = true;
  for (std::size_t rank = 0; rank < base.size(); ++rank)
    is_ascending &= decision.tie_order[rank] == rank;
  for (std::size_t rank = 0; rank < base.size(); ++rank) {
    const code k = decision.tie_order[rank];
    const int points = model.parts().base[k] + decision.offsets[k];
    const double fraction = static_cast<double>(base.size() - 1 - rank) / max_model_classes;
    base[k] = is_ascending ? json(points) : json(points + fraction);
  }
  return to_json_by_class(model, base);
}

inline void add_class_members(const rule_model& model, json& result) {
  const model_parts& parts = model.parts();
  result["classes"] = model.classes();
  result["default"] = model.default_class();
  if (model.form() == form::set) {
    result["base"] = to_json_base(model);
    result["probability_base"] = to_json_by_class(model, parts.base);
    result["tie_break"] = "first in classes";
    result["points_per_doubling"] = points_per_doubling;
  } else {
    result["default_probability"] = parts.otherwise.probability;
    if (!parts.otherwise.other_probabilities.empty())
      result["default_probabilities"] =
          to_json_by_class(model, model.rule_probabilities(parts.rules.size()));
  }
  if (!parts.positive.empty()) result["positive"] = parts.positive;
  if (!parts.costs.empty()) result["costs"] = to_json_by_class(model, parts.costs);
}

inline std::string serialize_json(const json& document) {
  try {
    return document.dump(2) + '\n';
  } catch (const json::type_error& cause) {
    throw input_error(diagnostic_code::invalid_encoding, "JSON holds only UTF-8 text: {}",
                      cause.what());
  }
}

}  // namespace detail

inline std::string to_json(const rule_model& model) {
  detail::json result{{"form", to_string(model.form())},
                      {"exact", model.exact()},
                      {"target", model.schema().target().name()}};
  if (model.is_regression()) {
    result["base"] = model.parts().base_value;
  } else {
    detail::add_class_members(model, result);
  }
  result["rules"] = detail::json::array();
  for (std::size_t r = 0; r < model.rules().size(); ++r)
    result["rules"].push_back(detail::to_json_rule(model, r));
  return detail::serialize_json(result);
}

namespace detail {

inline json to_nullable_json(std::optional<double> figure) {
  return figure ? json(*figure) : json();
}

/// Every metric of the evaluation's task; one that is undefined is null.
inline json to_json_value(const metric_values& figures, const evaluation& scores, bool has_size) {
  json result = json::object();
  for (std::size_t m = 0; m < metric_count; ++m) {
    const auto figure = static_cast<metric>(m);
    const bool is_size = figure == metric::rules || figure == metric::conditions;
    if (is_size ? has_size : is_regression_metric(figure) == scores.is_regression())
      result[std::string(to_string(figure))] = to_nullable_json(figures[figure]);
  }
  return result;
}

inline void add_class_tables(json& result, const evaluation& scores) {
  const auto add_spread = [&](json& entry, const char* key, std::optional<double> spread) {
    if (scores.folds > 0) entry[key] = to_nullable_json(spread);
  };
  result["baseline"] = scores.baseline();
  result["classes"] = scores.classes;
  result["positive"] = scores.positive ? json(scores.classes[*scores.positive]) : json();
  result["confusion"] = scores.confusion;
  if (!scores.weighted_confusion.empty()) result["weighted_confusion"] = scores.weighted_confusion;
  for (std::size_t k = 0; k < scores.classes.size(); ++k) {
    const evaluation::class_scores& figures = scores.per_class[k];
    json& entry = result["per_class"][scores.classes[k]];
    entry["rows"] = scores.rows_of(k);
    entry["precision"] = to_nullable_json(scores.precision(k));
    entry["recall"] = to_nullable_json(scores.recall(k));
    entry["auc"] = to_nullable_json(figures.auc);
    entry["average_precision"] = to_nullable_json(figures.average_precision);
    entry["cost"] = figures.cost;
    add_spread(entry, "precision_spread", figures.precision_spread);
    add_spread(entry, "recall_spread", figures.recall_spread);
  }
  for (const calibration_bin& bin : scores.calibration) {
    json& entry = result["calibration"].emplace_back();
    entry["low"] = bin.low;
    entry["high"] = bin.high;
    entry["rows"] = bin.rows;
    entry["predicted"] = bin.predicted;
    entry["observed"] = bin.observed;
    add_spread(entry, "observed_spread", bin.observed_spread);
  }
  result["cutoffs"] = json::array();
  for (const operating_point& point : scores.cutoffs) {
    json& entry = result["cutoffs"].emplace_back();
    entry["cutoff"] = point.cutoff;
    entry["flagged"] = point.flagged;
    entry["precision"] = point.precision;
    entry["recall"] = point.recall;
    entry["false_positive_rate"] = point.false_positive_rate;
    entry["cost"] = to_nullable_json(point.cost);
    add_spread(entry, "precision_spread", point.precision_spread);
    add_spread(entry, "recall_spread", point.recall_spread);
  }
}

}  // namespace detail

/// `confusion[i][j]` counts the rows of `classes[i]` that were predicted as `classes[j]`.
inline std::string to_json(const evaluation& scores) {
  detail::json result{{"rows", scores.rows()}, {"folds", scores.folds}, {"exact", scores.exact}};
  result.update(detail::to_json_value(scores.metrics(), scores, true));
  result["baselines"] = detail::to_json_value(scores.baselines, scores, false);
  if (scores.folds > 0) result["spread"] = detail::to_json_value(scores.spread, scores, true);
  if (!scores.is_regression()) detail::add_class_tables(result, scores);
  for (const metric_values& figures : scores.per_fold)
    result["per_fold"].push_back(detail::to_json_value(figures, scores, true));
  for (const auto& [text, counts, statement] : scores.per_rule) {
    detail::json& entry = result["per_rule"].emplace_back();
    entry["rule"] = text;
    entry["covers"] = counts.covers;
    if (!scores.is_regression()) entry["correct"] = counts.correct;
  }
  return detail::serialize_json(result);
}

/// A figure that a subgroup lacks is null.
inline std::string to_json(const subgroup_result& result) {
  const char* const mean_key = result.positive ? "rate" : "mean";
  detail::json document{{"exact", result.exact}, {"target", result.target}};
  if (result.positive) document["positive"] = *result.positive;
  document["rows"] = result.rows;
  document[mean_key] = result.mean;
  document["lower"] = result.lower;
  document["quality"] = to_string(result.quality);
  document["condition_penalty"] = result.condition_penalty;
  document["subgroups"] = detail::json::array();
  for (const subgroup& group : result.subgroups) {
    detail::json entry{
        {"if", detail::json::array()}, {"covers", group.covers}, {"new_covers", group.new_covers}};
    for (const comparison& test : to_comparisons(group.body))
      entry["if"].push_back(detail::to_json_value(test));
    if (result.positive) entry["positives"] = group.positives;
    entry[mean_key] = group.mean;
    entry["lift"] = group.lift ? detail::json(*group.lift) : detail::json();
    entry["interval"] = group.interval
                            ? detail::json::array({group.interval->low, group.interval->high})
                            : detail::json();
    entry["quality"] = group.quality;
    entry["p_value"] = group.p_value;
    entry["significant"] = group.is_significant();
    document["subgroups"].push_back(entry);
  }
  return detail::serialize_json(document);
}

}  // namespace conceptlearn
