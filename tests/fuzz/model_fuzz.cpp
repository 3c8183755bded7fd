#include <conceptlearn/io/model_file.hpp>

#include "harness.hpp"

void fuzz_input(std::string_view input) {
  namespace cl = conceptlearn;
  const auto model = try_parse([&] { return cl::parse_model(input); });
  if (!model) return;
  require(cl::parse_model(cl::model_text(*model)) == *model, "a model reads back equal");
  require(!cl::explain(*model, model->predict(cl::instance())).empty(), "a model answers");
}
