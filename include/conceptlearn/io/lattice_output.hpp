// Concepts, implications and a lattice's summary as text, CSV or JSON.
#pragma once

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/io/output_format.hpp>
#include <conceptlearn/lattice/enumerate.hpp>
#include <conceptlearn/lattice/implications.hpp>
#include <conceptlearn/lattice/summary.hpp>

namespace conceptlearn {

struct concept_output_options {
  output_format format = output_format::text;
  bool extents = false;  ///< Adds each concept's objects.
};

/// Writes the concepts as the search finds them, in constant memory.
enumeration_result write_concepts(const context& source, const text_sink& sink,
                                  const concept_output_options& output = {},
                                  const enumeration_options& options = {});

void write_implications(const implication_basis& basis, const text_sink& sink,
                        output_format format = output_format::text);

void write_summary(const lattice_summary& summary, const text_sink& sink,
                   output_format format = output_format::text);
void write_count(const enumeration_result& count, const text_sink& sink,
                 output_format format = output_format::text);

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/lattice_output.hpp>
#endif
