#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include <conceptlearn/io/lattice_output.hpp>
#include <conceptlearn/io/results/record_writer.hpp>

namespace conceptlearn {

namespace detail {

inline constexpr record_layout concept_layout{.text = "{%} (support %)",
                                              .csv_header = "intent,support",
                                              .csv = R"("{%}",%)",
                                              .json_key = "concepts",
                                              .json = R"({"intent": [%], "support": %})"};

inline constexpr record_layout concept_with_extent_layout{
    .text = "{%} (support %): {%}",
    .csv_header = "intent,support,extent",
    .csv = R"("{%}",%,"{%}")",
    .json_key = "concepts",
    .json = R"({"intent": [%], "support": %, "extent": [%]})"};

inline constexpr record_layout implication_layout{
    .text = "{%} -> {%} (support %)",
    .csv_header = "premise,conclusion,support",
    .csv = R"("{%}","{%}",%)",
    .json_key = "implications",
    .json = R"({"premise": [%], "conclusion": [%], "support": %})"};

struct named_count {
  std::string_view name;
  std::optional<std::size_t> value;
};

/// A line for each count, one CSV row, or one JSON object.
[[gnu::cold]] inline std::string format_counts(std::initializer_list<named_count> counts,
                                               output_format format) {
  std::string lines;
  std::string header;
  std::string row;
  std::string members;
  for (const auto& [name, value] : counts) {
    const std::string digits = value ? std::to_string(*value) : "";
    lines += format_text("{}: {}\n", name, value ? digits : "not counted");
    header += format_text(",{}", name);
    row += format_text(",{}", digits);
    members += format_text(", \"{}\": {}", name, value ? digits : "null");
  }
  if (format == output_format::text) return lines;
  return format == output_format::csv ? format_text("{}\n{}\n", header.substr(1), row.substr(1))
                                      : format_text("{{{}}}\n", members.substr(2));
}

}  // namespace detail

CONCEPTLEARN_INLINE enumeration_result write_concepts(const context& source, const text_sink& sink,
                                                      const concept_output_options& output,
                                                      const enumeration_options& options) {
  detail::record_writer writer(
      output.extents ? detail::concept_with_extent_layout : detail::concept_layout, output.format,
      sink);
  const detail::padded_texts attributes = detail::encode_attribute_names(source, output.format);
  detail::padded_texts objects;
  for (std::size_t object = 0; output.extents && object < source.object_count(); ++object)
    objects.add(detail::encode_set_member(source.object_name(object), output.format));
  const auto write_concept = [&](const concept_view& found) {
    writer.add_set(attributes, found.attributes());
    writer.add_count(found.support());
    if (output.extents) writer.add_set(objects, detail::to_list(found.extent()));
    writer.end_record();
  };
  enumeration_result result;
  writer.write_all([&] {
    result = for_each_concept(source, write_concept, options);
    return result.complete;
  });
  return result;
}

CONCEPTLEARN_INLINE void write_implications(const implication_basis& basis, const text_sink& sink,
                                            output_format format) {
  detail::record_writer writer(detail::implication_layout, format, sink);
  const detail::padded_texts attributes = detail::encode_attribute_names(
      basis.implications.empty() ? context() : basis.implications.front().context, format);
  writer.write_all([&] {
    for (const implication& rule : basis.implications) {
      writer.add_set(attributes, detail::to_list(rule.premise));
      writer.add_set(attributes, detail::to_list(rule.conclusion));
      writer.add_count(rule.support);
      writer.end_record();
    }
    return basis.complete;
  });
}

CONCEPTLEARN_INLINE void write_summary(const lattice_summary& summary, const text_sink& sink,
                                       output_format format) {
  sink(detail::format_counts({{"objects", summary.objects},
                              {"attributes", summary.attributes},
                              {"concepts", summary.concepts},
                              {"edges", summary.edges}},
                             format));
}

CONCEPTLEARN_INLINE void write_count(const enumeration_result& count, const text_sink& sink,
                                     output_format format) {
  sink(detail::format_counts({{"concepts", count.concepts}}, format));
}

}  // namespace conceptlearn
