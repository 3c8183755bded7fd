#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <conceptlearn/lattice/formal_concept.hpp>

namespace conceptlearn::detail {

CONCEPTLEARN_INLINE std::string format_set_member(std::string_view name) {
  bool needs_quotes = name.empty();
  for (const char c : name)
    needs_quotes |=
        static_cast<unsigned char>(c) < ' ' || c == ',' || c == '{' || c == '}' || c == '"';
  return needs_quotes ? format_text("{:?}", name) : std::string(name);
}

/// `text` is a set that is being printed, from its opening brace.
inline void append_set_member(std::string& text, std::string_view name) {
  if (text.size() > 1) text += ", ";
  text += format_set_member(name);
}

CONCEPTLEARN_INLINE std::string format_attribute_set(const context& source, index_span attributes) {
  std::string text = "{";
  for (const std::uint32_t attribute : attributes)
    append_set_member(text, source.attribute_name(attribute));
  text += '}';
  return text;
}

CONCEPTLEARN_INLINE std::string format_concept(const formal_concept& value, bool has_extent) {
  std::string text = format_attribute_set(value.context(), value.attributes());
  text.append(" (support ").append(std::to_string(value.support())) += ')';
  if (!has_extent) return text;
  std::string extent = "{";
  for (const std::size_t object : value.extent())
    append_set_member(extent, value.context().object_name(object));
  text.append(": ").append(extent) += '}';
  return text;
}

}  // namespace conceptlearn::detail
