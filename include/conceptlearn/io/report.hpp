// A model and its results on labelled rows, as one page for a person to review.
#pragma once

#include <string>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/evaluate/evaluation.hpp>
#include <conceptlearn/rules/rule_model.hpp>

namespace conceptlearn {

struct report_options {
  std::string title{};       ///< By default "Rules for" and the target's name.
  std::string model_name{};  ///< Shown with the provenance, such as a file's name.
  std::string data_name{};   ///< Likewise.
};

/// One self-contained HTML page, with no script. The same arguments give the same page.
std::string to_html(const rule_model& model, const dataset& data,
                    const report_options& options = {});

/// For a caller that already has `scores = evaluate(model, data)`.
std::string to_html(const rule_model& model, const dataset& data, const evaluation& scores,
                    const report_options& options);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/report.hpp>
#endif
