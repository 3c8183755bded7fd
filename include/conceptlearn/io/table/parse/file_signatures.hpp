// Recognizes the files that are no text table by their first bytes.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include <conceptlearn/core/error.hpp>

namespace conceptlearn::detail {

struct file_signature {
  std::string_view prefix;
  std::string_view description;
  std::string_view remedy = "save the table as CSV";
};

inline constexpr std::string_view unpack_remedy = "unpack it first";

/// For a file that is not UTF-8.
inline constexpr auto binary_signatures = std::to_array<file_signature>({
    {"PAR1", "a Parquet file"},
    {"ARROW1", "an Arrow file"},
    {"FEA1", "a Feather file"},
    {"\xFF\xFF\xFF\xFF", "an Arrow stream"},
    {"ORC", "an ORC file"},
    {"Obj\x01", "an Avro file"},
    {"SQLite format", "an SQLite database"},
    {"\x89HDF", "an HDF5 file"},
    {"\x93NUMPY", "a NumPy file"},
    {"\x80\x04\x95", "a Python pickle"},
    {"\x80\x05\x95", "a Python pickle"},
    {"$FL", "an SPSS file"},
    {"<stata_dta>", "a Stata file"},
    {"MATLAB ", "a MATLAB file"},
    {"RDX", "an R data file"},
    {"%PDF", "a PDF file"},
    {"PK\x03\x04", "a workbook or an archive"},
    {"\xD0\xCF\x11", "a workbook"},
    {"\x1F\x8B", "a gzip file", "unpack it, or pipe it through zcat"},
    {"BZh", "a bzip2 file", unpack_remedy},
    {"\xFD"
     "7zXZ",
     "an xz file", unpack_remedy},
    {"7z\xBC\xAF", "a 7z archive", unpack_remedy},
    {"\x28\xB5\x2F\xFD", "a zstd file", unpack_remedy},
});

inline constexpr auto text_signatures = std::to_array<file_signature>({
    {"{\"", "JSON"},
    {"{\n", "JSON"},
    {"{\r", "JSON"},
    {"[{", "JSON"},
    {"[[", "JSON"},
    {"[\n", "JSON"},
    {"[\r", "JSON"},
    {"<?xml", "XML"},
    {"<!DOCTYPE", "HTML"},
    {"<!doctype", "HTML"},
    {"<html", "HTML"},
    {"<table", "HTML"},
});

[[gnu::cold]] inline void check_file_format(std::string_view text,
                                            std::span<const file_signature> signatures) {
  for (const file_signature& signature : signatures)
    if (text.starts_with(signature.prefix))
      throw input_error(diagnostic_code::unsupported_format, "this is {}, not CSV or ARFF; {}",
                        signature.description, signature.remedy);
}

}  // namespace conceptlearn::detail
