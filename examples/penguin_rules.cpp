// Learns rules that tell three species of penguin apart, and tests them on birds held out.
// Run it from the repository root.
#include <cstdio>
#include <exception>

#include <conceptlearn/conceptlearn.hpp>

namespace cl = conceptlearn;

int main() try {
  const auto penguins = cl::read_csv("examples/data/penguins.csv", {.target = "species"});
  const auto [train, test] = cl::hold_out(penguins, {.folds = 4});

  const auto model = cl::learn_rules(train);
  fmt::print("Rules learned from {} penguins:\n\n{}\n", train.size(), model);

  const auto scores = cl::evaluate(model, test);
  fmt::print("Held-out accuracy: {:.1f}% on {} other penguins (always the most common: {:.1f}%)\n",
             100 * scores.accuracy(), test.size(), 100 * scores.baseline());

  const auto prediction = model.predict(test[0]);
  fmt::print("\nThe first of them is {} with probability {:.2f}, because\n{}\n", prediction,
             prediction.probability(), cl::explain(model, prediction));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
