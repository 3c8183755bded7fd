#include <cstddef>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

#include <conceptlearn/io/association_output.hpp>
#include <conceptlearn/io/lattice_output.hpp>

#include "support/catch.hpp"
#include "support/contexts.hpp"

namespace cl = conceptlearn;

namespace {

cl::text_sink append_to(std::string& text) {
  return [&text](std::string_view block) { text += block; };
}

}  // namespace

TEST_CASE("Written text equals the printed concepts and rules, across many blocks") {
  const cl::context source = support::make_contranominal_context(13);
  std::string expected;
  std::string text;
  cl::for_each_concept(
      source, [&](const cl::concept_view& found) { expected += fmt::format("{:#}\n", found); });
  cl::write_concepts(source, append_to(text), {.extents = true});
  const cl::association_options options{.max_items = 4};
  for (const cl::association_rule& rule : cl::find_associations(source, options).rules)
    expected += fmt::format("{}\n", rule);
  cl::write_associations(source, append_to(text), cl::output_format::text, options);
  CHECK(text.size() > 500'000);
  CHECK((text == expected));
}

TEST_CASE("CSV has a header and a row for each result") {
  const cl::context source = support::make_crockery_context();
  std::string text;
  cl::write_associations(source, append_to(text), cl::output_format::csv, {.top = 1});
  cl::write_implications(cl::canonical_basis(source), append_to(text), cl::output_format::csv);
  cl::write_summary(cl::summarize_lattice(source, {}, 3), append_to(text), cl::output_format::csv);
  CHECK(text == R"(antecedent,consequent,support,relative_support,confidence,lift,leverage
"{handle}","{hollow}",1,0.333333333,1,1,0
premise,conclusion,support
"{}","{hollow}",3
objects,attributes,concepts,edges
3,3,4,
)");
}

TEST_CASE("Names stay text in CSV and JSON") {
  const std::string long_name(300'000, 'x');
  const cl::context source{{"row", {"=1+1", "say \"hi\"\n%", long_name}}};
  std::string csv;
  cl::write_concepts(source, append_to(csv), {cl::output_format::csv});
  CHECK((csv == "intent,support\n" + (R"("{=1+1, ""say \""hi\""\n%"", )" + long_name) + "}\",1\n"));
  std::string json_text;
  cl::write_concepts(source, append_to(json_text), {cl::output_format::json, true});
  const auto found = nlohmann::json::parse(json_text).at("concepts").at(0);
  CHECK((found.at("intent") == nlohmann::json{"=1+1", "say \"hi\"\n%", long_name}));
  CHECK(found.at("extent").at(0) == "row");
}

TEST_CASE("JSON is valid for any number of results, and says whether it is complete") {
  const std::size_t min_support = GENERATE(1U, 4U);
  std::string text;
  const cl::mining_result result =
      cl::write_associations(support::make_crockery_context(), append_to(text),
                             cl::output_format::json, {.min_support = min_support});
  const auto document = nlohmann::json::parse(text);
  CHECK(document.at("rules").size() == result.count);
  CHECK(document.at("complete") == true);

  text.clear();
  const auto stop = [](const cl::progress& /*state*/) { return cl::flow::stop; };
  cl::write_itemsets(support::make_crockery_context(), append_to(text), cl::output_format::json,
                     {.run = {.on_progress = stop}});
  CHECK(nlohmann::json::parse(text).at("complete") == false);
}
