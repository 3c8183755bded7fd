// A model file is the printed rules between a short header and the list of columns.
// People can edit it, and it parses back to an equal model.
#pragma once

#include <cstddef>
#include <filesystem>
#include <iosfwd>
#include <string>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/rules/rule_text.hpp>

namespace conceptlearn {

inline constexpr std::size_t max_model_bytes = std::size_t{256} << 20U;

/// Of a text column with more than `max_listed_values` values it holds only those in the rules.
std::string model_text(const rule_model& model);

/// Throws `input_error`, with the line, for a malformed, truncated or newer model.
/// `notices(model)` lists what is valid but probably a mistake.
rule_model parse_model(std::string_view text);

rule_model load_model(std::istream& input);
rule_model load_model(const std::filesystem::path& path);

/// Writes through a `file_writer`, so after a failure the old file is unchanged.
void save_model(const rule_model& model, const std::filesystem::path& path);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/model_file.hpp>
#endif
