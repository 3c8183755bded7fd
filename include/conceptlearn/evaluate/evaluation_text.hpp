// An evaluation as a plain-text report.
#pragma once

#include <string>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/core/format.hpp>
#include <conceptlearn/evaluate/evaluation.hpp>

namespace conceptlearn {

std::string to_string(const evaluation& scores);

}  // namespace conceptlearn

template <>
struct fmt::formatter<conceptlearn::evaluation> : conceptlearn::detail::text_formatter {};

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/evaluate/impl/evaluation_text.hpp>
#endif
