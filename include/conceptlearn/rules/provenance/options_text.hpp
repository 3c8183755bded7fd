// The learning options as a model records them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/detail/text_layout.hpp>
#include <conceptlearn/rules/learn_options.hpp>

namespace conceptlearn::detail {

/// Those that differ from their defaults. `run` is left out, since it never changes a result.
[[gnu::cold]] inline std::string format_options(const learn_options& options) {
  std::string text = format_text("learner = {}", to_string(options.learner));
  const auto add_flag = [&](std::string_view name, bool is_set) {
    if (is_set) text += format_text(", {}", name);
  };
  const auto add_value = [&](std::string_view name, const auto& value) {
    text += format_text(", {} = {}", name, value);
  };
  const auto add_list = [&](std::string_view name, const std::vector<std::string>& items) {
    if (!items.empty()) add_value(name, format_text("{{{}}}", join_text(items, ", ")));
  };
  const auto add_names = [&](std::string_view name, std::vector<std::string> items) {
    for (std::string& item : items) item = quote_if_needed(item);
    add_list(name, items);
  };
  std::vector<std::string> costs(options.costs.size());
  for (std::size_t i = 0; i < costs.size(); ++i)
    costs[i] =
        format_text("{} = {}", quote_if_needed(options.costs[i].label), options.costs[i].cost);

  if (options.form) add_value("form", to_string(*options.form));
  if (options.max_rules) add_value("max_rules", *options.max_rules);
  if (options.min_support != 1) add_value("min_support", options.min_support);
  if (options.positive) add_value("positive", quote_if_needed(*options.positive));
  add_list("costs", costs);
  if (options.max_conditions) add_value("max_conditions", *options.max_conditions);
  if (options.detail) add_value("detail", *options.detail);
  add_flag("balance", options.balance);
  add_flag("equality_only", options.equality_only);
  add_names("increasing", options.increasing);
  add_names("decreasing", options.decreasing);
  add_flag("init_model", options.init_model.has_value());
  if (options.noise) add_value("noise", *options.noise);
  if (options.only_class) add_value("only_class", quote_if_needed(*options.only_class));
  add_flag("shorten", options.shorten);
  if (options.budget) add_value("budget", *options.budget);
  return text;
}

}  // namespace conceptlearn::detail
