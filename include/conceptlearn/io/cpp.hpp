// A model as one C++17 header that needs no library, heap or exception.
#pragma once

#include <string>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

struct cpp_options {
  /// The namespace of the generated `row` and `predict`.
  std::string name_space = "model";
};

std::string to_cpp(const rule_model& model, const cpp_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/cpp.hpp>
#endif
