// A table to build a lattice from, which may be a cross table and so have no class column.
#pragma once

#include <iosfwd>
#include <string_view>

#include <conceptlearn/core/config.hpp>
#include <conceptlearn/data/dataset.hpp>
#include <conceptlearn/io/table_options.hpp>
#include <conceptlearn/lattice/scaling.hpp>

namespace conceptlearn {

/// A first column that names the objects is kept. Unless `target` names one, a table of only marks
/// and blanks has no target; in any other it is the last column, unless that is a quantity.
dataset read_lattice_table(std::istream& in, table_options options = {},
                           const scaling_options& scaling = {});
dataset parse_lattice_table(std::string_view text, table_options options = {},
                            const scaling_options& scaling = {});

}  // namespace conceptlearn

#ifdef CONCEPTLEARN_INCLUDE_DEFINITIONS
#include <conceptlearn/io/impl/lattice_table.hpp>
#endif
