// What sells together: association rules and itemsets from a shop's baskets.
#include <exception>

#include <conceptlearn/io/context_file.hpp>
#include <conceptlearn/mining/associations.hpp>
#include <conceptlearn/mining/itemsets.hpp>

namespace cl = conceptlearn;

int main() try {
  const cl::context baskets = cl::read_context("examples/data/baskets.csv").context;

  fmt::print("The three rules of highest lift:\n");
  for (const auto& rule : cl::find_associations(baskets, {.min_support = 0.2, .top = 3}).rules)
    fmt::print("  {}\n", rule);

  fmt::print("What leads to milk:\n");
  cl::for_each_association(baskets,
                           [](const cl::association_rule& rule) { fmt::print("  {}\n", rule); },
                           {.min_support = 3, .min_confidence = 0.7, .consequent_items = {"milk"}});

  fmt::print("The largest bundles in a quarter of the baskets:\n");
  const cl::itemset_options bundles{.min_support = 0.25, .kind = cl::itemset_kind::maximal};
  for (const cl::itemset& bundle : cl::find_itemsets(baskets, bundles).itemsets)
    fmt::print("  {}\n", bundle);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
