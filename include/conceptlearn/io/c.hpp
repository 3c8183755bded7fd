// A model as one C99 header that needs no library or heap.
#pragma once

#include <string>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

struct c_options {
  /// Starts every generated name, as in `model_row` and `model_predict`.
  std::string prefix = "model";
};

std::string to_c(const rule_model& model, const c_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/c.hpp>
#endif
