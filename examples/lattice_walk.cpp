// A walk through a small concept lattice: its nodes, their neighbours, and what follows from what.
// With --dot it prints the diagram instead: lattice_walk --dot | dot -Tsvg > lattice.svg
#include <cstdio>
#include <exception>
#include <string_view>

#include <conceptlearn/io/dot.hpp>
#include <conceptlearn/lattice/implications.hpp>
#include <conceptlearn/lattice/lattice.hpp>

namespace cl = conceptlearn;

int main(int argc, char** argv) try {
  const cl::context animals{
      {"owl", {"feathers", "lays eggs", "flies"}},
      {"duck", {"feathers", "lays eggs", "flies", "swims"}},
      {"penguin", {"feathers", "lays eggs", "swims"}},
      {"platypus", {"fur", "lays eggs", "swims"}},
      {"otter", {"fur", "swims"}},
      {"bat", {"fur", "flies"}},
  };
  const cl::lattice nodes(animals);
  if (argc > 1 && std::string_view(argv[1]) == "--dot") {
    fmt::print("{}", cl::to_dot(nodes));
    return 0;
  }

  fmt::print("{} concepts and {} edges:\n", nodes.size(), nodes.edge_count());
  for (const cl::node_id node : nodes.nodes()) fmt::print("  {:#}\n", nodes[node]);

  const auto find_object_node = [&](const char* animal) {
    return *nodes.find(animals.intent_of(animals.objects({animal})));
  };
  const cl::node_id shared = nodes.join(find_object_node("penguin"), find_object_node("platypus"));
  fmt::print("\nWhat a penguin and a platypus share: {:#}\n", nodes[shared]);
  for (const cl::node_id parent : nodes.parents(shared))
    fmt::print("  more general:  {}\n", nodes[parent]);
  for (const cl::node_id child : nodes.children(shared))
    fmt::print("  more specific: {}\n", nodes[child]);

  fmt::print("\nAll that holds for these animals follows from:\n");
  for (const cl::implication& rule : cl::canonical_basis(animals).implications)
    fmt::print("  {}\n", rule);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
