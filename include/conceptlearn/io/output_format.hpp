// How and where a list of results is written.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace conceptlearn {

/// Text is for people. CSV has a header, then a row for each result. JSON is one object.
enum class output_format : std::uint8_t { text, csv, json };

/// Receives the output in consecutive blocks.
using text_sink = std::function<void(std::string_view)>;

}  // namespace conceptlearn
