// Identifiers, literals and comments in generated C and C++.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <conceptlearn/core/detail/quoting.hpp>
#include <conceptlearn/core/error.hpp>

namespace conceptlearn::detail::c {

/// Keywords, names that the header uses, and lower-case macros of common platforms.
inline constexpr std::string_view reserved_names =
    " alignas alignof and and_eq asm assert auto bitand bitor bool bool_cell break case catch char "
    "char16_t char32_t char8_t class co_await co_return co_yield compl complex concept const "
    "const_cast consteval constexpr constinit continue decltype default delete do double "
    "dynamic_cast else enum errno explicit export extern false far float for friend goto i386 if "
    "inline int interface linux long mips missing_number mutable namespace near new noexcept not "
    "not_eq nullptr number_cell operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return row short signed sizeof small static static_assert "
    "static_cast std stderr stdin stdout struct sun switch template this thread_local throw "
    "time_cell true try typedef typeid typename typeof union unix unsigned using virtual void "
    "volatile wchar_t while xor xor_eq ";

/// Lower-case ASCII letters and digits joined by single underscores.
inline std::string make_identifier(std::string_view text) {
  std::string name;
  for (const char c : to_ascii_lower(text)) {
    if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
      name += c;
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty()) return "column";
  if (name.front() <= '9') return "column_" + name;
  return reserved_names.find(' ' + name + ' ') == std::string_view::npos ? name : name + "_value";
}

[[gnu::cold]] inline void validate_identifier(std::string_view text, std::string_view option_name) {
  if (const std::string identifier = make_identifier(text); identifier != to_ascii_lower(text))
    throw option_error(diagnostic_code::invalid_option,
                       "`{}` must be a plain identifier such as '{}', got '{}'", option_name,
                       identifier, text);
}

/// Plain ASCII, so that its bytes do not depend on the compiler's character sets.
[[gnu::cold]] inline std::string format_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '?') literal += '\\';  // Two ? would start a trigraph.
    literal += c >= ' ' && c <= '~' ? std::string(1, c)
                                    : format_text("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

/// `text` in readable UTF-8 for a line comment. It ends in a quote, so it cannot continue the line,
/// and it has no bidirectional control (U+202A to U+202E, U+2066 to U+2069) to reorder it.
[[gnu::cold]] inline std::string quote_in_comment(std::string_view text) {
  std::string quoted = quote_if_needed(text);
  if (!quoted.starts_with('"')) quoted = '"' + quoted + '"';
  for (std::size_t i = 0; (i = quoted.find('\xE2', i)) != std::string::npos; ++i) {
    const unsigned code_point = 0x2000U |
                                ((static_cast<unsigned char>(quoted[i + 1]) & 0x3FU) << 6U) |
                                (static_cast<unsigned char>(quoted[i + 2]) & 0x3FU);
    if ((code_point >= 0x202A && code_point <= 0x202E) ||
        (code_point >= 0x2066 && code_point <= 0x2069))
      quoted.replace(i, 3, format_text("<U+{:X}>", code_point));
  }
  return quoted;
}

/// Makes the shortest decimal of a number a floating-point literal.
inline std::string add_decimal_point(const std::string& digits) {
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

inline std::string format_double_literal(double number) {
  return add_decimal_point(format_text("{}", number));
}

}  // namespace conceptlearn::detail::c
