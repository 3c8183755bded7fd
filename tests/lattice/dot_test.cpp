#include <cstdlib>
#include <string>
#include <utility>

#include <conceptlearn/io/dot.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

TEST_CASE("A diagram names each attribute at its highest node and each object at its lowest") {
  CHECK_THAT(cl::to_dot(cl::lattice(support::make_crockery_context())), contains_text(R"dot(
  n0 [label="hollow\n(3)\n{jar}"]
  n1 [label="handle\n(1)\n{cup}"]
  n2 [label="large\n(1)\n{mug}"]
  n3 [label="(0)"]
  n0 -> n1
  n0 -> n2
  n1 -> n3
  n2 -> n3
})dot"));
}

TEST_CASE("A node of one class takes its colour, and a picked one its rule's number") {
  const cl::lattice nodes(support::make_crockery_context());
  const std::string text = cl::to_dot(nodes, {.classes = {"tea", "beer", "tea"}, .picked = {2}});

  CHECK_THAT(text, contains_text(R"dot(n0 [label="hollow\n(3)\n{jar}"])dot"));
  CHECK_THAT(text, contains_text(R"dot((1 tea)\n{cup}", fillcolor="#fdbf6f"])dot"));
  CHECK_THAT(text,
             contains_text(R"dot((1 beer)\n{mug}\nrule 1", fillcolor="#a6cee3", penwidth=3)dot"));
  CHECK_THROWS_AS(cl::to_dot(nodes, {.classes = {"tea"}}), cl::option_error);
  CHECK_THROWS_AS(cl::to_dot(nodes, {.picked = {4}}), cl::option_error);
}

TEST_CASE("Names stay text in a diagram, and long lists are counted") {
  const cl::lattice one({{"a\\N", {"say \"hi\"", "&lt;", "two\nlines"}}});

  CHECK_THAT(cl::to_dot(one),
             contains_text(R"dot("say \"hi\"\n&amp;lt;\ntwo lines\n(1)\n{a\\N}")dot"));
  CHECK_THAT(cl::to_dot(one, {.max_names = 1}), contains_text("+2 more"));
}

TEST_CASE("A lattice too big to read is rejected with the least min_support that fits") {
  // 176 nodes have 7 objects or more, and 386 have 6 or more.
  CHECK_THROWS_WITH(cl::to_dot(cl::lattice(support::make_contranominal_context(10))),
                    contains_text("`min_support = 7`"));
  CHECK_THROWS_WITH(cl::drawable_lattice(support::make_contranominal_context(10)),
                    contains_text("`min_support = 7`"));
  CHECK_THROWS_WITH(cl::drawable_lattice(support::make_contranominal_context(40)),
                    contains_text("`min_support = 39`"));
  CHECK(cl::drawable_lattice(support::make_contranominal_context(10), {.min_support = 7}).size() ==
        176);
}

TEST_CASE("A diagram counts unnamed objects, wraps long names and can show full intents") {
  CHECK_THAT(cl::to_dot(cl::lattice(support::make_chain_context(2))),
             contains_text(R"dot(n1 [label="1\n(1)\n{1 object}"])dot"));
  CHECK_THAT(cl::to_dot(cl::lattice({{"a", {"long life", "ééééééé"}}}), {.max_label_width = 5}),
             contains_text(R"dot("long\nlife\nééééé\néé\n(1)\n{a}")dot"));
  CHECK_THAT(cl::to_dot(cl::lattice(support::make_crockery_context()),
                        {.intents = cl::intent_labels::full}),
             contains_text(R"dot(n1 [label="hollow\nhandle\n(1)\n{cup}"])dot"));
}

TEST_CASE("A level that is wider than a page wraps, and parents stay above their children") {
  const cl::lattice nodes(support::make_contranominal_context(16), {.min_support = 14});
  const std::string text = cl::to_dot(nodes);
  const auto get_position = [&](cl::node_id node) {
    const std::size_t start = text.find("pos=\"", text.find(fmt::format(" n{} [", node))) + 5;
    return std::pair(std::stoi(text.substr(start, 9)),
                     std::stoi(text.substr(text.find(',', start) + 1, 9)));
  };
  for (const cl::node_id node : nodes.nodes()) {
    CHECK(std::abs(get_position(node).first) < 500);
    for (const cl::node_id parent : nodes.parents(node))
      CHECK(get_position(parent).second > get_position(node).second);
  }
}
