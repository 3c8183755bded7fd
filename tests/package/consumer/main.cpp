#include "learn_model.hpp"

int main() {
  const conceptlearn::rule_model model = consumer::learn_model();
  const auto actions = fmt::format("{} {}", model.predict({{"colour", "red"}}),
                                   model.predict({{"colour", "green"}}));
  return actions == "stop go" ? 0 : 1;
}
