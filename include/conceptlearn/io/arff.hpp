// ARFF, as Weka writes it, into a dataset. String attributes are left out with a notice.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table_options.hpp>

namespace conceptlearn {

dataset read_arff(std::istream& in, const table_options& options = {});
dataset read_arff(const std::filesystem::path& path, const table_options& options = {});
dataset parse_arff(std::string_view text, const table_options& options = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/arff.hpp>
#endif
