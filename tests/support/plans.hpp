// A list and a set on the same two columns, small enough to check by eye.
#pragma once

#include <conceptlearn/rules/rule_model.hpp>

namespace support {

inline conceptlearn::model_parts make_plan_parts(conceptlearn::form form) {
  using namespace conceptlearn;
  return {
      .schema = schema({attribute::nominal("plan", {"basic", "pro"}), attribute::numeric("calls")},
                       attribute::nominal("churn", {"leaves", "stays"})),
      .form = form,
      .rules = {{{{"plan", text_set::all_but({"basic"})}}, "stays", 10, 0.9},
                {{{"calls", number_range::above(3)}}, "leaves", 20, 0.8}},
      .base = {0, 10},
      .otherwise = {.label = "stays", .probability = 0.7}};
}

inline conceptlearn::rule_model make_plan_list() {
  return conceptlearn::rule_model(make_plan_parts(conceptlearn::form::list));
}

inline conceptlearn::rule_model make_plan_set() {
  return conceptlearn::rule_model(make_plan_parts(conceptlearn::form::set));
}

}  // namespace support
