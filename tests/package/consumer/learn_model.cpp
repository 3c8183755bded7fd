#include <string>

#include "learn_model.hpp"

namespace consumer {

conceptlearn::rule_model learn_model() {
  std::string table = "colour,action\n";
  for (int i = 0; i < 20; ++i) table += "red,stop\ngreen,go\n";
  return conceptlearn::learn_rules(conceptlearn::parse_csv(table));
}

}  // namespace consumer
