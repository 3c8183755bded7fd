#include <conceptlearn/io/json.hpp>

#include "json.hpp"

namespace tool {

std::string format_json(const conceptlearn::rule_model& model) { return to_json(model); }
std::string format_json(const conceptlearn::evaluation& scores) { return to_json(scores); }
std::string format_json(const conceptlearn::subgroup_result& result) { return to_json(result); }

}  // namespace tool
