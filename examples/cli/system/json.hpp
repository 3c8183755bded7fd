// The library's `to_json`, declared without nlohmann_json, which is slow to compile.
#pragma once

#include <string>

namespace conceptlearn {
class rule_model;
struct evaluation;
struct subgroup_result;
}  // namespace conceptlearn

namespace tool {

std::string format_json(const conceptlearn::rule_model& model);
std::string format_json(const conceptlearn::evaluation& scores);
std::string format_json(const conceptlearn::subgroup_result& result);

}  // namespace tool
